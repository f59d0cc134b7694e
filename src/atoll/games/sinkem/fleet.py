"""Ships, and how a fleet is entered."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

SIDE = 10
SQUARES = tuple(Square(row, column) for row in range(SIDE) for column in range(SIDE))
HEADINGS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


class Ship(NamedTuple):
    number: int
    name: str
    """In English, for programs. People read its `label`."""
    length: int

    @property
    def label(self) -> str:
        return ship_label(self.name)


SHIPS = {
    1: Ship(1, "Carrier", 5),  # untranslated
    2: Ship(2, "Battleship", 4),  # untranslated
    3: Ship(3, "Cruiser", 3),  # untranslated
    4: Ship(4, "Submarine", 3),  # untranslated
    5: Ship(5, "Destroyer", 2),  # untranslated
}


def ship_label(name: str) -> str:
    """A ship's name in the reader's language."""
    labels = (
        gettext("Carrier"),
        gettext("Battleship"),
        gettext("Cruiser"),
        gettext("Submarine"),
        gettext("Destroyer"),
    )
    return next(labels[ship.number - 1] for ship in SHIPS.values() if ship.name == name)


def in_zone(square: Square) -> bool:
    return 0 <= square.row < SIDE and 0 <= square.column < SIDE


def zone_index(square: Square) -> int:
    """A square's place in reading order."""
    if not in_zone(square):
        raise Refusal(
            "off_board",
            gettext("'{square}' is outside the zone, which is A0 to J9.", square=square),
        )
    return square.row * SIDE + square.column


@dataclass(frozen=True)
class Berth:
    """Where a ship lies: it starts on a square and extends toward its heading.

    >>> [str(square) for square in Berth(5, Square.parse("C4"), "N").squares()]
    ['C4', 'B4']
    """

    ship: int
    start: Square
    heading: str

    def __post_init__(self) -> None:
        if self.ship not in SHIPS:
            raise Refusal(
                "bad_ship",
                gettext("There is no ship {ship}; they are 1 to 5.", ship=quote(self.ship)),
            )
        if self.heading not in HEADINGS:
            raise Refusal(
                "bad_heading",
                gettext("The heading {heading} is not N, S, E or W.", heading=quote(self.heading)),
            )

    def squares(self) -> list[Square]:
        (row, column), (down, across) = self.start, HEADINGS[self.heading]
        return [Square(row + down * n, column + across * n) for n in range(SHIPS[self.ship].length)]


@dataclass(frozen=True)
class Fleet:
    """The zone in reading order: a ship's number on each of its squares, and `.` for sea."""

    chart: str = "." * len(SQUARES)

    @classmethod
    def random(cls, rng: Random) -> "Fleet":
        """Any legal fleet, each as likely as the next.

        Retrying only the ship that clashed would favour some fleets, so a clash starts over.
        """
        while True:
            fleet = cls()
            try:
                for ship in SHIPS.values():
                    along, across = rng.randrange(SIDE - ship.length + 1), rng.randrange(SIDE)
                    heading = rng.choice("ES")
                    start = Square(across, along) if heading == "E" else Square(along, across)
                    fleet = fleet.place(Berth(ship.number, start, heading))
            except Refusal:
                continue
            return fleet

    @property
    def missing(self) -> list[Ship]:
        return [ship for ship in SHIPS.values() if str(ship.number) not in self.chart]

    def ship_at(self, square: Square) -> Ship | None:
        mark = self.chart[zone_index(square)]
        return None if mark == "." else SHIPS[int(mark)]

    def place(self, berth: Berth) -> "Fleet":
        """Enter a ship, or move one that was entered before."""
        ship, mark = SHIPS[berth.ship], str(berth.ship)
        squares = berth.squares()
        if not all(map(in_zone, squares)):
            raise Refusal(
                "off_board",
                gettext(
                    "The {ship} at '{square}' heading {heading} would leave the zone.",
                    ship=ship.label,
                    square=berth.start,
                    heading=berth.heading,
                ),
            )
        chart = list(self.chart.replace(mark, "."))
        for square in squares:
            if (other := self.ship_at(square)) and other != ship:
                raise Refusal(
                    "overlap",
                    gettext(
                        "The {ship} would overlap the {other} at '{square}'.",
                        ship=ship.label,
                        other=other.label,
                        square=square,
                    ),
                )
            chart[zone_index(square)] = mark
        return Fleet("".join(chart))

    def remove(self, square: Square) -> "Fleet":
        ship = self.ship_at(square)
        if ship is None:
            raise Refusal("no_ship", gettext("There is no ship at '{square}'.", square=square))
        return Fleet(self.chart.replace(str(ship.number), "."))
