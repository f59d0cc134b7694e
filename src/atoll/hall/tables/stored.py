"""Reading and changing a table inside a transaction. Each `LiveTable` hears of it afterwards."""

from collections.abc import Callable

from atoll.games.atoms.online.events import Event, Opened
from atoll.games.atoms.online.table import Table
from atoll.store import tables
from atoll.store.database import Connection
from atoll.store.tables import PendingEvent


def load(connection: Connection, id: str) -> Table:
    return _load(connection, id)[1]


def change(connection: Connection, id: str, command: Callable[[Table], Event | None]) -> None:
    """Store the event that a command causes, if any. If a move gets in first, ask again."""
    while True:
        log, before = _load(connection, id)
        if (event := command(before)) is None:
            return
        after, _ = before.after(event)
        assert after.card.players <= before.card.players, "seating is for `starting`"
        if tables.append(connection, [PendingEvent(log, event, before, after)]) == [True]:
            return


def _load(connection: Connection, id: str) -> tuple[int, Table]:
    log = tables.log_of(connection, id)
    assert log is not None, "callers have the id from the database"
    opened, *rest = tables.read(connection, log)
    assert isinstance(opened, Opened)
    table = Table.open(id, opened)
    for event in rest:
        table, _ = table.after(event)
    return log, table
