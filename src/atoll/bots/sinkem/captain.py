"""A captain's choices. NumPy and Numba are imported only once level 3 is asked for."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from threading import Event

from atoll.bots.sinkem import easy
from atoll.bots.sinkem.evidence import Report, evidence_from
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.fleet import SHIPS, SQUARES
from atoll.games.sinkem.views import Shot
from atoll.games.square import Square
from atoll.language import gettext

__all__ = [
    "LEVELS",
    "TOP",
    "Report",  # untranslated
    "aim",
    "check_level",
    "choose",
    "odds",
    "prepare",
    "prepared",
    "preparing",
    "reports",
]

LEVELS = range(1, 4)
TOP = LEVELS[-1]

_compiling, _compiled = Event(), Event()


def check_level(level: int) -> None:
    if level not in LEVELS:
        raise Refusal(
            "bad_level",
            gettext("There is no level {level}; they are 1 to {top}.", level=quote(level), top=TOP),
        )


def prepare(level: int) -> None:
    """Import and compile whatever the level needs. Quick once the compiled code is on disk."""
    check_level(level)
    if not prepared(level):
        _compiling.set()
        from atoll.bots.sinkem import expert

        # With only the Destroyer left, a shot goes through every compiled function.
        sunk = [
            Report(Square(row, n), *(("sunk", ship.name) if n == ship.length - 1 else ("hit",)))
            for row, ship in enumerate(list(SHIPS.values())[:-1])
            for n in range(ship.length)
        ]
        expert.fewest_shots(evidence_from(sunk), Random(0))
        _compiled.set()


def prepared(level: int) -> bool:
    """Whether this level would answer at once."""
    return level < TOP or _compiled.is_set()


def preparing() -> bool:
    return _compiling.is_set() and not _compiled.is_set()


def reports(shots: Iterable[Shot]) -> list[Report]:
    return [Report(shot.square, shot.result, shot.ship) for shot in shots]


def aim(shots: Sequence[Report], level: int, rng: Random) -> Square:
    """The next shot at one zone, given those so far in the order fired.

    >>> str(aim([Report(Square(0, 0), "hit"), Report(Square(0, 1), "miss")], 1, Random()))
    'B0'
    """
    check_level(level)
    evidence = evidence_from(shots)
    if level < TOP:
        return SQUARES[(easy.hunt_and_follow if level == 1 else easy.densest)(evidence, rng)]
    from atoll.bots.sinkem import expert

    return SQUARES[expert.fewest_shots(evidence, rng)]


def choose(
    zones: Mapping[int, Sequence[Report]], shots_left: int, level: int, rng: Random
) -> tuple[int, Square]:
    """The next shot in a league: which of these zones, and where."""
    check_level(level)
    # Shuffled, so that among equal zones nobody is picked on.
    order = rng.sample(list(zones), len(zones))
    if level < TOP:
        wounded = (zone for zone in order if level > 1 and evidence_from(zones[zone]).wounds)
        target = next(wounded, order[0])
        return target, aim(zones[target], level, rng)
    from atoll.bots.sinkem import expert

    best = {zone: expert.most_points(evidence_from(zones[zone]), shots_left, rng) for zone in order}
    target = max(order, key=lambda zone: best[zone][0])
    return target, SQUARES[best[target][1]]


def odds(shots: Sequence[Report]) -> list[float]:
    """Each square's chance of a hit, in reading order, as level 3 sees it."""
    evidence = evidence_from(shots)
    from atoll.bots.sinkem import expert

    return [min(1.0, float(chance)) for chance in expert.odds(evidence)]
