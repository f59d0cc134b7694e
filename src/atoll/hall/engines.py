"""Atoms bots, hints and review for a whole hall, on a few threads."""

import asyncio

from cachetools import LRUCache

from atoll.bots.atoms.bot import FIRST_COMPILED
from atoll.bots.atoms.coach import Coach, Comment
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History
from atoll.games.atoms.online.table import Card
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.node import Node

_SHORTEST_TURN = 0.25
"""So that people can follow the bots, and a table of them alone does not race."""


class Engines:
    def __init__(self, node: Node) -> None:
        self._stopped = node.stopping.is_set
        self._player, self._teacher = Coach(), Coach()
        self._easy = node.workers("easy-bots", 1, 500)
        self._strong = node.workers("strong-bots", 1, 200)
        self._teaching = node.workers("review", 1, 8)
        self._reviews: LRUCache[str, list[Comment]] = LRUCache(100)

    async def move(self, game: Game, level: int) -> Square:
        """When bots queue up, each thinks for less time."""
        workers = self._easy if level < FIRST_COMPILED else self._strong
        thought = workers(self._player.move, game, level, self._stopped, workers.jobs > 1)
        square, _ = await asyncio.gather(thought, asyncio.sleep(_SHORTEST_TURN))
        return square

    async def hint(self, card: Card, game: Game, player: int) -> Square:
        if card.players != {player}:
            raise Refusal("no_hints", "Hints are for games against bots, or on one device.")
        return (await self._teaching(self._teacher.hint, game, self._stopped)).square

    async def review(self, card: Card, history: History) -> list[Comment]:
        """A comment on each move, in the order played."""
        if card.state != "over":
            raise Refusal("not_over", "A game is reviewed once it is over.")
        if (comments := self._reviews.get(card.id)) is None:
            comments = await self._teaching(sorted, self._teacher.review(history, self._stopped))
            self._reviews[card.id] = comments
        return comments
