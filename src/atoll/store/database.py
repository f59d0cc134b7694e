"""What the rest of the store needs of a database, be it SQLite or PostgreSQL.

Queries go straight to the driver, in SQL that both take. SQLAlchemy takes longer to import than
the first screen may take to appear, so it is loaded only when Alembic has a migration to run.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from threading import Event
from typing import Any, Protocol

from atoll.games.refusal import Refusal

SCHEMA = "0002"
BUSY_SECONDS = 30

_TOPICS_A_ROW = 150
"""PostgreSQL's NOTIFY takes 8,000 bytes."""


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


class Connection(Protocol):
    """Parameters are marked with `?`."""

    def execute(self, query: str, parameters: Sequence[Any] = ..., /) -> Cursor: ...
    def executemany(self, query: str, rows: Iterable[Sequence[Any]], /) -> object: ...


class Database(ABC):
    """Safe to share between threads: each transaction borrows a connection of its own."""

    label: str
    """Names it in messages, with no password."""

    @abstractmethod
    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one consistent state."""

    @abstractmethod
    def write(self, lock: int | None = 0) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends.

        No other with the same `lock` overlaps it. A league's lock is its id, and None is for
        writers whose races a key settles.
        """

    @abstractmethod
    def changes(self, stop: Event) -> Iterator[list[str] | None]:
        """What any process announces from now on. None, which is first, means any topic at all."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _table_names(self, connection: Connection) -> set[str]: ...

    @abstractmethod
    def _upgrade(self) -> None: ...

    def _open(self) -> None:
        try:
            if self._schema() != SCHEMA:
                self._upgrade()
        except Refusal:
            self.close()
            raise

    def _schema(self) -> str | None:
        with self.read() as connection:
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
        connection.execute("INSERT INTO changes (topics) VALUES (?)", (row,))


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
