"""The place for Atoms' line mode in the hall: a table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from atoll.games.atoms.history import History
from atoll.games.atoms.online.events import Seat
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.chat.service import TableChat
from atoll.hall.hall import Hall
from atoll.terminal.atoms.online import words
from atoll.terminal.atoms.online.table_view import TableView
from atoll.terminal.atoms.words import tell_hint, tell_turn
from atoll.terminal.hall.links import table_in
from atoll.terminal.line_mode.atoms import (
    AtomsLines,
    GamePlace,
    Outcome,
    PlaceCommands,
)
from atoll.terminal.line_mode.dialogue import Dialogue, Reply, number


@asynccontextmanager
async def at_table(
    hall: Hall, actor: Actor, table: str | None, bot: int | None
) -> AsyncIterator[Dialogue]:
    """Sit at a table, or watch if it is full. With none named, open one for two."""
    if table is None:
        seats = Seat(actor.id), None if bot is None else Seat(None, bot)
        table = await hall.tables.create(actor, seats, public=bot is None)
    async with TableView.at(hall, actor, table_in(table)) as view:
        if view.table.card.state == "waiting":
            try:
                await hall.tables.sit(actor, view.table.card.id)
            except Refusal as refusal:
                if refusal.code not in ("seat_taken", "already_started"):
                    raise
        yield AtomsLines(_HallTable(hall, actor, view))


class _HallTable(GamePlace):
    def __init__(self, hall: Hall, actor: Actor, view: TableView) -> None:
        self._hall, self._actor, self._view, self._id = hall, actor, view, view.table.card.id
        self._changed = asyncio.Event()
        view.on_update = lambda _: self._changed.set()

    @property
    def history(self) -> History:
        return self._view.history

    def fields(self) -> dict[str, Any]:
        view = self._view
        return {
            **({} if view.table.mover else {"turn": None}),
            "table": self._id,
            "state": view.table.card.state,
            "players": [label or None for label in view.labels],
            "seat": next(iter(view.seats), None),
            "seconds_left": self._seconds_left(),
            "left": [{"seat": one.seat, "why": one.why} for one in view.table.left],
            "called_off": self.history.called_off,
            "outcome": self._outcome(),
            "claimable_at": view.claimable_at,
        }

    def status(self) -> str:
        view, card = self._view, self._view.table.card
        if card.state == "waiting":
            return f"Table {card.id} is {words.tell_wait(card, view.player)}. Type wait."
        if card.state == "closed":
            return words.CLOSED
        told = tell_turn(self.history, self.history.game.turn if view.my_turn else None)
        if card.tournament and view.why_no_result:
            told = view.why_no_result
        if (left := self._seconds_left()) is not None:
            told += f" {words.countdown(left)} left."
        if view.seconds_to_claim == 0:
            told += " They have stayed away, so you may type claim_win."
        return told if view.seats else f"{told} You are watching."

    def commands(self) -> PlaceCommands:
        return PlaceCommands(
            {
                "start": self._start,
                "wait": self._wait,
                "resign": self._resign,
                "claim_win": self._claim_win,
                "take_back": self._take_back,
                "hint": self._hint,
                "say": self._say,
                "chat": self._chat,
            },
            {"say": self._say, "resign": self._resign_seat},
        )

    async def place(self, square: Square) -> None:
        await self._hall.tables.place(self._actor, self._id, square)

    async def catch_up(self) -> None:
        await self._hall.tables.queries.get(self._actor, self._id)

    async def _start(self) -> None:
        await self._hall.tables.start(self._actor, self._id)

    async def _wait(self) -> None:
        while not (self._view.my_turn or self._view.table.card.finished):
            self._changed.clear()
            await self._changed.wait()

    async def _resign(self) -> None:
        tables, waiting = self._hall.tables, self._view.table.card.state == "waiting"
        await (tables.stand if waiting else tables.resign)(self._actor, self._id)

    async def _resign_seat(self, seat: str) -> None:
        await self._hall.tables.resign(self._actor, self._id, seat=number(seat, "seat"))

    async def _claim_win(self) -> None:
        await self._hall.tables.claim_win(self._actor, self._id)

    async def _take_back(self) -> Outcome:
        await self._hall.tables.take_back(self._actor, self._id)
        return "The move was taken back."

    async def _hint(self) -> Outcome:
        square, chance = await self._hall.tables.queries.hint(self._actor, self._id)
        return Reply({"hint": str(square), "quick": chance is None}, tell_hint(square, chance))

    async def _say(self, text: str = "") -> None:
        await self._hall.chat.say(self._actor, TableChat(self._id), text)

    async def _chat(self) -> Outcome:
        said = await self._hall.chat.latest(self._actor, TableChat(self._id))
        text = "\n".join(f"{one.name or 'The hall'}: {one.text}" for one in said)
        fields = {"chat": [{"name": one.name, "text": one.text} for one in said]}
        return Reply(fields, text or "Nothing has been said.")

    def _outcome(self) -> dict[str, Any] | None:
        outcome = self._view.table.card.outcome
        return outcome.fields(self._view.ending) if outcome else None

    def _seconds_left(self) -> float | None:
        left = self._view.seconds_left
        return None if left is None else max(0, round(left, 1))
