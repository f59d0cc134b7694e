"""Round robin pairing: the circle method, with the gaps that players leave filled in."""

from itertools import combinations

from atoll.games.tournaments.matching import BYE, Pair, cheapest, circle, pair_of
from atoll.games.tournaments.tournament import Entrant, Tournament


def pair(tournament: Tournament, entrants: list[Entrant]) -> list[Pair]:
    """The next round among these entrants. It is empty if they have all met."""
    planned = set(circle(_first_round(tournament, entrants), len(tournament.rounds)))
    met = {one.id: set(one.opponents) for one in entrants}
    free = (pair_of(a, b) for a, b in combinations(met, 2) if b not in met[a])
    pairs = cheapest(list(met), {one: one not in planned for one in free})
    playing = {one for two in pairs for one in two}
    resting = [one for one in entrants if one.id not in playing]
    if tournament.bye_is_a_point:
        resting = [one for one in resting if not one.byes and len(entrants) % 2]
    return [*pairs, *(pair_of(one.id, BYE) for one in resting[:1])] if pairs else []


def _first_round(tournament: Tournament, entrants: list[Entrant]) -> list[tuple[int, int]]:
    """The pairs that the circle begins with.

    Those who had no game in the first round are paired here as if they had. Their games are the
    only ones that the circle leaves out, so latecomers add as few rounds as can be.
    """
    games = [match.players for first in tournament.rounds[:1] for match in first if match.table]
    pairs = sorted(pair_of(*two) for two in games)
    paired = {one for two in pairs for one in two}
    if tournament.rounds:
        entrants = [one for one in tournament.entrants.values() if one.matches or not one.out]
    rest = [one.id for one in entrants if one.id not in paired]
    rest += [BYE] * (len(rest) % 2)
    return pairs + [(rest[n], rest[-1 - n]) for n in range(len(rest) // 2)]
