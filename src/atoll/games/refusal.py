"""The one kind of error that is meant for a player's eyes."""

from collections.abc import Callable
from typing import ParamSpec

from atoll.language import NAMES, gettext, listing

Arguments = ParamSpec("Arguments")

_LONGEST_QUOTE = 40


class Refusal(Exception):
    """A command that was turned down, and changed nothing.

    `code` is a stable word for programs; `message` is one sentence or two for people.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def quote(value: object, limit: int = _LONGEST_QUOTE) -> str:
    r"""Quote what somebody typed, so that it is short and can't drive a terminal.

    >>> print(quote("Z9"), quote("\x1b[2J"))
    'Z9' '\x1b[2J'
    """
    text = str(value)
    return "'" + printable(text[:limit]) + ("...'" if len(text) > limit else "'")


def quote_path(path: object) -> str:
    """Quote a path whole, since its end is what tells two apart."""
    return quote(path, limit=1000)


def printable(text: str) -> str:
    """Spell out control characters."""
    return "".join(c if is_printable(c) else ascii(c)[1:-1] for c in text)


def is_printable(character: str) -> bool:
    """As `str.isprintable`, but also for characters that are newer than this Python."""
    if character.isprintable() or character.isascii():
        return character.isprintable()
    import regex

    # Unicode sets places aside for the emoji that are yet to come.
    return bool(regex.match(r"[^\p{C}\p{Z}]|\p{Extended_Pictographic}", character))


def reason(error: Exception) -> str:
    """The system's own words, without the number and path that Python adds."""
    return str(getattr(error, "strerror", None) or error).lower()


def refusal_of(
    check: Callable[Arguments, object], *arguments: Arguments.args, **options: Arguments.kwargs
) -> Refusal | None:
    """Try a rule or a check that changes nothing, to learn whether an action can be offered."""
    try:
        check(*arguments, **options)
    except Refusal as refusal:
        return refusal.with_traceback(None)  # It would hold the caller's frame, in a cycle.
    return None


def unknown_language(typed: str) -> Refusal:
    codes = listing([f"{code} ({name})" for code, name in NAMES.items()], "or")
    why = gettext("{typed} is not a language here. Try {codes}.", typed=quote(typed), codes=codes)
    return Refusal("bad_language", why)
