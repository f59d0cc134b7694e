"""What a player holds at tables. A ban gives up their seats. After a sign-out the clocks run on.

A seat is no stake under anybody, since a table's host has no say in its game.
"""

from functools import partial

from msgspec import to_builtins
from msgspec.structs import asdict

from atoll.games.atoms.online import commands
from atoll.games.refusal import Refusal
from atoll.hall.runtime.holdings import Exported, Holding, Leaving, PlayerRows
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.signals import TEMPORARY
from atoll.hall.tables.live_tables import LiveTables
from atoll.store import tables
from atoll.store.database import Connection

_ROWS = (
    PlayerRows("seats", "seats", "player_id", "table_id"),
    PlayerRows("watching", "presence", "player_id"),
)


def tables_holding(runtime: Runtime, live: LiveTables) -> Holding:
    async def end(player: int, why: Leaving) -> None:
        if why != "banned":
            return
        remove = partial(commands.remove_banned, player=player)
        for card, _ in await runtime.read(tables.unfinished, player):
            for _ in card.seats_of(player):
                try:
                    await live.do(card.id, remove, 0, None, "")
                except Refusal as refusal:
                    # A table that has just ended, or is damaged, must not hold up the others.
                    if refusal.code in TEMPORARY:
                        raise

    return Holding("tables", _ROWS, end=end, logged=_games)


def _games(connection: Connection, player: int, _: bool) -> Exported:
    """The seats and the moves of each of their games, finished or not."""
    return {"games": [_game(connection, *one) for one in tables.logs_of(connection, player)]}


def _game(connection: Connection, table: str, log: int) -> dict[str, object]:
    events = [
        {"event": type(event).__name__.lower(), **to_builtins(asdict(event))}
        for event in tables.read(connection, log)
    ]
    for event in events:
        del event["command"]
    return {"table_id": table, "events": events}
