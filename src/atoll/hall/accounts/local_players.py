"""Players at the hall's own computer. A name is taken on trust, until it has a password or a PIN.

Each run of a program is a visit. One that has given the password or the PIN is stored, and the
others end as soon as the name gets either.
"""

import math
import secrets
from dataclasses import replace

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import credentials, registration
from atoll.hall.accounts.passwords import hash_pin, password_matches
from atoll.hall.actors import Actor, player_of
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.workers import Workers
from atoll.language import gettext
from atoll.store import credentials as stored
from atoll.store import players
from atoll.store.database import Connection

_GUESSES, _SECONDS_A_GUESS = 10, 60


class LocalPlayers:
    def __init__(self, runtime: Runtime, hashing: Workers) -> None:
        self._runtime, self._hashing = runtime, hashing

    async def enter(self, name: str, secret: str | None = None) -> Actor:
        """The player is made if new. `password_needed` means to ask, and to call again."""
        runtime, name = self._runtime, clean_name(name)
        player = await runtime.read(players.find, name)
        player = player or await runtime.write(registration.enter_local, name, runtime.clock())
        actor = Actor(registration.on_trust(player, name).id, player.name)
        actor = replace(actor, visit=secrets.token_urlsafe(16))
        if player.locked:
            if not secret:
                why = gettext("The name {name} has a password or a PIN.", name=quote(player.name))
                raise Refusal("password_needed", why)
            await runtime.write(self._let_in, actor, await self.check_secret(player.id, secret))
        return actor

    async def set_pin(self, actor: Actor, pin: str | None, current: str | None = None) -> None:
        """None takes it away. A name that has a password or a PIN must give it as `current`."""

        def write(connection: Connection) -> None:
            players.set_pin(connection, player_of(connection, actor).id, hashed)
            stored.revoke(connection, actor.id, "code")
            credentials.end_other_visits(connection, actor, self._runtime.clock())

        if actor.credential:
            raise Refusal(
                "not_allowed", gettext("A PIN is only for players at the hall's own computer.")
            )
        player = await self._runtime.read(player_of, actor)
        hashed = None if pin is None else await self._hashing(hash_pin, pin)
        if player.locked:
            await self.check_secret(player.id, current or "")
        await self._runtime.write(write)

    async def check_secret(self, player: int, secret: str) -> str:
        """Refuse what is neither their password nor their PIN. Return the hash that it matches."""
        for hashed in await self._runtime.write(self._count_guess, player):
            if await self._hashing(password_matches, hashed, secret):
                await self._runtime.write(players.set_guesses_until, player, None)
                return hashed
        raise _wrong()

    def _count_guess(self, connection: Connection, player: int) -> list[str]:
        """In the database, since each guess may be a new process. Return the hashes to try."""
        now, most = self._runtime.clock(), _GUESSES * _SECONDS_A_GUESS
        until = players.guesses_until(connection, player) or now
        if until > now + most:  # The clock has been set back.
            until = now
        until = max(now, until) + _SECONDS_A_GUESS
        if (wait := until - now - most) > 0:
            why = gettext(
                "Too many wrong passwords or PINs. Try again in {seconds} s.",
                seconds=math.ceil(wait),
            )
            raise Refusal("too_fast", why)
        players.set_guesses_until(connection, player, until)
        return players.pin_and_password(connection, player)

    def _let_in(self, connection: Connection, actor: Actor, matched: str) -> None:
        if matched not in players.pin_and_password(connection, actor.id):
            raise _wrong()
        credentials.remember(connection, "visit", actor.visit, actor.id, self._runtime.clock())


def _wrong() -> Refusal:
    return Refusal("wrong_password", gettext("That is not this name's password or PIN."))
