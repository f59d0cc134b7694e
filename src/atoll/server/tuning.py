"""Setting the interpreter up for a process with thousands of connections."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

_SAMPLE_SECONDS, _SKIPPED_SECONDS = 0.1, 2
_COUNTING_SECONDS = 10
"""Counting a crowd's memory takes milliseconds."""
_GROWTH = 2
_TIDYING_SECONDS = 900
_FEW_BLOCKS = 300_000
"""Collecting this many takes about 30 ms."""
_BLOCKS_A_CONNECTION = 800
"""More than a page holds, with its share of a table."""


def raise_file_limit() -> None:
    """Each connection is a file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def favour_threads() -> None:
    """A thread releases the GIL at each call into the database. While the event loop is
    busy it would wait 5 ms to have it back, ten times over for one small query."""
    sys.setswitchinterval(0.00005)


async def collect_garbage(connections: Callable[[], int]) -> NoReturn:
    """Python would now and then look through every object. That stops a crowd's play for seconds
    and finds next to nothing, since neither a move nor a closed socket leaves a cycle.

    So look through only new objects. Look through all when the memory that `connections` don't
    explain has doubled, or now and then if there is little.
    """

    def unexplained(blocks: int) -> int:
        return max(at_first, blocks - _BLOCKS_A_CONNECTION * connections())

    now = asyncio.get_running_loop().time
    gc.disable()
    at_first = sys.getallocatedblocks()
    floor, tidied = at_first, now()
    while True:
        await _collect_new_objects()
        blocks = sys.getallocatedblocks()
        cheap = now() - tidied > _TIDYING_SECONDS and blocks - at_first < _FEW_BLOCKS
        if cheap or unexplained(blocks) > floor * _GROWTH:
            gc.unfreeze()
            gc.collect()
            floor, tidied = unexplained(sys.getallocatedblocks()), now()
        floor = min(floor, unexplained(blocks))


async def _collect_new_objects() -> None:
    """For a while. Even this would cost a crowd 7% of its time, so it rests if it finds none."""
    now = asyncio.get_running_loop().time
    end = now() + _COUNTING_SECONDS
    gc.freeze()
    while now() < end:
        await asyncio.sleep(_SAMPLE_SECONDS)
        if not gc.collect(1):
            await asyncio.sleep(_SKIPPED_SECONDS)
            gc.freeze()
