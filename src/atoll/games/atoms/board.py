"""The board, and what one wave of explosions does to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress, count
from operator import ge, itemgetter

from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext, ngettext

SIDES = range(3, 13)
MOST_SQUARES = 64


@dataclass(frozen=True)
class Size:
    """Rows by columns: 3 to 12 a side, and at most 64 squares.

    >>> Size.parse("9x6")
    Size(rows=9, columns=6)
    """

    rows: int = 8
    columns: int = 8

    def __post_init__(self) -> None:
        if self.rows not in SIDES or self.columns not in SIDES:
            raise Refusal(
                "bad_board",
                gettext("The board '{board}' needs 3 to 12 squares a side.", board=self),
            )
        if self.rows * self.columns > MOST_SQUARES:
            why = ngettext(
                "The board '{board}' has {count} square; the most is {most}.",
                "The board '{board}' has {count} squares; the most is {most}.",
                self.rows * self.columns,
                board=self,
                most=MOST_SQUARES,
            )
            raise Refusal("bad_board", why)

    @classmethod
    def parse(cls, text: str) -> "Size":
        match = re.fullmatch(r"\s*(\d{1,4})\s*(?:[x×*]|by)\s*(\d{1,4})\s*", text, re.IGNORECASE)
        if not match:
            raise Refusal(
                "bad_board",
                gettext("{text} is not a board. Give rows by columns, like 9x6.", text=quote(text)),
            )
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.row < self.rows and 0 <= square.column < self.columns

    def squares(self) -> tuple[Square, ...]:
        """Every square, in reading order."""
        return _squares(self.rows, self.columns)

    def critical_mass(self, square: Square) -> int:
        return self.critical_masses[index(self, square)]

    @cached_property
    def critical_masses(self) -> tuple[int, ...]:
        return tuple(map(len, neighbours(self)))


STANDARD = Size()


@cache
def _squares(rows: int, columns: int) -> tuple[Square, ...]:
    return tuple(Square(row, column) for row in range(rows) for column in range(columns))


@cache
def _row_cutter(rows: int, columns: int) -> Callable[[list[int]], tuple[list[int], ...]]:
    return itemgetter(*(slice(row * columns, (row + 1) * columns) for row in range(rows)))


def index(size: Size, square: Square) -> int:
    """A square's place in reading order."""
    return square.row * size.columns + square.column


@cache
def neighbours(size: Size) -> tuple[tuple[int, ...], ...]:
    """For each square, those that share an edge with it. Their number is its critical mass."""
    steps = (-1, 0), (0, -1), (0, 1), (1, 0)
    around = ([Square(row + r, column + c) for r, c in steps] for row, column in size.squares())
    return tuple(tuple(index(size, s) for s in near if s in size) for near in around)


@dataclass(frozen=True)
class Board:
    """Each square's owner (a seat, or 0) and mass, in reading order."""

    size: Size
    owners: tuple[int, ...]
    masses: tuple[int, ...]

    @classmethod
    def empty(cls, size: Size) -> "Board":
        nothing = (0,) * (size.rows * size.columns)
        return cls(size, nothing, nothing)

    def owner(self, square: Square) -> int:
        return self.owners[index(self.size, square)]

    def mass(self, square: Square) -> int:
        return self.masses[index(self.size, square)]

    def rows(self) -> tuple[list[list[int]], list[list[int]]]:
        """The owners and the masses, each as rows of columns."""
        cut = _row_cutter(self.size.rows, self.size.columns)
        return [*cut([*self.owners])], [*cut([*self.masses])]

    def atoms(self, seat: int) -> int:
        return sum(m for owner, m in zip(self.owners, self.masses, strict=True) if owner == seat)

    def about_to_blow(self, square: Square) -> bool:
        return self.mass(square) >= self.size.critical_mass(square) - 1


def add_atom(board: Board, square: Square, seat: int) -> Board:
    owners, masses = list(board.owners), list(board.masses)
    at = index(board.size, square)
    owners[at] = seat
    masses[at] += 1
    return Board(board.size, tuple(owners), tuple(masses))


def critical(board: Board) -> list[int]:
    return [*compress(count(), map(ge, board.masses, board.size.critical_masses))]


def explode(board: Board, exploding: list[int], seat: int) -> Board:
    """One wave: each of these squares sends an atom to each neighbour, all at once."""
    around = neighbours(board.size)
    owners, masses = list(board.owners), list(board.masses)
    for at in exploding:
        masses[at] -= len(around[at])
        for near in around[at]:
            masses[near] += 1
            owners[near] = seat
    for at in exploding:
        if not masses[at]:
            owners[at] = 0
    return Board(board.size, tuple(owners), tuple(masses))
