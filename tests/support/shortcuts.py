"""Quick stand-ins, in the tests' own process, for what is slow and the same every time.

Programs that the tests start run the real migrations, and hash with the real settings.
"""

import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from unittest.mock import patch

from argon2 import PasswordHasher

from atoll.store import migrations, upgrades
from atoll.store.database import SCHEMA
from atoll.store.sqlite import NumberedConnection

QUICK_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


@contextmanager
def shortcuts():
    _migrated()  # Before any test patches the migrations.
    with (
        patch("atoll.hall.accounts.passwords._hasher", lambda: QUICK_HASHER),
        patch.object(upgrades, "create", _create),
    ):
        yield


def _create(connection, migrate, schema, real=upgrades.create):
    """A new SQLite database is given the migrations' result, in a twentieth of their time."""

    def copy(_):
        for statement in _migrated():
            connection.execute(statement)

    usual = schema == SCHEMA and isinstance(connection, NumberedConnection)
    real(connection, copy if usual else migrate, schema)


@cache
def _migrated():
    """The statements that make what the migrations make: tables, their rows, and then the rest."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        with migrations.transaction("sqlite://", connection, "BEGIN") as migrate:
            migrate(SCHEMA)
        query = "SELECT type, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
        parts = connection.execute(query).fetchall()
        return [
            *(sql for kind, sql in parts if kind == "table"),
            *(sql for sql in connection.iterdump() if sql.startswith(("INSERT", "DELETE"))),
            *(sql for kind, sql in parts if kind != "table"),
        ]
