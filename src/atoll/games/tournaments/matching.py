"""The two ways to pair off a field: at the least cost, and by the circle method."""

from collections.abc import Mapping, Sequence

Pair = tuple[int, int]
"""Two entrants, the lower id first."""
BYE = 0
"""In a pair, in place of an opponent. No entrant has this id."""

_WORST = 1 << 60


def pair_of(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def cheapest(field: Sequence[int], costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of these pairs as can be made with nobody in two, at the least cost."""
    import rustworkx  # It brings NumPy, which most of Atoll's commands do without.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = dict(zip(field, graph.add_nodes_from(field), strict=True))
    graph.add_edges_from([(node[a], node[b], _WORST - cost) for (a, b), cost in costs.items()])
    matched = sorted(map(sorted, rustworkx.max_weight_matching(graph, True, int)))
    return [pair_of(field[a], field[b]) for a, b in matched]


def circle(first: Sequence[tuple[int, int]], number: int) -> list[Pair]:
    """A round, counted from 0, of the round robin that begins with these pairs.

    One entrant stays in the centre, and the others move round a ring.

    >>> [circle([(1, 2), (3, 4)], number) for number in range(4)]
    [[(1, 2), (3, 4)], [(2, 3), (1, 4)], [(2, 4), (1, 3)], []]
    """
    (top, centre), *others = first
    ring = [top, *(a for a, _ in others), *(b for _, b in reversed(others))]
    if number >= len(ring):
        return []
    ring = ring[number:] + ring[:number]
    return [pair_of(ring[0], centre), *(pair_of(ring[n], ring[-n]) for n in range(1, len(first)))]
