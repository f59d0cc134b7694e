"""Matching those who seek the same game, and dropping the seeks of those who have gone."""

import secrets

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.matchmaking import Seeker, match
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.hall.tables import offers, starting
from atoll.hall.tables.opening import open_table
from atoll.store import blocks, results, seeks
from atoll.store.database import Connection
from atoll.store.seeks import SeekRow

WITHOUT_SOCKET_SECONDS = 30
"""How long a seek stands for a program that has no connection open."""
_BETWEEN_PAGES = 15
"""A seek outlasts its player's connection by this many seconds, but is not matched in them."""
_LOOK_SECONDS = 0.5
_EVERY_HOUR = 3600
"""It is the first run that matters, since a restore makes every process open the hall anew."""
_UNRATED = 1000


def can_be_matched(seek: SeekRow, now: float) -> bool:
    return not seek.table and (seek.online or now < seek.seen <= now + WITHOUT_SOCKET_SECONDS)


class PairingJobs:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("seeks", self._match_seekers, _LOOK_SECONDS))
        scheduler.register(Job("blocks", self._end_blocked_offers, _EVERY_HOUR))

    async def _end_blocked_offers(self) -> None:
        """A restore keeps a block, but brings back the challenges and rematches that it ended."""
        for blocker in await self._runtime.read(blocks.seated_with_blocked):
            await self._runtime.write(offers.end_with_blocked, blocker, self._runtime.clock())

    async def _match_seekers(self) -> None:
        if await self._runtime.peek(self._has_work):
            await self._runtime.write(self._open_games)

    def _has_work(self, connection: Connection) -> bool:
        """So that one player who waits for an hour does not cost two writes a second."""
        now, found = self._runtime.clock(), seeks.every(connection)
        wanted = [(one.terms, one.bot) for one in found if can_be_matched(one, now)]
        stale = any(abs(now - one.seen) > _BETWEEN_PAGES / 3 for one in found)
        return stale or len(set(wanted)) < len(wanted)

    def _open_games(self, connection: Connection) -> None:
        now = self._runtime.clock()
        seeks.mark_seen(connection, now)
        found = seeks.every(connection)
        kept = -WITHOUT_SOCKET_SECONDS, _BETWEEN_PAGES
        seeks.remove(
            connection, (s.player for s in found if not kept[0] <= now - s.seen <= kept[1])
        )
        seekers = [
            _seeker(connection, one, now)
            for one in found
            if can_be_matched(one, now)
            and not starting.why_not(connection, one.player, (), one.terms)
        ]
        for pair in match(seekers):
            first, second = pair if secrets.randbits(1) else pair[::-1]
            seats = Seat(first.player), Seat(second.player)
            opened = commands.open_paired(Act(first.player, now), seats, first.terms)
            table = open_table(connection, secrets.token_bytes(), opened)
            for one in pair:
                seeks.put(connection, SeekRow(one.player, one.terms, now, now, table))


def _seeker(connection: Connection, seek: SeekRow, now: float) -> Seeker:
    rated = results.ratings_of(connection, seek.player).get("atoms")
    rating = rated.rating if rated else _UNRATED
    blocked = blocks.kept_away(connection, seek.player)
    return Seeker(seek.player, seek.terms, abs(now - seek.since), rating, blocked, seek.bot)
