"""Running the jobs that features register.

A job keeps its due times in the database, and does each thing by a write that only one process can
win. So every process runs every job, and whichever is up does the work, once.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple, NoReturn

from atoll.games.refusal import Refusal
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.runtime import log
from atoll.hall.runtime.signals import TEMPORARY
from atoll.language import speaking_to

OFTEN = 0.25
SELDOM = 2
_AFTER_A_FAULT = 5


class Job(NamedTuple):
    name: str
    do_what_is_due: Callable[[], Awaitable[object]]
    every: float
    """Seconds between looks."""


class Scheduler:
    def __init__(self, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        self._jobs = [Job("heartbeat", heartbeat.beat_if_due, OFTEN)]

    def register(self, job: Job) -> None:
        self._jobs.append(job)

    async def run_once(self) -> None:
        """Every job in turn, without waiting for its time."""
        for job in self._jobs:
            await job.do_what_is_due()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Each job has a task of its own, so that a slow one delays no other."""
        with speaking_to(None):  # A player's terminal may be what opened the hall.
            tasks = [asyncio.create_task(self._repeat(job)) for job in self._jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self._heartbeat.leave()

    async def _repeat(self, job: Job) -> NoReturn:
        while True:
            try:
                await job.do_what_is_due()
            except Exception as error:
                if isinstance(error, Refusal) and error.code in TEMPORARY:
                    self._heartbeat.report(error)
                else:
                    log.exception("The job '%s' failed, and will run again.", job.name)
                    await asyncio.sleep(_AFTER_A_FAULT)
            await asyncio.sleep(job.every)
