"""How each league is listed for those who have nothing to do with it, kept until it changes."""

from typing import NamedTuple

from atoll.games.sinkem.season import Season
from atoll.hall.leagues.views import ListedLeague
from atoll.store import leagues, players
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

_LONGEST_KEPT = 60


class Stamp(NamedTuple):
    """All that is stored and that a league's entry depends on."""

    row: LeagueRow
    log: int
    latest: int
    organiser: str | None
    banned: frozenset[int]


class StoredLeagues(NamedTuple):
    stamp: tuple[str, frozenset[int]]
    leagues: dict[int, Stamp]
    """By id, oldest first."""


def read_leagues(connection: Connection, known: StoredLeagues | None) -> StoredLeagues:
    """The `known`, if nothing has changed."""
    stamp = leagues.stamp(connection), (banned := frozenset(players.banned(connection)))
    if known and known.stamp == stamp:
        return known
    progress, rows = leagues.progress(connection), leagues.every(connection)
    return StoredLeagues(stamp, {row.id: Stamp(row, *progress[row.id], banned) for row in rows})


class OutsidersEntry(NamedTuple):
    stamp: Stamp
    made: float
    until: float
    season: Season
    listed: ListedLeague

    @classmethod
    def of(cls, stamp: Stamp, now: float, season: Season, listed: ListedLeague) -> "OutsidersEntry":
        """It lasts until time alone could change the league."""
        calendar = season.calendar
        ahead = calendar.day_end(now), calendar.next_play(now), season.deadline()[0]
        until = min([now + _LONGEST_KEPT, *(moment for moment in ahead if moment > now)])
        # A league whose log is ahead of the clock keeps a time of its own.
        return cls(stamp, now, until if season.clock(now) == now else now, season, listed)

    def holds(self, stamp: Stamp, now: float) -> bool:
        return stamp == self.stamp and self.made <= now < self.until
