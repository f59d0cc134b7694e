"""Named values that every process of a hall shares."""

from atoll.store.database import Connection


def get(connection: Connection, name: str) -> str | None:
    query = "SELECT value FROM hall_settings WHERE name = $1"
    row = connection.execute(query, (name,)).fetchone()
    return row[0] if row else None


def every(connection: Connection) -> dict[str, str]:
    return dict(iter(connection.execute("SELECT name, value FROM hall_settings")))


def put(connection: Connection, name: str, value: str) -> None:
    connection.execute(
        "INSERT INTO hall_settings (name, value) VALUES ($1, $2)"
        " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        (name, value),
    )


def setdefault(connection: Connection, name: str, value: str) -> str:
    query = "INSERT INTO hall_settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    connection.execute(query, (name, value))
    return get(connection, name) or value
