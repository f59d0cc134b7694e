"""Ending games whose players have forgotten them."""

from contextlib import suppress
from functools import partial

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.absence import abandoned_at
from atoll.games.refusal import Refusal
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.hall.tables.live_table import TableCommand
from atoll.hall.tables.live_tables import LiveTables
from atoll.store import tables

_EVERY_MINUTE = 60


class Departures:
    def __init__(self, runtime: Runtime, live: LiveTables, heartbeat: Heartbeat) -> None:
        self._runtime, self._live, self._heartbeat = runtime, live, heartbeat

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("abandoned games", self._end_abandoned, _EVERY_MINUTE))

    async def _end_abandoned(self) -> None:
        """This has no due time in the database, where every move would have to rewrite it."""
        now = self._runtime.clock()
        # A beat is what finds an outage, or a clock that has jumped.
        await self._heartbeat.beat_if_due()
        downtime = self._heartbeat.downtime
        for card, latest in await self._runtime.read(tables.without_clock):
            if abandoned_at(card, latest, downtime) <= now:
                await self._try(card.id, partial(commands.abandon, downtime=downtime))

    async def _try(self, table: str, command: TableCommand) -> None:
        """A table that is refused, say for a damaged log, must not hold up the others."""
        with suppress(Refusal):
            await self._live.do(table, command, 0, None, "")
