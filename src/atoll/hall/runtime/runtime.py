"""What every service shares: the database, the clock, threads and signals."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate

from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Anyone, Operator, check_actor
from atoll.hall.runtime.holdings import Holdings
from atoll.hall.runtime.limits import Limits, Rate
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.shared_reads import SharedReads
from atoll.hall.runtime.signals import Signals
from atoll.hall.runtime.turns import Turns
from atoll.hall.runtime.workers import Arguments, Outcome, Workers
from atoll.language import Reader, speaking_to
from atoll.store.database import Connection, Database

log = logging.getLogger("atoll")
# Where nobody has set logging up, a warning would be written over a screen.
log.addHandler(logging.NullHandler())

Clock = Callable[[], float]


class Runtime:
    """One for each process. Use it from the event loop."""

    def __init__(self, database: Database, clock: Clock) -> None:
        database.check_fit_for_play()
        self.database, self.clock = database, clock
        self.limits = Limits()
        self.holdings = Holdings()
        self.seen: set[int] = set()
        """Who has just used a sign-in. A job stores that, so that no read waits for a write."""
        self.started = False
        self.stopping = threading.Event()
        self.turns = Turns()
        self.signals = Signals(self.turns)
        self.pools: list[Workers] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self.run = self.workers("store", 4, 20_000)
        """Runs anything that may write to the database."""
        self.look = self.workers("reads", 4, 20_000)
        """Runs what only reads, which so never queues behind writers that wait for a lock."""
        self.shared = SharedReads(self.read)

    def start(self) -> None:
        """Begin to hear what other processes store."""
        self.started = True
        self.signals.start(self.database, self.stopping)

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

        return await self.look(run)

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

    async def check_not_locked(self) -> None:
        """A job, since the writers that could report a lock are all waiting for it."""
        self.database.check_not_locked()

    async def check(self, who: Anyone) -> None:
        """`check_actor`, for a method that has no transaction of its own to do it in."""
        if not isinstance(who, Operator):
            await self.peek(check_actor, who)

    async def rate_limit(self, rate: Rate, who: Anyone, receipt: Receipt) -> None:
        """A command that was already carried out is answered whatever the rate."""
        try:
            if isinstance(who, Actor):
                rate.take(who.id)
        except Refusal:
            if not await self.read(receipt.earlier_answer):
                raise

    def spawn(
        self, work: Coroutine[Any, Any, None], reader: Reader | None = None
    ) -> asyncio.Task[None]:
        """Run in the background until done, or until the hall closes.

        It is in English, since it may outlast its requester, unless it is for a `reader`.
        """
        with speaking_to(reader):
            task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        if self.stopping.is_set():  # A last signal may arrive after `close`.
            task.cancel()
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
