"""When a reader would take one name for another.

This follows the skeletons of Unicode's standard on security, UTS #39, except that it trusts readers
to tell ASCII characters apart. Otherwise Ian could keep out Lan, and "Player 1" "Player I".
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from atoll.games.names import name_key
from atoll.games.refusal import Refusal, quote
from atoll.language import gettext

# Unicode has one shape for I, l, 1 and |, and another for O and 0.
_SHAPES = str.maketrans("i1|0", "lllo")
# As in "AIder" and "BiII", but not "AI" or "Ian".
_POSING_AS_L = re.compile(r"(?<=[A-Za-z])I+(?=[a-z])|(?<=[a-z])I+")


def look_alike(one: str, other: str) -> bool:
    """Whether two names are too alike for two players to have.

    >>> look_alike("Alder", "\\N{CYRILLIC CAPITAL LETTER A}lder"), look_alike("Al", "AI")
    (True, False)
    """
    pairs = zip(_letters(one), _letters(other), strict=True)
    return skeleton(one) == skeleton(other) and all(
        a == b or not (a_certain and b_certain) for (a, a_certain), (b, b_certain) in pairs
    )


def check_distinct(name: str, others: Sequence[str], code: str) -> None:
    """Refuse a name that looks like one of the others, unless it is one of them."""
    twin = next((other for other in others if look_alike(name, other)), None)
    if twin and name_key(name) not in map(name_key, others):
        raise look_alike_refusal(name, twin, code)


def look_alike_refusal(name: str, twin: str, code: str) -> Refusal:
    return Refusal(
        code,
        gettext(
            "The name {name} looks like {twin}, which is taken. Pick another.",
            name=quote(name),
            twin=quote(twin),
        ),
    )


def skeleton(name: str) -> str:
    """What all the look-alikes of a name share, and a few other names too. It is for an index."""
    return "".join(letter for letter, _ in _letters(name)).translate(_SHAPES)


def _letters(name: str) -> list[tuple[str, bool]]:
    """Each letter that a reader sees, in lower case, and whether it can be read as no other."""
    if not name.isascii():
        import regex

        name = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", name)
        # A second dot falls on the first.
        name = regex.sub(r"(?<=\p{Soft_Dotted})\u0307", "", unicodedata.normalize("NFD", name))
    name = " ".join(name.split())
    posing = {at for found in _POSING_AS_L.finditer(name) for at in range(*found.span())}
    return [
        (letter, c.isascii() and at not in posing)
        for at, c in enumerate(name)
        for letter in (c if c.isascii() else _shape(c)).casefold()
    ]


def _shape(character: str) -> str:
    prototypes = _prototypes()
    plain = prototypes.get(character) or unicodedata.normalize("NFKD", character)
    return unicodedata.normalize("NFD", "".join(prototypes.get(c, c) for c in plain))


@cache
def _prototypes() -> dict[str, str]:
    """For each character beyond ASCII that is confused with others, what stands for them all."""
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways round, so a character with several is the prototype.
    # It puts right-to-left letters between two marks.
    found = {}
    for listed, twins in confusables_data.items():
        if len(twins) == 1 and len(character := listed.strip("\u200e")) == 1:
            twin = twins[0]["c"].strip("\u200e")
            only_two = len(twin) == 1 and len(confusables_data[twins[0]["c"]]) == 1
            if not (character.isascii() or (only_two and character < twin)):
                found[character] = "m" if twin == "rn" else twin
    return found
