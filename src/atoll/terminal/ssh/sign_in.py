"""The screen for a caller who has no account yet, or has not shown that one is theirs."""

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, printable
from atoll.hall.actors import Actor
from atoll.hall.admission.codes import wrong_code
from atoll.hall.admission.service import Registration
from atoll.hall.hall import Hall
from atoll.language import current_language, gettext
from atoll.terminal.account.screen import ask_new_password
from atoll.terminal.ssh.identity import Identity
from atoll.terminal.ui.dialogs import Prompt, ask_name, confirm
from atoll.terminal.ui.home_menu import HomeMenu
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, SAND
from atoll.terminal.ui.text import clip

_ABOUT_THE_NAME = "name_taken", "bad_name", "registration_closed", "not_invited"


async def let_in(session: Session, hall: Hall, identity: Identity) -> Actor | None:
    """None if the caller leaves instead."""
    if actor := await identity.recognise(hall):
        return actor
    while True:
        before = identity.invitation, current_language()
        actor = await _enrol_or_ask(session, hall, identity)
        if actor or (identity.invitation, current_language()) == before:
            return actor


async def _enrol_or_ask(session: Session, hall: Hall, identity: Identity) -> Actor | None:
    obstacle = None
    try:
        if identity.key or identity.new_password:
            return await identity.enrol(hall, identity.name)
        await hall.accounts.check_name(identity.name, identity.invitation)
    except Refusal as refusal:
        if refusal.code not in (*_ABOUT_THE_NAME, "bad_password"):
            raise
        identity.new_password, obstacle = None, refusal
    menu = _SignInMenu(session, hall, identity, obstacle, await hall.admission.registration())
    await session.show(menu)
    return menu.actor


async def ask_code(
    session: Session, hall: Hall, identity: Identity, warning: str = ""
) -> Actor | None:
    text = gettext(
        "Get one on the Account page, in a browser or terminal where you are signed"
        " in. If you are locked out, ask the hall's operator."
    )
    if identity.key or identity.offered:
        key = gettext("This computer's key will then sign in to that account.")
        text = f"{text} {key} {warning}"
    prompt = Prompt(
        session, gettext("One-time code"), text, lambda code: identity.redeem(hall, code)
    )
    return await session.show(prompt)


class _SignInMenu(HomeMenu):
    def __init__(
        self,
        session: Session,
        hall: Hall,
        identity: Identity,
        obstacle: Refusal | None,
        registration: Registration,
    ) -> None:
        self.actor: Actor | None = None
        self._hall, self._identity = hall, identity
        code = obstacle.code if obstacle else ""
        new = [
            Item(
                "g",
                gettext("Play as a guest"),
                gettext("you can add a password later"),
                self._as_guest,
            ),
            Item("k", gettext("Keep this name"), gettext("with a password"), self._with_password),
        ]
        other = [Item("n", gettext("Pick another name"), gettext("as a new player"), self._rename)]
        known = [
            Item("p", gettext("Sign in"), gettext("with a name and password"), self._sign_in),
            Item("c", gettext("Enter a one-time code"), gettext("from your account"), self._code),
        ]
        items = known + other if code in _ABOUT_THE_NAME else new + known + other
        if code in ("registration_closed", "not_invited"):
            invited = Item(
                "i", gettext("Enter an invitation"), gettext("as a new player"), self._invited
            )
            items = [*known, invited] if registration == "invite" else known
        super().__init__(
            session, items, gettext("Hello, {name}!", name=clip(printable(identity.name), 30))
        )
        if code == "name_taken":
            self.say(gettext("That name is taken. Sign in if it is yours, or pick another."), SAND)
        elif obstacle:
            self.say(obstacle.message, ALERT)
        elif not identity.offered:
            self.say(
                gettext("With an SSH key, you would never be asked. ssh-keygen makes one."), SAND
            )

    def nameplate(self) -> tuple[str, str]:
        return self._hall.settings.nameplate.name, ""

    def reword(self) -> None:
        self.close()  # `let_in` makes it afresh.

    async def _invited(self) -> None:
        async def accept(typed: str) -> str:
            if (await self._hall.admission.look_up(typed)).kind == "projector":
                raise wrong_code()
            return typed

        text = gettext("Type its code, or paste its link.")
        if code := await self.session.show(
            Prompt(self.session, gettext("Invitation"), text, accept)
        ):
            self._identity.invitation = code
            self.close()

    def _admit(self, actor: Actor | None) -> None:
        if actor:
            self.actor = actor
            self.close()

    async def _as_guest(self) -> None:
        self._admit(await self._identity.enrol(self._hall, self._identity.name))

    async def _with_password(self) -> None:
        if password := await ask_new_password(self.session):
            self._admit(await self._identity.enrol(self._hall, self._identity.name, password))

    async def _rename(self) -> None:
        async def accept(typed: str) -> Actor:
            return await self._identity.enrol(self._hall, clean_name(typed))

        text = gettext("The others will see you by this name. Put it before the @ next time.")
        self._admit(
            await self.session.show(Prompt(self.session, gettext("Your name"), text, accept))
        )

    async def _code(self) -> None:
        self._admit(await ask_code(self.session, self._hall, self._identity))

    async def _sign_in(self) -> None:
        session, hall, identity = self.session, self._hall, self._identity
        if not (
            name := await ask_name(
                session, gettext("Whose account?"), printable(identity.name)[:30]
            )
        ):
            return

        async def accept(password: str) -> Actor:
            return await identity.sign_in(hall, name, password)

        text = gettext("The password of {name}.", name=name)
        if actor := await session.show(
            Prompt(session, gettext("Sign in"), text, accept, secret=True)
        ):
            text = gettext(
                "Should this computer's key sign in as {name} from now on?", name=actor.name
            )
            if (identity.key or identity.offered) and await confirm(
                session, gettext("Your key"), text, gettext("Link it")
            ):
                actor = await identity.link(hall, actor)
            self._admit(actor)
