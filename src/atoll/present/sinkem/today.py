"""Where a player stands today: their shots, and what they are waiting for."""

from dataclasses import dataclass
from math import isinf

from atoll.games.sinkem.views import Day
from atoll.language import Unit, amount, gettext, ngettext
from atoll.present.parts import TIME, Timer
from atoll.present.sinkem.battle import describe_round
from atoll.present.sinkem.words import shots_left

_CLOCK_TOLERANCE = 600
_UNITS: dict[Unit, int] = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True, slots=True)
class LeagueToday:
    armed: bool
    """The viewer may fire, if they have a shot left."""
    status: str
    brief: str
    """The status in three or four words."""
    countdown: Timer | None
    note: str
    """In place of a countdown."""


def league_today(day: Day) -> LeagueToday:
    countdown = _countdown(day)
    note = "" if countdown else _note(day)
    if not (refusal := day.no_shooting):
        left = shots_left(day.shots_left) if day.shots_left else gettext("No shots left")
        return LeagueToday(True, left, left, countdown, note)
    if not day.has_fleet:
        brief = gettext("You are watching")
        return LeagueToday(False, str(day.no_joining or brief), brief, countdown, note)
    if refusal.code == "you_are_sunk":
        refits = day.options.refit
        brief = gettext("Your fleet is sunk") if refits else gettext("You are sunk: watching")
    elif refusal.code == "paused":
        brief = gettext("The league is paused")
    elif day.first_day:
        brief = gettext("Shooting has not started")
    else:
        brief = gettext("No play today")
    return LeagueToday(False, refusal.message, brief, countdown, note)


def describe_day(day: Day) -> str:
    """All of it in sentences, with no running time: for line mode, and for a shot too many."""
    if day.battle:
        return describe_round(day, day.battle)
    if day.no_shooting and day.has_fleet:
        told = day.no_shooting.message
    elif day.no_joining and not day.has_fleet:
        told = day.no_joining.message
    elif day.number:
        told = ngettext(
            "Day {number}: {count} shot left.",
            "Day {number}: {count} shots left.",
            day.shots_left,
            number=day.number,
        )
    elif day.closed:
        told = day.closed.message
    else:
        then = gettext("No playing day follows in this season.")
        if not isinf(day.next_day):
            then = gettext("The next day begins in {time}.", time=describe_wait(day.next_day))
        if day.shots_left and (left := day.ends - day.now.timestamp()) < day.next_day - 60:
            then = gettext("Today ends in {time}", time=describe_wait(left)) + "."
        told = f"{shots_left(day.shots_left)}. {then} {clock_warning(day)}".strip()
    before, after = season_day(day), last_day(day)
    return " ".join(filter(None, (before and f"{before}.", told, after and f"{after}.")))


def season_day(day: Day) -> str:
    """Nothing in a season without a length."""
    if not day.season_day:
        return ""
    return gettext("Day {day} of {days}", day=day.season_day, days=day.options.season_days)


def last_day(day: Day) -> str:
    return day.last_day.text if day.last_day else ""


def clock_warning(day: Day) -> str:
    if day.clock_behind < _CLOCK_TOLERANCE:
        return ""
    return gettext(
        "The league's time is {time} ahead of this clock. The operator can run '{command}'.",
        time=describe_wait(day.clock_behind),
        command="atoll admin league fix-clock",  # untranslated
    )


def describe_wait(seconds: float) -> str:
    """In its two largest units.

    >>> describe_wait(3725), describe_wait(0)
    ('1 hour 2 minutes', '0 seconds')
    """
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, size in _UNITS.items():
        number, left = divmod(left, size)
        if number or parts or size == 1:
            parts.append(amount(number, unit))
    return " ".join(parts[:2])


def _is_paused(day: Day) -> bool:
    return day.closed is not None and day.closed.code == "paused"


def _countdown(day: Day) -> Timer | None:
    if day.number or _is_paused(day):
        return None
    at = day.now.timestamp() - day.clock_behind + day.next_day
    if not (day.may_refit or isinf(day.refit_at)):
        told, at = gettext("A new fleet in {time}", time=TIME), day.refit_at
    elif isinf(at):
        told, at = gettext("The season ends in {time}", time=TIME), day.season_ends
    elif day.closed:
        told = gettext("Shooting opens in {time}", time=TIME)
    elif day.has_fleet and day.shots_left:  # Friday's shots don't keep until Monday.
        told, at = gettext("Today ends in {time}", time=TIME), day.ends
    else:
        told = gettext("Next day in {time}", time=TIME)
    return None if isinf(at) else Timer.of(told, at)


def _note(day: Day) -> str:
    return gettext("Paused") if _is_paused(day) and not day.has_fleet else ""
