"""Event logs in the database: numbered lines of JSON that are only ever added to."""

from collections.abc import Iterable

from atoll.store.database import Connection


def create(connection: Connection) -> int:
    (log,) = connection.execute("INSERT INTO logs DEFAULT VALUES RETURNING id").fetchone()
    return int(log)


def append(connection: Connection, log: int, length: int, bodies: Iterable[str]) -> None:
    """Add to a log of this length. The primary key stops a writer who has missed an event."""
    connection.executemany(
        "INSERT INTO events (log_id, sequence, body) VALUES (?, ?, ?)",
        [(log, sequence, body) for sequence, body in enumerate(bodies, length)],
    )


def read(connection: Connection, log: int, since: int = 0) -> list[str]:
    rows = connection.execute(
        "SELECT body FROM events WHERE log_id = ? AND sequence >= ? ORDER BY sequence", (log, since)
    )
    return [body for (body,) in rows]
