"""Event logs in the database: numbered lines of JSON that are only ever added to."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from msgspec import DecodeError, json

from atoll.games.refusal import Refusal
from atoll.store.database import Connection

Event = TypeVar("Event")

_BODIES = "SELECT body AS line FROM events WHERE log_id = $1 AND sequence >= $2 ORDER BY sequence"


def create(connection: Connection) -> int:
    return connection.insert("INSERT INTO logs DEFAULT VALUES")


def append(connection: Connection, log: int, length: int, bodies: Iterable[str]) -> None:
    """Add to a log of this length. The primary key stops a writer who has missed an event."""
    connection.executemany(
        "INSERT INTO events (log_id, sequence, body) VALUES ($1, $2, $3)",
        [(log, sequence, body) for sequence, body in enumerate(bodies, length)],
    )


def offer(connection: Connection, rows: Sequence[tuple[int, int, str]]) -> list[bool]:
    """Add a (log, length, body) to each of several logs. Say which were still at that length."""
    # One statement, since each releases the GIL and then has to wait for it. Sorted, so
    # that two writers can't deadlock.
    added = connection.execute(_offer_query(len(rows)), [v for row in sorted(rows) for v in row])
    if added.rowcount == len(rows):
        return [True] * len(rows)
    return [read(connection, log, length)[:1] == [body] for log, length, body in rows]


def read(connection: Connection, log: int, since: int = 0) -> list[str]:
    return [body for (body,) in connection.execute(_BODIES, (log, since))]


def decode(
    connection: Connection, log: int, since: int, decoder: json.Decoder[Event]
) -> list[Event]:
    try:
        return decoder.decode_lines(connection.lines(_BODIES, (log, since)))
    except DecodeError as error:
        raise Refusal("damaged", f"The database's log {log} is damaged: {error}.") from error


@cache
def _offer_query(rows: int) -> str:
    values = ", ".join(f"(${n + 1}, ${n + 2}, ${n + 3})" for n in range(0, 3 * rows, 3))
    return f"INSERT INTO events (log_id, sequence, body) VALUES {values} ON CONFLICT DO NOTHING"
