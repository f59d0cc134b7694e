"""Finding the names in text that was pasted from a spreadsheet, or typed.

Such text can't always be read with certainty. So the organiser is shown the columns that were
taken and the lines that were left out, and can choose otherwise, before any account is made.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import Final, NamedTuple

from atoll.games.names import name_key
from atoll.games.refusal import Refusal
from atoll.language import gettext

LONGEST_LIST = 12_000
"""Characters."""

_WHOLE = (
    "name|names|full name"  # untranslated
    "|(pupil|student|child|learner|player|display)('?s)?( full)?( names?)?"
    "|nombre completo|nombre y apellidos|apellidos y nombre|alumn[oa]s?|estudiantes?"
    "|schüler(in|innen)?|imię i nazwisko|nazwisko i imię|uczeń|uczniowie"
)
_FIRST = (
    "(legal |preferred )?(first ?|given |fore|christian )names?|first"  # untranslated
    "|nombres?|vorname|imię|imiona"
)
_LAST = (
    "(legal |preferred )?(last ?|family |sur)names?|last"  # untranslated
    "|apellidos?|nachname|familienname|nazwisko"
)
_TOTAL = re.compile(r"(grand )?totals?\b|(sum|summe|gesamt|razem|suma)$")  # untranslated
_LIST_MARK = re.compile(r"^(\d{1,3}[.)]\s*|\d{1,3}\s+|[-–*•·]\s+)(?=\S)")
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))

_Row = list[str]


class Column(NamedTuple):
    number: int
    """From 0."""
    example: str
    """Its heading, or else its first cell."""
    taken: bool


class NameList(NamedTuple):
    names: list[str]
    columns: list[Column]
    """Those that hold anything."""
    left_out: list[str]
    """Titles, headings, totals and rows that have no name."""


def read_names(text: str, columns: Sequence[int] | None = None) -> NameList:
    """A name is made of the cells of `columns`, which are worked out unless given.

    >>> read_names("Year 7\\n\\nNo.;Surname;First name\\n1;Lee;Ann\\n2;Ray;Bob\\n").names
    ['Ann Lee', 'Bob Ray']
    """
    if len(text) > LONGEST_LIST:
        raise Refusal("too_large", gettext("That list is too long. Copy only the names."))
    rows = _rows(text)
    start, named = _heading(rows)
    heading = rows[start - 1] if named else []
    if not named and len(rows) == 1 and columns is None and "\t" not in text:
        rows = [[cell] for cell in rows[0] if cell]
    body = [row for row in rows[start:] if row != heading]
    usual = named or _columns_of_words(body)
    taken = usual if columns is None or set(columns) == set(usual) else sorted(set(columns))
    names, left_out = [], [_line(row) for row in rows[:start]]
    for row in body:
        name = " ".join(filter(None, (_LIST_MARK.sub("", row[n]) for n in taken if n < len(row))))
        if any(map(str.isalpha, name)) and not _is_remark(row):
            names.append(name)
        else:
            left_out.append(_line(row))
    found = [
        Column(number, next(filter(None, cells)), number in taken)
        for number, cells in enumerate(zip(*filter(None, [heading, *body]), strict=True))
        if any(cells)
    ]
    return NameList(names, found, left_out)


def _rows(text: str) -> list[_Row]:
    """All of one length, and none empty."""
    text = "\n".join(unicodedata.normalize("NFC", text).translate(_UNSEEN).splitlines())
    # Excel's own note of the delimiter, and the fence round a list that was copied from a chat.
    text = re.sub(r"\Asep=.$|^```.*", "", text, flags=re.MULTILINE)
    # A quote that is never closed would make one cell of all the lines after it.
    quoting: Final = csv.QUOTE_NONE if text.count('"') % 2 else csv.QUOTE_MINIMAL
    reader = csv.reader(
        io.StringIO(text), delimiter=_delimiter(text), quoting=quoting, skipinitialspace=True
    )
    try:
        rows = [[" ".join(cell.split()) for cell in row] for row in reader]
    except csv.Error as error:
        why = gettext("Line {number} of the list can't be read.", number=reader.line_num)
        raise Refusal("bad_list", why) from error
    rows = [row for row in rows if any(row)]
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _delimiter(text: str) -> str:
    """A comma with a space after it is as in "Lee, Ann", unless it parts headings or one line."""
    lines = [line for line in re.sub(r'"[^"]*"', "_", text).split("\n") if line.strip()]
    for mark in "\t;|":
        if 2 * sum(mark in line for line in lines) >= len(lines):
            return mark
    headed = any(_name_columns(line.split(",")) for line in lines if "," in line)
    tight = 2 * sum(bool(re.search(r",(\S|$)", line)) for line in lines) >= len(lines)
    return "," if headed or tight or len(lines) == 1 else "\t"


def _heading(rows: list[_Row]) -> tuple[int, list[int]]:
    """Where the pupils' rows begin, and the columns that a heading calls names."""
    full = [sum(map(bool, row)) > 1 for row in rows]
    is_table = 2 * sum(full) > len(rows)
    for number, row in enumerate(rows):
        if (named := _name_columns(row)) and (full[number] or not is_table):
            return number + 1, named
    return full.index(True) if is_table and _has_title(rows, full) else 0, []


def _has_title(rows: list[_Row], full: list[bool]) -> bool:
    """A lone cell on top may as well be a pupil with no surname, unless it has several words."""
    return not full[0] and " " in _line(rows[0])


def _name_columns(row: _Row) -> list[int]:
    titles = [re.sub(r"[\s_\-]+", " ", name_key(cell)).strip(" :*") for cell in row]

    def find(pattern: str) -> int | None:
        return next((n for n, title in enumerate(titles) if re.fullmatch(pattern, title)), None)

    whole, first, last = find(_WHOLE), find(_FIRST), find(_LAST)
    if first is not None and last is not None:
        return [first, last]
    # Beside one of the two, "Name" is the other.
    found = (whole, last) if first is None else (first, whole)
    return [number for number in found if number is not None]


def _columns_of_words(rows: list[_Row]) -> list[int]:
    """The first that looks like names, and the next too if both hold single words."""
    wordy = [n for n, cells in enumerate(zip(*rows, strict=True)) if _are_names(cells)]
    if not wordy:
        return [n for n, cells in enumerate(zip(*rows, strict=True)) if any(cells)][:1]
    whole = 2 * sum(" " in row[wordy[0]] for row in rows) > len(rows)
    return wordy[:1] if whole or wordy[0] + 1 not in wordy else wordy[:2]


def _are_names(cells: Sequence[str]) -> bool:
    bare = [_LIST_MARK.sub("", cell) for cell in cells]
    names = {cell for cell in bare if len(cell) > 1 and not re.search(r"[\d@]", cell)}
    return 2 * len(names) > len(cells)


def _is_remark(row: _Row) -> bool:
    first = name_key(next(filter(None, row)))
    return first.startswith("#") or bool(_TOTAL.match(first))


def _line(row: _Row) -> str:
    return " ".join(filter(None, row))
