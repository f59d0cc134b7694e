"""Swiss pairing: equal scores meet, as far as that leaves a way to pair the rounds to come."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from atoll.games.tournaments.matching import BYE, Pair, cheapest, circle, pair_of
from atoll.games.tournaments.tournament import Entrant

Round = Sequence[Pair]
Costs = dict[Pair, int]
"""Of every pair that may still meet."""

_ALTERNATIVES = 4
_SPARE_TRIES = 60
_ROUNDS_UNDONE = 3


class _Facts(NamedTuple):
    """All that pairing needs to know of an entrant."""

    id: int
    points: int
    first_move_lead: int
    opponents: tuple[int, ...]
    byes: int


def pair(
    entrants: list[Entrant], to_come: int, reserve: Sequence[Round]
) -> tuple[Round, Sequence[Round]]:
    """This round, or none if it can't be paired, and a reserve for the rounds `to_come` after it.

    A reserve is one way to pair those rounds. Finding one is a search that may fail, so the last
    is kept: a field that stays can always fall back on it.
    """
    facts = tuple(
        _Facts(one.id, one.points, one.first_move_lead, tuple(one.opponents), one.byes)
        for one in entrants
    )
    return _search(facts, to_come, tuple(map(tuple, reserve)))


@lru_cache(maxsize=16)
def _search(
    entrants: tuple[_Facts, ...], to_come: int, reserve: tuple[Round, ...]
) -> tuple[Round, Sequence[Round]]:
    """The answer is remembered, so that the hall can work it out before it takes its lock."""
    field, costs = [one.id for one in entrants] + [BYE] * (len(entrants) % 2), _costs(entrants)
    best = cheapest(field, costs)
    if 2 * len(best) < len(field):
        return [], []
    fewest_left = min(Counter(chain(*costs)).values())
    to_come = min(to_come, fewest_left - 1)
    # While everybody can still meet half the field, a round can be paired (Dirac's theorem).
    if to_come <= 0 or 2 * (fewest_left - to_come) >= len(field):
        return best, []
    usable = [one for one in reserve if len(one) == len(best) and set(one) <= costs.keys()]
    for choice in _choices(field, costs, best, usable):
        others = [one for one in usable if set(one).isdisjoint(choice)]
        if len(others) >= to_come:
            return choice, others
        if found := _rounds_after(field, costs.keys() - choice, choice, to_come):
            return choice, found
    return best, []


def _costs(entrants: Sequence[_Facts]) -> Costs:
    """The bye is for the lowest of those who have had the fewest."""
    points, leads = [one.points for one in entrants], [one.first_move_lead for one in entrants]
    met, half, costs = [set(one.opponents) for one in entrants], len(entrants) // 2, {}
    for a, b in combinations(range(len(entrants)), 2):
        if entrants[b].id not in met[a]:
            # Two who have both had more first moves, or fewer, can't both be evened out.
            clash = max(0, leads[a] * leads[b])
            # Friends tend to enter together, so those far apart in the list meet first.
            cost = ((points[a] - points[b]) ** 2 << 30) + (clash << 16) + abs(half - abs(a - b))
            costs[pair_of(entrants[a].id, entrants[b].id)] = cost
    fewest = min(one.byes for one in entrants)
    for n, one in enumerate(entrants if len(entrants) % 2 else ()):
        if one.byes == fewest:
            costs[pair_of(one.id, BYE)] = ((points[n] + 1) ** 2 << 30) - n
    return costs


def _choices(field: list[int], costs: Costs, best: Round, reserve: list[Round]) -> Iterator[Round]:
    """The best round, and then by cost the reserve's, and the best that lack one of its pairs."""
    yield best
    alternatives = [
        cheapest(field, {pair: cost for pair, cost in costs.items() if pair != left_out})
        for left_out in best[-_ALTERNATIVES:]
    ]
    whole: list[Round] = [one for one in alternatives if len(one) == len(best)]
    yield from sorted(whole + reserve, key=lambda one: sum(costs[pair] for pair in one))


def _rounds_after(field: list[int], free: set[Pair], first: Round, count: int) -> list[Round]:
    """So many whole rounds of `free` pairs, with none twice. Empty if a short search finds none."""
    found: list[Round] = [circle(first, number + 1) for number in range(count)]
    if free.issuperset(chain(*found)):
        return found
    found, rng = [], Random(count)
    for _ in range(count + _SPARE_TRIES):
        left = sorted(free.difference(*found))
        pairs = cheapest(field, {pair: rng.randrange(1000) for pair in left})
        if 2 * len(pairs) == len(field):
            found.append(pairs)
            if len(found) == count:
                return found
        elif found:
            del found[-_ROUNDS_UNDONE:]
        else:
            break
    return []
