"""Which tables the lobby lists. One that it leaves out still opens by its link."""

from atoll.games.atoms.online.table import Card
from atoll.store import shares, tables
from atoll.store.database import Connection

_IDLE_SECONDS = 3600
_MOST_IDLE_SOLO = 3
_LOOKED_AT = 100


def being_played(connection: Connection, now: float, most: int) -> list[Card]:
    """Public games with a recent move, newest first."""
    found = tables.listed(connection, "playing", _LOOKED_AT)
    recent = [card for card, latest in found if abs(now - latest) < _IDLE_SECONDS]
    return shares.share_out(connection, recent, lambda card: card.host, most)


def waiting_on(connection: Connection, player: int, now: float) -> list[str]:
    """The tables that may be waiting for a player. A game alone that they have left is not."""
    found = tables.unfinished(connection, player)
    return [card.id for card, latest in found if not card.solo or now - latest < _IDLE_SECONDS]


def own_tables(connection: Connection, player: int, now: float) -> list[Card]:
    """Of idle games that nobody else waits for, only those that were played last."""
    found = tables.unfinished(connection, player)
    idle = [
        (latest, card.id)
        for card, latest in found
        if card.state == "playing" and card.solo and now - latest >= _IDLE_SECONDS
    ]
    left_out = {table for _, table in sorted(idle)[:-_MOST_IDLE_SOLO]}
    return [card for card, _ in found if card.id not in left_out]
