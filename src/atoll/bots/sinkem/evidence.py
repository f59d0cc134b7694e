"""What the shots at a zone, in their order, say about where its ships can lie."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from atoll.bots.sinkem.placements import CLASHES, LENGTHS, MASKS, OF_SHIP, STRIDE, THROUGH, set_bits
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.fleet import SHIPS, SQUARES
from atoll.games.square import Square
from atoll.language import gettext

_BY_NAME = {ship.name.lower(): number for number, ship in enumerate(SHIPS.values())}
_INDEX = {square: at for at, square in enumerate(SQUARES)}
_SHIPS = range(len(LENGTHS))


class Report(NamedTuple):
    square: Square
    result: str
    """`miss`, `hit` or `sunk`."""
    ship: str | None = None
    """Its name, when sunk."""


class Evidence(NamedTuple):
    """A fleet fits the shots if it uses these placements, has no overlap, and covers the hits."""

    placements: int
    shot: int
    hits: int
    afloat: tuple[int, ...]

    @property
    def wounds(self) -> int:
        """How many hits lie on ships that are still afloat."""
        return self.hits.bit_count() - sum(LENGTHS) + sum(LENGTHS[ship] for ship in self.afloat)

    @property
    def unshot(self) -> list[int]:
        return [square for square in range(len(SQUARES)) if not self.shot >> square & 1]


def evidence_from(shots: Sequence[Report]) -> Evidence:
    """Refuses a history that no fleet could give, or that leaves nothing to shoot at."""
    placements, shot, hits, afloat = sum(OF_SHIP), 0, 0, list(_SHIPS)
    for square, result, name in shots:
        if (at := _INDEX.get(square)) is None:
            raise _bad(
                gettext("{square} is outside the zone, which is A0 to J9.", square=quote(square))
            )
        if shot >> at & 1:
            raise _bad(gettext("'{square}' is shot twice.", square=square))
        if result not in ("miss", "hit", "sunk"):
            raise _bad(
                gettext(
                    "The result {result} at '{square}' is not miss, hit or sunk.",
                    result=quote(result),
                    square=square,
                )
            )
        if (result == "sunk") != (name is not None):
            raise _bad(
                gettext(
                    "The shot at '{square}' must name a ship if it sank one, and only then.",
                    square=square,
                )
            )
        shot |= 1 << at
        if result == "miss":
            placements &= ~THROUGH[at]
            continue
        hits |= 1 << at
        completed = placements & _completed(at, hits)
        if name is None:
            placements &= ~completed
            continue
        ship = _BY_NAME.get(name.lower())
        if ship is None:
            raise _bad(gettext("There is no ship {name}.", name=quote(name)))
        if ship not in afloat:
            raise _bad(gettext("The ship {name} is sunk twice.", name=quote(name)))
        afloat.remove(ship)
        placements = placements & ~THROUGH[at] & ~OF_SHIP[ship] | completed & OF_SHIP[ship]
    if not _some_fleet_fits(placements, hits):
        raise _bad(gettext("No fleet could give these results."))
    if not afloat:
        raise _bad(gettext("Every ship is already sunk."))
    return Evidence(placements, shot, hits, tuple(afloat))


@lru_cache(maxsize=4096)
def _completed(square: int, hits: int) -> int:
    return sum(
        1 << placement for placement in set_bits(THROUGH[square]) if not MASKS[placement] & ~hits
    )


@lru_cache(maxsize=256)
def _some_fleet_fits(possible: int, all_hits: int) -> bool:
    @cache
    def coverable(hits: int, ships: int) -> bool:
        # Ignoring overlaps leaves few cases, and spares `fits` millions on scattered hits.
        if not hits or hits.bit_count() > sum(LENGTHS[ship] for ship in set_bits(ships)):
            return not hits
        return any(
            coverable(hits & ~MASKS[placement], ships ^ 1 << placement // STRIDE)
            for placement in set_bits(possible & THROUGH[next(set_bits(hits))])
            if ships >> placement // STRIDE & 1
        )

    def fits(placements: int, hits: int, ships: int) -> bool:
        if not ships or not coverable(hits, ships):
            return not hits
        needs = [placements & OF_SHIP[ship] for ship in set_bits(ships)]
        needs += [placements & THROUGH[hit] for hit in set_bits(hits)]
        return any(
            fits(
                placements & ~CLASHES[placement],
                hits & ~MASKS[placement],
                ships ^ 1 << placement // STRIDE,
            )
            for placement in set_bits(min(needs, key=int.bit_count))
        )

    return fits(possible, all_hits, (1 << len(LENGTHS)) - 1)


def _bad(why: str) -> Refusal:
    return Refusal("bad_request", why)
