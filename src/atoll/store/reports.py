"""Players' reports of a name or a message. A report holds no words: it points at them."""

from typing import NamedTuple

from atoll.store import roles
from atoll.store.database import Connection

_ABOUT = "player_id = $1 AND coalesce(message, 0) = $2"


class Report(NamedTuple):
    at: float
    reporter: int
    player: int
    message: int | None
    """None for a report of their name."""


def add(connection: Connection, report: Report) -> None:
    query = "INSERT INTO reports (at, reporter_id, player_id, message) VALUES ($1, $2, $3, $4)"
    connection.execute(query, report)
    roles.tell_staff(connection)


def was_made(connection: Connection, report: Report) -> bool:
    """By the same reporter, even if it has been dismissed."""
    query = f"SELECT 1 FROM reports WHERE {_ABOUT} AND reporter_id = $3"
    given = report.player, report.message or 0, report.reporter
    return bool(connection.execute(query, given).fetchone())


def waiting(connection: Connection) -> list[Report]:
    """Oldest first, without those by the banned or of a message that has gone."""
    rows = connection.execute(
        "SELECT at, reporter_id, player_id, message FROM reports"
        " JOIN players ON players.id = reporter_id WHERE dismissed = 0 AND banned = 0 AND"
        " (message IS NULL OR EXISTS (SELECT 1 FROM messages WHERE messages.id = message))"
        " ORDER BY reports.id"
    )
    return [Report(*row) for row in rows]


def dismiss(connection: Connection, player: int, message: int | None) -> bool:
    query = f"UPDATE reports SET dismissed = 1 WHERE {_ABOUT} AND dismissed = 0"
    return bool(connection.execute(query, (player, message or 0)).rowcount)


def remove(connection: Connection, player: int, message: int | None) -> None:
    """What they were about has gone."""
    if connection.execute(f"DELETE FROM reports WHERE {_ABOUT}", (player, message or 0)).rowcount:
        roles.tell_staff(connection)
