"""Every place where each ship can lie, numbered so that a set of them is one integer.

Here ships count from 0, and a square is its place in reading order.
"""

from collections.abc import Iterator

from atoll.games.sinkem.fleet import SHIPS, SIDE, SQUARES

LENGTHS = tuple(ship.length for ship in SHIPS.values())
STRIDE = 192
"""Ship N's berths are numbered from N times this: three whole words for the compiled code."""


def members(bits: int) -> Iterator[int]:
    """
    >>> list(members(0b1010))
    [1, 3]
    """
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _lay_out() -> dict[int, range]:
    berths: dict[int, range] = {}
    for ship, length in enumerate(LENGTHS):
        places = [
            range(start, start + step * length, step)
            for start, (row, column) in enumerate(SQUARES)
            for step, along in ((1, column), (SIDE, row))
            if along + length <= SIDE
        ]
        berths.update(enumerate(places, ship * STRIDE))
    return berths


def _crossings() -> tuple[list[int], dict[int, int]]:
    through, clashes = [0] * len(SQUARES), dict.fromkeys(BERTHS, 0)
    for berth, squares in BERTHS.items():
        for square in squares:
            through[square] |= 1 << berth
    for berth, squares in BERTHS.items():
        clashes[berth] = OF_SHIP[berth // STRIDE]
        for square in squares:
            clashes[berth] |= through[square]
    return through, clashes


BERTHS = _lay_out()
"""Each berth's squares."""
MASKS = {berth: sum(1 << square for square in squares) for berth, squares in BERTHS.items()}
OF_SHIP = [sum(1 << b for b in BERTHS if b // STRIDE == ship) for ship in range(len(LENGTHS))]
THROUGH, CLASHES = _crossings()
"""The berths on each square; and those that each berth rules out, its own ship's included."""
