"""A league's news in sentences, for bulletins and webhooks. It never says where anything lies.

A day's news comes from replaying the season's log, so it is the same however late it is told.
"""

from collections import Counter
from datetime import datetime, time, timedelta
from typing import NamedTuple

from atoll.games.sinkem import views
from atoll.games.sinkem.calendar import Calendar, Span
from atoll.games.sinkem.events import Ended, Event, Fired, Joined, Refitted, SeasonOpened
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Scoreboard, Shot, Shots
from atoll.games.words import count, listing
from atoll.hall.leagues.league import League
from atoll.store import leagues, players
from atoll.store.database import Connection

_MOST_SINKINGS = 10
_MOST_CLIMBERS = 3
_MOST_NAMES = 4
_MOST_LISTED = 8

LogPart = tuple[int, int]
"""The number of an event in a season's log, and that of the first event after the part."""


class PlayedDay(NamedTuple):
    name: str
    news: list[str]
    scoreboard: Scoreboard
    """As that day ended."""
    of_season: str | None
    """Such as "day 3 of 10", if the season has a length."""
    part: LogPart


class Digest(NamedTuple):
    league: str
    made: datetime
    scoreboard: Scoreboard
    """Of the running season."""
    day: str
    """Yesterday, by name."""
    news: list[str]
    """Empty if nobody fired that day."""
    finished: list[Scoreboard]
    """The seasons that have ended since that day began, oldest first."""


def yesterday(calendar: Calendar, now: float) -> Span:
    return _day_of(calendar, _day_of(calendar, now)[0] - 1)


def read_digest(league: League, now: float) -> Digest:
    with league.season() as running:
        calendar, scoreboard = running.calendar, league.scoreboard(running)
    span = yesterday(calendar, now)
    finished: list[Scoreboard] = []
    for number in range(scoreboard.season - 1, 0, -1):
        with league.season(number) as season:
            if season.latest < span[0]:
                break
            finished.insert(0, views.scoreboard(season))
    with league.database.read() as connection:
        logs = leagues.season_logs(connection, league.id)[: scoreboard.season]
        days = [d for log in logs[-1 - len(finished) :] for d in read_days(connection, log, span)]
    news = [sentence for day in days for sentence in day.news]
    name = _day_name(calendar, span)
    return Digest(league.row.name, calendar.local(now), scoreboard, name, news, finished)


def read_days(connection: Connection, log: int, span: Span) -> list[PlayedDay]:
    """Those of one season on which somebody fired within the span, oldest first."""
    season, rest = _open_log(connection, log)
    days: list[PlayedDay] = []
    day: _DaySoFar | None = None
    for event in rest:
        wanted = span[0] <= event.at < span[1]
        if day and not (wanted and event.at < day.span[1]):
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


def tell_end(scoreboard: Scoreboard) -> str:
    told, winners = f"Season {scoreboard.season} is over.", scoreboard.winners
    if not winners:
        return told
    if not winners[0].score:
        return f"{told} Nobody scored."
    verb = "won" if len(winners) == 1 else "shared the win"
    names = _names([winner.name for winner in winners])
    return f"{told} {names} {verb} with {count(winners[0].score, 'point')}."


def tell_leaders(scoreboard: Scoreboard, most: int) -> list[str]:
    lines = [
        f"{s.place}. {s.title}: {count(s.score, 'point')}, "
        + (f"{count(s.ships_left, 'ship')} left" if s.ships_left else "sunk")
        for s in scoreboard.ranking[:most]
    ]
    rest = len(scoreboard.ranking) - most
    return [*lines, f"And {count(rest, 'more player')}."] if rest > 0 else lines


class _DaySoFar:
    def __init__(self, season: Season, moment: float) -> None:
        self.span = _day_of(season.calendar, moment)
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

    def finish(self) -> list[PlayedDay]:
        """Nothing, after a day without shots."""
        if not self._fired:
            return []
        season, before, after = self._season, self._before, views.scoreboard(self._season)
        shots = list(Shots(season, self._fired))
        news = [
            *_tell_shots(shots),
            *_tell_refits(self._refitted),
            *_tell_sinkings(shots),
            *_tell_moves(before, after),
            *_tell_absent(before, after, {shot.shooter_id for shot in shots}),
        ]
        number = season.day_number(self._fired[-1].at)
        of_season = f"day {number} of {season.options.season_days}" if number else None
        name = _day_name(season.calendar, self.span)
        return [PlayedDay(name, news, after, of_season, (self._first, season.length))]


def _day_of(calendar: Calendar, moment: float) -> Span:
    if minutes := calendar.options.day_minutes:
        ends = calendar.day_end(moment)
        return ends - minutes * 60, ends
    local = calendar.local(moment)
    midnight = datetime.combine(local.date(), time(), local.tzinfo)
    return midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()


def _day_name(calendar: Calendar, span: Span) -> str:
    begins, ends = map(calendar.local, span)
    name = f"{begins:%A} {begins.day} {begins:%B}"
    return f"{name}, {begins:%H:%M} to {ends:%H:%M}" if calendar.options.day_minutes else name


def _tell_shots(shots: list[Shot]) -> list[str]:
    scored: Counter[str] = Counter()
    for shot in shots:
        scored[shot.shooter] += shot.points
    hits, sunk = sum(s.result != "miss" for s in shots), sum(s.result == "sunk" for s in shots)
    news = [
        f"{count(len(scored), 'player')} fired {count(len(shots), 'shot')}: "
        f"{count(hits, 'hit')}, {count(sunk, 'ship')} sunk."
    ]
    if best := max(scored.values()):
        names = _names([name for name, points in scored.items() if points == best])
        news.append(f"{names} scored most, with {count(best, 'point')}.")
    return news


def _tell_refits(names: list[str]) -> list[str]:
    if len(names) == 1:
        return [f"{names[0]} came back with a new fleet."]
    return [f"{_some(names)} came back with new fleets."] if names else []


def _tell_sinkings(shots: list[Shot]) -> list[str]:
    sinkings = [shot for shot in shots if shot.ship]
    told = set(sorted(sinkings, key=lambda shot: not shot.fatal)[:_MOST_SINKINGS])
    news = [
        f"{s.shooter} sank {s.target}'s {s.ship}{', the last of that fleet' * s.fatal}."
        for s in sinkings
        if s in told
    ]
    if rest := len(sinkings) - len(told):
        news.append(f"{count(rest, 'more ship')} went down.")
    return news


def _tell_moves(before: Scoreboard, after: Scoreboard) -> list[str]:
    news, leader = [], _sole_leader(after)
    if took_over := leader not in (None, _sole_leader(before)):
        news.append(f"{after.winners[0].name} took the lead.")
    was = {one.player: one.place for one in before.players}
    climbers = [
        (places, one)
        for one in after.ranking[took_over:]
        if (places := was.get(one.player, 0) - one.place) > 0
    ]
    for places, one in sorted(climbers, key=lambda pair: -pair[0])[:_MOST_CLIMBERS]:
        news.append(f"{one.name} moved up {count(places, 'place')}, to {_ordinal(one.place)}.")
    return news


def _tell_absent(before: Scoreboard, after: Scoreboard, fired: set[int]) -> list[str]:
    """Only of people who had the whole day to fire in."""
    afloat = {one.player for one in before.players if one.ships_left and not one.level} - fired
    absent = [one.name for one in after.players if one.ships_left and one.player in afloat]
    return [f"{_some(absent)} didn't fire."] if absent and not after.ending else []


def _sole_leader(scoreboard: Scoreboard) -> int | None:
    winners = scoreboard.winners
    return winners[0].player if len(winners) == 1 and winners[0].score else None


def _ordinal(number: int) -> str:
    """
    >>> [_ordinal(n) for n in (1, 3, 12, 22)]
    ['1st', '3rd', '12th', '22nd']
    """
    last = 0 if number // 10 % 10 == 1 else number % 10
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(last, 'th')}"


def _names(names: list[str]) -> str:
    return f"{len(names)} players" if len(names) > _MOST_NAMES else listing(names)


def _some(names: list[str]) -> str:
    named, rest = names[:_MOST_LISTED], len(names) - _MOST_LISTED
    return listing([*named, count(rest, "other")] if rest > 0 else named)
