"""How each league is listed for those who have nothing to do with it, kept until it changes."""

from typing import NamedTuple

from atoll.games.sinkem.season import Season
from atoll.hall.leagues.views import ListedLeague

_LONGEST_KEPT = 60


class OutsidersEntry(NamedTuple):
    stamp: object
    """Of all that is stored and that the entry depends on."""
    made: float
    until: float
    season: Season
    listed: ListedLeague

    @classmethod
    def of(
        cls, stamp: object, now: float, season: Season, listed: ListedLeague
    ) -> "OutsidersEntry":
        """It lasts until time alone could change the league."""
        calendar = season.calendar
        ahead = calendar.day_end(now), calendar.next_play(now), season.deadline()[0]
        until = min([now + _LONGEST_KEPT, *(moment for moment in ahead if moment > now)])
        # A league whose log is ahead of the clock keeps a time of its own.
        return cls(stamp, now, until if season.clock(now) == now else now, season, listed)

    def holds(self, stamp: object, now: float) -> bool:
        return stamp == self.stamp and self.made <= now < self.until
