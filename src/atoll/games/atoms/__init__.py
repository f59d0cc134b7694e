"""Atoms: chain reactions on a small board.

>>> from atoll import atoms
>>> game = atoms.Game.new(players=2)
>>> for square in "A0", "A1", "A0":
...     game, waves = game.place(square)
>>> game.winner
1
"""

from atoll.games.atoms.board import Size
from atoll.games.atoms.game import Game, Wave

__all__ = ["Game", "Size", "Wave"]  # untranslated
