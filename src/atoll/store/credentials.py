"""What leads to an account, besides a password. Only a digest of each is stored."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Literal, NamedTuple, get_args

from atoll.store import players
from atoll.store.company_logins import SHUT_OUT
from atoll.store.database import Connection, announce, marks
from atoll.store.players import Player

Kind = Literal[
    "session",
    "token",
    "code",
    "recovery",
    "link",
    "card",
    "key",
    "promise",
    "call",
    "door",
    "visit",
    "company",
    "vouched",
    "reset",
    "password",
    "device",
]
"""A link is an organiser's code for recovery, and a card one that lasts, for a pupil.

A promise is an SSH key that has been offered, but
has yet to sign anything. A call is an SSH connection that got in without a key, and a visit is a
program at the hall's own computer that gave a password or a PIN. `company_logins` explains the
next two.

The last three let nobody in. A reset lets another credential replace the password. A password only
holds the `LetIn` of the sign-in that set it. A device is one that the player has signed in on."""
KINDS: tuple[Kind, ...] = get_args(Kind)

_HELD = (
    f"SELECT digest, kind, made_by, let_in_by, let_in_at, {SHUT_OUT}, players.language,"
    f" {players.COLUMNS}"
    " FROM credentials JOIN players ON players.id = player_id WHERE"
)


class Credential(NamedTuple):
    digest: str
    label: str
    created: float


class LetIn(NamedTuple):
    """The mark of an organiser's recovery link, and of all that has come of it."""

    by: int
    at: float
    """When it was opened, or until then, when it was made. One player has no two alike."""


class OwnedCredential(NamedTuple):
    """A credential, and whose it is."""

    digest: str
    kind: Kind
    made_by: str | None
    """The digest of the token that it came of, and ends with."""
    let_in: LetIn | None
    player: Player
    shut_out: bool = False
    """Whether it must wait for its player to sign in with the company login."""
    language: str | None = None
    """Its player's own choice, read with it so that no request needs another query."""


def add(
    connection: Connection,
    kind: Kind,
    secret: str,
    player: int,
    now: float,
    label: str = "",
    expires: float | None = None,
    made_by: str | None = None,
    let_in: LetIn | None = None,
) -> str:
    """Return its digest. One that led to another account leads to this one from now on."""
    added = _digest(kind, secret)
    if earlier := get(connection, added):
        remove(connection, earlier.player.id, added)
    connection.execute(
        "INSERT INTO credentials"
        " (digest, kind, player_id, label, created, expires, made_by, let_in_by, let_in_at)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        (added, kind, player, label, now, expires, made_by, *(let_in or (None, None))),
    )
    if let_in:
        announce(connection, players.account_topic(player))
    elif kind in ("session", "call", "token", "key", "code"):  # An account's page shows these.
        announce(connection, players.feed_topic(player))
    return added


def find(connection: Connection, secret: str, now: float, *kinds: Kind) -> OwnedCredential | None:
    query = f"{_HELD} digest IN ({marks(kinds, after=1)}) AND (expires IS NULL OR expires > $1)"
    digests = (_digest(kind, secret) for kind in kinds)
    return _held(connection.execute(query, (now, *digests)).fetchone())


def get(connection: Connection, digest: str) -> OwnedCredential | None:
    return _held(connection.execute(f"{_HELD} digest = $1", (digest,)).fetchone())


def of(
    connection: Connection, player: int, *kinds: Kind, let_in: LetIn | None = None
) -> list[Credential]:
    """Oldest first. With `let_in`, only those that have that mark."""
    rows = connection.execute(
        "SELECT digest, label, created, let_in_at FROM credentials"
        f" WHERE player_id = $1 AND kind IN ({marks(kinds, after=1)}) ORDER BY created",
        (player, *kinds),
    )
    return [Credential(*row[:3]) for row in rows if let_in is None or row[3] == let_in.at]


def let_ins(connection: Connection, player: int, now: float) -> list[LetIn]:
    """The marks on this player's credentials and their bots', oldest first."""
    rows = connection.execute(
        "SELECT DISTINCT let_in_by, let_in_at FROM credentials WHERE player_id IN"
        " (SELECT id FROM players WHERE id = $1 OR owner_id = $1)"
        " AND let_in_by IS NOT NULL AND (expires IS NULL OR expires > $2) ORDER BY let_in_at",
        (player, now),
    )
    return [LetIn(*row) for row in rows]


def let_in_by(connection: Connection, organiser: int) -> list[OwnedCredential]:
    rows = connection.execute(f"{_HELD} let_in_by = $1", (organiser,))
    return list(filter(None, map(_held, rows)))


def card_maker(connection: Connection, player: int) -> int | None:
    """The organiser who made this player's card, if they have one."""
    query = "SELECT let_in_by FROM credentials WHERE player_id = $1 AND kind = 'card'"
    row = connection.execute(query, (player,)).fetchone()
    return row[0] if row else None


def has_unmarked(connection: Connection, player: int) -> bool:
    """Whether anything leads to the account that no organiser had a hand in."""
    query = (
        "SELECT 1 FROM credentials WHERE player_id = $1 AND let_in_by IS NULL"
        " AND kind NOT IN ('recovery', 'device')"
    )
    return bool(connection.execute(query, (player,)).fetchone())


def remove_mark(connection: Connection, player: int, mark: LetIn) -> None:
    connection.execute(
        "UPDATE credentials SET let_in_by = NULL, let_in_at = NULL"
        " WHERE player_id = $1 AND let_in_at = $2",
        (player, mark.at),
    )
    announce(connection, players.account_topic(player))


def without(connection: Connection, among: Iterable[int], *kinds: Kind) -> dict[int, str]:
    """The origins of those players who have no password, and nothing of these kinds."""
    return players.by_id(
        connection,
        among,
        "origin",
        "AND password IS NULL AND NOT EXISTS (SELECT 1 FROM credentials"
        f" WHERE player_id = players.id AND kind IN ({', '.join(map(repr, kinds))}))",
    )


def remove(connection: Connection, player: int, *digests: str) -> bool:
    """All that they made goes with them."""
    query = "DELETE FROM credentials WHERE player_id = $1 AND digest = $2"
    removed = [one for one in digests if connection.execute(query, (player, one)).rowcount]
    for maker in removed:
        query = "SELECT player_id, digest FROM credentials WHERE made_by = $1"
        for holder, made in list(connection.execute(query, (maker,))):
            remove(connection, holder, made)
    if removed:
        announce(connection, players.account_topic(player))
    return bool(removed)


def revoke(
    connection: Connection,
    player: int,
    *kinds: Kind,
    sparing: str | None = None,
    let_in: LetIn | None = None,
) -> None:
    """With `let_in`, only those that have that mark."""
    held = of(connection, player, *kinds, let_in=let_in)
    remove(connection, player, *(one.digest for one in held if one.digest != sparing))


def _digest(kind: Kind, secret: str) -> str:
    # Secrets are random and long, or short-lived, so a fast hash is enough.
    return sha256(f"{kind}:{secret}".encode(errors="replace")).hexdigest()


def _held(row: Any) -> OwnedCredential | None:
    if not row:
        return None
    let_in = LetIn(row[3], row[4]) if row[3] else None
    return OwnedCredential(
        row[0], row[1], row[2], let_in, players.from_row(row[7:]), bool(row[5]), row[6]
    )
