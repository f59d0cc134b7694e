"""Which encoding a terminal reads, and what stands in for the characters that it lacks."""

import codecs
from collections.abc import Mapping

PLAIN_SHAPES = str.maketrans("●▲◆★✚╭╮╰╯╲╱…✸━←→↑↓\xa0\u202f", "OXΦ*+┌┐└┘\\/~*═<>^v  ")
"""Screens draw in Unicode. These are the stand-ins for the characters that CP437 lacks."""
ASCII_SHAPES = str.maketrans("«»·Φ≈─│┌┐└┘├┤┬┴┼═║╔╗╚╝▀▄█▌▐░▒▓■", '<>.@~-|+++++++++=#++++",#[].:%#')

STAND_INS = "atoll-stand-ins"
"""An error handler for lines of text. Letters are escaped, since people may need to copy them."""

READABLE = "atoll-readable"
"""The same for what players read, where a Latin letter does without its accent instead."""

_BBS_TERMINALS = "ansi", "ansi-bbs", "pcansi", "syncterm"


def locale_name(environment: Mapping[str, str]) -> str:
    return next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")


def terminal_encoding(environment: Mapping[str, str]) -> str:
    """UTF-8, unless it is a BBS's terminal or its locale says otherwise."""
    locale = locale_name(environment).lower()
    if "utf" in locale:
        return "utf-8"
    if environment.get("TERM", "").lower() in _BBS_TERMINALS:
        return "cp437"
    return "ascii" if locale else "utf-8"


def as_printed(text: str, encoding: str) -> str:
    """For a table, which must measure what will really be shown."""
    return text.encode(encoding, STAND_INS).decode(encoding)


def in_ascii(character: str) -> str:
    """A Latin letter or a mark of punctuation as near as ASCII gets. Any other stays as it is.

    >>> "".join(map(in_ascii, "¿Łódź, „Größe“?"))
    'Lodz, "Grosse"?'
    """
    if character in "¿¡":
        return ""
    if not ("\xa0" <= character <= "\u024f" or "\u2010" <= character <= "\u203a"):
        return character
    from anyascii import anyascii

    return anyascii(character)


def _readable(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = "".join(
        in_ascii(c if c.isalpha() else c.translate(PLAIN_SHAPES).translate(ASCII_SHAPES))
        for c in error.object[error.start : error.end]
    )
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = "".join(
        c if c.isalpha() else c.translate(PLAIN_SHAPES).translate(ASCII_SHAPES)
        for c in error.object[error.start : error.end]
    )
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(STAND_INS, _stand_in)
codecs.register_error(READABLE, _readable)
