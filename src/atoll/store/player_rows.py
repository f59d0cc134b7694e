"""Finding one player's rows in any table."""

from typing import NamedTuple

from atoll.store.database import Connection


class PlayerRows(NamedTuple):
    """The rows of a table in which one column names a player."""

    title: str
    table: str
    column: str
    exported: str = ""
    """The columns that this player may be given, with commas between. Never a secret, nor what
    is another player's. With none, the rows are left out."""


def read(connection: Connection, rows: PlayerRows, player: int) -> list[dict[str, object]]:
    query = f"SELECT {rows.exported} FROM {rows.table} WHERE {rows.column} = $1 ORDER BY 1"
    names = [name.strip() for name in rows.exported.split(",")]
    return [dict(zip(names, row, strict=True)) for row in connection.execute(query, (player,))]
