"""The hall's Atoms tables, and what players do at them."""

import re
import secrets
from base64 import b32encode
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from atoll.bots.atoms.bot import check_level
from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Act, Uptime
from atoll.games.atoms.online.events import Opened, Seats
from atoll.games.atoms.online.table import Card, Table
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.engines import Engines
from atoll.hall.node import Node
from atoll.hall.room import Command, Room, no_such_table
from atoll.hall.scribe import Scribe
from atoll.store import players, receipts, tables
from atoll.store.database import Connection
from atoll.store.players import Player

MOST_TABLES = 30
"""Unfinished ones, for one player."""

_ID = re.compile(r"[a-z2-7]{12}")
_IDLE_ROOMS = 200


class Listing(NamedTuple):
    card: Card
    labels: tuple[str, ...]


class Lobby(NamedTuple):
    waiting: list[Listing]
    playing: list[Listing]
    mine: list[Listing]


class Tables:
    """A command with an `id` counts once, however often it is sent."""

    def __init__(self, node: Node, engines: Engines) -> None:
        self._node, self._engines, self._scribe = node, engines, Scribe(node)
        self._rooms: dict[str, Room] = {}
        self._idle: dict[str, None] = {}
        """Rooms that nobody is using, oldest first."""

    def __len__(self) -> int:
        return len(self._rooms)

    @asynccontextmanager
    async def room(self, table: str) -> AsyncIterator[Room]:
        """A table with all that is stored so far. It stays up to date inside the block."""
        with self._holding(table) as room:
            await room.refresh()
            yield room

    async def lobby(self, player: Player | None) -> Lobby:
        def read(connection: Connection) -> Lobby:
            lists = (
                tables.listed(connection, "waiting", 40),
                tables.listed(connection, "playing", 12),
                tables.unfinished(connection, player.id) if player else [],
            )
            seated = (one for cards in lists for card in cards for one in card.players)
            names = players.names(connection, seated)
            return Lobby(*([Listing(c, c.labels(names)) for c in cards] for cards in lists))

        return await self._node.read(read)

    async def create(
        self,
        player: Player,
        seats: Seats,
        size: Size = STANDARD,
        clock: int | None = None,
        public: bool = True,
        opening: Sequence[str] = (),
        id: str | None = None,
    ) -> str:
        for seat in seats:
            if seat and seat.player is None:
                check_level(seat.level)
        receipt = id and f"{player.id}:table:{id}"
        await self._node.ration(self._node.limits.tables, player.id, receipt)
        act = Act(player.id, self._node.clock())
        opened = commands.open_table(act, seats, size, clock, public, opening)
        return await self._add(_table_id(secrets.token_bytes()), opened, receipt)

    async def sit(
        self, player: Player, table: str, seat: int | None = None, id: str | None = None
    ) -> int:
        self._node.limits.seating.take(player.id)
        await self._node.peek(_check_room, player.id, table)
        return await self._do(table, lambda t, act: commands.sit(t, act, seat), player, id)

    async def stand(self, player: Player, table: str, id: str | None = None) -> int:
        return await self._do(table, commands.stand, player, id)

    async def set_seat(
        self, player: Player, table: str, seat: int, level: int | None, id: str | None = None
    ) -> int:
        if level is not None:
            check_level(level)
        self._node.limits.seating.take(player.id)
        return await self._do(table, lambda t, a: commands.set_seat(t, a, seat, level), player, id)

    async def start(self, player: Player, table: str, id: str | None = None) -> int:
        return await self._do(table, commands.start, player, id)

    async def place(
        self,
        player: Player,
        table: str,
        square: Square,
        moves: int | None = None,
        id: str | None = None,
    ) -> int:
        return await self._do(table, lambda t, a: commands.place(t, a, square, moves), player, id)

    async def resign(self, player: Player, table: str, id: str | None = None) -> int:
        return await self._do(table, commands.resign, player, id)

    async def rematch(self, player: Player, table: str) -> str:
        """Offer one, or accept it. Its id follows from the last, so two offers at once are one."""
        async with self.room(table) as room:
            opened = commands.open_rematch(room.table, Act(player.id, self._node.clock()))
            rematch = room.table.rematch or table
            if rematch == table or (await self._node.read(tables.card, rematch)).state == "closed":
                self._node.limits.tables.take(player.id)
                rematch = await self._add(_table_id(rematch.encode()), opened)
                await room.do(lambda t, act: commands.link_rematch(t, act, rematch))
        await self.sit(player, rematch)
        return rematch

    def attend(self, table: str, up: Uptime | None) -> None:
        """Do what is due, in the background. Time is called only if `up` is given."""

        async def attend() -> None:
            with suppress(Refusal):
                async with self.room(table) as room:
                    self._wake_bot(room)
                    if up:
                        await room.do(lambda t, act: commands.lapse(t, act, up))

        if not (room := self._rooms.get(table)) or not room.thinking:
            self._node.spawn(attend())

    async def _do(self, table: str, command: Command, player: Player, id: str | None) -> int:
        with self._holding(table) as room:
            if not room.loaded:
                await room.refresh()
            return await room.do(command, player.id, id)

    async def _add(self, name: str, opened: Opened, receipt: str | None = None) -> str:
        table = Table.open(name, opened)

        def add(connection: Connection) -> tuple[int, dict[int, str]] | str:
            if earlier := receipts.find(connection, receipt):
                return earlier
            if tables.log_of(connection, name):
                return name
            _check_room(connection, opened.host, name)
            receipts.add(connection, receipt, name, opened.at)
            names = players.names(connection, table.card.players)
            return tables.add(connection, table, opened), names

        added = await self._node.write(add)
        if isinstance(added, str):
            return added
        if name not in self._rooms:
            with self._holding(name) as room:
                room.begin(added[0], table, added[1])
                self._wake_bot(room)
        return name

    @contextmanager
    def _holding(self, table: str) -> Iterator[Room]:
        if not (room := self._rooms.get(table)):
            if not _ID.fullmatch(table):
                raise no_such_table(table)
            room = self._rooms[table] = Room(table, self._node, self._scribe, self._wake_bot)
            self._node.signals.add(tables.topic(table), room.hear)
        self._idle.pop(table, None)
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1
            if not room.users:
                self._idle[table] = None
                if not room.loaded or len(self._idle) > _IDLE_ROOMS:
                    self._forget(next(iter(self._idle)) if room.loaded else table)

    def _forget(self, table: str) -> None:
        del self._idle[table]
        self._node.signals.discard(tables.topic(table), self._rooms.pop(table).hear)

    def _wake_bot(self, room: Room) -> None:
        if (mover := room.table.mover) and mover.level and not room.thinking:
            room.thinking = True
            self._node.spawn(self._play_bots(room))

    async def _play_bots(self, first: Room) -> None:
        # A refusal leaves the turn overdue, and the timekeeper brings it back.
        with self._holding(first.id) as room, suppress(Refusal):
            try:
                while room is first and (mover := room.table.mover) and mover.level:
                    await self._play_bot(room, mover.level)
            finally:
                first.thinking = False

    async def _play_bot(self, room: Room, level: int) -> None:
        moves, square = room.table.moves, await self._engines.move(room.table.game, level)
        await room.do(lambda t, act: commands.place_for_bot(t, act, square, moves))


def _table_id(seed: bytes) -> str:
    """Sixty bits: knowing it is the invitation to a table that is not public."""
    return b32encode(sha256(seed).digest()).decode()[:12].lower()


def _check_room(connection: Connection, player: int, table: str) -> None:
    if sum(card.id != table for card in tables.unfinished(connection, player)) >= MOST_TABLES:
        raise Refusal("too_many", f"You are at {MOST_TABLES} tables. Finish or leave one first.")
