"""What falls due at tables: clocks, overdue bots, tables that never fill, and finished games."""

from contextlib import suppress
from math import inf

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Uptime
from atoll.games.atoms.online.table import BOT_SECONDS
from atoll.games.refusal import Refusal
from atoll.hall.runtime.finished import FinishedGames, FinishedTable
from atoll.hall.runtime.heartbeat import Beat, Heartbeat
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import OFTEN, Job, Scheduler
from atoll.hall.tables.departures import Departures
from atoll.hall.tables.service import Tables
from atoll.store import tables

_AT_ONCE = 500
_COUNTED_AT_ONCE = 5
"""Finished games in one transaction. Every move in the hall waits for it."""
_ALL = 100_000
_EVERY_MINUTE = 60
_LONGEST_CLOCK = 1e9
"""A bank grows by its increments, so any deadline counts."""


class TableJobs:
    def __init__(
        self, runtime: Runtime, service: Tables, heartbeat: Heartbeat, finished: FinishedGames
    ) -> None:
        self._runtime, self._live, self._presence = runtime, service.live, service.presence
        self._heartbeat, self._finished = heartbeat, finished

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("tables", self._do_what_is_due, OFTEN))
        scheduler.register(Job("presence", self._presence.publish, OFTEN))
        # A hall of doors may have had no process running when its clock was set back.
        scheduler.register(Job("tables' clocks", self._bring_back_from_future, _EVERY_MINUTE))
        Departures(self._runtime, self._live, self._heartbeat).register(scheduler)
        self._heartbeat.on_beat(self._make_up_for_outage)

    async def _do_what_is_due(self) -> None:
        due = await self._runtime.read(tables.due, self._runtime.clock(), _AT_ONCE)
        if running := [card for _, card in due if not card.finished]:
            # Time is called only straight after a beat, which is what finds an outage.
            beat = await self._heartbeat.beat()
            for card in running:
                self._attend(card.id, beat.uptime)
        await self._count([FinishedTable(log, card) for log, card in due if card.finished])

    async def _count(self, finished: list[FinishedTable]) -> None:
        for at in range(0, len(finished), _COUNTED_AT_ONCE):
            some = finished[at : at + _COUNTED_AT_ONCE]
            await self._runtime.read(self._finished.prepare_for_tables, some)
            await self._runtime.write(self._finished.tell_of_tables, some)

    async def _make_up_for_outage(self, beat: Beat) -> None:
        if beat.after_outage and (up := beat.uptime):
            for _, card in await self._runtime.read(tables.due, up.since + _LONGEST_CLOCK, _ALL):
                if card.state == "playing":
                    self._attend(card.id, up)
            await self._bring_back_from_future()

    async def _bring_back_from_future(self) -> None:
        """What is further off than it can be was set while the computer's clock was ahead."""
        now, finished = self._runtime.clock(), []
        for log, card, due in await self._runtime.read(tables.due_after, now + BOT_SECONDS):
            if card.finished:
                finished.append(FinishedTable(log, card))
            elif card.state == "playing" and due > now + (card.clock or card.bank or 0):
                self._attend(card.id, Uptime(-inf, -inf))
        await self._count(finished)

    def _attend(self, table: str, up: Uptime | None) -> None:
        """In the background. Time is called only if `up` is given."""

        async def attend() -> None:
            with suppress(Refusal):
                async with self._live.current(table) as live:
                    self._live.wake_bot(live)
                    if up:
                        await live.do(lambda t, act: commands.lapse(t, act, up))

        if not self._live.is_thinking(table):
            self._runtime.spawn(attend())
