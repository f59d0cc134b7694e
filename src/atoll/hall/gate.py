"""Letting players in over a network: accounts, within limits and off the event loop."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.hall import accounts
from atoll.hall.limits import network
from atoll.hall.node import Node, log
from atoll.hall.players import admit
from atoll.store import credentials, players
from atoll.store.credentials import Kind
from atoll.store.database import Connection
from atoll.store.players import Player


class Pass(NamedTuple):
    player: Player
    secret: str


class Gate:
    """Whoever is let in gets a secret of the `kind` asked for, in the same transaction."""

    def __init__(self, node: Node) -> None:
        self._node, self._limits = node, node.limits
        self._hashing = node.workers("passwords", 2, 200)

    async def sign_up(
        self, address: str, kind: Kind, name: str, origin: str, password: str | None = None
    ) -> Pass:
        clean_name(name)
        self._limits.sign_ups.take(network(address))
        hashed = None if password is None else await self._hashing(accounts.hash_password, password)
        player, _ = given = await self._pass(
            kind, lambda c: accounts.register(c, name, origin, hashed)
        )
        log_sign_up(player, origin, address)
        return given

    async def sign_in(self, address: str, kind: Kind, name: str, password: str) -> Pass:
        def read(connection: Connection) -> tuple[Player | None, str | None]:
            player = players.find(connection, name)
            return player, players.password(connection, player.id) if player else None

        # By name and address together, so that nobody can lock another out from afar.
        place, target = network(address), (network(address), name_key(name))
        self._limits.guesses_at_name.take(target)
        self._limits.guesses.take(place)
        player, hashed = await self._node.read(read)
        if not await self._hashing(accounts.password_matches, hashed, password) or not player:
            # Not the name: people type their password there by mistake.
            about = {"event": "sign_in_failed", "address": address}
            log.info("A sign-in from %s failed.", quote(address, 60), extra=about)
            raise Refusal("wrong_password", "That name and password don't match.")
        self._limits.guesses.give_back(place)
        self._limits.guesses_at_name.give_back(target)
        return await self._pass(kind, lambda _: player)

    async def redeem(self, address: str, kind: Kind, code: str) -> Pass:
        self._limits.guesses.take(network(address))
        given = await self._pass(kind, lambda c: accounts.redeem(c, code, self._node.clock()))
        self._limits.guesses.give_back(network(address))
        return given

    async def identify(self, secret: str, *kinds: Kind) -> Player | None:
        player = await self._node.peek(credentials.owner, secret, self._node.clock(), *kinds)
        return player and admit(player)

    async def guard(self, player: Player, secret: str | None = None, *kinds: Kind) -> NoReturn:
        """Wait, and raise a refusal once the player is banned or this secret no longer works."""

        async def look() -> None:
            if secret is None:
                now = await self._node.read(players.get, player.id)
                admit(now or player)
            elif not await self.identify(secret, *kinds):
                raise signed_out()

        await self._node.signals.follow(players.topic(player.id), look, at_once=False)

    async def new_token(self, player: Player, label: str) -> str:
        self._limits.secrets.take(player.id)
        return await self._node.write(accounts.issue, player, "token", self._node.clock(), label)

    async def new_code(self, player: Player) -> str:
        self._limits.secrets.take(player.id)
        return await self._node.write(accounts.new_code, player, self._node.clock())

    async def set_password(
        self, player: Player, password: str, current: str | None, session: str = ""
    ) -> Player:
        self._limits.passwords.take(player.id)
        old = await self._node.read(players.password, player.id)
        if old and not await self._hashing(accounts.password_matches, old, current or ""):
            raise Refusal("wrong_password", "That is not your current password.")
        hashed = await self._hashing(accounts.hash_password, password)
        await self._node.write(accounts.set_password, player, hashed, session)
        return player._replace(has_password=True)

    async def _pass(self, kind: Kind, find: Callable[[Connection], Player]) -> Pass:
        def issue(connection: Connection) -> Pass:
            player, now = find(connection), self._node.clock()
            return Pass(player, accounts.issue(connection, player, kind, now, "Sign-in"))

        return await self._node.write(issue)


def log_sign_up(player: Player, origin: str, address: str) -> None:
    about = {"event": "sign_up", "player": player.id, "origin": origin, "address": address}
    log.info("%s is a new player.", quote(player.name), extra=about)


def signed_out() -> Refusal:
    return Refusal("signed_out", "Pick a name or sign in first.")
