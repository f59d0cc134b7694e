"""A square in either game: a row letter and a column number, with A0 at the top left."""

import re
import unicodedata
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.language import gettext

_SQUARE = re.compile(r"([A-Z])([0-9]{1,2})")


class Square(NamedTuple):
    """A row and a column, both counted from 0.

    >>> Square.parse("d3")
    Square(row=3, column=3)
    >>> str(Square(0, 7))
    'A7'
    """

    row: int
    column: int

    @classmethod
    def parse(cls, text: str) -> "Square":
        if plain := _PLAIN.get(text):
            return plain
        # NFKC, because East Asian keyboards type full-width letters and digits.
        match = _SQUARE.fullmatch(unicodedata.normalize("NFKC", text).strip().upper())
        if not match:
            raise Refusal(
                "bad_square",
                gettext(
                    "{text} is not a square. Give a row letter and a column number, like D3.",
                    text=quote(text),
                ),
            )
        return cls(ord(match[1]) - ord("A"), int(match[2]))

    def __str__(self) -> str:
        return f"{row_letter(self.row)}{self.column}"


def row_letter(row: int) -> str:
    return chr(ord("A") + row)


_PLAIN = {f"{row_letter(r)}{c}": Square(r, c) for r in range(12) for c in range(12)}
