"""Accounts and their SSH keys. A key is named by its fingerprint.

A public key is no secret, so anyone can offer one. It counts only once its holder has signed.
"""

from atoll.games.names import name_key
from atoll.games.refusal import Refusal
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.accounts.credentials import MOST_SECRETS
from atoll.hall.actors import Actor, player_of, unless_banned
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext, ngettext
from atoll.store import activity, admission, players
from atoll.store import credentials as stored
from atoll.store.credentials import LetIn, OwnedCredential
from atoll.store.database import Connection
from atoll.store.players import SSH, Player

PROMISE_SECONDS = 30 * 86400


class SshKeys:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._clock = runtime, runtime.clock

    async def worth_signing(self, name: str, key: str) -> bool:
        """A client stops at the first key that is accepted, and the account's may come later.

        A private hall's answer must not depend on the name, or it would tell which it has.
        """

        def read(connection: Connection) -> bool:
            if self._linked(connection, key) or self._promised(connection, name, key):
                return True
            if (kind := admission.registration(connection)) != "open":
                return kind == "invite"  # The key may be a newcomer's.
            holder = players.find(connection, name)
            return not (holder and stored.of(connection, holder.id, "key", "promise"))

        return await self._runtime.read(read)

    async def identify(self, name: str, key: str) -> Actor | None:
        """The account that a key which has signed belongs to, or was promised."""
        if held := await self._runtime.read(self._linked, key):
            return credentials.actor_of(held)
        return await self._runtime.write(self._claim, name, key)

    async def sign_up(
        self, address: str, name: str, key: str, invitation: str | None = None
    ) -> Actor:
        """A new account for a key that has signed, unless its other connection has made one."""

        def register(connection: Connection) -> Actor:
            if claimed := self._claim(connection, name, key):
                return claimed
            player = registration.register(connection, name, SSH, self._clock(), None, invitation)
            activity.note_signed_up(connection, player.id, self._clock(), network(address))
            return self._link(connection, player, key)

        self._runtime.limits.sign_ups.take(network(address))
        actor = await self._runtime.write(register)
        registration.log_sign_up(actor.id, actor.name, SSH, address)
        return actor

    async def link(self, actor: Actor, key: str) -> Actor:
        """For a key that has signed. Return the same player, as signed in by that key."""

        def link(connection: Connection) -> Actor:
            player, held = player_of(connection, actor), self._linked(connection, key)
            recovered = credentials.recovered_at(connection, actor.id, actor.credential)
            if held and held.player.id == actor.id:
                linked = credentials.actor_of(held)
            else:
                token = credentials.token_behind(connection, actor)
                linked = self._link(
                    connection, player, key, token, let_in.mark_of(connection, actor)
                )
            credentials.allow_reset(connection, actor.id, linked.credential, recovered)
            return linked

        return await self._runtime.write(link)

    async def promise(self, actor: Actor, key: str) -> None:
        """For a key that was only offered. It is linked when it signs under this player's name."""

        def promise(connection: Connection) -> None:
            secret, now = _promise(player_of(connection, actor).name, key), self._clock()
            token, ends = credentials.token_behind(connection, actor), now + PROMISE_SECONDS
            mark = let_in.mark_of(connection, actor)
            stored.revoke(connection, actor.id, "promise", let_in=mark)
            digest = stored.add(
                connection, "promise", secret, actor.id, now, key, ends, token, mark
            )
            recovered = credentials.recovered_at(connection, actor.id, actor.credential)
            credentials.allow_reset(connection, actor.id, digest, recovered)

        await self._runtime.write(promise)

    async def remove(self, actor: Actor, digest: str) -> None:
        def remove(connection: Connection) -> None:
            check_removable(connection, actor, digest)
            stored.remove(connection, actor.id, digest)

        await self._runtime.write(remove)

    async def guest_code(self, actor: Actor) -> str | None:
        """A lasting one-time code, for a guest who has no other way back in."""

        def write(connection: Connection) -> str | None:
            player = player_of(connection, actor)
            mark = let_in.mark_of(connection, actor)
            ways = stored.of(
                connection, actor.id, "key", "promise", "session", "door", "company", let_in=mark
            )
            if let_in.card_maker(connection, actor.id):
                return None
            if ways or player.has_password or (player.origin != SSH and not mark):
                return None
            return credentials.new_code(connection, actor.id, self._clock(), True, actor)

        return await self._runtime.write(write)

    def _claim(self, connection: Connection, name: str, key: str) -> Actor | None:
        if held := self._linked(connection, key):
            return credentials.actor_of(held)
        held = self._promised(connection, name, key)
        if not held:
            return None
        recovered = credentials.recovered_at(connection, held.player.id, held.digest)
        linked = self._link(connection, held.player, key, held.made_by, held.let_in)
        credentials.allow_reset(connection, linked.id, linked.credential, recovered)
        return linked

    def _link(
        self,
        connection: Connection,
        player: Player,
        key: str,
        token: str | None = None,
        mark: LetIn | None = None,
    ) -> Actor:
        """If the key was another account's, it no longer is."""
        credentials.check_not_shut_out(connection, unless_banned(player).id)
        if len(stored.of(connection, player.id, "key")) >= MOST_SECRETS:
            raise Refusal(
                "too_many",
                ngettext(
                    "You have {count} key. Remove one first.",
                    "You have {count} keys. Remove one first.",
                    MOST_SECRETS,
                ),
            )
        stored.revoke(connection, player.id, "promise", let_in=mark)
        digest = stored.add(
            connection, "key", key, player.id, self._clock(), key, None, token, mark
        )
        return Actor(player.id, player.name, digest, let_in=bool(mark))

    def _linked(self, connection: Connection, key: str) -> OwnedCredential | None:
        return stored.find(connection, key, self._clock(), "key")

    def _promised(self, connection: Connection, name: str, key: str) -> OwnedCredential | None:
        return stored.find(connection, _promise(name, key), self._clock(), "promise")


def check_removable(connection: Connection, actor: Actor, digest: str) -> None:
    has_password = player_of(connection, actor).has_password
    if digest not in (one.digest for one in stored.of(connection, actor.id, "key")):
        raise Refusal("unknown_key", gettext("You have no such key."))
    let_in.check_may_end(connection, actor, digest)
    if len(stored.of(connection, actor.id, "key", "door", "company")) == 1 and not has_password:
        raise Refusal("last_key", gettext("That key is your only way in. Set a password first."))


def _promise(name: str, key: str) -> str:
    return f"{key} {name_key(name)}"
