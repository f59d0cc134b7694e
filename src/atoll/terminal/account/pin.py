"""Setting a PIN, which guards a player's name at the hall's own computer."""

from collections.abc import Awaitable, Callable

from atoll.games.refusal import Refusal
from atoll.hall.accounts.passwords import check_pin
from atoll.hall.accounts.service import Account
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.session import Session

CHOOSE = "Choose 4 to 12 digits. Whoever types your name at this computer will be asked for them."
NONE_REMOVES = "To have no PIN, just press Enter."
IS_SET, IS_GONE = "Your PIN is set.", "You have no PIN now."


async def ask_current(session: Session, account: Account) -> str | None:
    async def accept(typed: str) -> str:
        return typed

    text = "Type your current password." if account.has_password else "Type your current PIN."
    return await session.show(Prompt(session, "Password", text, accept, secret=True))


def same_as(first: str) -> Callable[[str], Awaitable[str]]:
    """For the prompt that asks for a new secret once more."""

    async def accept(typed: str) -> str:
        if typed != first:
            raise Refusal("bad_password", "That is not the same. Try again, or press Esc.")
        return typed

    return accept


async def change_pin(session: Session, hall: Hall, actor: Actor) -> str:
    """Return what to tell the player, which is nothing if they went back."""

    async def accept(typed: str) -> str:
        return "" if account.has_pin and not typed else check_pin(typed)

    account, current = await hall.accounts.account(actor), None
    locked = account.has_password or account.has_pin
    if locked and (current := await ask_current(session, account)) is None:
        return ""
    text = f"{CHOOSE} {NONE_REMOVES}" if account.has_pin else CHOOSE
    pin = await session.show(Prompt(session, "New PIN", text, accept, secret=True))
    if pin:
        again = Prompt(session, "New PIN", "Type it once more.", same_as(pin), secret=True)
        pin = await session.show(again)
    if pin is None:
        return ""
    await hall.accounts.local.set_pin(actor, pin or None, current)
    return IS_SET if pin else IS_GONE
