"""Table chat and league walls. A place is a table's topic or a league's."""

from typing import NamedTuple

from atoll.store import reports
from atoll.store.database import Connection, announce

_SELECT = (
    "SELECT messages.id, place, at, player_id, name, text, notice"
    " FROM messages LEFT JOIN players ON players.id = player_id"
)


class Message(NamedTuple):
    id: int
    place: str
    at: float
    player: int | None
    """None for a notice from the hall, as is `name`."""
    name: str | None
    text: str
    notice: str | None
    """A notice's kind and parameters, from which the hall makes its `text`."""


def topic(place: str) -> str:
    return f"said:{place}"


def add(connection: Connection, place: str, player: int, now: float, text: str) -> None:
    query = "INSERT INTO messages (place, player_id, at, text) VALUES ($1, $2, $3, $4)"
    connection.execute(query, (place, player, now, text))
    announce(connection, topic(place))


def add_notice(connection: Connection, place: str, now: float, notice: str) -> None:
    query = "INSERT INTO messages (place, at, text, notice) VALUES ($1, $2, '', $3)"
    connection.execute(query, (place, now, notice))
    announce(connection, topic(place))


def latest(connection: Connection, place: str | None, most: int) -> list[Message]:
    """Oldest first. With no place, those of the whole hall."""
    where, given = ("", ()) if place is None else ("WHERE place = $2", (place,))
    query = f"{_SELECT} {where} ORDER BY messages.id DESC LIMIT $1"
    return [Message(*row) for row in connection.execute(query, (most, *given))][::-1]


def latest_by_players(connection: Connection, most: int) -> list[Message]:
    """In the whole hall, newest first."""
    query = f"{_SELECT} WHERE player_id IS NOT NULL ORDER BY messages.id DESC LIMIT $1"
    return [Message(*row) for row in connection.execute(query, (most,))]


def get(connection: Connection, message: int) -> Message | None:
    row = connection.execute(f"{_SELECT} WHERE messages.id = $1", (message,)).fetchone()
    return Message(*row) if row else None


def remove(connection: Connection, message: Message) -> None:
    connection.execute("DELETE FROM messages WHERE id = $1", (message.id,))
    reports.remove(connection, message.player or 0, message.id)
    announce(connection, topic(message.place))


def remove_all_by(connection: Connection, player: int) -> int:
    query = "SELECT id, place FROM messages WHERE player_id = $1"
    rows = list(connection.execute(query, (player,)))
    connection.executemany("DELETE FROM messages WHERE id = $1", [row[:1] for row in rows])
    for message, _ in rows:
        reports.remove(connection, player, message)
    announce(connection, *{topic(place) for _, place in rows})
    return len(rows)
