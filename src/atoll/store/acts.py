"""The record of what operators and moderators have done."""

from typing import NamedTuple

from atoll.store import roles
from atoll.store.database import Connection


class Act(NamedTuple):
    id: int
    at: float
    kind: str
    done_by: int | None
    """None for the shell."""
    player_id: int | None
    """Whom it was done to."""
    detail: str
    """The name that a rename replaced, or a tournament's code."""
    league_id: int | None


def add(
    connection: Connection,
    now: float,
    kind: str,
    by: int | None,
    player: int | None,
    detail: str,
    league: int | None = None,
) -> None:
    connection.execute(
        "INSERT INTO acts (at, kind, done_by, player_id, detail, league_id)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        (now, kind, by, player, detail, league),
    )
    roles.tell_staff(connection)


def latest(connection: Connection, most: int) -> list[Act]:
    """Newest first."""
    query = f"SELECT {', '.join(Act._fields)} FROM acts ORDER BY id DESC LIMIT $1"
    return [Act(*row) for row in connection.execute(query, (most,))]
