"""The berths as arrays, for the compiled code."""

import numpy as np
from numpy.typing import NDArray

from atoll.bots.sinkem import berths

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]

SHIPS = len(berths.LENGTHS)
COUNT = SHIPS * berths.STRIDE
WORDS = COUNT // 64
HALF = 50
"""A set of squares is two words: rows A to E, and F to J."""


def words(bits: int) -> Integers:
    """A set of berths."""
    return np.frombuffer(bits.to_bytes(WORDS * 8, "little"), "<i8").astype(np.int64)


def halves(squares: int) -> tuple[int, int]:
    return squares & (1 << HALF) - 1, squares >> HALF


THROUGH = np.array([words(bits) for bits in berths.THROUGH])
CLASHES = np.array([words(berths.CLASHES.get(berth, 0)) for berth in range(COUNT)])
MASKS = np.array([halves(berths.MASKS.get(berth, 0)) for berth in range(COUNT)], np.int64)
LENGTHS = np.array(berths.LENGTHS, np.int64)
