"""Making a hall's database, and bringing an older one up to date with a copy kept."""

import secrets
from pathlib import Path

from atoll.games.refusal import Refusal
from atoll.store import backups, files, hall_settings
from atoll.store.database import SCHEMA, Connection, Database, Migrate


def create(connection: Connection, migrate: Migrate, schema: str) -> None:
    migrate(schema)
    if schema == SCHEMA:
        # By this a restore knows a backup of the same hall.
        hall_settings.put(connection, "id", secrets.token_hex(4))


def upgrade(
    database: Database, connection: Connection, migrate: Migrate, copies: Path | None
) -> Path | None:
    """Return where the copy is. If none can be kept, nothing is upgraded."""
    if copies is None:
        migrate(SCHEMA)
        return None
    keep = backups.dated_path(copies, "before-upgrade")
    try:
        files.make_folder(copies, 0o700)
        backups.save(database, connection, keep)
    except Refusal as refusal:
        why = f"{database.label} was not upgraded, as no copy could be kept first. {refusal}"
        raise Refusal(refusal.code, why) from refusal
    try:
        migrate(SCHEMA)
    except BaseException:
        keep.unlink()  # The hall is unchanged, and a service that restarts would fill the disk.
        raise
    return keep
