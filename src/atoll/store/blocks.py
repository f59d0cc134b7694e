"""Whose challenges and messages a player does not want."""

from atoll.store.database import Connection, announce
from atoll.store.players import feed_topic

CHANGED = "blocks"
"""The topic, for anybody's."""


def topic(player: int) -> str:
    return f"blocks:{player}"


def of(connection: Connection, player: int) -> dict[int, str]:
    """The names of those whom this player has blocked, by id."""
    rows = connection.execute(
        "SELECT id, name FROM blocks JOIN players ON id = blocked_id WHERE player_id = $1"
        " ORDER BY name_key",
        (player,),
    )
    return dict(iter(rows))


def kept_away(connection: Connection, player: int) -> set[int]:
    """Those whom this player has blocked, and their bots."""
    blocked = "SELECT blocked_id FROM blocks WHERE player_id = $1"
    query = f"{blocked} UNION SELECT id FROM players WHERE owner_id IN ({blocked})"
    return {other for (other,) in connection.execute(query, (player,))}


def seated_with_blocked(connection: Connection) -> list[int]:
    """Those who share an unfinished table with somebody whom they have blocked, or their bot."""
    rows = connection.execute(
        "SELECT DISTINCT blocks.player_id FROM blocks"
        " JOIN seats AS own ON own.player_id = blocks.player_id"
        " JOIN seats AS other ON other.table_id = own.table_id"
        " JOIN players ON players.id = other.player_id"
        " WHERE blocked_id IN (players.id, players.owner_id)"
    )
    return [player for (player,) in rows]


def put(connection: Connection, player: int, other: int, blocked: bool) -> None:
    query = (
        "INSERT INTO blocks (player_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        if blocked
        else "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2"
    )
    if connection.execute(query, (player, other)).rowcount:
        announce(connection, CHANGED, topic(player), feed_topic(player))


def keeping_away(connection: Connection, player: int) -> set[int]:
    """Those who have blocked this player, or its owner."""
    query = (
        "SELECT player_id FROM blocks WHERE blocked_id = $1"
        " OR blocked_id = (SELECT owner_id FROM players WHERE id = $1)"
    )
    return {other for (other,) in connection.execute(query, (player,))}
