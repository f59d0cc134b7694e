"""The language that a request asks for, before it is known whose it is."""

from functools import lru_cache

from babel import negotiate_locale
from starlette.requests import HTTPConnection

from atoll.hall.hall import Hall
from atoll.language import NAMES, Language, Reader, language_named

_LONGEST_HEADER = 200


def cookie_name(hall: Hall) -> str:
    """Of the cookie that holds a stranger's choice."""
    return f"language-{hall.id}"


def picked_in(connection: HTTPConnection, hall: Hall) -> Language | None:
    return language_named(connection.cookies.get(cookie_name(hall)))


def reader_of(connection: HTTPConnection, hall: Hall) -> Reader:
    header = connection.headers.get("accept-language", "")[:_LONGEST_HEADER]
    return Reader(picked_in(connection, hall) or accepted(header), hall.languages.default)


@lru_cache(maxsize=256)
def accepted(header: str) -> Language | None:
    """The best that Atoll has of an `Accept-Language`.

    >>> accepted("fr, en;q=0.5, de-CH;q=0.8").code, accepted("fr, pl;q=0"), accepted("*")
    ('de', None, None)
    """
    weights: dict[str, float] = {}
    for part in header.lower().replace(" ", "").split(","):
        tag, _, weight = part.partition(";q=")
        try:
            weights.setdefault(tag, float(weight or 1))
        except ValueError:
            continue
    wanted = sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])
    return language_named(negotiate_locale(wanted, NAMES, sep="-", aliases={}))
