"""Each player's role in the hall, and whether they are muted."""

from typing import Literal, cast

from atoll.store import players
from atoll.store.database import Connection, announce

Role = Literal["player", "moderator", "operator"]
ROLES: tuple[Role, ...] = "player", "moderator", "operator"
"""Each may do all that those before it may."""


def of(connection: Connection, player: int) -> Role:
    row = connection.execute("SELECT role FROM players WHERE id = $1", (player,)).fetchone()
    return cast(Role, row[0]) if row else "player"


def staff(connection: Connection) -> dict[int, Role]:
    """The operators and moderators who are not banned."""
    query = "SELECT id, role FROM players WHERE role != 'player' AND banned = 0"
    return dict(iter(connection.execute(query)))


def every(connection: Connection) -> dict[int, Role]:
    """As `staff`, with the banned."""
    return dict(iter(connection.execute("SELECT id, role FROM players WHERE role != 'player'")))


def tell_staff(connection: Connection) -> None:
    """Their inboxes and their open pages read again."""
    announce(connection, *map(players.feed_topic, staff(connection)))


def put(connection: Connection, player: int, role: Role) -> None:
    connection.execute("UPDATE players SET role = $1 WHERE id = $2", (role, player))
    announce(connection, players.account_topic(player), players.feed_topic(player))


def is_muted(connection: Connection, player: int) -> bool:
    query = "SELECT 1 FROM players WHERE id = $1 AND muted = 1"
    return bool(connection.execute(query, (player,)).fetchone())


def set_muted(connection: Connection, player: int, muted: bool) -> None:
    connection.execute("UPDATE players SET muted = $1 WHERE id = $2", (int(muted), player))
