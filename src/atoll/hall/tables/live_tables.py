"""The tables that this process has in memory, and the bots that play at them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from atoll.games.atoms.online import commands
from atoll.games.refusal import Refusal
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables.batch_writer import BatchWriter
from atoll.hall.tables.engines import Engines
from atoll.hall.tables.live_table import LiveTable, TableCommand, Watcher, no_such_table
from atoll.hall.tables.opening import TABLE_ID

_MOST_IDLE = 200


class LiveTables:
    def __init__(self, runtime: Runtime, heartbeat: Heartbeat, engines: Engines) -> None:
        self._heartbeat = heartbeat
        self._runtime, self._engines, self._writer = runtime, engines, BatchWriter(runtime)
        self._tables: dict[str, LiveTable] = {}
        self._idle: dict[str, None] = {}
        """Those that nobody is using, oldest first."""

    def __len__(self) -> int:
        return len(self._tables)

    @asynccontextmanager
    async def current(self, table: str) -> AsyncIterator[LiveTable]:
        """A table with all that is stored so far. It stays up to date inside the block."""
        live = self._take(table)
        try:
            await live.refresh()
            yield live
        finally:
            self._release(live)

    async def do(
        self, table: str, command: TableCommand, player: int, id: str | None, arguments: str
    ) -> int:
        """As `LiveTable.do`, which reads what it has missed only if it has to."""
        live = self._take(table)
        try:
            if not live.loaded:
                await live.refresh()
            return await live.do(command, player, id, arguments)
        finally:
            self._release(live)

    async def watch(
        self, table: str, watcher: Watcher, since: int | None = None
    ) -> Callable[[], None]:
        """As `LiveTable.watch`, for a table that is `current`. Call what it returns to stop."""
        live = self._take(table)

        def stop() -> None:
            live.unwatch(watcher)
            self._release(live)

        try:
            await live.watch(watcher, since)
        except BaseException:
            stop()
            raise
        return stop

    def is_thinking(self, table: str) -> bool:
        return table in self._tables and self._tables[table].thinking

    def wake_bot(self, live: LiveTable) -> None:
        if (mover := live.table.mover) and mover.level and not live.thinking:
            live.thinking = True
            self._runtime.spawn(self._play_bots(live))

    def _take(self, table: str) -> LiveTable:
        if not (live := self._tables.get(table)):
            if not TABLE_ID.fullmatch(table):
                raise no_such_table(table)
            live = LiveTable(table, self._runtime, self._heartbeat, self._writer, self.wake_bot)
            self._tables[table] = live
        self._idle.pop(table, None)
        live.users += 1
        return live

    def _release(self, live: LiveTable) -> None:
        live.users -= 1
        if not live.users:
            self._idle[live.id] = None
            if not live.loaded or len(self._idle) > _MOST_IDLE:
                self._forget(next(iter(self._idle)) if live.loaded else live.id)

    def _forget(self, table: str) -> None:
        del self._idle[table]
        self._tables.pop(table).close()

    async def _play_bots(self, first: LiveTable) -> None:
        live = self._take(first.id)
        try:
            # A refusal leaves the turn overdue, and the tables' job brings it back.
            with suppress(Refusal):
                while live is first and (mover := live.table.mover) and mover.level:
                    await self._play_bot(live, mover.level)
        finally:
            first.thinking = False
            self._release(live)

    async def _play_bot(self, live: LiveTable, level: int) -> None:
        game, card = live.table.game, live.table.card
        people_in = any(seat not in game.out for one in card.players for seat in card.seats_of(one))
        square = await self._engines.move(card.host, game, level, hurry=not people_in)
        await live.do(lambda t, act: commands.place_for_bot(t, act, square, game))
