"""A league's options, from and to the words that an operator or an organiser types."""

from collections.abc import Callable
from datetime import date
from typing import Any

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.options import PRESETS, bad_date
from atoll.language import gettext

_SET_BY_PRESETS = "weekdays", "zone_cap", "refit", "season_days"
_FULL_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def typed_changes(preset: str | None, typed: dict[str, Any]) -> dict[str, Any]:
    """A preset's options, then each one that was given. `none` unsets one."""
    changes: dict[str, Any] = {}
    if preset is not None:
        if preset.lower() not in PRESETS:
            why = gettext(
                "There is no preset {name}: try team, office or original.", name=quote(preset)
            )
            raise Refusal("bad_option", why)
        chosen = PRESETS[preset.lower()]
        changes = {field: getattr(chosen, field) for field in _SET_BY_PRESETS}
    readers: dict[str, Callable[[str], object]] = {
        "shots": lambda text: _number(text) or 0,
        "start": _date,
        "end": _date,
        "weekdays": _weekdays,
        "day_minutes": _number,
        "zone_cap": _number,
        "season_days": _number,
        "timezone": _timezone,
    }
    return changes | {
        field: readers[field](value) if field in readers else value
        for field, value in typed.items()
        if value is not None
    }


def not_a_number(text: str) -> Refusal:
    return Refusal("bad_option", gettext("{text} is not a whole number.", text=quote(text)))


def _timezone(text: str) -> str:
    from zoneinfo import available_timezones

    return next((name for name in available_timezones() if name.lower() == text.lower()), text)


def _date(text: str) -> date | None:
    try:
        return None if text.lower() == "none" else date.fromisoformat(text)
    except ValueError:
        raise bad_date(text) from None


def _number(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else int(text)
    except ValueError:
        raise not_a_number(text) from None


def _weekdays(text: str) -> tuple[int, ...]:
    def number(word: str) -> int:
        matches = [n for n, day in enumerate(_FULL_DAYS) if day.startswith(word.lower())]
        if len(matches) != 1:
            why = gettext("{text} is not weekdays like mon-fri or mon,wed.", text=quote(text))
            raise Refusal("bad_option", why)
        return matches[0]

    days = set(range(7)) if text.lower() == "all" else set()
    for part in () if days else text.replace(",", " ").split():
        first, dash, last = part.partition("-")
        start = number(first)
        span = (number(last) - start) % 7 if dash else 0
        days |= {(start + n) % 7 for n in range(span + 1)}
    return tuple(sorted(days))
