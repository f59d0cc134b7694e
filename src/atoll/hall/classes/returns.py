"""Letting back in somebody who has lost a guest's cookie, and says "That's me".

The guest's organiser is asked if they could make a recovery link, and otherwise the operators and
moderators are. A yes is that link, which only the asker's browser can open.
"""

import secrets
from typing import NamedTuple

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.actors import Actor, Moderator, Person, check_actor, role_of
from atoll.hall.chat import notices
from atoll.hall.moderation.record import record
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import admission, leagues, members, players, return_requests, roles
from atoll.store.database import Connection
from atoll.store.players import Player
from atoll.store.return_requests import ReturnRequest, digest_of

REQUEST_SECONDS = 900
_MOST_FOR_A_GUEST = 3
"""Another pushes out the oldest, so that nobody can keep the guest from asking."""


class Asked(NamedTuple):
    secret: str
    number: int
    expires: float


class WaitingRequest(NamedTuple):
    id: str
    guest: Person
    number: int
    expires: float


class Returns:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def ask(self, address: str, name: str) -> Asked:
        """A private hall answers alike for every name, so that none can be found out."""
        runtime, name = self._runtime, clean_name(name)
        runtime.limits.return_requests.take(network(address))
        now = runtime.clock()
        asked = Asked(
            secrets.token_urlsafe(24), 100 + secrets.randbelow(900), now + REQUEST_SECONDS
        )

        def write(connection: Connection, guest: int, organiser: int | None) -> None:
            earlier = [r for r in return_requests.unanswered(connection, now) if r.player == guest]
            for request in earlier[: 1 - _MOST_FOR_A_GUEST]:
                return_requests.remove(connection, request)
            new = ReturnRequest(digest_of(asked.secret), guest, organiser, *asked[1:])
            return_requests.add(connection, new, now)

        try:
            guest = await runtime.read(lambda c: _guest(c, players.find(c, name), name))
            organiser = await runtime.run(self._organiser_of, guest.id)
            if organiser is None and not await runtime.run(self._staff_can_help, guest.id):
                raise _ask_operator()
            await runtime.write(write, guest.id, organiser)
        except Refusal as refusal:
            is_open = await runtime.read(admission.registration) == "open"
            if is_open or refusal.code not in ("not_a_guest", "not_allowed"):
                raise
        return asked

    async def waiting(self, actor: Actor) -> list[WaitingRequest]:
        """The requests that this player may answer."""

        def read(connection: Connection) -> list[WaitingRequest]:
            is_staff = role_of(connection, actor) != "player"
            found = [
                one
                for one in return_requests.unanswered(connection, self._runtime.clock())
                if one.player != actor.id and (is_staff or one.organiser == actor.id)
            ]
            names = players.names(connection, (one.player for one in found))
            return [
                WaitingRequest(r.digest, Person(r.player, names[r.player]), r.number, r.expires)
                for r in found
            ]

        return await self._runtime.read(read)

    async def answer(self, actor: Actor, id: str, allowed: bool) -> None:
        """A yes turns down the others who ask to be that guest."""
        runtime = self._runtime

        def write(connection: Connection, guest: int) -> None:
            check_actor(connection, actor)
            now = runtime.clock()
            waiting = [r for r in return_requests.unanswered(connection, now) if r.player == guest]
            if id not in (request.digest for request in waiting):
                raise _gone()
            for request in waiting:
                if request.digest == id:
                    return_requests.answer(connection, request, actor.id if allowed else None)
                elif allowed:
                    return_requests.answer(connection, request, None)
            if allowed and role_of(connection, actor) != "player":
                record(connection, Moderator(actor), now, "answered_request", guest)

        runtime.limits.organising.take(actor.id)
        if not (found := next((one for one in await self.waiting(actor) if one.id == id), None)):
            raise _gone()
        if allowed:
            await runtime.run(self._check_reach, actor.id, found.guest.id)
        await runtime.write(write, found.guest.id)

    async def collect(self, secret: str) -> SignedIn | None:
        """Sign the asker in if the answer is yes. None while there is no answer."""
        runtime, digest = self._runtime, digest_of(secret)

        def write(connection: Connection, helper: int) -> SignedIn:
            now = runtime.clock()
            if not (request := return_requests.get(connection, digest, now)):
                raise _gone()
            return_requests.remove(connection, request)
            for joined in members.of(connection, request.player):
                row = leagues.get(connection, joined.league)
                if row and row.organiser == helper:
                    told = notices.RecoveryLink(request.player)
                    notices.post(connection, leagues.topic(row.id), now, told)
            code = credentials.new_link(connection, Actor(helper, ""), request.player, now)
            return credentials.redeem(connection, code, "session", now)

        request = await runtime.peek(return_requests.get, digest, runtime.clock())
        if request and request.refused:
            raise Refusal("not_allowed", gettext("The answer was no."))
        if request and not request.allowed_by:
            # Since it was made, the guest may have joined another league, or its organiser gone.
            organiser = await runtime.run(self._organiser_of, request.player)
            if organiser != request.organiser:
                await runtime.write(return_requests.put_to, request, organiser)
        if not (request and request.allowed_by):
            return None
        await runtime.run(self._check_reach, request.allowed_by, request.player)
        return await runtime.write(write, request.allowed_by)

    def _organiser_of(self, guest: int) -> int | None:
        """The one organiser under whom the guest has all that they have at stake. Blocks."""
        under = {stake.under for stake in self._runtime.holdings.stakes([guest])}
        organiser = under.pop() if len(under) == 1 else None
        try:
            self._check_reach(organiser or 0, guest)
        except Refusal:
            return None
        return organiser

    def _staff_can_help(self, guest: int) -> bool:
        """Blocks."""
        with self._runtime.database.read() as connection:
            staff = roles.staff(connection).keys() - {guest}
        return any(not refusal_of(self._check_reach, one, guest) for one in staff)

    def _check_reach(self, helper: int, guest: int) -> None:
        """Blocks."""
        with self._runtime.database.read() as connection:
            _guest(connection, found := players.get(connection, guest), found.name if found else "")
            if not (helping := players.get(connection, helper)) or helping.banned:
                raise _ask_operator()
            is_operator = roles.of(connection, helper) == "operator"
        if not is_operator and (why := let_in.beyond_reach(self._runtime, helper, [guest])):
            raise Refusal("not_allowed", why[guest])


def count_asking(connection: Connection, actor: Actor, now: float) -> int:
    """How many requests were put to this player, for their inbox."""
    waiting = [r for r in return_requests.unanswered(connection, now) if r.player != actor.id]
    is_staff = bool(waiting) and role_of(connection, actor) != "player"
    return sum(r.organiser == actor.id or (r.organiser is None and is_staff) for r in waiting)


def _guest(connection: Connection, player: Player | None, name: str) -> Player:
    if player and let_in.card_maker(connection, player.id):
        why = gettext("{name} signs in with a card. If it is lost, ask for a new one.", name=name)
        raise Refusal("not_a_guest", why)
    if not player or player.banned or not registration.guests(connection, [player.id]):
        why = gettext(
            "No guest is called {name}. If you have a password, sign in with it.", name=quote(name)
        )
        raise Refusal("not_a_guest", why)
    return player


def _ask_operator() -> Refusal:
    return Refusal("not_allowed", gettext("Ask the hall's operator for a recovery link."))


def _gone() -> Refusal:
    return Refusal("unknown_request", gettext("That request has been answered, or has run out."))
