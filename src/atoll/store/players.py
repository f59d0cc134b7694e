"""The players table."""

from collections.abc import Iterable
from typing import NamedTuple

from atoll.games.names import name_key
from atoll.store.database import Connection


class Player(NamedTuple):
    id: int
    name: str
    origin: str
    """How the player first came in."""


def find(connection: Connection, name: str) -> Player | None:
    row = connection.execute(
        "SELECT id, name, origin FROM players WHERE name_key = ?", (name_key(name),)
    ).fetchone()
    return Player(*row) if row else None


def add(connection: Connection, name: str, origin: str) -> Player:
    row = connection.execute(
        "INSERT INTO players (name, name_key, origin) VALUES (?, ?, ?) RETURNING id, name, origin",
        (name, name_key(name), origin),
    ).fetchone()
    return Player(*row)


def names(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    query = "SELECT name FROM players WHERE id = ?"
    return {player: connection.execute(query, (player,)).fetchone()[0] for player in ids}
