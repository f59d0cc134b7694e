"""The default database: one SQLite file, made on first use."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from threading import Event, Lock
from typing import Any, cast

from atoll.games.refusal import Refusal, quote_path
from atoll.store import files
from atoll.store.database import BUSY_SECONDS, USUAL, Connection, Cursor, Database, Migrate, Opening

OLDEST = (3, 34)
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_POLL_SECONDS = 0.025
_LOCKED_SECONDS = 2
"""A write lock that another process has held for this long is reported."""
_PATIENCE_SECONDS = 5
"""Once it has held it for this long, writes are refused and no longer wait."""
_UPGRADE_SECONDS = 300
"""How long to wait for another process that is copying and upgrading a large hall."""
_LARGEST_LOG = 4 * 1024 * 1024
_FRESH_LOG = 64 * 1024
_QUICK_TO_REBUILD = 32 * 1024 * 1024
_TRIES_FOR_FRESH_LOG = 20


class SQLite(Database):
    reads_at_once = True

    def __init__(self, path: Path, opening: Opening = USUAL) -> None:
        self.path, self.label = path, quote_path(path)
        self._idle: list[sqlite3.Connection] = []
        self._writer: list[sqlite3.Connection] = []
        self._writing = Lock()
        self._hall_lock = Lock()
        """Its writers queue here first, so that a move or a shot waits for one of them at most."""
        self._locked_since: float | None = None
        check_version()
        if not opening.create and _is_missing(path):
            raise self._no_hall()
        if not path.parent.is_dir():
            raise Refusal("no_folder", f"There is no folder {quote_path(path.parent)}.")
        self._log, self._index = side_files(path)
        self._is_new = not os.path.lexists(path)
        self._open(opening)
        if opening.schema:
            with self.driver() as connection:
                self._use_wal(connection)  # A backup is made without.

    @contextmanager
    def _read(self) -> Iterator[Connection]:
        with self.driver() as connection, connection:
            connection.execute("BEGIN")
            yield NumberedConnection(connection)

    @contextmanager
    def _write(self, lock: int | None, patience: float = _PATIENCE_SECONDS) -> Iterator[Connection]:
        # SQLite's own lock is waited for by sleeping, so our threads queue here instead.
        with (
            self._holding(self._hall_lock) if lock == 0 else nullcontext(),
            self._holding(self._writing),
            self._borrow(self._writer, _POLL_SECONDS) as connection,
            connection,
        ):
            self._begin(connection, patience)
            if self._log_is_long():
                self._checkpoint()
                connection.rollback()  # Only a later transaction can start the log afresh.
                self._begin(connection, patience)
            yield NumberedConnection(connection)

    @contextmanager
    def _holding(self, lock: Lock) -> Iterator[None]:
        if not lock.acquire(timeout=BUSY_SECONDS):
            raise self._unavailable("database is locked")
        try:
            yield
        finally:
            lock.release()

    def _begin(self, connection: sqlite3.Connection, patience: float) -> None:
        """The wait is counted from when the lock was first met, so a queue shares one wait."""
        while True:
            since = self._locked_since or time.monotonic()
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.DatabaseError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY:
                    self._locked_since = None
                    raise
                self._locked_since = since
                if time.monotonic() - since > patience:
                    raise self._locked() from error
            else:
                self._locked_since = None
                return

    def _log_is_long(self) -> bool:
        """Each time that it starts afresh, SQLite cuts the file back to the limit."""
        with suppress(OSError):
            return self._log.stat().st_size > _LARGEST_LOG
        return False

    def _checkpoint(self) -> None:
        """Move the log into the database. The caller holds the write lock.

        Before 3.51.3, a checkpoint that starts just as another connection starts the log afresh
        can lose commits (sqlite.org/wal.html#walresetbug). SQLite's automatic checkpoints run
        with no write lock, and the other modes go on without it if it is busy.
        """
        with self.driver() as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def scrub(self, quiet: bool) -> bool:
        """`secure_delete` has zeroed the rows themselves. Stale copies may be in the log, in pages
        that an earlier release freed, and in the unused parts of pages that were rearranged.
        """
        if rebuilding := quiet or self.path.stat().st_size <= _QUICK_TO_REBUILD:
            with self._writing, self.driver() as connection:
                connection.execute("VACUUM")
        for _ in range(_TRIES_FOR_FRESH_LOG):
            if self._start_log_afresh():
                return rebuilding
            time.sleep(_POLL_SECONDS)
        return False

    def _start_log_afresh(self) -> bool:
        """A reader can prevent it. `wal_checkpoint(TRUNCATE)` has the fault of `_checkpoint`."""
        with self._writing, self._borrow(self._writer, _POLL_SECONDS) as connection:
            connection.execute("PRAGMA journal_size_limit = 0")
            try:
                with connection:
                    self._begin(connection, _PATIENCE_SECONDS)
                    self._checkpoint()
                    connection.rollback()
                    self._begin(connection, _PATIENCE_SECONDS)
                    connection.execute("INSERT INTO changes (topics) VALUES ('')")
            finally:
                connection.execute(f"PRAGMA journal_size_limit = {_LARGEST_LOG}")
            return self._log.stat().st_size <= _FRESH_LOG

    def check_not_locked(self) -> None:
        if (since := self._locked_since) and time.monotonic() - since > _LOCKED_SECONDS:
            raise self._locked()

    def wait_until_writable(self) -> None:
        if self._locked_since or not self._writing.locked():
            with self._write(None):
                pass

    def _locked(self) -> Refusal:
        return self._unavailable("another program is keeping it locked")

    def rewrite(self) -> AbstractContextManager[Connection]:
        return self._write(None, BUSY_SECONDS)

    def last_ids(self, connection: Connection) -> dict[str, int]:
        if "sqlite_sequence" not in self._table_names(connection):
            return {}
        return dict(iter(connection.execute("SELECT name, seq FROM sqlite_sequence")))

    def reserve_ids(self, connection: Connection, last: Mapping[str, int]) -> None:
        known = self.last_ids(connection)
        for table, id in last.items():
            if id > known.get(table, 0):
                connection.execute("DELETE FROM sqlite_sequence WHERE name = $1", (table,))
                connection.execute("INSERT INTO sqlite_sequence VALUES ($1, $2)", (table, id))

    def stream(self, connection: Connection, query: str) -> Iterator[Any]:
        with self._errors():  # Or the database that they are going to would get the blame.
            yield from connection.execute(query)

    def changes(self, stop: Event) -> Iterator[list[str] | None]:
        with self.driver() as connection:
            ((seen,),) = connection.execute("SELECT coalesce(max(id), 0) FROM changes")
            yield None
            query = "SELECT id, topics FROM changes WHERE id > ? ORDER BY id"
            while not stop.wait(_POLL_SECONDS):
                if rows := connection.execute(query, (seen,)).fetchall():
                    trimmed, seen = rows[0][0] > seen + 1, rows[-1][0]
                    yield None if trimmed else " ".join(row[1] for row in rows).split()

    def close(self) -> None:
        for idle in self._writer, self._idle:
            while idle:
                idle.pop().close()

    def driver(self) -> AbstractContextManager[sqlite3.Connection]:
        """A connection outside any transaction."""
        return self._borrow(self._idle, BUSY_SECONDS)

    @contextmanager
    def _borrow(
        self, idle: list[sqlite3.Connection], busy_seconds: float
    ) -> Iterator[sqlite3.Connection]:
        try:
            try:
                connection = idle.pop()
            except IndexError:
                connection = self._connect(busy_seconds)
            try:
                yield connection
            finally:
                idle.append(connection)
        except sqlite3.DatabaseError:
            with self._errors():  # Only now, since every read comes this way.
                raise

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            advice = ". 'atoll admin restore' puts a backup in its place"
            raise self._unavailable(f"{error}{advice * (error_code(error) in DAMAGED)}") from error

    def _connect(self, busy_seconds: float) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        if self._is_new:
            self._is_new = False
            files.share_with_group(self.path, like=self.path.parent)
        try:
            connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
                f" PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {_LARGEST_LOG};"
                f" PRAGMA secure_delete = ON; PRAGMA busy_timeout = {busy_seconds * 1000:.0f}"
            )
        except sqlite3.Error:
            connection.close()
            raise
        self._share_side_files()
        return connection

    def _share_side_files(self) -> None:
        """SQLite gives them the database's permissions, but not its group."""
        for side in self._log, self._index:
            files.share_with_group(side, like=self.path)

    def _use_wal(self, connection: sqlite3.Connection) -> None:
        # Changing the journal mode doesn't wait for other processes as transactions do.
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        connection.execute("PRAGMA schema_version").fetchall()  # The first read makes the files.
        self._share_side_files()

    def _table_names(self, connection: Connection) -> set[str]:
        return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}

    @contextmanager
    def _migrating(self) -> Iterator[tuple[Connection, Migrate]]:
        from atoll.store.migrations import transaction

        with self._errors(), closing(self._connect(_UPGRADE_SECONDS)) as connection:
            self._use_wal(connection)
            # A table that others refer to can be rebuilt only so (sqlite.org/lang_altertable.html).
            connection.execute("PRAGMA foreign_keys = OFF")
            with transaction("sqlite://", connection, "BEGIN IMMEDIATE") as migrate:
                yield NumberedConnection(connection), migrate


class NumberedConnection:
    """To SQLite, `$1` is a parameter named "1", and sqlite3 wants named ones in a mapping."""

    def __init__(self, driver: sqlite3.Connection) -> None:
        self._driver = driver

    def execute(self, query: str, parameters: Sequence[Any] = (), /) -> Cursor:
        return self._driver.execute(query, _by_number(parameters))

    def executemany(self, query: str, rows: Iterable[Sequence[Any]], /) -> None:
        self._driver.executemany(query, map(_by_number, rows))

    def insert(self, query: str, parameters: Sequence[Any] = (), /) -> int:
        return cast(int, self._driver.execute(query, _by_number(parameters)).lastrowid)

    def lines(self, query: str, parameters: Sequence[Any] = (), /) -> str:
        # As one row. The driver gives up the GIL for each, and a busy event loop is slow to return
        # it. SQLite keeps a subquery's ORDER BY under any aggregate but count, min and max.
        joined = f"SELECT coalesce(group_concat(line, char(10)), '') FROM ({query})"
        return cast(str, self.execute(joined, parameters).fetchone()[0])


def _is_missing(path: Path) -> bool:
    """Any other trouble, such as a folder that is shut, is left for opening it to report."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _by_number(parameters: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(_names(len(parameters)), parameters, strict=True))


@lru_cache(maxsize=64)
def _names(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def check_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        raise Refusal(
            "bad_database",
            f"This Python has SQLite {sqlite3.sqlite_version}, and Atoll needs"
            f" {OLDEST[0]}.{OLDEST[1]} or later. Use a newer Python, or PostgreSQL.",
        )


def side_files(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index. They are beside the file that a link leads to."""
    real = os.path.realpath(path)
    return Path(f"{real}-wal"), Path(f"{real}-shm")


def error_code(error: sqlite3.Error) -> int:
    """Without the detail in its upper bytes. An error of the driver's own has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
