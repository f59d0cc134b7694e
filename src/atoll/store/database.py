"""What the rest of the store needs of a database, be it SQLite or PostgreSQL.

Queries go straight to the driver, in SQL that both take. SQLAlchemy takes longer to import than
the first screen may take to appear, so it is loaded only when Alembic has a migration to run.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from threading import Event
from typing import Any, Protocol

from atoll.games.refusal import Refusal

SCHEMA = "0011"
BUSY_SECONDS = 30

_EPOCH = "SELECT value FROM settings WHERE name = 'epoch'"
_TOPICS_A_ROW = 150
"""PostgreSQL's NOTIFY takes 8,000 bytes."""


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


class Connection(Protocol):
    """Parameters are marked `$1`, `$2` and so on, in any order, and one may be used twice."""

    def execute(self, query: str, parameters: Sequence[Any] = ..., /) -> Cursor: ...
    def executemany(self, query: str, rows: Iterable[Sequence[Any]], /) -> object: ...
    def insert(self, query: str, parameters: Sequence[Any] = ..., /) -> int:
        """Run an INSERT of one row, and give its `id`. SQLite before 3.35 has no RETURNING."""


class Database(ABC):
    """Safe to share between threads: each transaction borrows a connection of its own."""

    label: str
    """Names it in messages, with no password."""
    reads_at_once = False
    """Whether a read waits for no writer and no network."""

    @property
    def epoch(self) -> str:
        """As it was on opening. Each restore makes a new one, and until the first it is empty."""
        return str(self._epoch[0]) if self._epoch else ""

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction that sees one consistent state."""
        with self._read() as connection:
            yield self._same_hall(connection)

    @contextmanager
    def write(self, lock: int | None = 0) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends.

        No other with the same `lock` overlaps it. A league's lock is its id, and None is for
        writers whose races a key settles.
        """
        with self._write(lock) as connection:
            yield self._same_hall(connection)

    def check_fit_for_play(self) -> None:  # noqa: B027 - most are
        """Refuse a database that can be backed up, but can't hold all that players may type."""

    def check_not_locked(self) -> None:  # noqa: B027 - only SQLite has one lock for everything
        """Refuse, without waiting, if another process is keeping all writers out."""

    def wait_until_writable(self) -> None:  # noqa: B027 - likewise
        """For a writer to call before it takes a lock that readers need too."""

    @abstractmethod
    def rewrite(self, tables: Sequence[str]) -> AbstractContextManager[Connection]:
        """A transaction for filling these tables afresh, ids and all, with everyone kept out."""

    @abstractmethod
    def stream(self, connection: Connection, query: str) -> Iterator[Any]:
        """The rows of a query, which may be too many to hold."""

    @abstractmethod
    def changes(self, stop: Event) -> Iterator[list[str] | None]:
        """What any process announces from now on. None, which is first, means any topic at all."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _read(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _write(self, lock: int | None) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _table_names(self, connection: Connection) -> set[str]: ...

    @abstractmethod
    def _upgrade(self) -> None: ...

    def _open(self) -> None:
        try:
            if self._schema() != SCHEMA:
                self._upgrade()
            with self._read() as connection:
                self._epoch = connection.execute(_EPOCH).fetchone()
        except Refusal:
            self.close()
            raise

    def _same_hall(self, connection: Connection) -> Connection:
        """After a restore, what this process remembers must not be mixed with what is stored."""
        if connection.execute(_EPOCH).fetchone() != self._epoch:
            raise Refusal("restored", "The hall was restored from a backup. Leave, and come back.")
        return connection

    def _schema(self) -> str | None:
        with self._read() as connection:
            if not (tables := self._table_names(connection)):
                return None
            if "atoll_version" not in tables:
                raise Refusal("bad_database", f"{self.label} is not an Atoll database.")
            (schema,) = connection.execute("SELECT version_num FROM atoll_version").fetchone()
        if schema > SCHEMA:
            raise Refusal(
                "newer_format", f"{self.label} is from a newer Atoll. Upgrade Atoll to open it."
            )
        return str(schema)

    def _unavailable(self, why: str) -> Refusal:
        return Refusal("unavailable", f"The database {self.label} can't be used: {why}.")


def announce(connection: Connection, *topics: str) -> None:
    """Tell every process, once this transaction is committed, what is worth reading again."""
    for at in range(0, len(topics), _TOPICS_A_ROW):
        row = " ".join(topics[at : at + _TOPICS_A_ROW])
        connection.execute("INSERT INTO changes (topics) VALUES ($1)", (row,))


def marks(values: Sequence[object], after: int = 0) -> str:
    """A placeholder for each value, in a query that has `after` other parameters before them."""
    return ", ".join([f"${after + n}" for n in range(1, len(values) + 1)])
