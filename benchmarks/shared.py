"""Milliseconds from Enter in one process to the move on another's screen, with six on a file."""

import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.screens import atoll


def measure(folder: Path) -> dict[str, float]:
    delays, rng = [], Random(1)
    with ExitStack() as stack:
        screens = []
        for name in "ABCDEF":
            screens.append(
                stack.enter_context(atoll("atoms", str(folder / "game"), "--name", name))
            )
            screens[-1].wait_for("(you)")
        screens[0].press("\r")
        screens[0].wait_for("Your turn")
        for move in range(48):
            mover, following = screens[move % 6], screens[(move + 1) % 6]
            mover.press("\x1b[B" * (move + 1) if move < 6 else "\x1b[C")
            time.sleep(rng.uniform(0.1, 0.2))
            for screen in screens:
                screen.drain()
            began = time.perf_counter()
            mover.press("\r")
            following.wait_for("Your turn")
            delays.append((time.perf_counter() - began) * 1000)
    return {"median_ms": median(delays), "worst_ms": max(delays)}
