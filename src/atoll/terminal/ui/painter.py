"""Turning canvases into the escape sequences that change one into the next."""

import unicodedata
from array import array
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress, count
from operator import ne

from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.encodings import ASCII_SHAPES, PLAIN_SHAPES, in_ascii
from atoll.terminal.ui.styles import TEXT, escape
from atoll.terminal.ui.text import width, width_is_disputed


@dataclass(frozen=True)
class Capabilities:
    """What a terminal can show."""

    colours: int = 16
    """0, 16 or 256."""
    rich: bool = False
    """Whether its font goes beyond CP437's characters."""
    encoding: str = "utf-8"
    titled: bool = False
    """Whether its window has a title that can be set."""


class Glyphs(dict[int, str]):
    """A table for `str.translate`, filled as characters turn up."""

    def __init__(self, capabilities: Capabilities) -> None:
        self._capabilities = capabilities

    def __missing__(self, code: int) -> str:
        glyph = chr(code) if self._capabilities.rich else chr(code).translate(PLAIN_SHAPES)
        if not glyph.encode(self._capabilities.encoding, errors="ignore"):
            # A letter may do without its accent.
            bare = unicodedata.normalize("NFD", glyph.translate(ASCII_SHAPES))[0]
            bare = in_ascii(bare)[:1] or " "  # It has one cell, so a name's ß is one s.
            glyph = bare if bare.isascii() else "?" * width(glyph)
        self[code] = glyph
        return glyph


class Painter:
    def __init__(self, capabilities: Capabilities) -> None:
        self._shows_anything = capabilities.rich and capabilities.encoding == "utf-8"
        self._glyphs, self._encoding = Glyphs(capabilities), capabilities.encoding
        self._escape = cache(partial(escape, colours=capabilities.colours))
        self._shown: Canvas | None = None

    def forget(self) -> None:
        """Paint everything next time."""
        self._shown = None

    def paint(self, canvas: Canvas) -> str:
        shown, self._shown = self._shown, canvas
        parts = []
        for y, (characters, styles) in enumerate(
            zip(canvas.characters, canvas.styles, strict=True)
        ):
            start, end = 0, canvas.width
            if shown:
                old_characters, old_styles = shown.characters[y], shown.styles[y]
                if characters == old_characters and styles == old_styles:
                    continue
                start, end = _changed(characters, old_characters, styles, old_styles)
            if width_is_disputed("".join(characters[start:end])):
                # What a terminal draws too wide spills to the right, and must be painted over.
                characters, end = self._pinned(characters, y), canvas.width
            parts.append(f"\x1b[{y + 1};{start + 1}H")
            turns = map(ne, styles[start + 1 : end], styles[start:end])
            for stop in (*compress(range(start + 1, end), turns), end):
                parts += self._escape(styles[start]), *characters[start:stop]
                start = stop
        text = "".join(parts) if shown else "".join([self._escape(TEXT), "\x1b[2J", *parts])
        return text if self._shows_anything else text.translate(self._glyphs)

    def _pinned(self, characters: list[str], y: int) -> list[str]:
        """A row whose cells land in their columns, however wide the terminal draws each."""
        row = characters[:]
        for x, cell in enumerate(characters):
            if width_is_disputed(cell):
                size = 2 if characters[x + 1 : x + 2] == [""] else 1
                here, after = (f"\x1b[{y + 1};{column + 1}H" for column in (x, x + size))
                # The blanks are for a terminal that draws it too narrow.
                row[x] = " " * size + here + self._drawable(cell, size) + after
        return row

    def _drawable(self, cell: str, size: int) -> str:
        # tmux would join the next character to a last joiner, wherever the cursor has gone.
        cell = cell.rstrip("\u200d")
        if cell.encode(self._encoding, "ignore").decode(self._encoding) == cell:
            return cell
        return self._glyphs[ord(cell[0])].ljust(size, "?")[:size] if cell else ""


def _changed(
    characters: list[str],
    old_characters: list[str],
    styles: "array[int]",
    old_styles: "array[int]",
) -> tuple[int, int]:
    """The stretch of a row that differs, widened to whole characters."""
    # Taken as one long number, two rows of styles differ in the bits of the cells that changed.
    bits = int.from_bytes(styles, "little") ^ int.from_bytes(old_styles, "little")
    start, end = len(characters), 0
    if bits:
        start, end = ((bits & -bits).bit_length() - 1) // 16, (bits.bit_length() + 15) // 16
    if characters[:start] != old_characters[:start]:
        start = next(compress(count(), map(ne, characters, old_characters)))
    if characters[end:] != old_characters[end:]:
        backwards = map(ne, reversed(characters), reversed(old_characters))
        end = len(characters) - next(compress(count(), backwards))
    return start if characters[start] else start - 1, end
