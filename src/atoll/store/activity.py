"""When players came and were last seen, and which of them have never played."""

from collections.abc import Iterable
from hashlib import sha256

from atoll.store.database import Connection
from atoll.store.deletion_rules import TABLES, Emptied, Kept, Removed
from atoll.store.players import SSH, WEB

_DAY = 86400
_NO_SIGN_OF_PLAY = {
    "acts",
    "blocks",
    "credentials",
    "devices",
    "messages",
    "presence",
    "reminder_choices",
    "reports",
    "return_requests",
    "seeks",
    "visits",
}
"""A row in any other table keeps a guest from expiring, so a new feature's does by default."""


def note_signed_up(connection: Connection, player: int, now: float, network: str) -> None:
    """Of the network only 16 bits of a digest are kept: enough to tell a crowd, and no address."""
    mark = int.from_bytes(sha256(network.encode()).digest()[:2])
    query = "UPDATE players SET seen_at = $2, network = $3 WHERE id = $1"
    connection.execute(query, (player, now, mark))


def unnoted(connection: Connection, seen: Iterable[int], now: float) -> list[int]:
    """Of these players, those online and those never seen: whose note is missing or a day off."""
    stale = "banned = 0 AND (seen_at IS NULL OR abs(seen_at - $1) > $2)"
    query = (
        f"SELECT id FROM players WHERE {stale}"
        " AND (seen_at IS NULL OR id IN (SELECT player_id FROM presence))"
    )
    found = {player for (player,) in connection.execute(query, (now, _DAY))}
    query = f"SELECT 1 FROM players WHERE {stale} AND id = $3"
    found.update(one for one in seen if connection.execute(query, (now, _DAY, one)).fetchone())
    return sorted(found)


def note_seen(connection: Connection, players: Iterable[int], now: float) -> None:
    query = "UPDATE players SET seen_at = $2 WHERE id = $1 AND banned = 0"
    connection.executemany(query, [(player, now) for player in players])


def never_played(connection: Connection, unseen_since: float) -> list[int]:
    """Those with no password and no role, of whom the hall has nothing but sign-ins and chat."""
    traces = [
        f"id NOT IN (SELECT {rule.column} FROM {table} WHERE {rule.column} IS NOT NULL)"
        for table, rules in TABLES.items()
        for rule in rules
        if table not in _NO_SIGN_OF_PLAY and isinstance(rule, Removed | Kept | Emptied)
    ]
    query = (
        "SELECT id FROM players WHERE seen_at < $1 AND origin IN ($2, $3) AND password IS NULL"
        " AND role = 'player' AND banned = 0 AND 'PRACTICE ' || id NOT IN"
        f" (SELECT name_key FROM leagues) AND {' AND '.join(traces)} ORDER BY id"
    )
    return [player for (player,) in connection.execute(query, (unseen_since, WEB, SSH))]


def has_a_result(connection: Connection, player: int) -> bool:
    query = "SELECT 1 FROM results WHERE player_id = $1 LIMIT 1"
    return bool(connection.execute(query, (player,)).fetchone())


def seconds_away(connection: Connection, player: int) -> float:
    """For how long others have come to the hall, and this player has not."""
    query = "SELECT (SELECT max(seen_at) FROM players) - seen_at FROM players WHERE id = $1"
    return float(connection.execute(query, (player,)).fetchone()[0] or 0)


def anybody_online(connection: Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM presence LIMIT 1").fetchone())
