"""Six levels of computer player."""

import math
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from atoll.bots.atoms import easy
from atoll.games.atoms.game import Game
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

if TYPE_CHECKING:
    from atoll.bots.atoms.searcher import Searcher

LEVELS = range(1, 7)
TOP = max(LEVELS)
FIRST_COMPILED = 4

# How many positions a level may look at, and how often it plays as level 3 would instead.
_HANDICAPS = {4: (200, 0.1), 5: (2000, 0.0), 6: (math.inf, 0.0)}


class Bot:
    """Atoll's Atoms player, at a level from 1 to 6. Use each from one thread at a time.

    >>> from atoll import atoms
    >>> game = atoms.Game.new()
    >>> Bot(level=2).choose(game) in game.legal_squares()
    True
    """

    def __init__(self, level: int = TOP, seed: int | None = None) -> None:
        self.level = check_level(level)
        self._rng = Random(seed)

    def reseed(self, seed: int) -> None:
        self._rng.seed(seed)

    def prepare(self, players: int = 2) -> None:
        """Compile what games of this many need, so that the first move keeps to its time."""
        if self.level < FIRST_COMPILED:
            return
        from atoll.bots.atoms.searcher import SearchLimits

        for count in sorted({2, min(players, 3)}):
            self._searcher.search(Game.new(count), SearchLimits(0))

    def choose(
        self, game: Game, ms: float = 1000, stopped: Callable[[], bool] = lambda: False
    ) -> Square:
        """A move for the seat to move, within `ms` milliseconds or as soon as `stopped()`."""
        if game.turn is None:
            raise Refusal("game_over", gettext("The game is over."))
        nodes, easy_share = _HANDICAPS.get(self.level, (0, 1.0))
        if self._rng.random() < easy_share:
            return easy.choose(game, min(self.level, 3), self._rng)
        if sum(game.board.masses) < game.players and self.level < TOP:
            return self._rng.choice(game.legal_squares())  # So that no two games are alike.
        from atoll.bots.atoms.searcher import SearchLimits

        return self._searcher.search(game, SearchLimits(ms / 1000 * 0.95, nodes, stopped)).square

    @cached_property
    def _searcher(self) -> "Searcher":
        from atoll.bots.atoms.searcher import Searcher

        return Searcher()


def check_level(level: int) -> int:
    if level not in LEVELS:
        raise Refusal(
            "bad_level",
            gettext("Atoms has levels 1 to {top}, not {level}.", top=TOP, level=quote(level)),
        )
    return level
