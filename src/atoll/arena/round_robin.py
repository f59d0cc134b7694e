"""Every bot against every other, and the ratings that the results imply."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from atoll.arena.games import PlayedGame
from atoll.arena.match import Z_95, Referee, share_of_wins
from atoll.bots.process import BotProcess

_POINTS = 400 / math.log(10)
"""Elo's scale, on which a lead of 400 is odds of ten to one."""
_NEWTON_STEPS = 50


class RoundRobin:
    """A referee that gives each pair so many duels, from the same openings."""

    def __init__(self, duel: Referee, bots: int, games_a_pair: int) -> None:
        self._duel, self._bots = duel, bots
        self._pairs = list(combinations(range(bots), 2))
        self.games = len(self._pairs) * games_a_pair

    def __call__(self, number: int, contestants: Sequence[BotProcess]) -> PlayedGame:
        pair = self._pair(number)
        duel = self._duel(number // len(self._pairs), [contestants[n] for n in pair])
        scores = [int(n == pair[duel.scores.index(1)]) for n in range(self._bots)]
        forfeits = {pair[n]: why for n, why in duel.forfeits.items()}
        return PlayedGame(number, scores, forfeits, duel.record)

    def results(self, outcomes: Sequence[PlayedGame]) -> list[dict[str, Any]]:
        """For each bot, its share of its own games, and its rating."""
        wins = [[0] * self._bots for _ in range(self._bots)]
        for outcome in outcomes:
            winner = outcome.scores.index(1)
            wins[winner][sum(self._pair(outcome.number)) - winner] += 1
        games = 2 * len(outcomes) // self._bots
        return [
            {
                **share_of_wins(sum(row), games),
                "wins_against": row,
                "rating": rating,
                "rating_interval": [rating - reach, rating + reach],
            }
            for row, (rating, reach) in zip(wins, ratings(wins), strict=True)
        ]

    def _pair(self, number: int) -> tuple[int, int]:
        return self._pairs[number % len(self._pairs)]


def ratings(wins: Sequence[Sequence[int]]) -> list[tuple[float, float]]:
    """The likeliest ratings (Bradley and Terry's model), about a mean of 0, with their 95% reach.

    Each pair is credited with one drawn game, so that a bot that never loses has a rating.

    >>> [round(rating) for rating, _ in ratings([[0, 750], [250, 0]])]
    [95, -95]
    """
    won = np.array(wins) + (1 - np.eye(len(wins))) / 2
    played, strengths = won + won.T, np.zeros(len(wins))
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = played * expected * expected.T
        covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-10, hermitian=True)
        strengths += covariance @ (won - played * expected).sum(1)
    reaches = Z_95 * np.sqrt(np.diag(covariance))
    return list(zip((_POINTS * strengths).tolist(), (_POINTS * reaches).tolist(), strict=True))
