"""Requests to be let back in as a guest. Only a digest of the asker's secret is stored."""

from hashlib import sha256
from typing import NamedTuple

from atoll.store import players, roles
from atoll.store.database import Connection, announce

_COLUMNS = "digest, player_id, organiser_id, number, expires, allowed_by, refused"


class ReturnRequest(NamedTuple):
    digest: str
    player: int
    organiser: int | None
    """Who is asked. None for the operators and moderators."""
    number: int
    """Shown both to the asker and to whoever answers, who can so tell two askers apart."""
    expires: float
    allowed_by: int | None = None
    refused: int = 0


def digest_of(secret: str) -> str:
    return sha256(f"return:{secret}".encode(errors="replace")).hexdigest()


def add(connection: Connection, request: ReturnRequest, now: float) -> None:
    connection.execute("DELETE FROM return_requests WHERE expires <= $1", (now,))
    query = f"INSERT INTO return_requests ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7)"
    connection.execute(query, request)
    _announce(connection, request)


def get(connection: Connection, digest: str, now: float) -> ReturnRequest | None:
    query = f"SELECT {_COLUMNS} FROM return_requests WHERE digest = $1 AND expires > $2"
    row = connection.execute(query, (digest, now)).fetchone()
    return ReturnRequest(*row) if row else None


def unanswered(connection: Connection, now: float) -> list[ReturnRequest]:
    """Oldest first."""
    query = (
        f"SELECT {_COLUMNS} FROM return_requests"
        " WHERE expires > $1 AND allowed_by IS NULL AND refused = 0 ORDER BY expires"
    )
    return [ReturnRequest(*row) for row in connection.execute(query, (now,))]


def answer(connection: Connection, request: ReturnRequest, allowed_by: int | None) -> None:
    """With nobody, refuse it."""
    query = "UPDATE return_requests SET allowed_by = $2, refused = $3 WHERE digest = $1"
    connection.execute(query, (request.digest, allowed_by, int(allowed_by is None)))
    _announce(connection, request)


def put_to(connection: Connection, request: ReturnRequest, organiser: int | None) -> None:
    query = "UPDATE return_requests SET organiser_id = $2 WHERE digest = $1"
    connection.execute(query, (request.digest, organiser))
    for one in request, request._replace(organiser=organiser):
        _announce(connection, one)


def remove(connection: Connection, request: ReturnRequest) -> None:
    connection.execute("DELETE FROM return_requests WHERE digest = $1", (request.digest,))
    _announce(connection, request)


def _announce(connection: Connection, request: ReturnRequest) -> None:
    asked = {request.organiser, *roles.staff(connection)}
    for player in filter(None, asked):
        announce(connection, players.feed_topic(player))
