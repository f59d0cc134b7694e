"""Threads for blocking work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from atoll.games.refusal import Refusal
from atoll.language import gettext

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


class Workers:
    """So many threads, and a queue of so many jobs. One more is refused."""

    def __init__(self, name: str, threads: int, most: int) -> None:
        self._pool = ThreadPoolExecutor(threads, f"atoll-{name}")
        self.name, self._most = name, most
        self.jobs = 0
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def __call__(
        self,
        work: Callable[Arguments, Outcome],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Outcome:
        if self.jobs >= self._most:
            raise Refusal("busy", gettext("The hall is busy. Try again in a moment."))
        self.jobs += 1
        try:
            loop = asyncio.get_running_loop()
            # The context holds the reader's language.
            job = partial(copy_context().run, partial(work, *arguments, **options))
            return await loop.run_in_executor(self._pool, job)
        finally:
            self.jobs -= 1

    def turn_of(self, player: Hashable) -> asyncio.Lock:
        """Held around a job, it gives each player one place in the queue, however much they ask."""
        return self._turns.setdefault(player, asyncio.Lock())

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
