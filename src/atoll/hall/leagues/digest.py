"""A league's news, day by day, for bulletins and webhooks.

A day's news comes from replaying the season's log, so it is the same however late it is told.
"""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from atoll.games.sinkem import views
from atoll.games.sinkem.calendar import Calendar, Span
from atoll.games.sinkem.events import Changed, Ended, Event, Fired, Joined, Refitted, SeasonOpened
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Scoreboard, Shot, Shots
from atoll.hall.leagues.league import League
from atoll.store import leagues, players
from atoll.store.database import Connection

LogPart = tuple[int, int]
"""The number of an event in a season's log, and that of the first event after the part."""


class LeagueDay(NamedTuple):
    begins: datetime
    ends: datetime | None
    """Only for a day of some minutes."""


class PlayedDay(NamedTuple):
    when: LeagueDay
    shots: list[Shot]
    refitted: list[str]
    before: Scoreboard
    scoreboard: Scoreboard
    """As that day ended."""
    number: int | None
    season_days: int | None
    """Which day it was and of how many, if the season has a length."""
    part: LogPart


class Digest(NamedTuple):
    league: str
    made: datetime
    scoreboard: Scoreboard
    """Of the running season."""
    yesterday: LeagueDay
    played: list[PlayedDay]
    """That day, in each season in which somebody fired on it."""
    finished: list[Scoreboard]
    """The seasons that have ended since that day began, oldest first."""


def yesterday(season: Season, now: float) -> Span:
    ends = _day_of(*season.day_opening(now))[0]
    return _day_of(*season.day_opening(ends - 1))[0], ends


def read_digest(league: League, now: float) -> Digest:
    with league.season() as running:
        made, scoreboard = running.calendar.local(now), league.scoreboard(running)
        span = yesterday(running, now)
        calendar, _ = running.day_opening(span[1] - 1)
    finished: list[Scoreboard] = []
    for number in range(scoreboard.season - 1, 0, -1):
        with league.season(number) as season:
            if season.latest < span[0]:
                break
            finished.insert(0, views.scoreboard(season))
    with league.database.read() as connection:
        logs = leagues.season_logs(connection, league.id)[: scoreboard.season]
        days = [d for log in logs[-1 - len(finished) :] for d in read_days(connection, log, span)]
    when = _local_day(calendar, span)
    return Digest(league.row.name, made, scoreboard, when, days, finished)


def read_days(connection: Connection, log: int, span: Span) -> list[PlayedDay]:
    """Those of one season on which somebody fired within the span, oldest first."""
    season, rest = _open_log(connection, log)
    days: list[PlayedDay] = []
    day: _DaySoFar | None = None
    for event in rest:
        wanted = span[0] <= event.at < span[1]
        if day and not (wanted and event.at < day.ends):
            days += day.finish()
            day = None
        if wanted:
            day = day or _DaySoFar(season, event.at)
            day.apply(event)
        else:
            season.apply([event])
    return days + day.finish() if day else days


def read_day(connection: Connection, log: int, part: LogPart) -> PlayedDay:
    """One that `read_days` gave, with today's names."""
    season, rest = _open_log(connection, log)
    first, end = part[0] - season.length, part[1] - season.length
    season.apply(rest[:first])
    day = _DaySoFar(season, rest[first].at)
    for event in rest[first:end]:
        day.apply(event)
    return day.finish()[0]


def read_result(connection: Connection, log: int) -> tuple[Scoreboard, Options]:
    """As the season last ended, even if it has been reopened since."""
    season, rest = _open_log(connection, log)
    end = max(n for n, event in enumerate(rest, 1) if isinstance(event, Ended))
    season.apply(rest[:end])
    return views.scoreboard(season), season.options


def _open_log(connection: Connection, log: int) -> tuple[Season, list[Event]]:
    """A season as it opened, and the events that followed."""
    opened, *rest = leagues.read(connection, log)
    assert isinstance(opened, SeasonOpened)
    season = Season(opened)
    season.names = players.names(connection, {e.player for e in rest if isinstance(e, Joined)})
    return season, rest


class _DaySoFar:
    def __init__(self, season: Season, moment: float) -> None:
        calendar, today = season.day_opening(moment)
        span = _day_of(calendar, today)
        self.ends = span[1] if calendar is season.calendar else season.day_end
        self._when = _local_day(calendar, span)
        self._season, self._before = season, views.scoreboard(season)
        self._first = season.length
        self._fired: list[Fired] = []
        self._refitted: list[str] = []

    def apply(self, event: Event) -> None:
        season = self._season
        season.apply([event])
        if isinstance(event, Fired):
            self._fired.append(event)
        elif isinstance(event, Refitted):
            self._refitted.append(season.names[event.player])
        elif isinstance(event, Changed):
            self.ends = season.day_end

    def finish(self) -> list[PlayedDay]:
        """Nothing, after a day without shots."""
        if not self._fired:
            return []
        season = self._season
        day = PlayedDay(
            self._when,
            list(Shots(season, self._fired)),
            self._refitted,
            self._before,
            views.scoreboard(season),
            season.day_number(self._fired[-1].at),
            season.options.season_days,
            (self._first, season.length),
        )
        return [day]


def _day_of(calendar: Calendar, moment: float) -> Span:
    if minutes := calendar.options.day_minutes:
        ends = calendar.day_end(moment)
        return ends - minutes * 60, ends
    local = calendar.local(moment)
    midnight = datetime.combine(local.date(), time(), local.tzinfo)
    return midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()


def _local_day(calendar: Calendar, span: Span) -> LeagueDay:
    begins, ends = map(calendar.local, span)
    return LeagueDay(begins, ends if calendar.options.day_minutes else None)
