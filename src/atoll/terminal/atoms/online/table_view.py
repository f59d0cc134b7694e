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


class TableView:
    def __init__(
        self, player: int, now: TableUpdate, history: History, clock: Callable[[], float]
    ) -> None:
        self.player, self.history, self._clock = player, history, clock
        self.table: Table = now.table
        self.labels, self.rematch_state = now.labels, now.rematch_state
        self.claimable_at, self.ending = now.claimable_at, now.ending
        self.on_update: Callable[[TableUpdate], None] = lambda _: None

    @classmethod
    @asynccontextmanager
    async def at(cls, hall: Hall, actor: Actor, table: str) -> AsyncIterator["TableView"]:
        """The player counts as present inside the block."""
        early: list[TableUpdate] = []
        view: TableView | None = None

        def hear(update: TableUpdate) -> None:
            (view._take if view else early.append)(update)

        async with hall.tables.queries.watch(actor, table, hear, present=True):
            history = await hall.tables.queries.history(actor, table, until=early[0])
            view = cls(actor.id, early[0], history, hall.clock)
            for update in early[1:]:
                view._take(update)
            yield view

    @property
    def seats(self) -> list[int]:
        return self.table.card.seats_of(self.player)

    @property
    def why_no_result(self) -> str:
        """Of a game that ended without one. Otherwise empty."""
        outcome = self.table.card.outcome
        return self.ending if outcome and not outcome.has_result else ""

    @property
    def seats_in(self) -> list[int]:
        game = self.table.game
        return [seat for seat in self.seats if seat not in game.out] if game.turn else []

    @property
    def seconds_to_claim(self) -> float | None:
        """Zero once this player may claim against the seat to move."""
        if self.claimable_at is None or self.my_turn or not self.seats_in:
            return None
        return max(0, self.claimable_at - self._clock())

    @property
    def my_turn(self) -> bool:
        return self.table.mover is not None and self.table.mover.player == self.player

    @property
    def seconds_left(self) -> float | None:
        """For this move. Below zero until the hall times the seat out."""
        table = self.table
        return table.deadline - self._clock() if table.mover and table.deadline else None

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
        elif isinstance(update.event, events.TookBack):
            history = history.until(table.moves)
        elif not history.steps:
            history = replace(history, start=table.game)
        self.history = seated(history, table.card, update.labels, update.stop)
        self.table, self.labels, self.ending = table, update.labels, update.ending
        self.claimable_at, self.rematch_state = update.claimable_at, update.rematch_state
        self.on_update(update)
