"""Classes and their pupils. A pupil's card is a credential."""

from typing import NamedTuple

from atoll.store import players
from atoll.store.database import Connection, announce
from atoll.store.players import Player

_SELECT = "SELECT id, organiser_id, name FROM classes WHERE"


class ClassRow(NamedTuple):
    id: str
    organiser: int
    name: str


def add(connection: Connection, row: ClassRow) -> None:
    connection.execute("INSERT INTO classes (id, organiser_id, name) VALUES ($1, $2, $3)", row)
    announce(connection, players.feed_topic(row.organiser))


def get(connection: Connection, id: str) -> ClassRow | None:
    row = connection.execute(f"{_SELECT} id = $1", (id,)).fetchone()
    return ClassRow(*row) if row else None


def organised_by(connection: Connection, organiser: int) -> list[ClassRow]:
    rows = connection.execute(f"{_SELECT} organiser_id = $1 ORDER BY name, id", (organiser,))
    return [ClassRow(*row) for row in rows]


def of_pupil(connection: Connection, player: int) -> ClassRow | None:
    query = f"{_SELECT} id IN (SELECT class_id FROM pupils WHERE player_id = $1)"
    row = connection.execute(query, (player,)).fetchone()
    return ClassRow(*row) if row else None


def remove(connection: Connection, row: ClassRow) -> None:
    connection.execute("DELETE FROM pupils WHERE class_id = $1", (row.id,))
    connection.execute("DELETE FROM classes WHERE id = $1", (row.id,))
    announce(connection, players.feed_topic(row.organiser))


def pupils(connection: Connection, id: str) -> list[Player]:
    """In the order in which they were added."""
    query = (
        f"SELECT {players.COLUMNS} FROM pupils JOIN players ON players.id = player_id"
        " WHERE class_id = $1 ORDER BY players.id"
    )
    return [players.from_row(row) for row in connection.execute(query, (id,))]


def add_pupil(connection: Connection, row: ClassRow, player: int) -> None:
    connection.execute("INSERT INTO pupils (player_id, class_id) VALUES ($1, $2)", (player, row.id))
    announce(connection, players.feed_topic(row.organiser))


def remove_pupil(connection: Connection, row: ClassRow, player: int) -> None:
    connection.execute("DELETE FROM pupils WHERE player_id = $1", (player,))
    announce(connection, players.feed_topic(row.organiser))
