"""A league's options. The defaults are the original game."""

from datetime import date
from zoneinfo import ZoneInfo

from msgspec import Struct

from atoll.games.refusal import Refusal, quote
from atoll.language import gettext

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")  # untranslated
MOST_SHOTS = 100
MOST_SEASON_DAYS = 365
TEAM_SEASON_DAYS = 10
MINUTES_A_DAY = 24 * 60
ROUND_SECONDS = 45
SHORTEST_ROUND, LONGEST_ROUND = 5, 600
_YEARS = range(1991, 3000)


class Options(Struct, frozen=True, kw_only=True):
    timezone: str = "UTC"
    shots: int = 5
    day_minutes: int | None = None
    start: date | None = None
    end: date | None = None
    """The last date of play."""
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)
    """Monday is 0."""
    zone_cap: int | None = None
    invite_only: bool = False
    practice: int | None = None
    """In a practice league, where the day ends when its player says, the level of the bots."""
    refit: bool = False
    """A sunk player may hide a new fleet from the next playing day."""
    season_days: int | None = None
    """A season's playing days, of which that of its first shot is the first."""
    round_seconds: int | None = None
    """In a battle, where a day is a round, the longest that one lasts."""

    @property
    def battle(self) -> bool:
        return self.round_seconds is not None

    def check(self) -> None:
        if self.round_seconds is not None and not (
            SHORTEST_ROUND <= self.round_seconds <= LONGEST_ROUND
        ):
            why = gettext(
                "A round lasts {least} to {most} seconds, not {value}.",
                least=SHORTEST_ROUND,
                most=LONGEST_ROUND,
                value=quote(self.round_seconds),
            )
            raise _bad(why)
        check_timezone(self.timezone)
        _within(gettext("Shots a day"), self.shots, MOST_SHOTS)
        _within(gettext("Minutes in a day"), self.day_minutes, MINUTES_A_DAY)
        _within(gettext("Daily cap on a zone"), self.zone_cap, MOST_SHOTS)
        _within(gettext("Days in a season"), self.season_days, MOST_SEASON_DAYS)
        if self.refit and not (self.end or self.season_days):
            raise _bad(gettext("A league with refits needs an end date or a season length."))
        if not self.weekdays or not set(self.weekdays) <= set(range(7)):
            raise _bad(gettext("A league needs at least one playing weekday."))
        for day in self.start, self.end:
            if day and day.year not in _YEARS:
                raise bad_date(day)
        if self.start and self.end and self.end < self.start:
            why = gettext(
                "The end '{end}' is before the start '{start}'.", end=self.end, start=self.start
            )
            raise _bad(why)


PRESETS = {
    "original": Options(),
    "office": Options(weekdays=(0, 1, 2, 3, 4), zone_cap=10),
    "team": Options(
        weekdays=(0, 1, 2, 3, 4), zone_cap=10, refit=True, season_days=TEAM_SEASON_DAYS
    ),
}


def check_timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError, RecursionError):
        why = gettext(
            "There is no time zone {name}. Use a name like Europe/Oslo.", name=quote(name)
        )
        raise _bad(why) from None
    return name


def bad_date(typed: object) -> Refusal:
    why = gettext("{date} is not a date like 2027-03-01, between 1991 and 2999.", date=quote(typed))
    return _bad(why)


def _within(what: str, value: int | None, most: int) -> None:
    if value is not None and not 1 <= value <= most:
        why = gettext(
            "{option} must be 1 to {most}, not {value}.", option=what, most=most, value=quote(value)
        )
        raise _bad(why)


def _bad(message: str) -> Refusal:
    return Refusal("bad_option", message)
