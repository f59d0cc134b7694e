"""Spacing out the screens that one piece of news wakes."""

import asyncio
import time
from weakref import WeakKeyDictionary

from atoll.hall.hall import Hall

_GAP_SECONDS = 0.008
_next_turns: WeakKeyDictionary[Hall, float] = WeakKeyDictionary()


async def wait_turn(hall: Hall) -> None:
    """If a shot had a whole league redraw at once, every key would wait behind all of it."""
    now = time.monotonic()
    turn = max(now, _next_turns.get(hall, now))
    _next_turns[hall] = turn + _GAP_SECONDS
    if turn > now:
        await asyncio.sleep(turn - now)
