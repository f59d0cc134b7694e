"""The place for Atoms' line mode in the hall: a table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from atoll import commands
from atoll.games.atoms.history import History
from atoll.games.atoms.online.events import Seat
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.chat.service import TableChat
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.atoms.review import tell_hint
from atoll.present.atoms.words import tell_turn
from atoll.present.parts import find_action, offered
from atoll.present.tables.page import commentary, ending
from atoll.terminal.atoms.online.table_view import TableView
from atoll.terminal.hall.links import table_in
from atoll.terminal.line_mode.actions import tell_actions
from atoll.terminal.line_mode.atoms import AtomsLines, GamePlace, Outcome, PlaceCommands
from atoll.terminal.line_mode.dialogue import Dialogue, Reply, number
from atoll.terminal.line_mode.reporting import report
from atoll.terminal.ui.timer import countdown


@asynccontextmanager
async def at_table(
    hall: Hall, actor: Actor, table: str | None, bot: int | None
) -> AsyncIterator[Dialogue]:
    """Sit at a table, or watch if it is full. With none named, open one for two."""
    if table is None:
        seats = Seat(actor.id), None if bot is None else Seat(None, bot)
        table = await hall.tables.create(actor, seats, public=bot is None)
    place = _HallTable(hall, actor)
    try:
        if (card := (await place.go_to(table_in(table))).table.card).state == "waiting":
            try:
                await hall.tables.sit(actor, card.id)
            except Refusal as refusal:
                if refusal.code not in ("seat_taken", "already_started"):
                    raise
        place.news()
        yield AtomsLines(place)
    finally:
        await place.watching.aclose()


class _HallTable(GamePlace):
    """A table, and then each rematch that the player goes on to."""

    _view: TableView

    def __init__(self, hall: Hall, actor: Actor) -> None:
        self._hall, self._actor, self._id, self._told_of = hall, actor, "", ""
        self._changed = asyncio.Event()
        self.watching = AsyncExitStack()

    async def go_to(self, table: str) -> TableView:
        """If it is refused, the player stays where they were."""
        old, new = self.watching, AsyncExitStack()
        self._view = await new.enter_async_context(TableView.at(self._hall, self._actor, table))
        self._view.on_update = lambda _: self._changed.set()
        self.watching, self._id, self._declined = new, table, 0
        await old.aclose()
        return self._view

    @property
    def history(self) -> History:
        return self._view.history

    def news(self) -> tuple[bool, list[str]]:
        before, self._told_of = self._told_of, self._id
        if before == self._id:
            return False, []
        return True, [gettext("You are now at table {table}.", table=self._id)]

    def fields(self) -> dict[str, Any]:
        view = self._view
        return {
            **({} if view.table.mover else {"turn": None}),
            "table": self._id,
            "state": view.table.card.state,
            "players": [label or None for label in view.now.labels],
            "seat": next(iter(view.seats), None),
            "seconds_left": self._seconds_left(),
            "left": [{"seat": one.seat, "why": one.why} for one in view.table.left],
            "called_off": self.history.called_off,
            "outcome": self._outcome(),
            "claimable_at": view.now.claimable_at,
            "rematch": view.table.rematch,
            "rematch_state": view.now.rematch_state,
        }

    def status(self) -> str:
        view, card, part = self._view, self._view.table.card, self._view.part
        if card.state == "closed":
            return f"{part.headline}. {commentary(view.now)}"
        if card.state == "waiting":
            wait = gettext("The table's id is {table}. Type wait.", table=card.id)
            return " ".join(filter(None, (f"{part.headline}.", part.notice, wait)))
        told = [tell_turn(self.history, self.history.game.turn if view.my_turn else None)]
        if card.tournament and view.why_no_result:
            told = [view.why_no_result]
        if (left := self._seconds_left()) is not None:
            told.append(gettext("{time} left.", time=countdown(left)))
        if part.claim and view.claim:
            told.append(part.claim.afterwards)
        told += part.notice, "" if view.seats else gettext("You are watching.")
        answers = [one for one in part.actions if one.name in ("rematch", "decline")]
        typed = tell_actions(offered(view.claim, *answers))
        return f"{' '.join(filter(None, told))}\n{typed}".strip()

    def commands(self) -> PlaceCommands:
        return PlaceCommands(
            {
                "start": self._start,
                "wait": self._wait,
                "resign": self._resign,
                "claim_win": self._claim_win,
                "take_back": self._take_back,
                "rematch": self._rematch,
                "decline": self._decline,
                "hint": self._hint,
                "say": self._say,
                "chat": self._chat,
            },
            {"say": self._say, "resign": self._resign_seat, "report": self._report},
        )

    async def place(self, square: Square) -> None:
        await self._hall.tables.place(self._actor, self._id, square)

    async def catch_up(self) -> None:
        await self._hall.tables.queries.get(self._actor, self._id)

    async def _start(self) -> None:
        await self._hall.tables.start(self._actor, self._id)

    async def _wait(self) -> None:
        """It also ends, once, when a rematch is declined: there may be nobody to wait for."""
        view = self._view
        while not (view.my_turn or view.table.card.finished or len(view.now.gone) > self._declined):
            self._changed.clear()
            await self._changed.wait()
        self._declined = len(view.now.gone)

    async def _resign(self) -> None:
        tables, waiting = self._hall.tables, self._view.table.card.state == "waiting"
        await (tables.stand if waiting else tables.resign)(self._actor, self._id)

    async def _resign_seat(self, seat: str) -> None:
        await self._hall.tables.resign(self._actor, self._id, seat=number(seat, "seat"))

    async def _claim_win(self) -> None:
        await self._hall.tables.claim_win(self._actor, self._id)

    async def _take_back(self) -> Outcome:
        await self._hall.tables.take_back(self._actor, self._id)
        return commentary(self._view.now)

    async def _rematch(self) -> None:
        """Offer one, accept it, or follow it."""
        action = find_action(self._view.part.actions, "rematch")
        if action and action.link:
            await self.go_to(action.link.removeprefix("t/"))
        else:
            await self.go_to(await self._hall.tables.rematch(self._actor, self._id))

    async def _decline(self) -> None:
        action = find_action(self._view.part.actions, "decline")
        if not (action and action.command):
            raise Refusal("not_allowed", gettext("No rematch is on offer."))
        await commands.send(self._hall, self._actor, action.command)
        await self.catch_up()

    async def _hint(self) -> Outcome:
        square, chance = await self._hall.tables.queries.hint(self._actor, self._id)
        return Reply({"hint": str(square), "quick": chance is None}, tell_hint(square, chance))

    async def _say(self, text: str = "") -> None:
        await self._hall.chat.say(self._actor, TableChat(self._id), text)

    async def _report(self, name: str) -> Outcome:
        return await report(self._hall, self._actor, TableChat(self._id), name)

    async def _chat(self) -> Outcome:
        said = await self._hall.chat.latest(self._actor, TableChat(self._id))
        the_hall = gettext("The hall")
        text = "\n".join(f"{one.name or the_hall}: {one.text}" for one in said)
        fields = {"chat": [{"name": one.name, "text": one.text} for one in said]}
        return Reply(fields, text or gettext("Nothing has been said."))

    def _outcome(self) -> dict[str, Any] | None:
        outcome = self._view.table.card.outcome
        return outcome.fields(ending(self._view.now)) if outcome else None

    def _seconds_left(self) -> float | None:
        left = self._view.seconds_left
        return None if left is None else max(0, round(left, 1))
