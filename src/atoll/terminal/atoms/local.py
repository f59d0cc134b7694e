"""Atoms at one keyboard."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial

from atoll.bots.atoms.bot import FIRST_COMPILED
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History, Resignation, moved_on
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import gettext
from atoll.local.games import LocalGame
from atoll.present.atoms import words
from atoll.present.atoms.review import tell_hint, warming_up
from atoll.present.atoms.without_hall import keyboard_actions
from atoll.present.parts import Action
from atoll.tasks import detached
from atoll.terminal.atoms.board_art import SHAPES
from atoll.terminal.atoms.board_screen import AtomsTools, BoardScreen, fitted
from atoll.terminal.ui.actions import action_keys, press_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, SAND

_LETTERS = {"w": "up", "e": "up", "z": "down", "x": "down", "s": "down", "a": "left", "d": "right"}
_BOT_PAUSE_SECONDS = 0.25
"""Even a bot that answers at once lets the last move be seen first."""
_PLACE = {" ": 1, "tab": 1, "enter": 2}


class LocalScreen(BoardScreen):
    def __init__(self, session: Session, tools: AtomsTools, game: LocalGame) -> None:
        super().__init__(session, tools, game.history)
        self._game = game
        size = game.history.game.board.size
        bottom, right, middle = size.rows - 1, size.columns - 1, size.columns // 2
        starts = (0, 0), (bottom, right), (0, right), (bottom, 0), (0, middle), (bottom, middle)
        self._cursors = {
            seat: Square(*starts[seat - 1]) for seat in range(1, len(self.history.names) + 1)
        }
        self._changed, self._interrupt = asyncio.Event(), threading.Event()
        self._changed.set()
        self._hinting: asyncio.Task[None] | None = None
        self._hinted: Game | None = None

    def headline(self) -> str:
        game, people = self.history.game, self.history.people
        seat = game.turn or game.winner or 0
        if self._game.bot_to_move:
            thinking = gettext("{name} thinking", name=words.NAME)
            return fitted(words.Headline.of(seat, thinking, self.history.name(seat)))
        if people == [seat] and not self.history.called_off:
            return str(words.headline(seat, "", won=not game.turn, own=True))
        return super().headline()

    def draw(self, canvas: Canvas) -> None:
        game, people = self.history.game, self.history.people
        if game.turn is None:
            hints = [("V", gettext("reviews the game")), ("N", gettext("plays again"))]
        elif self._two_key_sets:
            hints = [
                (f"{SHAPES[0]} W A S D", gettext("and Space")),
                (f"{SHAPES[1]} {gettext('Arrows'):7}", gettext("and Enter")),
            ]
        else:
            hints = [
                ("W A S D", gettext("or arrows, then")),
                (gettext("Space"), gettext("or Enter")),
            ]
        self.draw_game(canvas, {seat: self._cursors[seat] for seat in people}, hints)
        keys = [] if game.turn else [("V", gettext("review"))]
        keys += (
            ("R", gettext("save")),
            ("+/-", gettext("pace")),
            ("?", gettext("rules")),
            ("Q", gettext("quit")),
        )
        title = (
            gettext("Atoms against the computer")
            if self.history.bots
            else gettext("Atoms at one keyboard")
        )
        frame(canvas, self, title, action_keys(keyboard_actions(self.history), keys, canvas.width))

    async def live(self) -> None:
        """The bots' turns."""
        try:
            while True:
                await self._changed.wait()
                self._changed.clear()
                while self._game.bot_to_move:
                    await self._play_bot()
        finally:
            self._interrupt.set()

    async def press(self, key: str) -> None:
        key, skipped = key.lower(), self.cascade.skip()
        self.say("")
        if key in _LETTERS or key in ARROWS:
            seat, size = self._seat_for(1 if key in _LETTERS else 2), self.history.game.board.size
            direction = _LETTERS.get(key, key)
            self._cursors[seat] = moved(self._cursors[seat], direction, size.rows, size.columns)
        elif key in _PLACE:
            if not skipped and (seat := self._seat_for(_PLACE[key])) == self.history.game.turn:
                await self._do(lambda: self._game.play(self._cursors[seat]))
        elif key == "q" or (key == "esc" and not skipped):
            self.close()
        else:
            run = partial(self._run, self.history)
            if not await press_action(self, key, lambda: keyboard_actions(self.history), run):
                await self.press_shared(key)

    async def point(self, square: Square, click: bool) -> None:
        turn = self.history.game.turn
        if (click and self.cascade.skip()) or turn not in self.history.people or self.cascade.frame:
            return
        self._cursors[self._seat_for(turn or 0)] = square
        if click:
            self.say("")
            await self._do(lambda: self._game.play(square))

    @property
    def _two_key_sets(self) -> bool:
        return self.history.game.players == 2 and not self.history.bots

    def _seat_for(self, key_set: int) -> int:
        turn, people = self.history.game.turn, self.history.people
        if self._two_key_sets or not people:
            return key_set
        return turn if turn and turn in people else people[0]

    async def _do(self, change: Callable[[], None]) -> None:
        """Change the game, which stops any thinking about it."""
        self._interrupt.set()
        try:
            await asyncio.to_thread(change)
        finally:
            self._interrupt = threading.Event()
            self._changed.set()
        self.follow(self._game.history)

    async def _play_bot(self) -> None:
        history, stopped, coach = self.history, self._interrupt.is_set, self.tools.coach
        await asyncio.sleep(_BOT_PAUSE_SECONDS)
        while self.cascade.frame:
            await asyncio.sleep(_BOT_PAUSE_SECONDS / 4)
        if history.level(history.game.turn) >= FIRST_COMPILED and not coach.warm:
            self.say(warming_up(), SAND)
            self.session.refresh()
        try:
            await detached(lambda: self._game.play_bot(coach, stopped))
        except Refusal as refusal:
            self.say(gettext("{trouble} Still retrying...", trouble=refusal), ALERT)
        if self.history is not self._game.history:
            self.say("")
            self.follow(self._game.history)
        self.session.refresh()

    def _ask_for_hint(self) -> None:
        game, coach, stopped = self.history.game, self.tools.coach, self._interrupt.is_set

        async def hint(seat: int) -> None:
            square, chance = await detached(lambda: coach.hint(game, stopped))
            if not stopped():
                self.advice = self._cursors[seat] = square
                self.say(tell_hint(square, chance), SAND)
                self.session.refresh()

        if game.turn and not self._game.bot_to_move:
            self.say(gettext("Thinking...") if coach.warm else warming_up(), SAND)
            if self._hinting is None or self._hinting.done() or self._hinted is not game:
                self._hinting, self._hinted = asyncio.create_task(hint(game.turn)), game

    async def _run(self, seen: History, action: Action) -> None:
        if action.name == "hint":
            self._ask_for_hint()
        elif not action.command:
            await self._do(self._game.undo if action.name == "undo" else self._game.restart)
        elif self._game.history is not seen:
            raise moved_on()
        else:
            await self._do(partial(self._game.play, Resignation(action.command["seat"])))
