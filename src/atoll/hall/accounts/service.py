"""Signing up and in, and what a player may do with their own account."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import credentials, registration
from atoll.hall.accounts.admin import AccountAdmin
from atoll.hall.accounts.bot_accounts import BotAccounts
from atoll.hall.accounts.callers import DoorCallers
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.accounts.passwords import hash_password, password_matches
from atoll.hall.accounts.ssh_keys import SshKeys
from atoll.hall.actors import Actor, check_person, player_of
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.runtime import Runtime, log
from atoll.store import credentials as stored
from atoll.store import players
from atoll.store.credentials import Credential
from atoll.store.database import Connection
from atoll.store.players import SSH, WEB, Player

SecretKind = Literal["session", "token", "call"]
"""What signing in gives: a browser's cookie, a program's token, or one SSH connection's secret."""


class Account(NamedTuple):
    id: int
    name: str
    guest: bool
    has_password: bool
    recovered: bool = False
    """Whether a recovery code has just let them in, so that they needn't know that password."""
    owner: int | None = None
    """Of a bot account."""


class Accounts:
    """The methods that sign somebody in take their address, since there is no actor yet."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits
        self._hashing = runtime.workers("passwords", 2, 200)
        self.keys, self.callers = SshKeys(runtime), DoorCallers(runtime)
        self.admin, self.bots = AccountAdmin(runtime), BotAccounts(runtime)

    async def registration_open(self) -> bool:
        return await self._runtime.read(registration.is_open)

    async def check_name(self, name: str) -> None:
        """Refuse as signing up would, for somebody who has yet to choose how."""

        def check(connection: Connection) -> None:
            if players.find(connection, clean_name(name)):
                raise Refusal("name_taken", f"The name {quote(name)} is taken.")
            registration.free_name(connection, name)
            registration.check_open(connection)

        await self._runtime.read(check)

    async def holder_of(self, name: str) -> Account | None:
        def read(connection: Connection) -> Account | None:
            player = players.find(connection, name)
            return player and _account(connection, player)

        return await self._runtime.read(read)

    async def sign_up(
        self, address: str, kind: SecretKind, name: str, password: str | None = None
    ) -> SignedIn:
        clean_name(name)
        self._limits.sign_ups.take(network(address))
        hashed = None if password is None else await self._hashing(hash_password, password)
        origin = SSH if kind == "call" else WEB

        def register(connection: Connection) -> SignedIn:
            player = registration.register(connection, name, origin, hashed)
            return credentials.issue(connection, player, kind, self._runtime.clock(), "Sign-in")

        signed = await self._runtime.write(register)
        registration.log_sign_up(signed.actor.id, signed.actor.name, origin, address)
        return signed

    async def sign_in(self, address: str, kind: SecretKind, name: str, password: str) -> SignedIn:
        def read(connection: Connection) -> tuple[Player | None, str | None]:
            player = players.find(connection, name)
            return player, players.password(connection, player.id) if player else None

        # By name and address together, so that nobody can lock another out from afar.
        place, target = network(address), (network(address), name_key(name))
        self._limits.guesses_at_name.take(target)
        self._limits.guesses.take(place)
        player, hashed = await self._runtime.read(read)
        if not await self._hashing(password_matches, hashed, password) or not player:
            # Not the name: people type their password there by mistake.
            about = {"event": "sign_in_failed", "address": address}
            log.info("A sign-in from %s failed.", quote(address, 60), extra=about)
            raise Refusal("wrong_password", "That name and password don't match.")
        self._limits.guesses.give_back(place)
        self._limits.guesses_at_name.give_back(target)
        now = self._runtime.clock()
        return await self._runtime.write(credentials.issue, player, kind, now, "Sign-in")

    async def redeem(self, address: str, kind: SecretKind, code: str) -> SignedIn:
        self._limits.guesses.take(network(address))
        signed = await self._runtime.write(credentials.redeem, code, kind, self._runtime.clock())
        self._limits.guesses.give_back(network(address))
        return signed

    async def identify(self, secret: str, *kinds: SecretKind) -> Actor | None:
        held = await self._runtime.peek(stored.find, secret, self._runtime.clock(), *kinds)
        return held and credentials.actor_of(held)

    async def local_player(self, name: str) -> Actor:
        """At the hall's own computer a name is taken on trust, and its player made if new."""
        name = clean_name(name)
        player = await self._runtime.read(players.find, name)
        player = player or await self._runtime.write(registration.find_or_add_local, name)
        return Actor(registration.on_trust(player, name).id, player.name)

    async def account(self, actor: Actor) -> Account:
        def read(connection: Connection) -> Account:
            account = _account(connection, player_of(connection, actor))
            recovered = credentials.may_reset(connection, actor, self._runtime.clock())
            return account._replace(recovered=recovered)

        return await self._runtime.peek(read)

    async def signed_in_elsewhere(self, actor: Actor) -> bool:
        """In another browser, or on an SSH connection that has no key."""
        held = await self._runtime.read(stored.of, actor.id, "session", "call")
        return any(one.digest != actor.credential for one in held)

    async def check_leaving(self, actor: Actor, agreed: int | None) -> None:
        """Refuse to let a guest's browser become somebody else, unless they agreed to lose it."""
        account = await self.account(actor)
        if account.guest and agreed != actor.id:
            why = f"This browser is already signed in as the guest {quote(account.name)}."
            raise Refusal("signed_in", f"{why} Add a password or sign out first.")

    async def sign_out(self, actor: Actor) -> None:
        if actor.credential:
            await self._runtime.write(stored.remove, actor.id, actor.credential)

    async def sign_out_for_good(self, actor: Actor) -> None:
        """End everything that leads to a guest's account."""

        def write(connection: Connection) -> list[int]:
            if not _account(connection, player_of(connection, actor)).guest:
                raise Refusal("not_a_guest", "Only a guest can sign out for good.")
            credentials.sign_out_guest(connection, actor.id)
            stored.revoke(connection, actor.id, "recovery")
            return [actor.id, *(bot.id for bot in players.bots_of(connection, actor.id))]

        await self._runtime.holdings.end(await self._runtime.write(write), "signed_out")

    async def tokens(self, actor: Actor) -> list[Credential]:
        return await self._runtime.read(lambda c: stored.of(c, player_of(c, actor).id, "token"))

    async def new_token(self, actor: Actor, label: str) -> str:
        def issue(connection: Connection, player: Player, now: float, token: str | None) -> str:
            return credentials.issue(connection, player, "token", now, label, token).secret

        label = clean_name(label)
        return await self._new_secret(actor, issue)

    async def revoke_token(self, actor: Actor, token: str) -> None:
        if not await self._runtime.write(lambda c: stored.remove(c, player_of(c, actor).id, token)):
            raise Refusal("unknown_token", "You have no such token.")

    async def new_code(self, actor: Actor) -> str:
        def issue(connection: Connection, player: Player, now: float, token: str | None) -> str:
            return credentials.new_code(connection, player.id, now, made_by=token)

        return await self._new_secret(actor, issue)

    async def set_password(self, actor: Actor, password: str, current: str | None) -> None:
        check_person(actor, "have a password")
        runtime = self._runtime
        old = await runtime.read(lambda c: players.password(c, player_of(c, actor).id))
        self._limits.passwords.take(actor.id)
        excused = not old or await runtime.read(credentials.may_reset, actor, runtime.clock())
        if not excused and not await self._hashing(password_matches, old, current or ""):
            raise Refusal("wrong_password", "That is not your current password.")
        hashed = await self._hashing(hash_password, password)
        await runtime.write(
            lambda c: credentials.set_password(c, player_of(c, actor), hashed, actor.credential)
        )

    async def _new_secret(
        self, actor: Actor, issue: Callable[[Connection, Player, float, str | None], str]
    ) -> str:
        def write(connection: Connection) -> str:
            player, now = player_of(connection, actor), self._runtime.clock()
            return issue(connection, player, now, credentials.token_behind(connection, actor))

        check_person(actor, "make tokens or codes")
        self._limits.secrets.take(actor.id)
        return await self._runtime.write(write)


def _account(connection: Connection, player: Player) -> Account:
    guest = bool(registration.guests(connection, [player.id]))
    return Account(player.id, player.name, guest, player.has_password, owner=player.owner)
