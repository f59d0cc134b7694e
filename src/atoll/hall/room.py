"""One Atoms table in one process, kept in step with its log."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

from atoll.games.atoms.game import Wave
from atoll.games.atoms.history import History
from atoll.games.atoms.online import events
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Event
from atoll.games.atoms.online.table import Table, history
from atoll.games.refusal import Refusal, quote
from atoll.hall.node import Node
from atoll.hall.scribe import Scribe
from atoll.hall.signals import PASSING, RETRY_SECONDS
from atoll.store import players, tables
from atoll.store.database import Connection
from atoll.store.tables import Entry

Command = Callable[[Table, Act], Event | None]


@dataclass(frozen=True, eq=False, slots=True)
class Update:
    """A table as it stands, or as `event` left it. Everything in it is already stored."""

    table: Table
    labels: tuple[str, ...]
    """What to call each seat."""
    event: Event | None = None
    seat: int | None = None
    """Who placed an atom or left."""
    waves: tuple[Wave, ...] = ()


Watcher = Callable[[Update], None]


class Room:
    """Get one from `Tables.room`, and use it only inside that block."""

    table: Table
    labels: tuple[str, ...]

    def __init__(self, name: str, node: Node, scribe: Scribe, moved: Callable[["Room"], None]):
        self.id, self._node, self._scribe, self._moved = name, node, scribe, moved
        self.users = 0
        self.thinking = False
        """Whether this process is working out a bot's move."""
        self._log: int | None = None
        self._names: dict[int, str] = {}
        self._commands: dict[str, int] = {}
        self._watchers: list[Watcher] = []
        self._turn = asyncio.Lock()
        self._heard: float = 0
        self._offered = 0
        self._following = False

    @property
    def loaded(self) -> bool:
        return self._log is not None

    def begin(self, log: int, table: Table, names: dict[int, str]) -> None:
        self._log, self.table, self._names = log, table, names
        self.labels = table.card.labels(names)

    async def refresh(self) -> None:
        """Read whatever other processes have stored."""
        async with self._turn:
            await self._catch_up()

    def hear(self, length: float) -> None:
        if length <= self._offered:
            return  # Our own commit, or one that beat it, which is then read anyway.
        self._heard = max(self._heard, length)
        if not self._following and self._behind:
            self._following = True
            self._node.spawn(self._follow())

    async def do(self, command: Command, player: int = 0, command_id: str | None = None) -> int:
        """Check a command, store its event, then tell the watchers. Return the event's number."""
        key = f"{player}:{command_id}" if command_id else ""
        async with self._turn:
            while key not in self._commands:
                before = self.table
                try:
                    event = command(before, Act(player, self._node.clock(), key))
                    after, waves = before.after(event) if event else (before, ())
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if event is None:
                    if await self._catch_up():
                        continue
                    return before.n
                if strangers := _strangers(event, self._names):
                    self._names |= await self._node.peek(players.names, strangers)
                assert self._log is not None
                if await self._store(Entry(self._log, event, before, after)):
                    self._apply(event, after, waves)
                    self._moved(self)
                    return after.n
                self.hear(inf)  # In case this catching up fails.
                await self._catch_up()
            return self._commands[key]

    async def watch(self, watcher: Watcher, since: int | None = None) -> None:
        """Tell of each event after number `since`, then of the table now, then of each new one."""
        async with self._turn:
            if since is not None and 0 < since < self.table.n:
                for update in await self._node.read(self._replay, since):
                    watcher(update)
            watcher(Update(self.table, self.labels))
            self._watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        if watcher in self._watchers:
            self._watchers.remove(watcher)

    async def history(self) -> History:
        table, labels = self.table, self.labels

        def read(connection: Connection) -> History:
            return history(table, self._events(connection, 0)[: table.n], labels)

        return await self._node.read(read)

    @property
    def _behind(self) -> bool:
        return not self.loaded or self._heard > self.table.n

    async def _store(self, entry: Entry) -> bool:
        self._offered = entry.after.n
        try:
            return await self._scribe.append(entry)
        except BaseException:
            self.hear(inf)  # It may have been stored all the same.
            raise
        finally:
            self._offered = 0

    async def _follow(self) -> None:
        try:
            while self._behind:
                try:
                    async with self._turn:
                        if self._behind:
                            await self._catch_up()
                except Refusal as refusal:
                    if refusal.code not in PASSING:
                        return
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._following = False

    async def _catch_up(self) -> bool:
        heard, self._heard = self._heard, 0
        try:
            if not self.loaded:
                await self._load()
                return True
            new, self._names = await self._node.peek(self._read_on, self.table.n)
        except BaseException:
            self._heard = max(self._heard, heard)
            raise
        self.labels = self.table.card.labels(self._names)
        for event in new:
            self._apply(event, *self.table.after(event))
        return bool(new)

    async def _load(self) -> None:
        def read(connection: Connection) -> tuple[int, Table, dict[int, str], dict[str, int]]:
            if (log := tables.log_of(connection, self.id)) is None:
                raise no_such_table(self.id)
            happened = tables.read(connection, log)
            *_, (_, table, _) = _play(self.id, happened)
            commands = {event.command: n for n, event in enumerate(happened, 1) if event.command}
            return log, table, players.names(connection, table.card.players), commands

        log, table, names, self._commands = await self._node.read(read)
        self.begin(log, table, names)

    def _read_on(self, connection: Connection, since: int) -> tuple[list[Event], dict[int, str]]:
        new = self._events(connection, since)
        known = self.table.card.players.union(*(_strangers(event, {}) for event in new))
        return new, players.names(connection, known)

    def _replay(self, connection: Connection, since: int) -> list[Update]:
        happened = self._events(connection, 0)[: self.table.n]
        names = players.names(connection, set().union(*(_strangers(e, {}) for e in happened)))
        updates, before = [], self.table
        for event, table, waves in _play(self.id, happened):
            if table.n > since:
                labels = table.card.labels(names)
                updates.append(Update(table, labels, event, _actor(before, event), waves))
            before = table
        return updates

    def _events(self, connection: Connection, since: int) -> list[Event]:
        assert self._log is not None
        return tables.read(connection, self._log, since)

    def _apply(self, event: Event, after: Table, waves: tuple[Wave, ...]) -> None:
        before, self.table = self.table, after
        if event.command:
            self._commands[event.command] = after.n
        if after.card is not before.card:
            self.labels = after.card.labels(self._names)
        update = Update(after, self.labels, event, _actor(before, event), waves)
        for watcher in tuple(self._watchers):
            watcher(update)


def no_such_table(name: str) -> Refusal:
    return Refusal("unknown_table", f"There is no table {quote(name)}. Check the link.")


def _play(name: str, happened: list[Event]) -> Iterator[tuple[Event, Table, tuple[Wave, ...]]]:
    opened, *rest = happened
    assert isinstance(opened, events.Opened)
    table = Table.open(name, opened)
    yield opened, table, ()
    for event in rest:
        table, waves = table.after(event)
        yield event, table, waves


def _actor(before: Table, event: Event) -> int | None:
    if isinstance(event, events.Placed):
        return before.game.turn
    return event.seat if isinstance(event, events.Left) else None


def _strangers(event: Event, names: dict[int, str]) -> set[int]:
    """The players whom this event seats, and whose names are not known yet."""
    if not isinstance(event, events.Opened | events.Seated):
        return set()
    return {seat.player for seat in event.seats if seat and seat.player} - names.keys()
