"""What players do at Atoms tables."""

import secrets
from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from atoll.bots.atoms.bot import check_level
from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Opened, Seat, Seats
from atoll.games.atoms.online.terms import STANDARD_TERMS, Terms
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Actor, check_actor
from atoll.hall.chat import notices
from atoll.hall.runtime.feed import PlayerFeed
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables import starting
from atoll.hall.tables.engines import Engines
from atoll.hall.tables.listing import own_tables
from atoll.hall.tables.live_tables import LiveTables
from atoll.hall.tables.opening import open_table, table_id
from atoll.hall.tables.presence import Presence
from atoll.hall.tables.queries import TableQueries
from atoll.language import ngettext
from atoll.store import tables
from atoll.store.database import Connection

MOST_TABLES = 30
"""In one player's list."""


class Tables:
    """A command with an `id` counts once, and those at a table return their event's number."""

    def __init__(
        self, runtime: Runtime, feed: PlayerFeed, heartbeat: Heartbeat, presence: Presence
    ) -> None:
        self._runtime, self._limits, self._feed = runtime, runtime.limits, feed
        self._heartbeat, engines = heartbeat, Engines(runtime)
        self.live = LiveTables(runtime, heartbeat, engines)
        self.presence = presence
        self.queries = TableQueries(runtime, feed, self.live, engines, self.presence)

    async def create(
        self,
        actor: Actor,
        seats: Seats,
        terms: Terms = STANDARD_TERMS,
        public: bool = True,
        opening: Sequence[str] = (),
        id: str | None = None,
    ) -> str:
        for seat in seats:
            if seat and seat.player is None:
                check_level(seat.level)
        terms = terms.checked()
        receipt = Receipt.of(actor, "table", id, json.encode(seats), terms, public, list(opening))
        await self._runtime.rate_limit(self._limits.tables, actor, receipt)
        act = Act(actor.id, self._runtime.clock())
        opened = commands.open_table(act, seats, terms, public, opening)
        return await self.open(actor, secrets.token_bytes(), opened, receipt)

    async def sit(
        self, actor: Actor, table: str, seat: int | None = None, id: str | None = None
    ) -> int:
        self._limits.seating.take(actor.id)
        await self._runtime.peek(check_free_to_sit, actor, table, self._runtime.clock())
        return await self.live.do(
            table, lambda t, a: commands.sit(t, a, seat), actor.id, id, _key("sit", seat)
        )

    async def stand(
        self,
        actor: Actor,
        table: str,
        id: str | None = None,
        reason: notices.WhyDeclined | None = None,
    ) -> int:
        """The `reason` is told to the table, if this declines a challenge or a rematch."""
        await self._runtime.check(actor)
        async with self.live.current(table) as live:
            declining = Seat(actor.id, reserved=True) in live.table.card.seats
            notice = notices.Declined(
                actor.id, "challenge" if live.table.card.challenge else "rematch", reason
            )
            number = await live.do(commands.stand, actor.id, id, "stand")
        if declining:
            await self._runtime.write(
                notices.post, tables.topic(table), self._runtime.clock(), notice
            )
        return number

    async def set_seat(
        self,
        actor: Actor,
        table: str,
        seat: int,
        level: int | None,
        id: str | None = None,
        if_free: bool = False,
    ) -> int:
        await self._runtime.check(actor)
        if level is not None:
            check_level(level)
        self._limits.seating.take(actor.id)
        return await self.live.do(
            table,
            lambda t, a: commands.set_seat(t, a, seat, level, if_free),
            actor.id,
            id,
            _key("set", seat, level),
        )

    async def start(self, actor: Actor, table: str, id: str | None = None) -> int:
        await self._runtime.check(actor)
        return await self.live.do(table, commands.start, actor.id, id, "start")

    async def place(
        self,
        actor: Actor,
        table: str,
        square: Square,
        moves: int | None = None,
        id: str | None = None,
    ) -> int:
        # Reading the account for every move would add a tenth to its cost.
        if not self._feed.is_guarded(actor):
            await self._runtime.check(actor)
        return await self.live.do(
            table,
            lambda t, a: commands.place(t, a, square, moves),
            actor.id,
            id,
            f"{square.row},{square.column} {moves}",
        )

    async def resign(
        self,
        actor: Actor,
        table: str,
        id: str | None = None,
        seat: int | None = None,
        moves: int | None = None,
    ) -> int:
        await self._runtime.check(actor)
        arguments = "resign" if seat is None and moves is None else _key("resign", seat, moves)
        return await self.live.do(
            table, lambda t, a: commands.resign(t, a, seat, moves), actor.id, id, arguments
        )

    async def take_back(self, actor: Actor, table: str, id: str | None = None) -> int:
        await self._runtime.check(actor)
        self._limits.seating.take(actor.id)
        return await self.live.do(table, commands.take_back, actor.id, id, _key("take", "back"))

    async def claim_win(self, actor: Actor, table: str, id: str | None = None) -> int:
        await self._runtime.check(actor)
        # A beat is what finds an outage that has only just ended.
        await self._heartbeat.beat_if_due()
        downtime = self._heartbeat.downtime
        return await self.live.do(
            table, lambda t, a: commands.claim_win(t, a, downtime), actor.id, id, "claim"
        )

    async def rematch(self, actor: Actor, table: str) -> str:
        """Offer one, or accept it. Its id follows from the last, so two offers at once are one."""
        await self._runtime.check(actor)
        async with self.live.current(table) as live:
            opened = commands.open_rematch(live.table, Act(actor.id, self._runtime.clock()))
            rematch = live.table.rematch or table
            if (
                rematch == table
                or (await self._runtime.read(tables.card, rematch)).state == "closed"
            ):
                self._limits.tables.take(actor.id)
                opened = await self._runtime.read(
                    _for_those_who_can_come, opened, live.table.card.terms
                )
                rematch = await self.open(actor, rematch.encode(), opened, NO_RECEIPT)
                await live.do(lambda t, act: commands.link_rematch(t, act, rematch))
        await self.sit(actor, rematch)
        return rematch

    async def open(self, actor: Actor, seed: bytes, opened: Opened, receipt: Receipt) -> str:
        """For the hall's services, once they have checked the rate."""

        def write(connection: Connection) -> str:
            check_actor(connection, actor)
            if earlier := receipt.earlier_answer(connection):
                return earlier
            check_free_to_sit(connection, actor, table_id(seed), opened.at)
            receipt.keep(connection, table_id(seed), opened.at)
            return open_table(connection, seed, opened)

        table = await self._runtime.write(write)
        if any(seat and seat.level for seat in opened.seats):
            async with self.live.current(table) as live:
                self.live.wake_bot(live)
        return table


def _key(*arguments: object) -> str:
    """Stored with a command's id, to tell the same command from another."""
    return " ".join(map(str, arguments))


def _for_those_who_can_come(connection: Connection, rematch: Opened, terms: Terms) -> Opened:
    """Keep no seat for a player who can't take it. If none can, opening it will say why."""
    coming: list[int] = []
    seats: list[Seat | None] = []
    for seat in rematch.seats:
        if seat and seat.reserved and seat.player:
            if starting.why_not(connection, rematch.host, [*coming, seat.player], terms):
                seats.append(None)
                continue
            coming.append(seat.player)
        seats.append(seat)
    return replace(rematch, seats=tuple(seats)) if coming else rematch


def check_free_to_sit(connection: Connection, actor: Actor, table: str, now: float) -> None:
    check_actor(connection, actor)
    # Seats that are only kept for them don't count, or others could fill their list.
    taken = [card for card in own_tables(connection, actor.id, now) if Seat(actor.id) in card.seats]
    if sum(card.id != table for card in taken) >= MOST_TABLES:
        why = ngettext(
            "You are at {count} table. Finish or leave it first.",
            "You are at {count} tables. Finish or leave one first.",
            MOST_TABLES,
        )
        raise Refusal("too_many", why)
