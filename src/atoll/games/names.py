"""What counts as a name, and when two names are the same."""

import unicodedata

from atoll.games.refusal import Refusal, is_printable, printable, quote
from atoll.language import gettext, ngettext

LONGEST_NAME = 30
BOT_MARK = "BOT "
"""A bot account's name begins with it, so no list, record or clipped label leaves it out."""
_LONGEST_TYPED = 1000
"""Longer text is no name, and is not normalised: a long run of marks would take seconds."""

_SPACE, _UNASSIGNED = "Zs", "Cn"  # Unicode's categories, untranslated
# Persian, Indic scripts and emoji need the two joiners, which Python calls unprintable.
_JOINERS = "\u200c\u200d"
# Python calls the Hangul fillers and the blank Braille cell printable, yet they show nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def clean_name(text: str) -> str:
    """Return a name as it is stored, or refuse it.

    >>> clean_name("  Captain   Nemo ")
    'Captain Nemo'
    """
    name = text
    if len(text) <= _LONGEST_TYPED:
        spaced = "".join(" " if unicodedata.category(c) == _SPACE else c for c in text)
        name = unicodedata.normalize("NFC", " ".join(filter(None, spaced.split(" "))))
    if len(name) > LONGEST_NAME:
        why = ngettext(
            "The name {name} has {count} character; the most is {most}.",
            "The name {name} has {count} characters; the most is {most}.",
            len(name),
            name=quote(text),
            most=LONGEST_NAME,
        )
        raise Refusal("bad_name", why)
    if not all(c in _JOINERS or (is_printable(c) and c not in _BLANKS) for c in name):
        raise Refusal(
            "bad_name",
            gettext("The name {text} has a character that can't be shown.", text=quote(text)),
        )
    if not any(map(_stands_alone, name)):
        raise Refusal(
            "bad_name",
            gettext("The name {text} is blank. Use 1 to 30 characters.", text=quote(text)),
        )
    return name


def marked_as_bot(text: str) -> str:
    """Return a bot account's name as it is stored, or refuse it.

    >>> marked_as_bot(" Nibbler"), marked_as_bot("bot Nibbler")
    ('BOT Nibbler', 'BOT Nibbler')
    """
    name, longest = clean_name(text), LONGEST_NAME - len(BOT_MARK)
    if name.upper().startswith(BOT_MARK):
        name = clean_name(name[len(BOT_MARK) :])
    if len(name) > longest:
        why = ngettext(
            "The name {name} has {count} character; the most for a bot is {most}.",
            "The name {name} has {count} characters; the most for a bot is {most}.",
            len(name),
            name=quote(text),
            most=longest,
        )
        raise Refusal("bad_name", why)
    return BOT_MARK + name


def name_key(name: str) -> str:
    """The form in which names are compared. It is stored, also inside digests, so it can't change.

    >>> name_key("STRASSE") == name_key("Straße")
    True
    """
    if len(name) > _LONGEST_TYPED:
        return printable(name[:_LONGEST_TYPED])
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    # `printable` lets any typed text be looked up, even a lone surrogate that no database takes.
    return printable(" ".join("".join(c for c in folded if c not in _JOINERS).split()))


def _stands_alone(character: str) -> bool:
    """Marks, spaces and joiners don't."""
    if (category := unicodedata.category(character)) != _UNASSIGNED:
        return category[0] in "LNPS"
    import regex

    return not regex.match(r"\p{M}", character)
