"""Copying a whole hall while it runs. A backup is an SQLite database, whatever it was taken of."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from atoll.games.refusal import Refusal, quote_path, reason
from atoll.store import carry_over, damaged, drafts, files, lineage
from atoll.store.carry_over import Carried, Replaced
from atoll.store.database import SCHEMA, Connection, Database, Opening, marks
from atoll.store.sqlite import SQLite, check_version, error_code

_NOT_COPIED = {"atoll_version", "changes", "sqlite_sequence"}

Counts = dict[str, int]
"""How many rows each table has."""


class Restored(NamedTuple):
    counts: Counts
    carried: Carried


def dated_path(folder: Path, kind: str) -> Path:
    """A new name for a copy that Atoll keeps of its own accord."""
    return folder / f"{kind}-{time.strftime('%F-%H%M%S')}-{secrets.token_hex(2)}.db"


def take(database: Database, path: Path) -> Counts:
    with database.read() as connection:
        return save(database, connection, path)


def restore(database: Database, path: Path, keep: Path) -> Restored:
    """Put a backup in place of the hall, which is saved to `keep` with all writers shut out."""
    with open_copy(path, keep.parent) as backup:
        return restore_opened(database, backup, keep)


def restore_opened(database: Database, backup: SQLite, keep: Path) -> Restored:
    """As `restore`, given what `open_copy` made of the backup."""
    database.check_fit_for_play()
    layout = _layout(backup)
    with database.rewrite() as hall:
        save(database, hall, keep)
        replaced = Replaced(hall, database.last_ids(hall))
        carried = carry_over.apply(replaced, backup, layout)
        with backup.read() as connection:
            return Restored(_copy(backup, connection, database, hall, layout), carried)


def restore_over_damage(file: Path, path: Path, keep: Path) -> Restored:
    """As `restore`, where the hall is a damaged SQLite `file`. It is kept byte for byte."""
    outcome: list[Restored] = []
    with open_copy(path, keep.parent) as backup:
        tables = _layout(backup)

        def prepare(hall: sqlite3.Connection) -> None:
            carried = carry_over.apply(Replaced.damaged(hall), backup, tables)
            with backup.write() as connection:
                lineage.begin_epoch(connection)
                count = "SELECT count(*) FROM {}".format
                counts = {t: connection.execute(count(t)).fetchone()[0] for t in tables}
            outcome.append(Restored(counts, carried))

        try:
            damaged.overwrite(file, backup.path, keep, prepare)
        except (OSError, sqlite3.Error) as error:
            why = reason(error) if isinstance(error, OSError) else error
            raise Refusal("not_saved", f"Can't replace {quote_path(file)}: {why}.") from error
    return outcome[0]


def check_unused(target: Database) -> None:
    with target.read() as connection:
        if connection.execute("SELECT 1 FROM players LIMIT 1").fetchone():
            raise Refusal("database_in_use", f"{target.label} already has players.")


def move(source: SQLite, target: Database) -> Counts:
    """Fill an unused database. A source from an older release is upgraded only on the way."""
    if source.schema != SCHEMA:
        with open_copy(source.path, source.path.parent) as upgraded:
            return move(upgraded, target)
    target.check_fit_for_play()
    check_unused(target)
    layout = _layout(source)
    with source.read() as old, target.rewrite() as new:
        return _copy(source, old, target, new, layout)


def save(database: Database, hall: Connection, path: Path) -> Counts:
    """The copy has the hall's own schema, so the release that wrote the hall can restore it."""
    if os.path.lexists(path):
        raise Refusal("file_exists", f"{quote_path(path)} exists. Name a new file.")
    try:
        with drafts.draft(path.parent) as draft:
            with closing(SQLite(draft, Opening(schema=database.schema))) as backup:
                layout = _layout(backup)
                with backup.rewrite() as new:
                    counts = _copy(database, hall, backup, new, layout)
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA journal_mode = DELETE")  # One file, for any medium.
            draft.rename(path)
    except (OSError, sqlite3.OperationalError) as error:
        why = reason(error) if isinstance(error, OSError) else error
        raise Refusal("not_saved", f"Can't write {quote_path(path)}: {why}.") from error
    files.sync_folder(path.parent)
    return counts


@contextmanager
def open_copy(path: Path, folder: Path) -> Iterator[SQLite]:
    """A backup is upgraded and changed on its way in, and that must not happen to the original."""
    check_version()
    no_room = f"Can't write in {quote_path(folder)}"
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(drafts.draft(folder))
            original = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
            with closing(original), closing(sqlite3.connect(copy)) as draft:
                original.execute("SELECT version_num FROM atoll_version")
                original.backup(draft)
                if not damaged.is_whole(draft):
                    raise Refusal("bad_backup", "it is damaged")
            backup = stack.enter_context(closing(SQLite(copy)))
        except OSError as error:
            raise Refusal("not_saved", f"{no_room}: {reason(error)}.") from error
        except (sqlite3.Error, Refusal) as error:
            if isinstance(error, sqlite3.Error) and error_code(error) == sqlite3.SQLITE_FULL:
                raise Refusal("not_saved", f"{no_room}: the disk is full.") from error
            why = str(error).replace(quote_path(copy), "it").rstrip(".")
            raise Refusal("bad_backup", f"{quote_path(path)} can't be restored: {why}.") from error
        yield backup


def _layout(database: SQLite) -> dict[str, list[str]]:
    """Each table's columns. A table comes after those that it refers to."""
    with database.read() as connection:
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
        names = [name for (name,) in connection.execute(query) if name not in _NOT_COPIED]
        query = 'SELECT "table" FROM pragma_foreign_key_list($1)'
        refers = {t: [name for (name,) in connection.execute(query, (t,))] for t in names}
        tables = TopologicalSorter(refers).static_order()
        query = "SELECT name FROM pragma_table_info($1)"
        return {t: [name for (name,) in connection.execute(query, (t,))] for t in tables}


def _copy(
    source: Database,
    old: Connection,
    target: Database,
    new: Connection,
    layout: dict[str, list[str]],
) -> Counts:
    """Every row is read back and compared before the one commit."""
    counts = {}
    for table in reversed(layout):
        new.execute(f"DELETE FROM {table}")
    for table, columns in layout.items():
        listed, sent, stored = ", ".join(f'"{name}"' for name in columns), _Tally(), _Tally()
        select = f"SELECT {listed} FROM {table}"
        insert = f"INSERT INTO {table} ({listed}) VALUES ({marks(columns)})"
        new.executemany(insert, sent.of(source.stream(old, select)))
        for _ in stored.of(target.stream(new, select)):
            pass
        if vars(sent) != vars(stored):
            raise Refusal("bad_copy", f"The copy of '{table}' differs. Nothing was changed.")
        counts[table] = sent.rows
    if target.schema == SCHEMA:
        target.reserve_ids(new, source.last_ids(old))
        lineage.begin_epoch(new)
    return counts


class _Tally:
    """The same for the same rows, in any order."""

    def __init__(self) -> None:
        self.rows = self.digest = 0

    def of(self, rows: Iterable[Any]) -> Iterator[Any]:
        for row in rows:
            self.rows += 1
            self.digest += int.from_bytes(sha256(repr(row).encode()).digest())
            yield row
