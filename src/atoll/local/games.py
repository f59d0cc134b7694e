"""Atoms at one keyboard. Each game is kept as a record, rewritten with every move."""

import os
import time
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from atoll.bots.atoms.coach import Coach, Stopped
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import OWN_PROGRAM, History, Move
from atoll.games.atoms.record import format_record
from atoll.games.refusal import Refusal, quote_path
from atoll.games.square import Square
from atoll.language import gettext
from atoll.store import files
from atoll.store.records import read_record as read_record

if TYPE_CHECKING:
    from atoll.bots.process import BotProcess

_PROGRAM_MS, _PROGRAM_PATIENCE = 1000, 30


class LocalGames:
    """The folder of games played on this computer."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def begin(self, history: History) -> "LocalGame":
        """A new game. It gets its file with its first move."""
        return LocalGame(self, history, None)

    def resume(self) -> "LocalGame":
        """The game that was played last."""
        paths = self.paths()
        if not paths:
            raise Refusal(
                "no_game",
                gettext("There is no game to resume in {folder}.", folder=quote_path(self.folder)),
            )
        return LocalGame(self, read_record(paths[0]), paths[0])

    def unfinished(self) -> "LocalGame | None":
        try:
            game = self.resume()
        except Refusal:
            return None
        return game if game.history.steps and game.history.game.turn else None

    def paths(self) -> list[Path]:
        """Latest first."""
        return sorted(self.folder.glob("*.txt"), key=lambda p: p.stat().st_mtime_ns, reverse=True)

    def new_path(self) -> Path:
        files.make_folder(self.folder)
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.txt"


class LocalGame:
    def __init__(self, games: LocalGames, history: History, path: Path | None) -> None:
        self.history = history
        self._games, self._path = games, path
        self._lock = Lock()
        self._program: BotProcess | None = None

    def seat_program(self, program: "BotProcess", own_seat: int) -> None:
        """It plays every other seat."""
        self._program = program
        self.history = self.history.against_program(program.program.label, own_seat)

    def play(self, move: Move) -> None:
        with self._lock:
            self._keep(self.history.play(move))

    @property
    def bot_to_move(self) -> int:
        """The level of the bot whose turn it is, or 0."""
        return self.history.level(self.history.game.turn)

    def play_bot(self, coach: Coach, stopped: Stopped = lambda: False) -> None:
        """Make the bot's move, unless it is stopped or the game changes while it thinks."""
        history = self.history
        if level := history.level(history.game.turn):
            # Once the people are out, they only want to see how it ends.
            hurry = set(history.people) <= set(history.game.out)
            if level == OWN_PROGRAM:
                square = self._ask_program(history.game)
            else:
                square = coach.move(history.game, level, stopped, hurry)
            with self._lock:
                if self.history is history and not stopped():
                    self._keep(history.play(square))

    def undo(self) -> None:
        with self._lock:
            self._keep(self.history.undo())

    def restart(self) -> None:
        """Begin again with the same players and board. The old game keeps its file."""
        with self._lock:
            self.history, self._path = self.history.until(0), None

    def _ask_program(self, game: Game) -> Square:
        """After a fault it is started afresh, so it can be mended in the middle of a game."""
        from atoll.bots.process import BotFailure

        assert self._program
        try:
            return self._program.play_atoms(game, _PROGRAM_MS, _PROGRAM_PATIENCE)
        except BotFailure as fault:
            raise Refusal("bad_bot", f"Your bot {fault}.") from None  # untranslated

    def _keep(self, history: History) -> None:
        path = self._path if self._path and self._still_ours(self._path) else self._games.new_path()
        files.write_text(path, format_record(history))
        self.history, self._path = history, path

    def _still_ours(self, path: Path) -> bool:
        """If another terminal resumed this game and moved, its moves must not be overwritten."""
        try:
            return path.read_text(encoding="utf-8") == format_record(self.history)
        except (OSError, UnicodeDecodeError):
            return False
