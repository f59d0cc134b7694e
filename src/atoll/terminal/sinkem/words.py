"""Sink'em in sentences."""

from atoll.games.words import count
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
