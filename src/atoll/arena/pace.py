"""How a bot that plays its games in turn shares its time, so that it loses none on the clock."""

from collections.abc import Collection
from math import inf
from typing import Any

_SHARE_OF_CLOCK, _SHARE_OF_BANK = 1 / 2, 1 / 30
_REQUEST_SECONDS = 0.1
"""Allowed for fetching a table and sending its move."""


def seconds_to_spend(table: dict[str, Any], player: int) -> float:
    """How long a turn at this table should take at most, with the wait for other games."""
    if not table["bank"]:
        return float(table["clock"] * _SHARE_OF_CLOCK) if table["clock"] else inf
    seat = [one and one["player"] for one in table["seats"]].index(player)
    bank: float = table["banks"][seat] if table.get("banks") else table["bank"]
    return float(min(bank * _SHARE_OF_BANK + table["increment"] / 2, bank / 2))


def thinking_seconds(wanted: float, turns: Collection[float]) -> float:
    """The time for one move, where `turns` has each game's `seconds_to_spend`.

    A game may have to wait for a move in every other, so the tightest sets the time for all.

    >>> thinking_seconds(1, [2.5]), thinking_seconds(1, [2.5, 30, 30, 30, 30])
    (1, 0.4)
    """
    return max(0, min(wanted, min(turns) / len(turns) - _REQUEST_SECONDS))


def has_time_for(wanted: float, turns: Collection[float], another: float) -> bool:
    """Whether one more game would leave the bot its full time for every move.

    >>> has_time_for(1, [2.5], 2.5), has_time_for(1, [2.5, 2.5], 2.5), has_time_for(60, [], 2.5)
    (True, False, True)
    """
    together = [*turns, another]
    return not turns or len(together) * (wanted + _REQUEST_SECONDS) <= min(together)
