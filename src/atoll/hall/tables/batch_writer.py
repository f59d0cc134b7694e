"""Stores the events of all tables. Those that arrive during one commit share the next."""

import asyncio
from collections.abc import Awaitable

from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables import starting
from atoll.store import tables
from atoll.store.tables import PendingEvent

_LARGEST_BATCH = 300
_LONGEST_REST = 0.006
"""A commit costs as much as several moves. So after one, a millisecond is left for each that it
held, up to this: a lone player never waits, and a crowd shares few commits."""
_ENOUGH = 24
"""So many are worth a commit, and end the rest."""


class BatchWriter:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._thread = runtime, runtime.workers("table-writer", 1, 1)
        self._waiting: list[tuple[PendingEvent, asyncio.Future[bool]]] = []
        self._writing = False
        self._enough = asyncio.Event()

    def append(self, entry: PendingEvent) -> Awaitable[bool]:
        """True once it is on disk, or False if another process added to the log first."""
        if entry.before.card.state == "waiting":
            # It may start a game, which depends on other tables, so it needs the hall's lock.
            return self._runtime.write(starting.store_while_waiting, entry)
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, stored))
        if len(self._waiting) >= _ENOUGH:
            self._enough.set()
        if not self._writing:
            self._writing = True
            self._runtime.spawn(self._write_all())
        return stored

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                outcomes = await self._thread(self._write, [entry for entry, _ in batch])
            except Exception as error:
                # Those who came meanwhile would only wait out the same time-out again.
                batch, self._waiting = batch + self._waiting, []
                for _, stored in batch:
                    if not stored.done():
                        stored.set_exception(error)
            else:
                for (_, stored), outcome in zip(batch, outcomes, strict=True):
                    if not stored.done():
                        stored.set_result(outcome)
            if len(self._waiting) < _ENOUGH:
                await self._rest(min(_LONGEST_REST, len(batch) / 1000))
        self._writing = False

    async def _rest(self, seconds: float) -> None:
        self._enough.clear()
        timer = asyncio.get_running_loop().call_later(seconds, self._enough.set)
        await self._enough.wait()
        timer.cancel()

    def _write(self, entries: list[PendingEvent]) -> list[bool]:
        with self._runtime.database.write(None) as connection:
            return tables.append(connection, entries)
