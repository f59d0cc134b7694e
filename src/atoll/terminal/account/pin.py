"""Setting a PIN, which guards a player's name at the hall's own computer."""

from atoll.games.refusal import Refusal
from atoll.hall.accounts.passwords import check_pin
from atoll.hall.accounts.service import Account
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.session import Session


def explain_pin(removable: bool) -> str:
    text = gettext(
        "Choose 4 to 12 digits. Whoever types your name at this computer will be asked for them."
    )
    return f"{text} {gettext('To have no PIN, just press Enter.')}" if removable else text


def tell_of_pin(is_set: bool) -> str:
    return gettext("Your PIN is set.") if is_set else gettext("You have no PIN now.")


async def ask_current(session: Session, account: Account) -> str | None:
    async def accept(typed: str) -> str:
        return typed

    text = (
        gettext("Type your current password.")
        if account.has_password
        else gettext("Type your current PIN.")
    )
    return await session.show(Prompt(session, gettext("Password"), text, accept, secret=True))


async def ask_again(session: Session, title: str, first: str) -> str | None:
    """Have a new secret typed once more."""

    async def accept(typed: str) -> str:
        if typed != first:
            raise Refusal("bad_password", gettext("That is not the same. Try again, or press Esc."))
        return typed

    return await session.show(
        Prompt(session, title, gettext("Type it once more."), accept, secret=True)
    )


async def change_pin(session: Session, hall: Hall, actor: Actor) -> str:
    """Return what to tell the player, which is nothing if they went back."""

    async def accept(typed: str) -> str:
        return "" if account.has_pin and not typed else check_pin(typed)

    account, current = await hall.accounts.account(actor), None
    locked = account.has_password or account.has_pin
    if locked and (current := await ask_current(session, account)) is None:
        return ""
    text = explain_pin(account.has_pin)
    pin = await session.show(Prompt(session, gettext("New PIN"), text, accept, secret=True))
    if pin:
        pin = await ask_again(session, gettext("New PIN"), pin)
    if pin is None:
        return ""
    await hall.accounts.local.set_pin(actor, pin or None, current)
    return tell_of_pin(bool(pin))
