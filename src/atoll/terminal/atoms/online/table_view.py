"""One player's time at a table: the game so far, kept up to date."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from atoll.games.atoms.history import History, Step
from atoll.games.atoms.online import events
from atoll.games.atoms.online.table import Table, seated
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.tables.live_table import TableUpdate
from atoll.present.parts import Action
from atoll.present.tables.page import ending, table_part


class TableView:
    def __init__(
        self, player: int, now: TableUpdate, history: History, clock: Callable[[], float]
    ) -> None:
        self.player, self.now, self.history, self.clock = player, now, history, clock
        self.part = table_part(now, player)
        self.on_update: Callable[[TableUpdate], None] = lambda _: None

    @classmethod
    @asynccontextmanager
    async def at(cls, hall: Hall, actor: Actor, table: str) -> AsyncIterator["TableView"]:
        """The player counts as present inside the block."""
        early: list[TableUpdate] = []
        view: TableView | None = None

        def hear(update: TableUpdate) -> None:
            (view._take if view else early.append)(update)

        with await hall.tables.queries.watch(actor, table, hear, present=True):
            history = await hall.tables.queries.history(actor, table, until=early[0])
            view = cls(actor.id, early[0], history, hall.clock)
            for update in early[1:]:
                view._take(update)
            yield view

    @property
    def table(self) -> Table:
        return self.now.table

    @property
    def seats(self) -> list[int]:
        return self.table.card.seats_of(self.player)

    @property
    def why_no_result(self) -> str:
        """Of a game that ended without one. Otherwise empty."""
        return ending(self.now) if self.history.called_off else ""

    @property
    def seconds_to_claim(self) -> float | None:
        """Zero once the seat to move may be claimed against."""
        at = self.now.claimable_at if self.part.claim else None
        return None if at is None else max(0, at - self.clock())

    @property
    def claim(self) -> Action | None:
        """Once it is due."""
        return self.part.claim.action if self.part.claim and not self.seconds_to_claim else None

    @property
    def my_turn(self) -> bool:
        return self.table.mover is not None and self.table.mover.player == self.player

    @property
    def seconds_left(self) -> float | None:
        """For this move. Below zero until the hall times the seat out."""
        table = self.table
        return table.deadline - self.clock() if table.mover and table.deadline else None

    def bank(self, seat: int) -> float | None:
        """The seconds that a person's seat has for the rest of the game."""
        table, one = self.table, self.table.card.seats[seat - 1]
        if not (table.banks and table.mover and one) or one.level or seat in table.game.out:
            return None
        running = seat == table.game.turn and not table.awaits_arrival(seat)
        return self.seconds_left if running else table.banks[seat - 1]

    def _take(self, update: TableUpdate) -> None:
        table, history, seat = update.table, self.history, update.seat
        move = update.event.move if isinstance(update.event, events.Left) else table.last
        if seat and move:
            step = Step(seat, move, update.waves, table.game)
            history = replace(history, steps=(*history.steps, step))
        elif table.moves < len(history.steps):
            history = history.until(table.moves)
        elif not history.steps:
            history = replace(history, start=table.game)
        self.history = seated(history, table.card, update.labels, update.stop)
        self.now, self.part = update, table_part(update, self.player)
        self.on_update(update)
