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
    "|(last name|surname|name), (first name|vorname)|nachname, vorname|apellidos, nombre"
    "|nazwisko, imię"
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
_ALSO_SURNAMES = {"child", "first", "last"}
_TICKS = {"true", "false", "wahr", "falsch", "verdadero", "falso", "prawda", "fałsz"}
"""What a spreadsheet copies for a tick box."""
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
    # So would a ditto mark, which is a quote alone in its cell.
    stray = text.count('"') % 2 or re.search(r'\t"$(?s:.*)\t"$', text, re.MULTILINE)
    quoting: Final = csv.QUOTE_NONE if stray else csv.QUOTE_MINIMAL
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
    """A comma with a space after it is as in "Lee, Ann", unless it parts headings or a list."""
    lines = [line for line in re.sub(r'"[^"]*"', "_", text).split("\n") if line.strip()]
    for mark in "\t;|":
        if 2 * sum(mark in line for line in lines) >= len(lines):
            return mark
    headed = any(_name_columns(line.split(",")) for line in lines if "," in line)
    tight = 2 * sum(bool(re.search(r",(\S|$)", line)) for line in lines) >= len(lines)
    in_a_line = len(lines) == 1 and not re.fullmatch(r"[^\s,]+, [^,]+", lines[0].strip())
    return "," if headed or tight or in_a_line else "\t"


def _heading(rows: list[_Row]) -> tuple[int, list[int]]:
    """Where the pupils' rows begin, and the columns that a heading calls names."""
    full = [sum(map(bool, row)) > 1 for row in rows]
    is_table = 2 * sum(full) > len(rows)
    for number in range(len(rows)):
        if (full[number] or not is_table) and (named := _columns_under(rows, number)):
            return number + 1, named
    return full.index(True) if is_table and _has_title(rows, full) else 0, []


def _columns_under(rows: list[_Row], number: int) -> list[int]:
    """Those that this row calls names, if it is a heading. A word such as "Student" may not be."""
    if not _name_columns(row := rows[number]):
        return []
    below = [one for one in rows[number + 1 :] if one != row]

    def heads_names(column: int) -> bool:
        cells = [one[column] for one in below]
        is_repeated = any(one != row and one[column] == row[column] for one in rows)
        return not is_repeated and (not cells or any(map(str.isalpha, "".join(cells))))

    named = _name_columns([cell if heads_names(n) else "" for n, cell in enumerate(row)])
    if len(named) == 1 and number and name_key(row[named[0]]) in _ALSO_SURNAMES:
        return []
    # As in "Students 30", above the real headings.
    is_count = len(named) == 1 and any(cell.isdecimal() for cell in row)
    return [] if is_count and any(map(_name_columns, below)) else named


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
    if whole is not None and titles[whole] not in ("name", "names"):
        return [whole]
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
    return 2 * sum(name_key(one) not in _TICKS for one in names) > len(cells)


def _is_remark(row: _Row) -> bool:
    first, *others = (name_key(cell) for cell in row if cell)
    # Suma is a name too.
    is_total = _TOTAL.match(first) and (
        "total" in first or not any(map(str.isalpha, "".join(others)))
    )
    return first.startswith("#") or bool(is_total)


def _line(row: _Row) -> str:
    return " ".join(filter(None, row))
