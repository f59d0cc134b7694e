"""The fewest squares that are sure to find the Destroyer.

Its berths join the two colours of a checkerboard, so by König's theorem a largest matching gives
the smallest such nets.
"""

from collections.abc import Iterable

from atoll.bots.sinkem.berths import BERTHS
from atoll.games.sinkem.fleet import SIDE


def smallest_nets(berths: Iterable[int]) -> list[list[int]]:
    """One net for each colour, using as much of that colour as a smallest net can.

    A square is in some smallest net just if it is in one of these.
    """
    beside: dict[int, list[int]] = {}
    for berth in berths:
        one, other = BERTHS[berth]
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    partner: dict[int, int] = {}

    def match(square: int, tried: set[int]) -> bool:
        for other in beside[square]:
            if other not in partner:
                partner[square], partner[other] = other, square
                return True
        for other in beside[square]:
            if other not in tried:
                tried.add(other)
                if match(partner[other], tried):
                    partner[square], partner[other] = other, square
                    return True
        return False

    colours = [[s for s in beside if (s + s // SIDE) % 2 == odd] for odd in (0, 1)]
    for square in colours[0]:
        match(square, set())
    nets = []
    for colour in colours:
        spared = [square for square in colour if square not in partner]
        instead: set[int] = set()
        for square in spared:
            for other in beside[square]:
                if other not in instead:
                    instead.add(other)
                    spared.append(partner[other])
        nets.append(sorted(instead | set(colour).difference(spared)))
    return nets
