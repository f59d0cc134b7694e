"""Text measured in terminal cells."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from atoll.games.refusal import is_printable

# Latin, Greek and Cyrillic letters, and what the screens are drawn with. Measuring these needs no
# library, which keeps the first screen quick.
_NARROW = (
    " -~\xa0-\xac\xae-\u024f\u0391-\u03a1\u03a3-\u03ce\u0400-\u045f\u2010-\u2027\u202f"
    "\u2190-\u2193\u2248\u2500-\u25cf\u2605\u271a\u2738"
)
_VIRAMA = 9
_ALL_NARROW = re.compile(f"[{_NARROW}]*")
# Kana, the common Chinese characters and Hangul syllables are two cells wide everywhere.
_DISPUTED = re.compile(f"[^{_NARROW}\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fa5\uac00-\ud7a3]")


def width_is_disputed(text: str) -> bool:
    """Whether some terminal may draw this wider or narrower than `width` says."""
    return bool(_DISPUTED.search(text))


@lru_cache(maxsize=4096)
def cells(text: str) -> Sequence[str]:
    """One grapheme a cell. A wide one's second cell is empty; controls become `?`."""
    if _ALL_NARROW.fullmatch(text):
        return text
    # Word by word, so that a name is as wide alone as between spaces.
    return tuple(cell for word in text.split(" ") for cell in (" ", *_word_cells(word)))[1:]


def _word_cells(word: str) -> Iterator[str]:
    from wcwidth import iter_graphemes, wcswidth

    shown = "".join(c if is_printable(c) or c in "\xa0\u202f\u200c\u200d" else "?" for c in word)
    for grapheme in iter_graphemes(shown):
        spacing = sum(unicodedata.category(c) in ("Lo", "Mc") for c in grapheme)
        for part in _consonants(grapheme) if spacing > 2 else [grapheme]:
            yield from (part, "")[: wcswidth(part)]


def _consonants(conjunct: str) -> list[str]:
    """Most terminals give each letter of an Indic conjunct a cell, so two would lose the third."""
    parts = [conjunct[0]]
    for before, character in pairwise(conjunct):
        if unicodedata.combining(before) == _VIRAMA and character.isalpha():
            parts.append("")
        parts[-1] += character
    return parts


def without_last_grapheme(text: str) -> str:
    if _ALL_NARROW.fullmatch(text):
        return text[:-1]
    from wcwidth import grapheme_boundary_before

    return text[: grapheme_boundary_before(text, len(text))]


def width(text: str) -> int:
    return len(cells(text))


@lru_cache(maxsize=4096)
def clip(text: str, most: int) -> str:
    found = cells(text)
    if len(found) <= most:
        return text
    keep = max(0, most - 1)
    return "".join(found[: keep if found[keep] else keep - 1]) + "…"


def pad(text: str, size: int) -> str:
    text = clip(text, size)
    return text + " " * (size - width(text))


@lru_cache(maxsize=1024)
def wrap(text: str, most: int) -> tuple[str, ...]:
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(lines[-1]) + 1 + width(word) > most:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
        while len(found := cells(lines[-1])) > most:
            keep = most if found[most] else most - 1
            lines[-1:] = "".join(found[:keep]), "".join(found[keep:])
    return tuple(lines)
