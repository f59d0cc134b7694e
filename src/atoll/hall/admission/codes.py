"""The codes that lead into a private hall. Each function works inside a transaction.

Only the hall's own invitation is stored. An organiser's code is signed with it, so replacing it
ends them all, and none outlives its tournament, its league or its organiser's good standing.
"""

import hmac
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from atoll.games.refusal import Refusal
from atoll.games.tournaments.commands import too_late
from atoll.language import gettext
from atoll.store import admission, company_logins, leagues, players, roles, tournaments
from atoll.store.database import Connection

LEAGUE_DAYS = 7
"""How long after the day on which it was shown a league's code lasts."""
PROJECTOR_SECONDS = 86400
"""How long after its tournament has ended a projector's code lasts."""

_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_SIGNATURE = 10
_DAY = 86400
_OF_LEAGUE = re.compile(r"L([0-9]{1,9})D([0-9]{5})")
_OF_TOURNAMENT = re.compile(r"[A-Z0-9]{6}")


class Entry(NamedTuple):
    """What a code is for."""

    kind: Literal["hall", "tournament", "league", "projector"]
    path: str
    """Of the page that it opens, from the hall's root, with the code."""
    tournament: str | None = None


def of_hall(connection: Connection) -> Entry | None:
    code = admission.invitation(connection)
    return Entry("hall", f"?invite={code}") if _by_invitation(connection) else None


def of_tournament(connection: Connection, id: str) -> Entry | None:
    """None unless it can let a newcomer in now."""
    if not _by_invitation(connection) or (log := tournaments.log_of(connection, id)) is None:
        return None
    found = tournaments.read(connection, log)
    if found.over or too_late(found) or not may_invite(connection, found.organiser):
        return None
    code = _signed(connection, id.upper(), "join", admission.link_salt(connection, id))
    return Entry("tournament", f"c/{id.upper()}?invite={code}", id)


def of_projector(connection: Connection, id: str, now: float) -> Entry | None:
    """None unless it can show the tournament to a stranger now."""
    row = tournaments.row_of(connection, id)
    if not (
        row and admission.invitation(connection) and _in_good_standing(connection, row.organiser)
    ):
        return None
    if row.ended is not None and now > row.ended + PROJECTOR_SECONDS:
        return None
    code = _signed(connection, id.upper(), "show", admission.link_salt(connection, id))
    return Entry("projector", f"c/{id.upper()}/projector?projector={code}", id)


def of_league(connection: Connection, league: int, now: float) -> Entry | None:
    """None unless it can let a newcomer in now. The league's own invitation is part of the path."""
    row = leagues.get(connection, league)
    if not (_by_invitation(connection) and row and row.invitation and not row.retired):
        return None
    if not may_invite(connection, row.organiser or 0):
        return None
    code = _signed(connection, f"L{league}D{int(now // _DAY):05}", "join", row.invitation)
    return Entry("league", f"{row.path}?invite={code}#{row.invitation}")


def find(connection: Connection, typed: str, now: float) -> Entry:
    """What a code is for. It may be typed loosely, or be a whole link."""
    code = _code_in(typed)
    for entry in _candidates(connection, code[:-_SIGNATURE], now):
        if entry and hmac.compare_digest(_code_in(entry.path).encode(), code.encode()):
            return entry
    raise wrong_code()


def wrong_code() -> Refusal:
    why = gettext("That invitation is wrong, or no longer works. Ask for a new one.")
    return Refusal("not_invited", why)


def may_invite(connection: Connection, organiser: int) -> bool:
    """Whoever an organiser brought in needs a role to bring in more, or one link opens the hall."""
    trusted = roles.of(connection, organiser) != "player"
    trusted = trusted or not admission.was_brought_in(connection, organiser)
    return trusted and _in_good_standing(connection, organiser)


def code_of(entry: Entry) -> str:
    """
    >>> code_of(Entry("league", "l/7?invite=L7D20454-ABCDE-FGHJK#x"))
    'L7D20454-ABCDE-FGHJK'
    """
    return entry.path.partition("=")[2].partition("#")[0]


def _in_good_standing(connection: Connection, player: int) -> bool:
    found = players.get(connection, player)
    if not found or found.banned or found.owner:
        return False
    return not company_logins.is_shut_out(connection, player)


def _by_invitation(connection: Connection) -> bool:
    return admission.registration(connection) == "invite" and bool(admission.invitation(connection))


def _signed(connection: Connection, subject: str, *purpose: str) -> str:
    key = (admission.invitation(connection) or "").encode()
    digest = hmac.digest(key, " ".join([subject, *purpose]).encode(), "sha256")
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_SIGNATURE])
    return f"{subject}-{letters[:5]}-{letters[5:]}"


def _candidates(connection: Connection, subject: str, now: float) -> Iterator[Entry | None]:
    if _OF_TOURNAMENT.fullmatch(subject):
        yield of_projector(connection, subject.lower(), now)
        yield of_tournament(connection, subject.lower())
    elif (named := _OF_LEAGUE.fullmatch(subject)) and now // _DAY <= int(named[2]) + LEAGUE_DAYS:
        yield of_league(connection, int(named[1]), int(named[2]) * _DAY)
    else:
        yield of_hall(connection)


def _code_in(typed: str) -> str:
    """
    >>> _code_in(" abcde fghjk "), _code_in("https://example.org/l/7?invite=AB-CD#x")
    ('ABCDEFGHJK', 'ABCD')
    """
    linked = re.search(r"(?:invite|projector)=([^&#]*)", typed)
    plain = unicodedata.normalize("NFKC", linked[1] if linked else typed)
    return "".join(filter(str.isalnum, plain.upper()))
