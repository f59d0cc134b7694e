"""The screen for a caller who has no account yet, or has not shown that one is theirs."""

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, printable
from atoll.hall import keys
from atoll.hall.gate import Pass
from atoll.hall.hall import Hall
from atoll.store.players import Player
from atoll.terminal.dialogs import Prompt, ask_name, confirm
from atoll.terminal.hall.account import ask_new_password
from atoll.terminal.home import Home
from atoll.terminal.ink import ALERT, SAND
from atoll.terminal.menu import Item
from atoll.terminal.session import Session
from atoll.terminal.ssh import identity
from atoll.terminal.ssh.identity import Proof
from atoll.terminal.text import clip

_ABOUT_THE_NAME = "name_taken", "bad_name", "registration_closed"


async def let_in(session: Session, hall: Hall, proof: Proof) -> Player | None:
    """None if the caller leaves instead."""
    if player := await identity.recognise(hall, proof):
        return player
    obstacle = None
    try:
        if proof.key or proof.new_password:
            return await identity.enrol(hall, proof, proof.name)
        await hall.read(keys.check_name, proof.name)
    except Refusal as refusal:
        if refusal.code not in (*_ABOUT_THE_NAME, "bad_password"):
            raise
        proof.new_password, obstacle = None, refusal
    entrance = _Entrance(session, hall, proof, obstacle)
    await session.show(entrance)
    return entrance.player


async def ask_code(session: Session, hall: Hall, proof: Proof, warning: str = "") -> Player | None:
    text = "Get one on the Account page, in a browser or terminal where you are signed in."
    if proof.key or proof.offered:
        text += f" This computer's key will then sign in to that account. {warning}"
    prompt = Prompt(session, "One-time code", text, lambda code: identity.redeem(hall, proof, code))
    return await session.show(prompt)


class _Entrance(Home):
    def __init__(
        self, session: Session, hall: Hall, proof: Proof, obstacle: Refusal | None
    ) -> None:
        self.player: Player | None = None
        self._hall, self._proof = hall, proof
        code = obstacle.code if obstacle else ""
        new = [
            Item("g", "Play as a guest", "you can add a password later", self._as_guest),
            Item("k", "Keep this name", "with a password", self._with_password),
        ]
        other = [Item("n", "Pick another name", "as a new player", self._rename)]
        known = [
            Item("p", "Sign in", "with a name and password", self._sign_in),
            Item("c", "Enter a one-time code", "from your account", self._code),
        ]
        items = known + other if code in _ABOUT_THE_NAME else new + known + other
        items = known if code == "registration_closed" else items
        super().__init__(session, lambda: items, f"Hello, {clip(printable(proof.name), 30)}!")
        if code == "name_taken":
            self.say("That name is taken. Sign in if it is yours, or pick another.", SAND)
        elif obstacle:
            self.say(obstacle.message, ALERT)
        elif not proof.offered:
            self.say("With an SSH key, you would never be asked. ssh-keygen makes one.", SAND)

    def _admit(self, player: Player | None) -> None:
        if player:
            self.player = player
            self.close()

    async def _as_guest(self) -> None:
        self._admit(await identity.enrol(self._hall, self._proof, self._proof.name))

    async def _with_password(self) -> None:
        if password := await ask_new_password(self.session):
            self._admit(await identity.enrol(self._hall, self._proof, self._proof.name, password))

    async def _rename(self) -> None:
        async def accept(typed: str) -> Player:
            return await identity.enrol(self._hall, self._proof, clean_name(typed))

        text = "The others will see you by this name. Put it before the @ next time."
        self._admit(await self.session.show(Prompt(self.session, "Your name", text, accept)))

    async def _code(self) -> None:
        self._admit(await ask_code(self.session, self._hall, self._proof))

    async def _sign_in(self) -> None:
        session, hall, proof = self.session, self._hall, self._proof
        if not (name := await ask_name(session, "Whose account?", printable(proof.name)[:30])):
            return

        async def accept(password: str) -> Pass:
            return await hall.gate.sign_in(proof.address, "call", name, password)

        text = f"The password of {name}."
        if given := await session.show(Prompt(session, "Sign in", text, accept, secret=True)):
            player, proof.secret = given
            proof.player = player
            text = f"Should this computer's key sign in as {player.name} from now on?"
            if (proof.key or proof.offered) and await confirm(session, "Your key", text, "link it"):
                await identity.link(hall, proof, player)
            self._admit(player)
