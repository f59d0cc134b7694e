"""Who is an operator or a moderator, and the one-time link that makes the first operator."""

import hmac
import secrets
from collections.abc import Awaitable, Callable
from hashlib import sha256

from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.accounts.credentials import (
    SignedIn,
    is_just_vouched_for,
    mark_of_password,
    sign_in_afresh,
)
from atoll.hall.accounts.passwords import hash_password, password_matches
from atoll.hall.accounts.registration import named
from atoll.hall.actors import (
    Actor,
    Moderator,
    Operator,
    Staff,
    check_actor,
    player_of,
    role_of,
)
from atoll.hall.moderation.record import record
from atoll.hall.moderation.rights import check_not_last_operator as check_not_last_operator
from atoll.hall.moderation.rights import operators
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.workers import Workers
from atoll.language import gettext
from atoll.store import credentials as stored
from atoll.store import hall_settings, players, roles
from atoll.store.database import Connection
from atoll.store.players import Player
from atoll.store.roles import Role

_LINK = "operator link"  # untranslated
"""The digests of the latest links' codes. Each node prints its own, and using one ends them all."""
_LINKS_KEPT = 8


class Roles:
    def __init__(self, runtime: Runtime, hashing: Workers) -> None:
        self._runtime, self._hashing = runtime, hashing

    async def operator(self, actor: Actor) -> Operator:
        """This player as the hall's operator, or a refusal."""
        await self._runtime.peek(check_actor, who := Operator(by=actor))
        return who

    async def staff(self, actor: Actor) -> Staff:
        """This player as an operator or a moderator, or a refusal."""
        if await self._runtime.peek(role_of, actor) == "operator":
            return Operator(by=actor)
        await self._runtime.peek(check_actor, who := Moderator(actor))
        return who

    async def once(
        self, actor: Actor, id: str, asked: str, act: Callable[[], Awaitable[object]]
    ) -> None:
        """Carry out a command of the staff's, unless it has been under this id.

        Its receipt is stored afterwards, so one that a crash cuts short is carried out again.
        """
        runtime, receipt = self._runtime, Receipt.of(actor, "staff", id, asked)

        def keep(connection: Connection) -> None:
            if not receipt.earlier_answer(connection):
                receipt.keep(connection, "done", runtime.clock())

        if not await runtime.peek(receipt.earlier_answer):
            await act()
            await runtime.write(keep)

    async def has_operator(self) -> bool:
        return bool(await self._runtime.read(operators))

    async def confirm(self, who: Operator, password: str | None) -> None:
        """Refuse unless it is really the operator, and not somebody at a page that they left open.

        One who has only a company login must have signed in just now.
        """
        if not (actor := who.by):
            return

        def read(connection: Connection) -> tuple[str | None, bool]:
            check_actor(connection, who)
            fresh = is_just_vouched_for(connection, actor, self._runtime.clock())
            return players.password(connection, actor.id), fresh

        hashed, fresh = await self._runtime.read(read)
        if not hashed:
            if not fresh:
                raise sign_in_afresh()
            return
        guesses = self._runtime.limits.guesses_at_name
        guesses.take(actor.id)
        if not await self._hashing(password_matches, hashed, password or ""):
            raise Refusal("wrong_password", gettext("That is not your current password."))
        guesses.give_back(actor.id)

    async def give(
        self, who: Operator, name: str | int, role: Role, password: str | None = None
    ) -> str:
        """Making an operator takes the giver's own `password`. Return the name as it is stored."""

        def write(connection: Connection) -> str:
            player = named(connection, name)
            if roles.of(connection, player.id) != role:
                check_role_change(connection, who, player, role)
                self._put(connection, who, player, role)
            return player.name

        if role == "operator":
            await self.confirm(who, password)
        return await self._runtime.write(write)

    async def new_link(self) -> str | None:
        """The code that makes its first user an operator, unless the hall has one."""

        def write(connection: Connection) -> str | None:
            if operators(connection):
                return None
            code = secrets.token_urlsafe(16)
            kept = [*_link_digests(connection), _digest(code)][-_LINKS_KEPT:]
            hall_settings.put(connection, _LINK, " ".join(kept))
            return code

        return await self._runtime.write(write)

    async def claim(self, actor: Actor, code: str) -> None:
        """Use the one-time link. Sent again by the operator that it made, it does nothing."""

        def write(connection: Connection) -> None:
            if role_of(connection, actor) == "operator":
                return
            check_link(connection, code)
            player = player_of(connection, actor)
            if let_in.mark_of(connection, actor):
                why = gettext("A recovery link let you in, so this sign-in can't run the hall.")
                raise Refusal("not_allowed", why)
            check_role_change(connection, Operator(), player, "operator")
            self._put(connection, Operator(), player, "operator", "claimed")

        await self._runtime.write(write)

    async def claim_as_newcomer(self, code: str, name: str, password: str) -> SignedIn:
        """Use the one-time link to make an account too, even while registration is closed."""

        def write(connection: Connection) -> SignedIn:
            check_link(connection, code)
            now = self._runtime.clock()
            player = registration.add(connection, name, players.WEB, now, hashed)
            self._put(connection, Operator(), player, "operator", "claimed")
            return credentials.issue(connection, player, "session", now, credentials.SIGN_IN)

        await self._runtime.read(check_link, code)
        hashed = await self._hashing(hash_password, password)
        return await self._runtime.write(write)

    def _put(
        self, connection: Connection, who: Operator, player: Player, role: Role, kind: str = ""
    ) -> None:
        now = self._runtime.clock()
        record(connection, who, now, kind or f"made_{role}", player.id)
        roles.put(connection, player.id, role)
        if role != "player":
            let_in.note_gift(connection, player.id, player.id, now)
        if role == "operator":
            stored.revoke(connection, player.id, "recovery")  # The page makes none for an operator.
            hall_settings.put(connection, _LINK, "")


def has_own_login(connection: Connection, player: Player) -> bool:
    """Whether they can sign in afresh on any device, by something that only they know."""
    links = (
        stored.get(connection, one.digest) for one in stored.of(connection, player.id, "company")
    )
    own_password = player.has_password and not mark_of_password(connection, player.id)
    return own_password or any(link and not link.let_in for link in links)


def check_link(connection: Connection, code: str) -> None:
    known = any(hmac.compare_digest(_digest(code), one) for one in _link_digests(connection))
    if not known or operators(connection):
        raise Refusal("bad_code", gettext("That link is wrong, or has been used."))


def check_role_change(connection: Connection, who: Operator, player: Player, role: Role) -> None:
    if role != "player" and player.banned:
        raise Refusal("not_allowed", gettext("{name} is banned.", name=quote(player.name)))
    if role != "operator":
        check_not_last_operator(connection, who, player.id)
    elif not has_own_login(connection, player):
        why = gettext(
            "An operator needs a password or a company login, and {name} has neither.",
            name=quote(player.name),
        )
        raise Refusal("password_needed", why)


def _link_digests(connection: Connection) -> list[str]:
    return (hall_settings.get(connection, _LINK) or "").split()


def _digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()
