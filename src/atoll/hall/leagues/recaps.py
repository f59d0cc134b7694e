"""A league's finished seasons: the recap of each, and the table of all."""

import asyncio
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from atoll.bots.sinkem.luck import LuckAndAim, Shooting
from atoll.games.sinkem import recap
from atoll.games.sinkem.recap import Career, Recap, SeasonResult
from atoll.games.sinkem.views import Shots
from atoll.hall.actors import Viewer, limit_key
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.league import League
from atoll.hall.leagues.views import LeagueName
from atoll.hall.runtime.runtime import Runtime
from atoll.store import leagues, players

_MOST_REMEMBERED = 200_000
"""Players' places in finished seasons, of all leagues together."""
_MOST_RECAPS = 20


class LeagueOutline(NamedTuple):
    league: LeagueName
    running_season: int
    fleets: int
    practice: bool
    invite_only: bool
    next_change: float
    """When time alone may next end the running season."""
    battle: bool = False


class SeasonRecap(NamedTuple):
    outline: LeagueOutline
    recap: Recap
    names: dict[int, str]


class SeasonTable(NamedTuple):
    outline: LeagueOutline
    seasons: list[SeasonResult]
    """The finished ones, newest first."""
    careers: list[Career]
    names: dict[int, str]


class PlayerShooting(NamedTuple):
    player: int
    name: str
    shooting: Shooting


class Recaps:
    """For whoever may watch the league. Looking here wakes no bots."""

    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access
        self._lock = Lock()
        self._results: LRUCache[int, SeasonResult] = LRUCache(
            _MOST_REMEMBERED, getsizeof=lambda result: 1 + len(result.ranking)
        )
        """By the log of the season that followed. If a season is reopened, a new log follows it."""
        self._recaps: LRUCache[int, Recap] = LRUCache(_MOST_RECAPS)
        """Likewise. A link that is shared is opened by many at once."""
        self._lucks: LRUCache[int, tuple[LuckAndAim, asyncio.Lock]] = LRUCache(_MOST_RECAPS)
        """Likewise."""
        self._odds = runtime.workers("luck", 1, _MOST_RECAPS)

    async def outline(self, viewer: Viewer, league: int) -> LeagueOutline:
        return (await self._runtime.look(self._open, viewer, league))[1]

    async def season(self, viewer: Viewer, league: int, number: int) -> SeasonRecap:
        def read() -> SeasonRecap:
            found, outline = self._open(viewer, league)
            told = self._recap(found, number)
            return SeasonRecap(
                outline, told, self._names(one.player for one in told.result.ranking)
            )

        self._runtime.limits.replays.take(limit_key(viewer))
        return await self._runtime.look(read)

    async def luck(self, viewer: Viewer, league: int, number: int) -> list[PlayerShooting]:
        """Of those in the ranking who fired, in its order. It counts the honours' shots."""

        def read() -> tuple[int, Shots, dict[int, str]]:
            found, _ = self._open(viewer, league)
            ranked = [one.player for one in self._recap(found, number).result.ranking]
            names = self._names(ranked)
            with found.season(number) as season:
                recap.check_ended(season)
                shots = Shots(season, (s for s in season.shots if s.target not in season.voided))
                return _next_logs(found)[number], shots, {one: names[one] for one in ranked}

        self._runtime.limits.thinking.take(limit_key(viewer))
        next_log, shots, names = await self._runtime.look(read)
        if next_log not in self._lucks:
            self._lucks[next_log] = LuckAndAim(shots), asyncio.Lock()
        luck, turn = self._lucks[next_log]
        async with turn:
            while not luck.done:
                await self._odds(luck.advance)
        fired = luck.by_player
        return [PlayerShooting(one, names[one], fired[one]) for one in names if one in fired]

    async def table(self, viewer: Viewer, league: int) -> SeasonTable:
        def read() -> SeasonTable:
            found, outline = self._open(viewer, league)
            finished = (self._result(found, *one) for one in _next_logs(found).items())
            results = list(filter(None, finished))
            careers = recap.careers(results)
            names = self._names(one.player for one in careers)
            return SeasonTable(outline, results[::-1], careers, names)

        self._runtime.limits.replays.take(limit_key(viewer))
        return await self._runtime.look(read)

    def _open(self, viewer: Viewer, league: int) -> tuple[League, LeagueOutline]:
        with self._access.reading(viewer, league, Right.WATCH) as (found, running):
            name, practice = LeagueName(league, found.row.name), bool(running.options.practice)
            return found, LeagueOutline(
                name,
                running.number,
                len(running.captains),
                practice,
                running.options.invite_only,
                running.calendar.day_end(running.clock(found.clock())),
                running.options.battle,
            )

    def _recap(self, league: League, number: int) -> Recap:
        next_log = _next_logs(league).get(number)
        with self._lock:
            if next_log and (known := self._recaps.get(next_log)):
                return known
        with league.season(number) as season:
            told = recap.recap(season)
        with self._lock:
            return self._recaps.setdefault(next_log, told) if next_log else told

    def _result(self, league: League, number: int, next_log: int) -> SeasonResult | None:
        """The league is held for one season at a time, so that shots get through in between."""
        with self._lock:
            if known := self._results.get(next_log):
                return known
        with league.season(number) as season:
            if not season.ended:  # It was reopened a moment ago.
                return None
            result = recap.result(season)
        with self._lock:
            return self._results.setdefault(next_log, result)

    def _names(self, ids: Iterable[int]) -> dict[int, str]:
        with self._runtime.database.read() as connection:
            return players.names(connection, ids)


def _next_logs(league: League) -> dict[int, int]:
    """For the number of each finished season, the log of the one that followed it."""
    with league.database.read() as connection:
        return dict(enumerate(leagues.season_logs(connection, league.id)[1:], 1))
