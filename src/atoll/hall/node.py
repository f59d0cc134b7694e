"""What every part of a running hall shares: the database, the clock, threads and signals."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate

from atoll.games.refusal import Refusal
from atoll.hall.league import Clock
from atoll.hall.limits import Limits, Rate
from atoll.hall.signals import Signals
from atoll.hall.workers import Arguments, Outcome, Workers
from atoll.store import receipts
from atoll.store.database import Connection, Database

log = logging.getLogger("atoll")


class Node:
    """One process's end of the hall. Use it from the event loop."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.limits = Limits()
        self.stopping = threading.Event()
        self.signals = Signals()
        self.pools: list[Workers] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self.run = self.workers("store", 4, 20_000)
        """Runs anything that blocks on the database."""

    def workers(self, name: str, threads: int, most: int) -> Workers:
        self.pools.append(Workers(name, threads, most))
        return self.pools[-1]

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Outcome],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Outcome:
        def run() -> Outcome:
            with self.database.read() as connection:
                return query(connection, *arguments, **options)

        return await self.run(run)

    async def peek(
        self,
        query: Callable[Concatenate[Connection, Arguments], Outcome],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Outcome:
        """As `read`, for a few rows by key. Where that never waits, a thread would cost more."""
        if not self.database.reads_at_once:
            return await self.read(query, *arguments, **options)
        with self.database.read() as connection:
            return query(connection, *arguments, **options)

    async def write(
        self,
        change: Callable[Concatenate[Connection, Arguments], Outcome],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Outcome:
        def run() -> Outcome:
            with self.database.write() as connection:
                return change(connection, *arguments, **options)

        return await self.run(run)

    async def ration(self, rate: Rate, player: int, receipt: str | None) -> None:
        """A command that was already carried out is answered whatever the rate."""
        try:
            rate.take(player)
        except Refusal:
            if not await self.read(receipts.find, receipt):
                raise

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run in the background until done, or until the hall closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    async def close(self) -> None:
        self.stopping.set()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for pool in self.pools:
            pool.close()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background task failed.", exc_info=task.exception())
