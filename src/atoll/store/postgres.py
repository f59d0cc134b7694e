"""PostgreSQL, for a hall on several computers."""

import atexit
import logging
import secrets
import selectors
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from threading import Event
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from atoll.games.refusal import Refusal, quote_path
from atoll.store.database import BUSY_SECONDS, USUAL, Connection, Cursor, Database, Migrate, Opening

_LOCKS = 0x41544F4C
"""The first half of the key of every advisory lock of ours."""
# A server that vanishes without closing its sockets is noticed in seconds, not hours.
_DEFAULTS = {
    "application_name": "atoll",
    "client_encoding": "UTF8",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# The second frees the locks of a node that hangs, or drops off the network, while it holds them.
_SETTINGS = (
    f"SET lock_timeout = '{BUSY_SECONDS}s'; SET idle_in_transaction_session_timeout = '20s';"
    " SET synchronous_commit = on"
)
_PATIENT = "SET LOCAL idle_in_transaction_session_timeout = 0"
"""For a copy, in which each database waits while the other works."""
_DRIVER_OPTIONS: dict[str, Any] = {"autocommit": True, "cursor_factory": psycopg.RawCursor}
_NOTIFY_SECONDS = 3
_POOL_SIZE, _IDLE_SECONDS = 16, 600
_POOL_SIZE_BEHIND_POOLER, _IDLE_SECONDS_BEHIND_POOLER = 5, 2
"""PgBouncer shares 20 connections among all processes by default, and an idle one holds a place."""
_POOLER_WAIT_SECONDS = 10
_POOL_WAIT_SECONDS = 0.05

Driver = psycopg.Connection[Any]

# The pool warns of each failed connection, which the caller reports already, and once.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


class Postgres(Database):
    """When the pool has no live connection to lend, a transaction makes one for itself.

    The pool connects in the background, so it could only time out, where this gives the server's
    own reason at once. It also means that nested transactions never wait for each other's turn.
    """

    def __init__(self, url: str, opening: Opening = USUAL) -> None:
        try:
            self._options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.ProgrammingError, ValueError):
            # Its own message may quote the password.
            raise Refusal(
                "bad_database", "The database is not a URL like postgresql://USER@HOST/NAME."
            ) from None
        host, name = (self._options.get(part, "") for part in ("host", "dbname"))
        self.label = quote_path(f"postgresql://{host}/{name}")
        self._last_connect_worked = False
        with self._errors(), self._connect_plainly() as driver:
            self._encoding = driver.info.parameter_status("server_encoding")
            if behind_pooler := _is_behind_pooler(driver):
                self._check_sessions_last(driver)
        self._pool: ConnectionPool[Driver] = ConnectionPool(
            kwargs=self._options | _DRIVER_OPTIONS,
            configure=_configure,
            min_size=0,
            max_size=_POOL_SIZE_BEHIND_POOLER if behind_pooler else _POOL_SIZE,
            max_idle=_IDLE_SECONDS_BEHIND_POOLER if behind_pooler else _IDLE_SECONDS,
            timeout=_POOL_WAIT_SECONDS,
            reconnect_timeout=0,  # Its retries would back off, and lag behind the server's return.
            num_workers=1,
            open=True,
        )
        atexit.register(self.close)  # A pool left open stalls the interpreter's exit.
        self._open(opening)

    def check_fit_for_play(self) -> None:
        # SQL_ASCII keeps whatever bytes it is given.
        if self._encoding not in ("UTF8", "SQL_ASCII"):
            raise Refusal(
                "bad_database",
                f"{self.label} has the encoding {self._encoding}, which can't hold every name."
                " Make a database with 'createdb --encoding=UTF8 --template=template0'."
                " 'atoll admin backup' and 'restore' move a hall to it.",
            )

    def _check_sessions_last(self, driver: Driver) -> None:
        """Signals, settings and prepared statements all need a connection that stays ours."""
        channel = f"atoll_{secrets.token_hex(8)}"
        driver.execute(f"LISTEN {channel}")
        with self._connect_plainly() as other:
            other.execute(f"NOTIFY {channel}")
        heard = list(driver.notifies(timeout=_NOTIFY_SECONDS, stop_after=1))
        driver.execute(f"UNLISTEN {channel}")
        if not heard:
            raise Refusal(
                "bad_database",
                f"{self.label} is behind a pooler, such as PgBouncer, in transaction or statement"
                " mode. Use session mode, or connect to PostgreSQL itself.",
            )

    @contextmanager
    def _read(self) -> Iterator[Connection]:
        with self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as driver:
            yield _Connection(driver)

    @contextmanager
    def _write(self, lock: int | None) -> Iterator[Connection]:
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
        with self._transaction(begin if lock is None else f"{begin}; {_lock(lock)}") as driver:
            yield _Connection(driver)

    @contextmanager
    def rewrite(self) -> Iterator[Connection]:
        with self._write(None) as connection:
            # Every transaction reads the settings first, so this one lock keeps all others out.
            connection.execute("LOCK TABLE hall_settings")
            connection.execute(_PATIENT)
            yield connection

    def last_ids(self, connection: Connection) -> dict[str, int]:
        counted = connection.execute(
            "SELECT table_name, pg_get_serial_sequence(table_name, 'id')"
            " FROM information_schema.columns WHERE column_name = 'id'"
            " AND table_schema = current_schema() AND column_default LIKE 'nextval%'"
        )
        last = {}
        for table, sequence in list(counted):
            ((id, given_out),) = connection.execute(f"SELECT last_value, is_called FROM {sequence}")
            if given_out:
                last[table] = id
        return last

    def reserve_ids(self, connection: Connection, last: Mapping[str, int]) -> None:
        known = self.last_ids(connection)
        for table, id in last.items():
            if id > known.get(table, 0):
                query = "SELECT setval(pg_get_serial_sequence($1, 'id'), $2)"
                connection.execute(query, (table, id))

    def stream(self, connection: Connection, query: str) -> Iterator[Any]:
        connection.execute(_PATIENT)
        connection.execute(f"DECLARE stream CURSOR FOR {query}")
        while rows := list(connection.execute("FETCH 5000 FROM stream")):
            yield from rows
        connection.execute("CLOSE stream")

    def changes(self, stop: Event) -> Iterator[list[str] | None]:
        with self._errors(), self._connect() as driver:
            driver.execute("LISTEN atoll")
            yield None
            while not stop.is_set():
                for notice in driver.notifies(timeout=0.2):
                    yield notice.payload.split()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._pool.close(timeout=0.5)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Driver]:
        """If the block fails, returning or closing the connection rolls it back."""
        with self._errors(), ExitStack() as cleanup:
            if not (driver := self._begin_pooled(begin, cleanup)):
                driver = cleanup.enter_context(closing(self._connect()))
                driver.execute(begin, prepare=False)
            yield driver
            driver.commit()

    def _begin_pooled(self, begin: str, cleanup: ExitStack) -> Driver | None:
        if not self._last_connect_worked and not self._pool.get_stats()["pool_available"]:
            return None
        try:
            driver = self._pool.getconn()
        except (PoolTimeout, PoolClosed):
            return None
        cleanup.callback(self._pool.putconn, driver)
        try:
            # This is also the test that it is alive, which the pool's `check` would add a trip for.
            driver.execute(begin, prepare=False)
        except psycopg.Error:
            if not driver.broken:
                raise
            self._pool.drain()  # After a restart of the server, the others are dead too.
            return None
        return driver

    def _connect_plainly(self) -> Driver:
        driver = psycopg.connect(**self._options, **_DRIVER_OPTIONS)
        try:
            _wait_for_server(driver)
        except psycopg.Error:
            driver.close()
            raise
        return driver

    def _connect(self) -> Driver:
        try:
            driver = self._connect_plainly()
        except psycopg.Error:
            self._last_connect_worked = False
            raise
        _configure(driver)
        self._last_connect_worked = True
        return driver

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (
            psycopg.OperationalError,
            psycopg.InterfaceError,
            psycopg.InternalError,
            psycopg.errors.InsufficientPrivilege,
        ) as error:
            raise self._unavailable(str(error).partition("\n")[0].rstrip(".")) from error

    def _table_names(self, connection: Connection) -> set[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return {name for (name,) in connection.execute(query)}

    @contextmanager
    def _migrating(self) -> Iterator[tuple[Connection, Migrate]]:
        from atoll.store.migrations import transaction

        with self._errors(), psycopg.connect(**self._options) as driver:
            driver.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
            with transaction("postgresql+psycopg://", driver, _lock(0)) as migrate:
                connection = _Connection(driver)
                connection.execute(_PATIENT)
                # Every transaction reads the settings first, under one name or the other.
                for table in self._table_names(connection) & {"settings", "hall_settings"}:
                    connection.execute(f"LOCK TABLE {table}")
                yield connection, migrate


class _Connection:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def execute(self, query: str, parameters: Sequence[Any] = (), /) -> Cursor:
        # A prepared FETCH would keep the columns of the first cursor that it served.
        prepare = False if query.startswith("FETCH") else None
        return psycopg.RawCursor(self._driver).execute(query, parameters, prepare=prepare)

    def executemany(self, query: str, rows: Iterable[Sequence[Any]], /) -> None:
        psycopg.RawCursor(self._driver).executemany(query, rows)

    def lines(self, query: str, parameters: Sequence[Any] = (), /) -> str:
        return "\n".join(line for (line,) in self.execute(query, parameters))

    def insert(self, query: str, parameters: Sequence[Any] = (), /) -> int:
        return int(self.execute(f"{query} RETURNING id", parameters).fetchone()[0])


def _is_behind_pooler(driver: Driver) -> bool:
    """A pooler makes up the process number that it gives on connecting."""
    ((process,),) = driver.execute("SELECT pg_backend_pid()")
    return bool(process != driver.info.backend_pid)


def _wait_for_server(driver: Driver) -> None:
    """Wait for a first answer. A full pooler takes a client, and holds its query for minutes."""
    wire, deadline = driver.pgconn, time.monotonic() + _POOLER_WAIT_SECONDS
    wire.send_query(b"SELECT 1")
    with selectors.DefaultSelector() as selector:
        selector.register(wire.socket, selectors.EVENT_READ)
        while True:
            while wire.is_busy():
                if not selector.select(deadline - time.monotonic()):
                    raise psycopg.OperationalError(
                        f"no connection came free in {_POOLER_WAIT_SECONDS} seconds."
                        " If it is behind PgBouncer, raise default_pool_size"
                    )
                wire.consume_input()
            if not (answer := wire.get_result()):
                return
            if answer.error_message:
                raise psycopg.OperationalError(answer.get_error_message())


def _configure(driver: Driver) -> None:
    driver.execute(_SETTINGS)


def _lock(number: int) -> str:
    return f"SELECT pg_advisory_xact_lock({_LOCKS}, {number:d})"
