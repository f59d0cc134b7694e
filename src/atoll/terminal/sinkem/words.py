"""Sink'em in sentences."""

from math import inf

from atoll.games.words import count
from atoll.hall.leagues.views import ListedLeague
from atoll.present.sinkem.today import last_day as last_day
from atoll.present.sinkem.today import season_day as season_day
from atoll.present.sinkem.words import describe_result

WARMING_UP = "Warming up the odds engine. The first time takes about 10 seconds."
tell_result = describe_result


def duration(seconds: float, short: bool = False) -> str:
    """In its two largest units."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, size in ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1):
        amount, left = divmod(left, size)
        if amount or parts or size == 1:
            parts.append(f"{amount}{unit[0]}" if short else count(amount, unit))
    return " ".join(parts[:2])


def tell_listed(entry: ListedLeague, room: float = inf) -> str:
    """A league in a few words. Where `room` is short, what waits for the player stays longest."""
    summary = entry.summary
    parts = [count(summary.fleets, "fleet")]
    if summary.season_day:
        parts.append(f"day {summary.season_day} of {summary.options.season_days}")
    if entry.may_refit:
        parts.append("hide a new fleet")
    elif summary.state != "playing":
        parts.append(summary.state)
    elif entry.has_target:
        parts.append(f"{count(entry.shots_left, 'shot')} left")
    elif entry.has_fleet:
        parts.append("nobody to fire at")
    elif entry.played_before:
        parts.append("enter your fleet" if summary.season_day else "enter yours")
    while len(", ".join(parts)) > room:
        del parts[0]
    return ", ".join(parts)
