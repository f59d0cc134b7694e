"""A player's account: other ways into it, its reminders and its bots."""

from collections.abc import Callable, Sequence
from functools import partial

from atoll.hall.accounts.credentials import CODE_SECONDS
from atoll.hall.accounts.passwords import check_password
from atoll.hall.actors import at_this_computer
from atoll.language import duration, gettext
from atoll.present.accounts.account import tell_of_account
from atoll.terminal.account.bots import BotsMenu
from atoll.terminal.account.menu import AccountMenu
from atoll.terminal.account.personal_data import offer_personal_data
from atoll.terminal.account.pin import ask_again, ask_current, change_pin
from atoll.terminal.account.reminders import show_reminders
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.profile import show_profile
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_bar
from atoll.terminal.ui.dialogs import Choice, Dialog, Prompt
from atoll.terminal.ui.languages import LANGUAGE_KEY, all_names, pick_language
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import GOOD, SAND, filled


async def show_account(context: HallContext, more: Callable[[], Sequence[Item]]) -> None:
    menu = _Account(context, more)
    await menu.load()
    menu.say(tell_of_account(menu.account), SAND)
    await context.session.show(menu)


async def ask_new_password(session: Session, warning: str = "") -> str | None:
    async def first(typed: str) -> str:
        return check_password(typed)

    title, text = gettext("New password"), gettext("Choose a password of 8 characters or more.")
    prompt = Prompt(session, title, f"{text} {warning}".strip(), first, secret=True)
    password = await session.show(prompt)
    return password and await ask_again(session, title, password)


class _Code(Dialog[None]):
    def __init__(self, session: Session, text: str, code: str, works: Callable[[], bool]) -> None:
        super().__init__(session, gettext("One-time code"), text)
        self._code, self._works = code, works

    def draw(self, canvas: Canvas) -> None:
        if self._works():
            canvas.centre(self.draw_box(canvas, 1)[1], f"  {self._code}  ", filled(SAND))
        else:
            self.text = gettext("That code has been used, or has ended.")
            self.draw_box(canvas, 0)
        key_bar(canvas, [("Enter", gettext("done"))])

    async def press(self, key: str) -> None:
        if key.lower() in ("enter", "esc", "q"):
            self.close()


class _Account(AccountMenu):
    def __init__(self, context: HallContext, more: Callable[[], Sequence[Item]]) -> None:
        super().__init__(context)
        self._more = more

    def list_items(self) -> None:
        context, account = self.context, self.account
        self.title = gettext("Account of {name}", name=account.name)
        pin = gettext("Change your PIN") if account.has_pin else gettext("Set a PIN")
        items = [
            account.later_sign_in
            and Item("e", gettext("A recovery link"), gettext("end it, or keep it"), self._later),
            Item(
                "1",
                gettext("Get a one-time code"),
                gettext("for a browser or another key"),
                self._code,
            ),
            Item(
                "2",
                self.page.password.title,
                gettext("for the web, and SSH without a key"),
                self._password,
            ),
            Item("3", pin, gettext("for this computer only"), self._pin)
            if at_this_computer(context.actor)
            else None,
            *self._more(),
            Item(
                "r",
                gettext("Reminders"),
                gettext("on your phone, when you are away"),
                partial(show_reminders, context),
            ),
            Item(
                "p",
                gettext("Profile"),
                gettext("your ratings and results"),
                partial(show_profile, context, account.id),
            ),
            Item(
                "b",
                gettext("Your bots"),
                gettext("accounts for your programs"),
                lambda: BotsMenu(context).open(),
            ),
            Item(
                "d",
                self.page.data.title,
                gettext("export it, or delete your account"),
                partial(offer_personal_data, self),
            ),
            Item(LANGUAGE_KEY, gettext("Language"), all_names(), self._language),
        ]
        keys = []
        for key in self.page.keys:
            in_use = key.id == context.actor.credential
            note = gettext("the one that you are using now") if in_use else key.label
            remove = partial(self._remove, key.id)
            keys.append((key.id, Item("", gettext("Remove an SSH key"), note, remove)))
        self.offer([*((item.key, item) for item in items if item), *keys])

    async def _code(self) -> None:
        link = await self.context.hall.settings.link()
        code = await self.accounts.new_code(self.context.actor)
        await self.load()
        name, time = self.account.name, duration(CODE_SECONDS)
        if link:
            text = gettext(
                "It signs in once as {name}, within {time}. Enter it over SSH, or at {link}",
                name=name,
                time=time,
                link=f"{link}account",
            )
        else:
            text = gettext(
                "It signs in once as {name}, within {time}. Enter it over SSH, or at the hall's"
                " Account page.",
                name=name,
                time=time,
            )
        ends = max(self.page.codes, default=0)

        def works() -> bool:
            return ends in self.page.codes and self.context.hall.clock() < ends

        await self.session.show(_Code(self.session, text, code, works))

    async def _password(self) -> None:
        actor, account, part, current = self.context.actor, self.account, self.page.password, None
        if part.unavailable:
            self.say(part.unavailable, SAND)
            return
        by_pin = account.has_pin and at_this_computer(actor)
        proving = (account.has_password or by_pin) and not account.recovered
        if proving and (current := await ask_current(self.session, account)) is None:
            return
        if password := await ask_new_password(self.session, part.what_ends):
            await self.accounts.set_password(actor, password, current)
            self.say(part.done, GOOD)

    async def _language(self) -> None:
        if await pick_language(self.session):
            await self.load()

    async def _pin(self) -> None:
        self.say(await change_pin(self.session, self.context.hall, self.context.actor), GOOD)

    async def _later(self) -> None:
        if not (later := self.account.later_sign_in):
            return
        keys = [("E", gettext("End it")), ("M", gettext("That was me"))][: 1 + later.may_keep]
        question = Choice(self.session, gettext("A recovery link"), later.text, keys)
        match await self.session.show(question):
            case "e":
                await self.accounts.end_later_sign_ins(self.context.actor)
            case "m":
                await self.accounts.keep_later_sign_ins(self.context.actor)

    async def _remove(self, key: str) -> None:
        await perform(
            self,
            lambda: next((one.action for one in self.page.keys if one.id == key), None),
            lambda _: self.accounts.keys.remove(self.context.actor, key),
        )
