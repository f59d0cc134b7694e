"""The engine as one player's screens use it: opponents, hints and review."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from atoll.bots import warm_up
from atoll.bots.atoms import easy
from atoll.bots.atoms.bot import FIRST_COMPILED, Bot
from atoll.bots.atoms.reasons import fastest_win
from atoll.bots.atoms.review import Review
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import gettext

if TYPE_CHECKING:
    from atoll.bots.atoms.searcher import Searcher, SearchResult

_MOVE_MS = 700

Stopped = Callable[[], bool]


class Hint(NamedTuple):
    square: Square
    chance: float | None
    """The mover's. None for a quick look, while the engine is being compiled."""


class Coach:
    """Its methods block. Threads may share one: they take turns."""

    def __init__(self) -> None:
        self.warm = False
        """Whether the compiled engine has answered yet."""
        self._bots: dict[int, Bot] = {}
        self._warmed: set[bool] = set()
        self._lock = Lock()

    def move(self, game: Game, level: int, stopped: Stopped, hurry: bool = False) -> Square:
        bot = self._bots.setdefault(level, Bot(level))
        if level < FIRST_COMPILED:
            return bot.choose(game)
        if not (self.warm or warm_up.is_done()):
            return _quick_look(game)
        with self._lock:
            if not self.warm:
                bot.prepare(game.players)
                self.warm = True
            return bot.choose(game, _MOVE_MS / (10 if hurry else 1), stopped)

    def hint(self, game: Game, stopped: Stopped = lambda: False) -> Hint:
        if game.turn is None:
            raise Refusal("game_over", gettext("The game is over."))
        if not (self.warm or warm_up.is_done()):
            return Hint(_quick_look(game), None)
        square, chances = self._search(game, _MOVE_MS / 1000, float("inf"), stopped)
        return Hint(square, chances[game.turn - 1])

    def review(self, history: History) -> Review:
        review = self.begin_review(history)
        while not review.done:
            review.advance()
        return review

    def begin_review(self, history: History) -> Review:
        """This one does not block."""
        return Review(history, lambda game, nodes: self._search(game, 1, nodes, lambda: False))

    def _search(self, game: Game, seconds: float, nodes: float, stopped: Stopped) -> "SearchResult":
        if not self.warm:
            warm_up.wait()
        with self._lock:
            from atoll.bots.atoms.searcher import SearchLimits, suits_alphabeta

            # Each search compiles on its first use, which must not come out of its time to search.
            if suits_alphabeta(game) not in self._warmed:
                self._searcher.search(game, SearchLimits(0))
                self._warmed.add(suits_alphabeta(game))
                self.warm = True
            return self._searcher.search(game, SearchLimits(seconds, nodes, stopped))

    @cached_property
    def _searcher(self) -> "Searcher":
        from atoll.bots.atoms.searcher import Searcher

        return Searcher()


def _quick_look(game: Game) -> Square:
    """The best that plain Python does at once: a win in one or two, or else level 3's move."""
    win = fastest_win(game, 2)
    return win.first_moves[0] if win else easy.choose(game, 3, Random())
