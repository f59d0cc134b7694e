"""The SQLite database, made on first use.

Queries go straight to the driver. SQLAlchemy takes longer to import than the first screen may
take to appear, so it is loaded only when Alembic has a migration to run.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from atoll.games.refusal import Refusal, quote_path

SCHEMA = "0001"
BUSY_SECONDS = 30

Connection = sqlite3.Connection


def sqlite_path(url: str) -> Path:
    """The file that `sqlite:///PATH`, or a plain path, names."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return Path(url).expanduser()
    if scheme != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        # Only the scheme of another kind of URL is quoted: the rest may hold a password.
        shown = url if scheme == "sqlite" else f"{scheme}://..."
        raise Refusal("bad_database", f"The database {quote_path(shown)} is not sqlite:///PATH.")
    return Path(rest[1:]).expanduser()


class Database:
    """Safe to share between threads: each transaction borrows a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Connection] = []
        if not path.parent.is_dir():
            raise Refusal("no_folder", f"There is no folder {quote_path(path.parent)}.")
        try:
            if self._schema() != SCHEMA:
                self._upgrade()
        except Refusal:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one consistent state."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that no other writer can overlap. It is on disk when the block ends."""
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._connection() as connection:
            connection.execute(begin)
            with connection:
                yield connection

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.append(connection)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise Refusal(
                "unavailable", f"The database {quote_path(self.path)} can't be used: {error}."
            ) from error

    def _connect(self) -> Connection:
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _schema(self) -> str | None:
        with self.read() as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            if "atoll_version" not in tables:
                raise Refusal("bad_database", f"{quote_path(self.path)} is not an Atoll database.")
            (schema,) = connection.execute("SELECT version_num FROM atoll_version").fetchone()
        if schema > SCHEMA:
            raise Refusal(
                "newer_format",
                f"{quote_path(self.path)} is from a newer Atoll. Upgrade Atoll to open it.",
            )
        return str(schema)

    def _upgrade(self) -> None:
        from atoll.store.migrations import upgrade

        with self._connection() as connection:
            _use_wal(connection)
            upgrade(connection)


def _use_wal(connection: Connection) -> None:
    # Changing the journal mode doesn't wait for other processes as transactions do.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
