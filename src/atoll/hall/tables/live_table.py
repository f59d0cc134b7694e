"""One Atoms table in one process, kept in step with its log."""

import asyncio
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from math import inf
from typing import NamedTuple

from msgspec import Struct, field

from atoll.games.atoms.game import Wave
from atoll.games.atoms.history import History, Stop
from atoll.games.atoms.online import events
from atoll.games.atoms.online.absence import claimable_at
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Event
from atoll.games.atoms.online.table import Card, RematchState, Table, history
from atoll.games.refusal import Refusal, quote
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.presented import Presented
from atoll.hall.runtime.receipts import id_reused
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.signals import RETRY_SECONDS, TEMPORARY
from atoll.hall.tables.batch_writer import BatchWriter
from atoll.language import Language, current_language, gettext, speaking
from atoll.store import players, tables
from atoll.store.database import Connection
from atoll.store.tables import PendingEvent

TableCommand = Callable[[Table, Act], Event | None]


class TableUpdate(Struct, frozen=True, eq=False):
    """A table as it stands, or as `event` left it. Everything in it is already stored."""

    table: Table
    labels: tuple[str, ...]
    """What to call each seat, in the reader's language."""
    event: Event | None = None
    seat: int | None = None
    """Who placed an atom or left."""
    waves: tuple[Wave, ...] = ()
    claimable_at: float | None = None
    rematch_state: RematchState | None = None
    stop: Stop | None = None
    gone: tuple[str, ...] = ()
    """While it waits, the names of those who have given up a seat that was kept for them."""
    presented: Presented = field(default_factory=Presented)
    """For keeping what is made of it. Updates with the same card, labels and language share one."""


class _Seating(NamedTuple):
    """What stays the same from move to move, in one language."""

    card: Card
    names: dict[int, str]
    labels: tuple[str, ...]
    stop: Stop | None
    gone: tuple[str, ...]
    presented: Presented


Watcher = Callable[[TableUpdate], None]


class LiveTable:
    """Get one from `LiveTables`, and use it only inside that block."""

    table: Table

    def __init__(
        self,
        name: str,
        runtime: Runtime,
        heartbeat: Heartbeat,
        writer: BatchWriter,
        moved: Callable[["LiveTable"], None],
    ):
        self._heartbeat = heartbeat
        self.id, self._runtime, self._writer, self._moved = name, runtime, writer, moved
        self.users = 0
        self.thinking = False
        """Whether this process is working out a bot's move."""
        self._log: int | None = None
        self._names: dict[int, str] = {}
        self._commands: dict[str, tuple[int, str]] = {}
        """By player and id: the number of the event that each caused, and its arguments or `*`."""
        self._watchers: dict[Language, list[Watcher]] = {}
        """All who read one language are handed the same update."""
        self._seatings: dict[Language, _Seating] = {}
        self._turn = asyncio.Lock()
        self._announced_length: float = 0
        self._committing = 0
        self._following = False
        self._rematch_state: RematchState | None = None
        self._topics: set[str] = set()
        self._listen({tables.topic(name)})

    def close(self) -> None:
        self._listen(set())

    def now(
        self, event: Event | None = None, seat: int | None = None, waves: tuple[Wave, ...] = ()
    ) -> TableUpdate:
        claimable = claimable_at(self.table, self._heartbeat.downtime)
        _, _, labels, stop, gone, presented = self._seating()
        state = self._rematch_state
        return TableUpdate(
            self.table, labels, event, seat, waves, claimable, state, stop, gone, presented
        )

    @property
    def labels(self) -> tuple[str, ...]:
        return self._seating().labels

    def _seating(self) -> _Seating:
        card, names, language = self.table.card, self._names, current_language()
        known = self._seatings.get(language)
        if not (known and known.card is card and known.names is names):
            gone = tuple(names[one] for one in self.table.gone) if card.state == "waiting" else ()
            known = _Seating(card, names, card.labels(names), card.stop(names), gone, Presented())
            self._seatings[language] = known
        return known

    @property
    def loaded(self) -> bool:
        return self._log is not None

    async def refresh(self) -> None:
        """Read whatever other processes have stored."""
        async with self._turn:
            await self._catch_up()

    def _mark_stale(self) -> None:
        self._note_length(inf)

    def _note_length(self, length: float) -> None:
        if length <= self._committing:
            return  # Our own commit, or one that beat it, which is then read anyway.
        self._announced_length = max(self._announced_length, length)
        if not self._following and self._behind:
            self._following = True
            self._runtime.spawn(self._follow())

    async def do(
        self, command: TableCommand, player: int = 0, id: str | None = None, arguments: str = ""
    ) -> int:
        """Check a command, store its event, then tell the watchers. Return the event's number."""
        key = f"{player}:{id}" if id else ""
        async with self._turn:
            while key not in self._commands:
                before = self.table
                try:
                    event = command(
                        before, Act(player, self._runtime.clock(), key and f"{key} {arguments}")
                    )
                    after, waves = before.after(event) if event else (before, ())
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if event is None:
                    if await self._catch_up():
                        continue
                    return before.n
                if unnamed := _unnamed(event, self._names):
                    self._names |= await self._runtime.peek(players.names, unnamed)
                if isinstance(event, events.Rematched):
                    self._rematch_state = await self._runtime.peek(self._state_of, event.table)
                assert self._log is not None
                if await self._store(PendingEvent(self._log, event, before, after)):
                    self._apply(event, after, waves)
                    self._moved(self)
                    return after.n
                self._mark_stale()  # In case this catching up fails.
                await self._catch_up()
            number, earlier = self._commands[key]
            if not fnmatchcase(arguments, earlier):
                raise id_reused()
            return number

    async def watch(self, watcher: Watcher, since: int | None = None) -> None:
        """Tell of each event after number `since`, then of the table now, then of each new one."""
        async with self._turn:
            if since is not None and 0 < since < self.table.n:
                for update in await self._runtime.read(self._replay, since):
                    watcher(update)
            watcher(self.now())
            self._watchers.setdefault(current_language(), []).append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        for watchers in self._watchers.values():
            if watcher in watchers:
                watchers.remove(watcher)

    async def history(self, until: TableUpdate | None = None) -> History:
        shown = until or self.now()
        table = shown.table

        def read(connection: Connection) -> History:
            return history(table, self._events(connection, 0)[: table.n], shown.labels, shown.stop)

        return await self._runtime.read(read)

    @property
    def _behind(self) -> bool:
        return not self.loaded or self._announced_length > self.table.n

    async def _store(self, entry: PendingEvent) -> bool:
        self._committing = entry.after.n
        try:
            return await self._writer.append(entry)
        except BaseException:
            self._mark_stale()  # It may have been stored all the same.
            raise
        finally:
            self._committing = 0

    async def _follow(self) -> None:
        try:
            while self._behind:
                try:
                    async with self._turn:
                        if self._behind:
                            await self._catch_up()
                except Refusal as refusal:
                    if refusal.code not in TEMPORARY:
                        return
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._following = False

    async def _catch_up(self) -> bool:
        heard, self._announced_length = self._announced_length, 0
        try:
            if not self.loaded:
                await self._load()
                return True
            new, names, state = await self._runtime.peek(self._read_on, self.table.n)
        except BaseException:
            self._announced_length = max(self._announced_length, heard)
            raise
        renamed = any(self._names.get(one) != name for one, name in names.items())
        changed = renamed or state != self._rematch_state
        self._rematch_state = state
        if names != self._names:
            self._names = names
        for event in new:
            self._apply(event, *self.table.after(event))
        if changed and not new:
            self._tell()
        return bool(new)

    async def _load(self) -> None:
        def read(connection: Connection) -> tuple[int, Table, dict[int, str], list[Event]]:
            if (log := tables.log_of(connection, self.id)) is None:
                raise no_such_table(self.id)
            happened = tables.read(connection, log)
            *_, (_, table, _) = _play(self.id, happened)
            return (
                log,
                table,
                players.names(connection, table.card.named.union(table.gone)),
                happened,
            )

        self._log, self.table, self._names, happened = await self._runtime.read(read)
        for number, event in enumerate(happened, 1):
            self._note_command(event, number)
        self._listen_for_changes()
        if self.table.rematch:
            await self._catch_up()

    def _listen_for_changes(self) -> None:
        """Names and the state of the rematch are shown with the table, but are not in its log."""
        topics = {tables.topic(self.id), *map(players.account_topic, self.table.card.named)}
        if self.table.rematch:
            topics.add(tables.card_topic(self.table.rematch))
        if self._topics:  # Otherwise it was closed while it was reading.
            self._listen(topics)

    def _listen(self, topics: set[str]) -> None:
        for topic in self._topics - topics:
            self._runtime.signals.discard(topic, self._note_length)
        for topic in topics - self._topics:
            self._runtime.signals.add(topic, self._note_length)
        self._topics = topics

    def _note_command(self, event: Event, number: int) -> None:
        if event.command:
            key, _, arguments = event.command.partition(" ")
            self._commands[key] = number, arguments

    def _read_on(
        self, connection: Connection, since: int
    ) -> tuple[list[Event], dict[int, str], RematchState | None]:
        new = self._events(connection, since)
        known = self.table.card.named.union(self.table.gone, *(_unnamed(one, {}) for one in new))
        offers = [self.table.rematch, *(e.table for e in new if isinstance(e, events.Rematched))]
        return new, players.names(connection, known), self._state_of(connection, offers[-1])

    def _state_of(self, connection: Connection, rematch: str | None) -> RematchState | None:
        return self.table.card.rematch_state(tables.card(connection, rematch)) if rematch else None

    def _replay(self, connection: Connection, since: int) -> list[TableUpdate]:
        happened = self._events(connection, 0)[: self.table.n]
        names = players.names(connection, set().union(*(_unnamed(e, {}) for e in happened)))
        updates, before = [], self.table
        for event, table, waves in _play(self.id, happened):
            if table.n > since:
                labels, seat = table.card.labels(names), _seat_that_acted(before, event)
                claimable = claimable_at(table, self._heartbeat.downtime)
                state = self._state_of(connection, table.rematch)
                stop = table.card.stop(names)
                updates.append(
                    TableUpdate(table, labels, event, seat, waves, claimable, state, stop)
                )
            before = table
        return updates

    def _events(self, connection: Connection, since: int) -> list[Event]:
        assert self._log is not None
        return tables.read(connection, self._log, since)

    def _apply(self, event: Event, after: Table, waves: tuple[Wave, ...]) -> None:
        before, self.table = self.table, after
        self._note_command(event, after.n)
        if after.card is not before.card or after.rematch != before.rematch:
            self._listen_for_changes()
        if after.rematch != before.rematch:
            self._mark_stale()  # It may have been answered before we listened.
        self._tell(event, _seat_that_acted(before, event), waves)

    def _tell(
        self, event: Event | None = None, seat: int | None = None, waves: tuple[Wave, ...] = ()
    ) -> None:
        """Each watcher is told in their own language, and not in that of whoever moved."""
        for language, watchers in self._watchers.items():
            if watchers:
                with speaking(language):
                    update = self.now(event, seat, waves)
                    for watcher in tuple(watchers):
                        watcher(update)


def no_such_table(name: str) -> Refusal:
    why = gettext("There is no table {table}. Check the link.", table=quote(name))
    return Refusal("unknown_table", why)


def _play(name: str, happened: list[Event]) -> Iterator[tuple[Event, Table, tuple[Wave, ...]]]:
    opened, *rest = happened
    assert isinstance(opened, events.Opened)
    table = Table.open(name, opened)
    yield opened, table, ()
    for event in rest:
        table, waves = table.after(event)
        yield event, table, waves


def _seat_that_acted(before: Table, event: Event) -> int | None:
    if isinstance(event, events.Placed):
        return before.game.turn
    return event.seat if isinstance(event, events.Left) else None


def _unnamed(event: Event, names: dict[int, str]) -> set[int]:
    """The players whom this event seats or names, and whose names are not known yet."""
    if isinstance(event, events.Stopped) and event.by:
        return {event.by} - names.keys()
    if not isinstance(event, events.Opened | events.Seated):
        return set()
    return {seat.player for seat in event.seats if seat and seat.player} - names.keys()
