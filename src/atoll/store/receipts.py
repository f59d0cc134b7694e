"""Which commands have been carried out, so that one that is sent again counts once.

A receipt is written in the command's own transaction. A table's log needs none: its events carry
their commands' ids.
"""

from atoll.store.database import Connection

KEPT_SECONDS = 7 * 86400


def find(connection: Connection, command: str) -> tuple[str, str] | None:
    """Its answer, and a pattern for the digest of its arguments: `*` if they are not known."""
    query = "SELECT answer, arguments FROM receipts WHERE command = $1"
    row = connection.execute(query, (command,)).fetchone()
    return (row[0], row[1]) if row else None


def add(connection: Connection, command: str, arguments: str, answer: str, now: float) -> None:
    query = "INSERT INTO receipts (command, arguments, answer, at) VALUES ($1, $2, $3, $4)"
    connection.execute(query, (command, arguments, answer, now))


def claim(connection: Connection, key: str, now: float) -> bool:
    """For something that the hall itself must do only once. One caller gets True."""
    query = (
        "INSERT INTO receipts (command, arguments, answer, at) VALUES ($1, '*', 'done', $2)"
        " ON CONFLICT DO NOTHING"
    )
    return bool(connection.execute(query, (key, now)).rowcount)


def put(connection: Connection, key: str, answer: str, now: float) -> None:
    """For a note of the hall's own, which need last no longer than a receipt."""
    connection.execute("DELETE FROM receipts WHERE command = $1", (key,))
    add(connection, key, "*", answer, now)


def forget_old(connection: Connection, now: float) -> None:
    connection.execute("DELETE FROM receipts WHERE at < $1", (now - KEPT_SECONDS,))
