"""A player's account: other ways into it, and its reminders."""

from collections.abc import Sequence
from functools import partial

from atoll.hall.accounts.credentials import CODE_SECONDS
from atoll.hall.accounts.passwords import check_password
from atoll.hall.accounts.service import Account
from atoll.hall.accounts.ssh_keys import Credential
from atoll.hall.actors import at_this_computer
from atoll.terminal.account.pin import ask_current, change_pin, same_as
from atoll.terminal.account.reminders import show_reminders
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_bar
from atoll.terminal.ui.dialogs import Choice, Dialog, Prompt, confirm
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import GOOD, SAND, filled

GUEST = "You are a guest. Set a password in your account, to come back under this name."
RECOVERED = "Forgot your password? For a day, you can set a new one in your account."
_WHAT_ENDS = (
    "A new password signs out your browsers, and your other SSH connections that have no key. "
    "Unused one-time codes end. This connection, your SSH keys and your bot tokens keep working."
)


async def show_account(context: HallContext, more: Sequence[Item]) -> None:
    menu = _Account(context, more)
    await menu.load()
    menu.say(tell_of_account(menu.account), SAND)
    await context.session.show(menu)


def tell_of_account(account: Account) -> str:
    """What its player most needs to know, if anything."""
    if account.later_sign_in:
        return f"{account.later_sign_in.text} You can end that in your account."
    return account.on_trial or (GUEST if account.guest else "")


async def ask_new_password(session: Session, warning: str = "") -> str | None:
    async def first(typed: str) -> str:
        return check_password(typed)

    text = f"Choose a password of 8 characters or more. {warning}".strip()
    password = await session.show(Prompt(session, "New password", text, first, secret=True))
    if not password:
        return None
    repeat = Prompt(session, "New password", "Type it once more.", same_as(password), secret=True)
    return await session.show(repeat)


class _Code(Dialog[None]):
    def __init__(self, session: Session, text: str, code: str) -> None:
        super().__init__(session, "One-time code", text)
        self._code = code

    def draw(self, canvas: Canvas) -> None:
        _, y = self.draw_box(canvas, 1)
        canvas.centre(y, f"  {self._code}  ", filled(SAND))
        key_bar(canvas, [("Enter", "done")])

    async def press(self, key: str) -> None:
        if key.lower() in ("enter", "esc", "q"):
            self.close()


class _Account(Menu):
    account: Account

    def __init__(self, context: HallContext, more: Sequence[Item]) -> None:
        super().__init__(context.session, f"Account of {context.actor.name}", [])
        self._context, self._more = context, more

    async def load(self) -> None:
        context = self._context
        self.account = await context.hall.accounts.account(context.actor)
        password = "Change your password" if self.account.has_password else "Set a password"
        keys = await context.hall.accounts.keys.of(context.actor)
        self.items = [
            Item("1", "Get a one-time code", "for a browser or another key", self._code),
            Item("2", password, "for the web, and SSH without a key", self._password),
            *self._more,
            Item(
                "r",
                "Reminders",
                "on your phone, when you are away",
                partial(show_reminders, context),
            ),
            *(Item("", "Remove an SSH key", key.label, partial(self._remove, key)) for key in keys),
        ]
        if at_this_computer(context.actor):
            pin = "Change your PIN" if self.account.has_pin else "Set a PIN"
            self.items.insert(2, Item("3", pin, "for this computer only", self._pin))
        if self.account.later_sign_in:
            self.items.insert(0, Item("e", "A recovery link", "end it, or keep it", self._later))
        self.chosen = min(self.chosen, len(self.items) - 1)

    async def _code(self) -> None:
        context = self._context
        link, code = (
            await context.hall.settings.link(),
            await context.hall.accounts.new_code(context.actor),
        )
        where = f"{link}account" if link else "the hall's Account page"
        text = (
            f"It signs in once as {context.actor.name}, within {CODE_SECONDS // 60} "
            f"minutes. Enter it over SSH, or at {where}"
        )
        await self.session.show(_Code(self.session, text, code))

    async def _password(self) -> None:
        context, session, current = self._context, self.session, None
        await self.load()
        if self.account.on_trial:
            self.say(self.account.on_trial, SAND)
            return
        changing = self.account.has_password
        by_pin = self.account.has_pin and at_this_computer(context.actor)
        proving = (changing or by_pin) and not self.account.recovered
        if proving and (current := await ask_current(session, self.account)) is None:
            return
        if password := await ask_new_password(session, _WHAT_ENDS if changing else ""):
            await context.hall.accounts.set_password(context.actor, password, current)
            await self.load()
            self.say("Your password is set.", GOOD)

    async def _pin(self) -> None:
        said = await change_pin(self.session, self._context.hall, self._context.actor)
        await self.load()
        self.say(said, GOOD)

    async def _later(self) -> None:
        accounts, actor = self._context.hall.accounts, self._context.actor
        await self.load()
        if not (later := self.account.later_sign_in):
            return
        keys = [("E", "End it"), ("M", "That was me")] if later.opened else [("E", "End it")]
        answer = await self.session.show(Choice(self.session, "A recovery link", later.text, keys))
        if answer:
            act = accounts.end_later_sign_ins if answer == "e" else accounts.keep_later_sign_ins
            await act(actor)
            await self.load()
            self.say("")

    async def _remove(self, key: Credential) -> None:
        context = self._context
        await context.hall.accounts.keys.check_removable(context.actor)
        text = f"The key {key.label} will no longer sign in as {context.actor.name}."
        if await confirm(self.session, "Remove a key", text, "remove it"):
            await context.hall.accounts.keys.remove(context.actor, key.digest)
            await self.load()
