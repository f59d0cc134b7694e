"""What the rest of the store needs of a database, be it SQLite or PostgreSQL.

Queries go straight to the driver, in SQL that both take. SQLAlchemy takes longer to import than
the first screen may take to appear, so it is loaded only when Alembic has a migration to run.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Protocol

from atoll.games.refusal import Refusal, quote_path

SCHEMA = "0020"
BUSY_SECONDS = 30

_VERSION = "SELECT version_num, NULL FROM atoll_version"
_VERSION_AND_EPOCH = (
    "SELECT version_num, (SELECT value FROM hall_settings WHERE name = 'epoch') FROM atoll_version"
)
_IDS_A_QUERY = 200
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

    def lines(self, query: str, parameters: Sequence[Any] = ..., /) -> str:
        """A query's one column of text, named `line`, joined in order by line breaks."""


class Opening(NamedTuple):
    """What opening a database may do to it."""

    create: bool = True
    """Whether to make a hall where there is none."""
    schema: str | None = SCHEMA
    """The version to bring it to. None leaves it exactly as it is."""
    copies: Path | None = None
    """The folder in which to keep a copy before an upgrade. A scratch database needs none."""


USUAL = Opening()
UNCHANGED = Opening(create=False, schema=None)

Migrate = Callable[[str], None]
"""Brings the schema to a version, within a transaction that is already open."""


class Database(ABC):
    """Safe to share between threads: each transaction borrows a connection of its own."""

    label: str
    """Names it in messages, with no password."""
    reads_at_once = False
    """Whether a read waits for no writer and no network."""
    schema: str
    created = False
    """Whether opening it made a new hall."""
    kept_before_upgrade: Path | None = None
    """The copy, if opening it was an upgrade."""

    @property
    def epoch(self) -> str:
        """As it was on opening. Each restore makes a new one, and until the first it is empty."""
        return self._epoch or ""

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

    @property
    def opening_notice(self) -> str | None:
        """What the operator should be told that opening it did."""
        if self.created:
            return f"There was no hall at {self.label}, so a new one was made."
        if kept := self.kept_before_upgrade:
            return f"Upgraded {self.label}. The hall as it was before is in {quote_path(kept)}."
        return None

    def check_fit_for_play(self) -> None:  # noqa: B027 - most are
        """Refuse a database that can be backed up, but can't hold all that players may type."""

    def check_not_locked(self) -> None:  # noqa: B027 - only SQLite has one lock for everything
        """Refuse, without waiting, if another process is keeping all writers out."""

    def wait_until_writable(self) -> None:  # noqa: B027 - likewise
        """For a writer to call before it takes a lock that readers need too."""

    def scrub(self, quiet: bool) -> bool:
        """Wipe what deleted rows have left in the files. Say whether that is done.

        It may pause all writers for long only if the hall is `quiet`. A database server looks
        after its own files.
        """
        return True

    @abstractmethod
    def rewrite(self) -> AbstractContextManager[Connection]:
        """A transaction for filling the tables afresh, ids and all, with everyone kept out."""

    @abstractmethod
    def last_ids(self, connection: Connection) -> dict[str, int]:
        """The highest `id` that each table has ever given out, be that row there or not."""

    @abstractmethod
    def reserve_ids(self, connection: Connection, last: Mapping[str, int]) -> None:
        """Make these tables give out only higher ids from now on."""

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
    def _migrating(self) -> AbstractContextManager[tuple[Connection, Migrate]]:
        """A transaction for changing the schema, with all writers kept out."""

    def _open(self, opening: Opening) -> None:
        try:
            with self._read() as connection:
                found = self._stored_schema(connection)
            if found is None and not opening.create:
                raise self._no_hall()
            if opening.schema not in (None, found):
                self._upgrade(opening)
            self.schema = opening.schema or str(found)
            self._check = _VERSION_AND_EPOCH if self.schema == SCHEMA else _VERSION
            with self._read() as connection:
                ((_, epoch),) = connection.execute(self._check)
            self._epoch: str | None = epoch
        except BaseException:
            self.close()
            raise

    def _upgrade(self, opening: Opening) -> None:
        """The copy and the migrations share one transaction, so no write falls between them."""
        from atoll.store import upgrades

        with self._migrating() as (connection, migrate):
            # Another process may have done it while this one waited.
            if (found := self._stored_schema(connection)) is None:
                upgrades.create(connection, migrate, str(opening.schema))
                self.created = True
            elif found != opening.schema:
                self.schema = found
                kept = upgrades.upgrade(self, connection, migrate, opening.copies)
                self.kept_before_upgrade = kept

    def _same_hall(self, connection: Connection) -> Connection:
        """What this process remembers must not be mixed into a restored or upgraded hall."""
        schema, epoch = connection.execute(self._check).fetchone()
        if schema != self.schema:
            raise Refusal("restored", "The hall was upgraded. Leave, and come back.")
        if epoch != self._epoch:
            raise Refusal("restored", "The hall was restored from a backup. Leave, and come back.")
        return connection

    def _stored_schema(self, connection: Connection) -> str | None:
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

    def _no_hall(self) -> Refusal:
        advice = "Check --db, ATOLL_DB and ATOLL_HOME, or make one with 'atoll serve'."
        return Refusal("no_hall", f"There is no hall at {self.label}. {advice}")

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


def in_parts(ids: Iterable[int]) -> Iterator[list[int]]:
    """For `marks`. SQLite's time to read a query grows with the square of its parameters."""
    wanted = list(ids)
    return (wanted[at : at + _IDS_A_QUERY] for at in range(0, len(wanted), _IDS_A_QUERY))
