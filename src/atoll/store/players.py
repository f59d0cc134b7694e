"""The players table."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from atoll.games.look_alikes import look_alike, skeleton
from atoll.games.names import name_key
from atoll.store.database import Connection, announce, in_parts, marks

LOCAL, BOT, WEB, SSH, DOOR = "local", "bot", "web", "ssh", "door"
"""A player's `origin`. `BOT` is one of the hall's own."""
BOT_ACCOUNT, DELETED_BOT = "bot account", "deleted bot"
"""The origins of those that have an owner. A deleted one is also banned, for good."""
DELETED = "deleted"
"""The origin of a nameless row that is kept for old games. It is also banned, for good."""
NAMES = "names"
"""The topic that is announced when anybody is renamed, banned or unbanned.

A rename adds `@` and the player, which tells it from what may change more than a name."""
RESULTS = "results"
"""The topic that is announced when a leaderboard or anybody's profile gains or loses a row."""

COLUMNS = "players.id, name, origin, banned, password IS NOT NULL, owner_id, pin IS NOT NULL"


class Player(NamedTuple):
    id: int
    name: str
    origin: str
    """How the player first came in."""
    banned: bool = False
    has_password: bool = False
    owner: int | None = None
    """Of a bot account."""
    has_pin: bool = False

    @property
    def locked(self) -> bool:
        """Whether their name is not enough at the hall's own computer."""
        return self.has_password or self.has_pin


def from_row(row: Any) -> Player:
    return Player(row[0], row[1], row[2], bool(row[3]), bool(row[4]), row[5], bool(row[6]))


def account_topic(player: int) -> str:
    """Announced when a player's name, ban or credentials change."""
    return f"player:{player}"


def feed_topic(player: int) -> str:
    """Announced when something else of theirs changes, such as a seat or a place in a league."""
    return f"feed:{player}"


def inbox_topic(player: int) -> str:
    """Announced for what changes only their inbox, such as a shot of theirs."""
    return f"inbox:{player}"


def find(connection: Connection, name: str) -> Player | None:
    query = f"SELECT {COLUMNS} FROM players WHERE name_key = $1"
    row = connection.execute(query, (name_key(name),)).fetchone()
    return from_row(row) if row else None


def namesake(connection: Connection, name: str, besides: int | None = None) -> Player | None:
    """Who has this name, or else one that looks like it. Only `find` may lead to an account."""
    if holder := find(connection, name):
        return None if holder.id == besides else holder
    query = f"SELECT {COLUMNS} FROM players WHERE skeleton = $1 ORDER BY id"
    near = [from_row(row) for row in connection.execute(query, (skeleton(name),))]
    return next((p for p in near if p.id != besides and look_alike(p.name, name)), None)


def get(connection: Connection, player: int) -> Player | None:
    row = connection.execute(f"SELECT {COLUMNS} FROM players WHERE id = $1", (player,)).fetchone()
    return from_row(row) if row else None


def some(connection: Connection, ids: Iterable[int]) -> dict[int, Player]:
    """By id, in the order given."""
    wanted, found = list(ids), dict[int, Player]()
    for part in in_parts(wanted):
        rows = connection.execute(
            f"SELECT {COLUMNS} FROM players WHERE id IN ({marks(part)})", part
        )
        found |= {row[0]: from_row(row) for row in rows}
    return {one: found[one] for one in wanted if one in found}


def every(connection: Connection) -> list[Player]:
    """Without the deleted."""
    query = f"SELECT {COLUMNS} FROM players WHERE origin != $1 ORDER BY id"
    return [from_row(row) for row in connection.execute(query, (DELETED,))]


def undeleted_names(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    return by_id(connection, ids, "name", f"AND origin NOT IN ('{DELETED}', '{DELETED_BOT}')")


def banned(connection: Connection) -> list[int]:
    """Without the deleted."""
    query = "SELECT id FROM players WHERE banned = 1 AND origin != $1"
    return [player for (player,) in connection.execute(query, (DELETED,))]


def bots_of(connection: Connection, owner: int) -> list[Player]:
    """Oldest first, without the deleted."""
    query = f"SELECT {COLUMNS} FROM players WHERE owner_id = $1 AND origin = $2 ORDER BY id"
    return [from_row(row) for row in connection.execute(query, (owner, BOT_ACCOUNT))]


def owners(connection: Connection, ids: Iterable[int]) -> dict[int, int]:
    """Of the bot accounts among these players."""
    found = by_id(connection, ids, "owner_id", "AND owner_id IS NOT NULL")
    return {bot: int(owner) for bot, owner in found.items()}


def add(
    connection: Connection,
    name: str,
    origin: str,
    owner: int | None = None,
    now: float | None = None,
) -> Player:
    """Deleting the account leaves alone what others wrote before `now`."""
    player = connection.insert(
        "INSERT INTO players (name, name_key, skeleton, origin, owner_id, joined_at)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        (name, name_key(name), skeleton(name), origin, owner, now),
    )
    return Player(player, name, origin, owner=owner)


def names(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    return by_id(connection, ids, "name")


def by_id(
    connection: Connection, ids: Iterable[int], column: str, also: str = ""
) -> dict[int, str]:
    found: dict[int, str] = {}
    for part in in_parts(set(ids)):
        query = f"SELECT id, {column} FROM players WHERE id IN ({marks(part)}) {also}"
        found |= dict(iter(connection.execute(query, part)))
    return found


def rename(connection: Connection, player: int, name: str) -> None:
    query = "UPDATE players SET name = $1, name_key = $2, skeleton = $3 WHERE id = $4"
    connection.execute(query, (name, name_key(name), skeleton(name), player))
    announce(connection, account_topic(player), f"{NAMES}@{player}")


def set_origin(connection: Connection, player: int, origin: str) -> None:
    connection.execute("UPDATE players SET origin = $1 WHERE id = $2", (origin, player))
    announce(connection, account_topic(player))


def set_banned(connection: Connection, player: int, banned: bool, with_owner: bool = False) -> None:
    query = "UPDATE players SET banned = $1, banned_with_owner = $2 WHERE id = $3"
    connection.execute(query, (int(banned), int(with_owner), player))
    announce(connection, account_topic(player), NAMES)


def banned_with(connection: Connection, owner: int) -> list[int]:
    """The bots that are banned only because this owner is."""
    query = "SELECT id FROM players WHERE owner_id = $1 AND banned_with_owner = 1"
    return [bot for (bot,) in connection.execute(query, (owner,))]


def password(connection: Connection, player: int) -> str | None:
    """Its Argon2 hash."""
    ((hashed,),) = connection.execute("SELECT password FROM players WHERE id = $1", (player,))
    return hashed and str(hashed)


def pin_and_password(connection: Connection, player: int) -> list[str]:
    """The Argon2 hashes of those that they have."""
    (row,) = connection.execute("SELECT pin, password FROM players WHERE id = $1", (player,))
    return [hashed for hashed in row if hashed]


def set_password(connection: Connection, player: int, hashed: str | None) -> None:
    query = "UPDATE players SET password = $1, wrong_guesses_until = NULL WHERE id = $2"
    connection.execute(query, (hashed, player))
    announce(connection, account_topic(player))


def set_pin(connection: Connection, player: int, hashed: str | None) -> None:
    connection.execute("UPDATE players SET pin = $1 WHERE id = $2", (hashed, player))
    announce(connection, account_topic(player))


def guesses_until(connection: Connection, player: int) -> float | None:
    """When the wrong guesses at the hall's own computer will all have been forgotten."""
    query = "SELECT wrong_guesses_until FROM players WHERE id = $1"
    ((until,),) = connection.execute(query, (player,))
    return until and float(until)


def set_guesses_until(connection: Connection, player: int, until: float | None) -> None:
    query = "UPDATE players SET wrong_guesses_until = $1 WHERE id = $2"
    connection.execute(query, (until, player))
