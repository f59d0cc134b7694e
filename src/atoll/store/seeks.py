"""Who is online, and who of them is looking for a game."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import json

from atoll.games.atoms.online.terms import Terms
from atoll.store import nodes
from atoll.store.database import Connection, announce, in_parts, marks
from atoll.store.players import feed_topic

CHANGED = "seeks"
"""The topic."""

_ONLINE = f"SELECT player_id FROM presence WHERE table_id = '{nodes.ANYWHERE}'"


class SeekRow(NamedTuple):
    player: int
    terms: Terms
    since: float
    seen: float
    """When its player was last known to be there. For a program with no socket, a time ahead."""
    table: str | None = None
    """Once a game was found."""
    online: bool = False
    bot: bool = False


def every(connection: Connection) -> list[SeekRow]:
    rows = connection.execute(
        f"SELECT player_id, terms, since, seen, table_id, player_id IN ({_ONLINE}), owner_id"
        " FROM seeks JOIN players ON id = player_id WHERE banned = 0 ORDER BY since"
    )
    return [
        SeekRow(
            player, json.decode(terms, type=Terms), since, seen, table, bool(online), bool(owner)
        )
        for player, terms, since, seen, table, online, owner in rows
    ]


def sought_by(connection: Connection, player: int) -> Terms | None:
    return sought_among(connection, [player]).get(player)


def sought_among(connection: Connection, who: Collection[int]) -> dict[int, Terms]:
    found: dict[int, Terms] = {}
    for ids in in_parts(who):
        seeking = f"player_id IN ({marks(ids)}) AND table_id IS NULL"
        rows = connection.execute(f"SELECT player_id, terms FROM seeks WHERE {seeking}", ids)
        found |= {player: json.decode(terms, type=Terms) for player, terms in rows}
    return found


def put(connection: Connection, seek: SeekRow) -> None:
    """A player has one."""
    connection.execute(
        "INSERT INTO seeks (player_id, terms, since, seen, table_id) VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (player_id) DO UPDATE SET terms = excluded.terms, since = excluded.since,"
        " seen = excluded.seen, table_id = excluded.table_id",
        (seek.player, json.encode(seek.terms).decode(), seek.since, seek.seen, seek.table),
    )
    announce(connection, CHANGED, feed_topic(seek.player))


def mark_seen(connection: Connection, now: float) -> None:
    query = f"UPDATE seeks SET seen = $1 WHERE table_id IS NULL AND player_id IN ({_ONLINE})"
    connection.execute(query, (now,))


def remove(connection: Connection, players: Iterable[int]) -> None:
    if rows := [(player,) for player in players]:
        connection.executemany("DELETE FROM seeks WHERE player_id = $1", rows)
        announce(connection, CHANGED, *(feed_topic(player) for (player,) in rows))


def is_online(connection: Connection, player: int) -> bool:
    return connection.execute(f"{_ONLINE} AND player_id = $1", (player,)).fetchone() is not None


def shown_online(connection: Connection) -> dict[int, str]:
    """Names by id, in order of name."""
    rows = connection.execute(
        f"SELECT id, name FROM players WHERE id IN ({_ONLINE}) AND hidden = 0 AND banned = 0"
        " ORDER BY name_key"
    )
    return dict(iter(rows))


def is_hidden(connection: Connection, player: int) -> bool:
    ((hidden,),) = connection.execute("SELECT hidden FROM players WHERE id = $1", (player,))
    return bool(hidden)


def set_hidden(connection: Connection, player: int, hidden: bool) -> None:
    connection.execute("UPDATE players SET hidden = $1 WHERE id = $2", (int(hidden), player))
    announce(connection, CHANGED, feed_topic(player))
