"""Playing a move's waves back, one frame after another."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from atoll.games.atoms.board import Board
from atoll.games.atoms.history import Step
from atoll.games.square import Square

PACES = {"slow": 0.7, "normal": 0.32, "fast": 0.12, "off": 0.0}
"""Seconds for a cascade's first wave. Later waves come quicker, so long ones don't drag."""
_LONGEST_QUEUE = 16


class Frame(NamedTuple):
    board: Board
    burst: tuple[Square, ...]
    seat: int
    wave: int
    share: float
    """How long it shows, as a share of the pace."""


class Cascade:
    def __init__(self, pace: str, refresh: Callable[[], None]) -> None:
        self.pace = pace
        self.frame: Frame | None = None
        self._refresh = refresh
        self._frames: deque[Frame] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def play(self, steps: Iterable[Step], queue: bool = False) -> None:
        """Show these moves in place of whatever was still showing, or `queue` them after it."""
        if not queue or len(self._frames) > _LONGEST_QUEUE:
            self.skip()
        for step in steps if PACES[self.pace] else ():
            for number, wave in enumerate(step.waves, 1):
                share = max(0.3, 0.92 ** (number - 1)) / 2
                self._frames.append(Frame(wave.before, (), step.seat, number, share))
                self._frames.append(Frame(wave.before, wave.exploded, step.seat, number, share))
        if not self.frame:
            self._advance()

    def skip(self) -> bool:
        """Jump to the end. Say whether there was anything to skip."""
        playing, self.frame = self.frame is not None, None
        self._frames.clear()
        if self._timer:
            self._timer.cancel()
        return playing

    def change_pace(self, faster: bool) -> None:
        paces = list(PACES)
        at = paces.index(self.pace) + (1 if faster else -1)
        self.pace = paces[max(0, min(len(paces) - 1, at))]

    def _advance(self) -> None:
        self.frame = self._frames.popleft() if self._frames else None
        if self.frame:
            seconds = self.frame.share * PACES[self.pace]
            self._timer = asyncio.get_running_loop().call_later(seconds, self._advance)
        self._refresh()
