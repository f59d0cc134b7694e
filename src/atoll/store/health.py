"""Counts and sizes that tell an operator whether the hall is well."""

import shutil
from typing import NamedTuple

from atoll.store import players
from atoll.store.database import Connection, Database
from atoll.store.sqlite import SQLite


class Health(NamedTuple):
    players: int
    """People who are not banned."""
    games: int
    """Tables at which somebody still has a seat."""
    failing_posts: int
    """Those that failed, and will be tried again."""
    stored_bytes: int
    free_bytes: int | None
    """On the database's disk, if that is this computer's."""


def read(connection: Connection, database: Database) -> Health:
    def one(query: str, *given: object) -> int:
        return int(connection.execute(query, given).fetchone()[0])

    if isinstance(database, SQLite):
        stored = one("PRAGMA page_count") * one("PRAGMA page_size")
        free = shutil.disk_usage(database.path.parent).free
    else:
        stored, free = one("SELECT pg_database_size(current_database())"), None
    people = "SELECT count(*) FROM players WHERE banned = 0 AND owner_id IS NULL AND origin != $1"
    return Health(
        one(people, players.BOT),
        one("SELECT count(DISTINCT table_id) FROM seats"),
        one("SELECT count(*) FROM outbox WHERE tries > 0"),
        stored,
        free,
    )
