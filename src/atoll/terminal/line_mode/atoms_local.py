"""The places for Atoms' line mode that need no hall: this keyboard, and a shared file."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from math import inf
from typing import Any

from atoll.bots.atoms.bot import FIRST_COMPILED
from atoll.bots.atoms.coach import Coach
from atoll.bots.atoms.review import Review
from atoll.games.atoms.history import History, Move, Resignation
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import gettext, listing
from atoll.local.games import LocalGame
from atoll.local.shared_table import POLL_SECONDS, SharedTable, Unreachable
from atoll.present.atoms import words
from atoll.present.atoms.review import tell_hint, warming_up
from atoll.present.atoms.without_hall import tell_notice
from atoll.tasks import detached
from atoll.terminal.line_mode.atoms import (
    AtomsLines,
    GamePlace,
    Outcome,
    PlaceCommands,
    review_reply,
    trial_reply,
)
from atoll.terminal.line_mode.dialogue import Dialogue, Notify, Reply, number

PATIENCE_SECONDS = 5
"""How long a command waits for an unreachable file before it answers `unavailable`."""

SaveRecord = Callable[[str, History], str]


@asynccontextmanager
async def at_keyboard(game: LocalGame, save: SaveRecord, notify: Notify) -> AsyncIterator[Dialogue]:
    place = _Keyboard(game, save, notify)
    dialogue = AtomsLines(place)
    await place.catch_up()
    yield dialogue


@asynccontextmanager
async def on_file(
    shared: SharedTable, name: str, save: SaveRecord, notify: Notify
) -> AsyncIterator[Dialogue]:
    place = _File(shared, save, notify)
    await place.arrive(name)
    try:
        yield AtomsLines(place)
    finally:
        shared.leave()


class _OnThisComputer(GamePlace):
    """What the two share: an engine of their own, and files."""

    def __init__(self, save: SaveRecord, notify: Notify) -> None:
        self._save_record, self._notify, self._coach = save, notify, Coach()
        self._reviewed: tuple[History, Review] | None = None

    async def _save(self, name: str) -> Outcome:
        return gettext("Saved as {path}.", path=self._save_record(name, self.history))

    async def _review(self) -> Outcome:
        review = await self._finished_review()
        return review_reply(self.history, review.in_order())

    async def _try(self, rest: str) -> Outcome:
        which, *name = rest.split() or [""]
        step = self.history.step_of_move(number(which, "move"))
        square, review = Square.parse("".join(name)), await self._finished_review()
        return trial_reply(await detached(lambda: review.try_move(step, square)))

    async def _finished_review(self) -> Review:
        history = self.history
        if history.game.turn:
            raise Refusal("game_running", gettext("A game can be reviewed once it is over."))
        if not self._reviewed or self._reviewed[0] != history:
            self._warn_if_cold()
            self._reviewed = history, await detached(lambda: self._coach.review(history))
        return self._reviewed[1]

    def _warn_if_cold(self) -> None:
        if not self._coach.warm:
            self._notify(warming_up())


class _Keyboard(_OnThisComputer):
    def __init__(self, game: LocalGame, save: SaveRecord, notify: Notify) -> None:
        super().__init__(save, notify)
        self._game, self._restarted = game, False

    @property
    def history(self) -> History:
        return self._game.history

    def fields(self) -> dict[str, Any]:
        return {}

    def status(self) -> str:
        people = self.history.people
        return words.tell_turn(self.history, people[0] if len(people) == 1 else None)

    def news(self) -> tuple[bool, list[str]]:
        restarted, self._restarted = self._restarted, False
        return restarted, []

    def commands(self) -> PlaceCommands:
        return PlaceCommands(
            {
                "start": self._start,
                "wait": self.catch_up,
                "resign": lambda: self._play(Resignation(self.history.game.turn or 1)),
                "clear": self._restart,
                "undo": self._undo,
                "hint": self._hint,
                "review": self._review,
            },
            {
                "resign": lambda seat: self._play(Resignation(number(seat, "seat"))),
                "drop": lambda seat: self._play(Resignation(number(seat, "seat"), "abandoned")),
                "try": self._try,
                "save": self._save,
            },
        )

    async def place(self, square: Square) -> None:
        await self._play(square)

    async def catch_up(self) -> None:
        while level := self._game.bot_to_move:
            if level >= FIRST_COMPILED:
                self._warn_if_cold()
            await detached(partial(self._game.play_bot, self._coach))

    async def _play(self, move: Move) -> None:
        self._game.play(move)
        await self.catch_up()

    async def _hint(self) -> Outcome:
        game = self.history.game
        self._warn_if_cold()
        square, chance = await detached(partial(self._coach.hint, game))
        # A script is promised a number, so for a quick look it gets an even share.
        told = 1 / len(game.seats_in) if chance is None else chance
        fields = {"hint": str(square), "chance": round(told, 3), "quick": chance is None}
        return Reply(fields, tell_hint(square, chance))

    async def _undo(self) -> Outcome:
        self._game.undo()
        await self.catch_up()
        return gettext("Took the last move back.")

    async def _start(self) -> Outcome:
        if self.history.steps and self.history.game.turn:
            raise Refusal(
                "already_started", gettext("The game has started. To abandon it, type clear.")
            )
        return await self._restart()

    async def _restart(self) -> Outcome:
        self._game.restart()
        self._restarted = True
        await self.catch_up()
        return gettext("New game.")


class _File(_OnThisComputer):
    def __init__(self, shared: SharedTable, save: SaveRecord, notify: Notify) -> None:
        super().__init__(save, notify)
        self._shared, self._round, self._notices = shared, 0, 0

    async def arrive(self, name: str) -> None:
        await self._retry(partial(self._shared.arrive, name))
        self._round = self._shared.table.round

    @property
    def history(self) -> History:
        shared = self._shared
        return shared.table.history or History.new(2, shared.size or shared.table.size)

    @property
    def has_board(self) -> bool:
        return self._shared.table.history is not None

    def fields(self) -> dict[str, Any]:
        table = self._shared.table
        return {
            **({} if table.history else {"turn": None}),
            "players": list(table.players),
            "seat": self._shared.seat,
            "watchers": list(table.watchers),
            "notices": list(map(tell_notice, table.notices)),
        }

    def status(self) -> str:
        table, seat = self._shared.table, self._shared.seat
        if table.history is None:
            if len(table.players) > 1:
                return gettext(
                    "In the lobby: {names}. Type start, or wait.", names=listing(table.players)
                )
            return gettext(
                "In the lobby: {names}. Waiting for another.", names=listing(table.players)
            )
        told = words.tell_turn(self.history, seat)
        if not seat:
            told += " " + gettext("You are watching.")
        return told if table.running else f"{told} " + gettext("Type start for the next game.")

    def news(self) -> tuple[bool, list[str]]:
        table = self._shared.table
        new_game = table.round != self._round
        lines = list(map(tell_notice, table.notices[0 if new_game else self._notices :]))
        if new_game and table.history:
            lines.insert(0, gettext("A game has started: {names}.", names=listing(table.players)))
        self._round, self._notices = table.round, len(table.notices)
        return new_game, lines

    def commands(self) -> PlaceCommands:
        shared = self._shared
        return PlaceCommands(
            {
                "start": lambda: self._retry(shared.start),
                "wait": self._wait,
                "resign": lambda: self._retry(shared.resign),
                "clear": lambda: self._retry(shared.clear),
                "review": self._review,
            },
            {
                "drop": lambda seat: self._retry(partial(shared.drop, number(seat, "seat"))),
                "bot": lambda level: self._retry(partial(shared.add_bot, number(level, "level"))),
                "try": self._try,
                "save": self._save,
            },
        )

    async def place(self, square: Square) -> None:
        await self._retry(partial(self._shared.place, square))

    async def catch_up(self) -> None:
        await self._retry(self._shared.look)

    async def _wait(self) -> None:
        began = self._shared.table
        while True:
            table = self._shared.table
            cleared = began.history and table.round != began.round
            if cleared or (table.history and self.history.game.turn in (None, self._shared.seat)):
                return
            await asyncio.sleep(POLL_SECONDS)
            await self._retry(self._shared.look, patience=inf)

    async def _retry(self, access: Callable[[], None], patience: float = PATIENCE_SECONDS) -> None:
        deadline, told = time.monotonic() + patience, False
        while True:
            try:
                return await detached(access)
            except Unreachable as error:
                if time.monotonic() > deadline:
                    raise
                if not told:
                    self._notify(gettext("{trouble} Still retrying...", trouble=error))
                told = True
                await asyncio.sleep(POLL_SECONDS)
