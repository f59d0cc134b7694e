"""Atoms at one keyboard."""

import asyncio
from collections.abc import Callable

from atoll.games.atoms.history import History, Resignation
from atoll.games.square import Square
from atoll.hall.local_games import LocalGame
from atoll.terminal.atoms.board_art import SHAPES
from atoll.terminal.atoms.board_screen import BoardScreen, Desk
from atoll.terminal.canvas import Canvas
from atoll.terminal.chrome import frame
from atoll.terminal.dialogs import confirm
from atoll.terminal.keys import ARROWS, moved
from atoll.terminal.session import Session
from atoll.terminal.text import count

_LETTERS = {"w": "up", "e": "up", "z": "down", "x": "down", "s": "down", "a": "left", "d": "right"}
_PLACE = {" ": 1, "tab": 1, "enter": 2}


def describe(history: History) -> str:
    """A game in a few words, for a menu."""
    game, moves = history.game, count(len(history.steps), "move")
    if game.winner:
        return f"{history.name(game.winner)} won in {moves}"
    return f"{game.players} players, {game.board.size}, {moves}"


class LocalScreen(BoardScreen):
    def __init__(self, session: Session, desk: Desk, game: LocalGame) -> None:
        super().__init__(session, desk, game.history)
        self._game = game
        size = game.history.game.board.size
        bottom, right, middle = size.rows - 1, size.columns - 1, size.columns // 2
        starts = (0, 0), (bottom, right), (0, right), (bottom, 0), (0, middle), (bottom, middle)
        self._cursors = {
            seat: Square(*starts[seat - 1]) for seat in range(1, len(self.history.names) + 1)
        }

    def draw(self, canvas: Canvas) -> None:
        game = self.history.game
        if game.turn is None:
            hints = [("N", "plays again"), ("U", "takes the move back")]
        elif game.players == 2:
            hints = [(f"{SHAPES[0]} W A S D", "and Space"), (f"{SHAPES[1]} Arrows ", "and Enter")]
        else:
            hints = [("W A S D", "or arrows, then"), ("Space", "or Enter")]
        self.draw_game(canvas, self._cursors, hints)
        keys = [
            ("U", "undo"),
            ("N", "new"),
            ("G", "give up"),
            ("R", "save record"),
            ("+/-", "pace"),
        ]
        frame(canvas, self, "Atoms at one keyboard", [*keys, ("?", "rules"), ("Q", "quit")])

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
        elif key == "u":
            await self._do(self._game.undo)
        elif key == "n":
            await self._restart()
        elif key == "g":
            await self._give_up()
        elif key == "q" or (key == "esc" and not skipped):
            self.close()
        else:
            await self.press_shared(key)

    async def point(self, square: Square, click: bool) -> None:
        turn = self.history.game.turn
        if (click and self.cascade.skip()) or turn is None or self.cascade.frame:
            return
        self._cursors[turn] = square
        if click:
            self.say("")
            await self._do(lambda: self._game.play(square))

    def _seat_for(self, key_set: int) -> int:
        game = self.history.game
        return game.turn if game.players > 2 and game.turn else key_set

    async def _do(self, change: Callable[[], None]) -> None:
        await asyncio.to_thread(change)
        self.follow(self._game.history)

    async def _restart(self) -> None:
        text = "Start a new game? This one stays among the replays."
        running = self.history.steps and self.history.game.turn
        if not running or await confirm(self.session, "New game", text, "start again"):
            await self._do(self._game.restart)

    async def _give_up(self) -> None:
        if seat := self.history.game.turn:
            text = f"Does {self.history.name(seat)} give up? Their atoms stay, to be captured."
            if await confirm(self.session, "Give up", text, "give up"):
                await self._do(lambda: self._game.play(Resignation(seat)))
