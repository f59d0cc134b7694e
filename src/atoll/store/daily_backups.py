"""Taking one of a server's own backups: finding room, checking it, and deleting old ones."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from atoll.games.refusal import Refusal, quote_path, reason
from atoll.store import backups, damaged, files
from atoll.store.database import Database
from atoll.store.sqlite import SQLite, side_files

_MEGABYTE = 1_000_000
SPARE_BYTES = 200 * _MEGABYTE
"""What is left free on the disk for play, even while a backup is being written."""


def take(database: Database, folder: Path, hall: str, kept: int) -> Path:
    """Halls may share a folder, so each names its backups by its id and deletes only those."""
    kind = f"daily-{hall}"
    files.make_folder(folder, 0o700)
    try:
        older = sorted(folder.glob(f"{kind}-*.db"), key=lambda one: one.stat().st_mtime_ns)
        # While it is written, a backup is also in its write-ahead log.
        older = _make_room(folder, 2 * _size(database) + SPARE_BYTES, older)
        path = backups.dated_path(folder, kind)
        counts = backups.take(database, path)
        if not _opens(path, counts):
            path.unlink()
            raise Refusal("bad_copy", f"The copy in {quote_path(folder)} did not read back whole.")
        for old in older[: max(0, len(older) + 1 - kept)]:
            old.unlink(missing_ok=True)
    except OSError as error:
        why = f"Can't write in {quote_path(folder)}: {reason(error)}."
        raise Refusal("not_saved", why) from error
    return path


def _size(database: Database) -> int:
    """In bytes. A backup is no larger."""
    if isinstance(database, SQLite):
        log, _ = side_files(database.path)
        return sum(one.stat().st_size for one in (database.path, log) if one.exists())
    with database.read() as connection:
        ((size,),) = connection.execute("SELECT pg_database_size(current_database())")
    return int(size)


def _make_room(folder: Path, needed: int, older: list[Path]) -> list[Path]:
    """Delete the oldest backups if that makes enough, but never the newest. Return the rest."""
    free = room = shutil.disk_usage(folder).free
    for count, one in enumerate(older or [None]):
        if room >= needed:
            for old in older[:count]:
                old.unlink()
            return older[count:]
        room += one.stat().st_size if one else 0
    raise Refusal(
        "no_room",
        f"The disk of {quote_path(folder)} has {free // _MEGABYTE} MB free, and a backup needs"
        f" {needed // _MEGABYTE + 1} MB.",
    )


def _opens(path: Path, counts: backups.Counts) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as copy:
            return damaged.is_whole(copy) and all(
                # A copy gains the settings that tell of its lineage.
                copy.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= rows
                for table, rows in counts.items()
            )
    except sqlite3.Error:
        return False
