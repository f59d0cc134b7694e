"""Opening a table. Players do it, and so may any feature that assigns the seats itself."""

import re
from base64 import b32encode
from collections.abc import Mapping
from hashlib import sha256

from atoll.games.atoms.online.events import Opened
from atoll.games.atoms.online.table import Table
from atoll.games.atoms.online.terms import Terms
from atoll.hall.tables import starting
from atoll.store import tables
from atoll.store.database import Connection

TABLE_ID = re.compile(r"[a-z2-7]{12}")


def table_id(seed: bytes) -> str:
    """Sixty bits: knowing it is the invitation to a table that is not public."""
    return b32encode(sha256(seed).digest()).decode()[:12].lower()


def open_table(connection: Connection, seed: bytes, opened: Opened) -> str:
    """Inside the caller's transaction, so that the table comes with whatever called for it.

    One seed opens one table, however often it is given. If every seat is taken the game has begun:
    its clock runs, its bots move, and its players' feeds tell of it.

    Hold the hall's write lock. Players who may not start a game are refused, as `starting` says.
    """
    name = table_id(seed)
    if tables.log_of(connection, name) is None:
        table = Table.open(name, opened)
        tables.add(connection, table, opened)
        starting.admit(connection, table.card, opened.host, opened.at)
    return name


def open_round(
    connection: Connection, games: Mapping[bytes, Opened], terms: Terms, now: float
) -> None:
    """As `open_table`, for a tournament's games, by new seeds. Its players are checked together."""
    opening = [(Table.open(table_id(seed), opened), opened) for seed, opened in games.items()]
    everybody = [player for table, _ in opening for player in table.card.players]
    starting.admit_to_round(connection, everybody, terms, now)
    for table, opened in opening:
        tables.add(connection, table, opened)
