"""The arithmetic of ratings: Weng and Lin's Plackett-Luce update, with Breslow's rule for ties.

A result is read as a series of draws: each place is won from among those not placed higher. The
constants are OpenSkill's, and so are the ratings of a game with no tie. That library divides a
shared place's credit among those who share it, so two who tie for first gain less than the third.
Here each of them wins a draw of their own.
"""

from collections.abc import Mapping, Sequence
from math import exp, sqrt

from atoll.store.results import Game, Rating

_MU, _SIGMA = 25.0, 25 / 3
"""A newcomer's skill, and how unsure that is."""
_LUCK = 25 / 6
"""How far one game's performance strays from a player's skill."""
_DRIFT = 25 / 300
"""Uncertainty added before each game, since skill changes."""
_LEAST_VARIANCE_KEPT = 0.0001


def newcomer(player: int, game: Game) -> Rating:
    return Rating(player, "", game, _MU, _SIGMA, _shown(_MU, _SIGMA), games=0, wins=0)


def after(before: Sequence[Rating], places: Mapping[int, int]) -> list[Rating]:
    """The same players' ratings after a game in which they took these places."""
    variances = [old.sigma**2 + _DRIFT**2 for old in before]
    spread = sqrt(sum(variance + _LUCK**2 for variance in variances))
    field = [(places[old.player], exp(old.mu / spread)) for old in before]
    draws, updated = _draws(field), []
    for old, variance, (place, strength) in zip(before, variances, field, strict=True):
        chances, squares = strength * draws[place][0], strength**2 * draws[place][1]
        mu = old.mu + variance / spread * (1 - chances)
        learned = (sqrt(variance) / spread) ** 3 * (chances - squares)
        sigma = sqrt(variance * max(1 - learned, _LEAST_VARIANCE_KEPT))
        games, wins = old.games + 1, old.wins + (place == 1)
        updated.append(
            old._replace(mu=mu, sigma=sigma, rating=_shown(mu, sigma), games=games, wins=wins)
        )
    return updated


def _draws(field: Sequence[tuple[int, float]]) -> dict[int, tuple[float, float]]:
    """For each place, the sum of the chances that a strength of 1 has in the draws for it and for
    all higher places, and the sum of their squares. `field` has each player's place and strength.
    """
    in_draw, total = {}, 0.0
    for place, strength in sorted(field, reverse=True):
        in_draw[place] = total = total + strength
    sums, chances, squares = {}, 0.0, 0.0
    for place, _ in sorted(field):
        chances, squares = chances + 1 / in_draw[place], squares + 1 / in_draw[place] ** 2
        sums[place] = chances, squares
    return sums


def _shown(mu: float, sigma: float) -> int:
    """A cautious estimate, which starts at 1000, on a scale that chess players know."""
    return round(1000 + 40 * (mu - 3 * sigma))
