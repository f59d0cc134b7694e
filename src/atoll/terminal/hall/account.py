"""A player's account: other ways into it."""

from collections.abc import Sequence
from functools import partial

from atoll.games.refusal import Refusal
from atoll.hall import accounts
from atoll.store import credentials, players
from atoll.store.credentials import Credential
from atoll.terminal.canvas import Canvas
from atoll.terminal.chrome import key_bar
from atoll.terminal.dialogs import Dialog, Prompt, confirm
from atoll.terminal.hall.stay import Stay
from atoll.terminal.ink import GOOD, SAND, filled
from atoll.terminal.menu import Item, Menu
from atoll.terminal.session import Session

GUEST = "You are a guest. Set a password in your account, to come back under this name."


async def show_account(stay: Stay, more: Sequence[Item]) -> None:
    menu = _Account(stay, more)
    await menu.load()
    if await stay.hall.read(accounts.is_guest, stay.player):
        menu.say(GUEST, SAND)
    await stay.session.show(menu)


async def ask_new_password(session: Session) -> str | None:
    async def first(typed: str) -> str:
        return accounts.check_password(typed)

    async def again(typed: str) -> str:
        if typed != password:
            raise Refusal("bad_password", "That is not the same. Try again, or press Esc.")
        return typed

    text = "Choose a password of 8 characters or more."
    password = await session.show(Prompt(session, "New password", text, first, secret=True))
    repeat = Prompt(session, "New password", "Type it once more.", again, secret=True)
    return password and await session.show(repeat)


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
    def __init__(self, stay: Stay, more: Sequence[Item]) -> None:
        super().__init__(stay.session, f"Account of {stay.player.name}", [])
        self._stay, self._more = stay, more

    async def load(self) -> None:
        stay = self._stay
        now = await stay.hall.read(players.get, stay.player.id)
        stay.player = now or stay.player
        password = "Change your password" if stay.player.has_password else "Set a password"
        keys = await stay.hall.read(credentials.of, stay.player.id, "key")
        self.items = [
            Item("1", "Get a one-time code", "for a browser or another key", self._code),
            Item("2", password, "for the web, and SSH without a key", self._password),
            *self._more,
            *(Item("", "Remove an SSH key", key.label, partial(self._remove, key)) for key in keys),
        ]
        self.chosen = min(self.chosen, len(self.items) - 1)

    async def _code(self) -> None:
        stay = self._stay
        link, code = await stay.link(), await stay.hall.gate.new_code(stay.player)
        where = f"{link}account" if link else "the hall's Account page"
        text = (
            f"It signs in once as {stay.player.name}, within {accounts.CODE_SECONDS // 60} "
            f"minutes. Enter it over SSH, or at {where}"
        )
        await self.session.show(_Code(self.session, text, code))

    async def _password(self) -> None:
        async def accept(typed: str) -> str:
            return typed

        stay, session, current = self._stay, self.session, None
        if stay.player.has_password:
            asking = Prompt(session, "Password", "Type your current password.", accept, secret=True)
            if (current := await session.show(asking)) is None:
                return
        if password := await ask_new_password(session):
            await stay.hall.gate.set_password(stay.player, password, current, stay.call)
            await self.load()
            self.say("Your password is set.", GOOD)

    async def _remove(self, key: Credential) -> None:
        stay = self._stay
        ways = await stay.hall.read(credentials.of, stay.player.id, "key", "door")
        if len(ways) == 1 and not stay.player.has_password:
            raise Refusal("last_key", "That key is your only way in. Set a password first.")
        text = f"The key {key.label} will no longer sign in as {stay.player.name}."
        if await confirm(self.session, "Remove a key", text, "remove it"):
            await stay.hall.write(credentials.remove, stay.player.id, key.digest)
            await self.load()
