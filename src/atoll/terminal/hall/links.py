"""Reading the links that the web pages hand out."""

import re

from atoll.games.refusal import Refusal, quote
from atoll.language import gettext


def table_in(typed: str) -> str:
    """The id in a table's link, or the id itself."""
    found = re.search(r"(?:^|/)t/(\w{2,})", typed.strip())
    return (found[1] if found else typed.strip()).lower()


def tournament_in(typed: str) -> str:
    """The code in a tournament's link, or the code itself."""
    found = re.search(r"(?:^|/)c/(\w{2,})", typed.strip())
    return found[1] if found else typed


def invitation_in(typed: str) -> tuple[int | None, str]:
    """The league and the code in an invitation link. A code alone names no league."""
    typed = re.sub(r"\?invite=[\w-]+(?=#)", "", typed.strip())  # That part is for the hall.
    if re.fullmatch(r"[\w-]+", typed):
        return None, typed
    if found := re.search(r"(?:^|/)[lb]/(\d{1,9})/?(?:[#?](?:\w+=)?([\w-]+))?$", typed):
        return int(found[1]), found[2] or ""
    why = gettext("{typed} is not a league's link or code.", typed=quote(typed))
    raise Refusal("bad_code", why)
