"""Lets a crowd's work onto the event loop a little at a time, so that no move waits for it all."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable

_SECONDS_FOR_ONE_MORE = 0.02
_MOST_AT_ONCE = 16


class Turns:
    """One thing is begun in each pass of the loop. Where other work makes the passes long, more
    are, so that the queue still moves.

    Each `kind` has a queue, and the queues take turns. So a rename that wakes 5,000 pages doesn't
    hold up the one player who is told of a ban.
    """

    def __init__(self) -> None:
        self._queues: OrderedDict[Hashable, OrderedDict[Callable[[], None], None]] = OrderedDict()

    def add(self, kind: Hashable, calls: Iterable[Callable[[], None]]) -> None:
        """Each of the `calls` wakes a task. One that is in the queue already keeps its place."""
        if queue := OrderedDict.fromkeys(calls):
            if not self._queues:
                loop = asyncio.get_running_loop()
                loop.call_soon(self._begin_some, loop, loop.time())
            if (earlier := self._queues.setdefault(kind, queue)) is not queue:
                earlier.update(queue)

    async def wait(self, kind: Hashable) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def begin() -> None:
            if not turn.done():
                turn.set_result(None)

        self.add(kind, [begin])
        await turn

    def _begin_some(self, loop: asyncio.AbstractEventLoop, last: float) -> None:
        now = loop.time()
        for _ in range(min(_MOST_AT_ONCE, 1 + int((now - last) / _SECONDS_FOR_ONE_MORE))):
            kind, queue = self._queues.popitem(last=False)
            call, _ = queue.popitem(last=False)
            if queue:
                self._queues[kind] = queue
            call()
            if not self._queues:
                return
        loop.call_soon(self._begin_some, loop, now)
