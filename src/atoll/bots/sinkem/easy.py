"""Levels 1 and 2, in plain Python, so that they play at once."""

from random import Random

from atoll.bots.sinkem.berths import BERTHS, CLASHES, LENGTHS, MASKS, OF_SHIP, members
from atoll.bots.sinkem.evidence import Evidence

_PULL_OF_A_HIT = 30


def hunt_and_follow(evidence: Evidence, rng: Random) -> int:
    """Level 1: anywhere until a ship is hit, then beside the hits, along their line."""
    berths, wounds = _afloat(evidence)
    best = max((MASKS[berth] & wounds).bit_count() for berth in berths)
    if not best:
        return rng.choice(evidence.unshot)
    beside = {
        square
        for berth in berths
        if (MASKS[berth] & wounds).bit_count() == best
        for pair in zip(BERTHS[berth], BERTHS[berth][1:], strict=False)
        for square, other in (pair, pair[::-1])
        if wounds >> other & 1 and not evidence.shot >> square & 1
    }
    return rng.choice(sorted(beside) or evidence.unshot)


def densest(evidence: Evidence, rng: Random) -> int:
    """Level 2: the square that most berths cross, taking each ship by itself."""
    berths, wounds = _afloat(evidence)
    density = dict.fromkeys(evidence.unshot, 0)
    for berth in berths:
        weight = _PULL_OF_A_HIT ** (MASKS[berth] & wounds).bit_count()
        for square in BERTHS[berth]:
            if square in density:
                density[square] += weight
    most = max(density.values())
    return rng.choice([square for square, weight in density.items() if weight == most])


def _afloat(evidence: Evidence) -> tuple[list[int], int]:
    """The berths left to the ships afloat, and the hits that may be theirs."""
    berths, wounds = evidence.berths, evidence.hits if evidence.wounds else 0
    for ship in range(len(LENGTHS)):
        if ship not in evidence.afloat:
            ruled_out, wreck = -1, -1
            for berth in members(berths & OF_SHIP[ship]):
                ruled_out, wreck = ruled_out & CLASHES[berth], wreck & MASKS[berth]
            berths, wounds = berths & ~ruled_out, wounds & ~wreck
    return list(members(berths)), wounds
