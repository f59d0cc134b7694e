"""Who the company's provider has vouched for, where its login is the only way in.

A `company` credential links an issuer and a subject to an account. Each sign-in through it renews
a `vouched` credential, and an account that has none is shut out, along with its bots.
"""

from atoll.store import hall_settings, players
from atoll.store.database import Connection, announce

_ONLY = "company only"
"""The days that a sign-in at the provider counts for. It is empty while there are other ways in."""

SHUT_OUT = (
    f"(EXISTS (SELECT 1 FROM hall_settings WHERE name = '{_ONLY}' AND value != '')"
    " AND NOT (players.role = 'operator' AND players.password IS NOT NULL)"
    " AND NOT EXISTS (SELECT 1 FROM credentials AS vouched WHERE vouched.kind = 'vouched'"
    " AND vouched.player_id = coalesce(players.owner_id, players.id)))"
)
"""A condition on a row of `players`. An operator's password works even if the provider is down."""


def only_days(connection: Connection) -> int | None:
    return int(days) if (days := hall_settings.get(connection, _ONLY)) else None


def set_only_days(connection: Connection, days: int | None) -> None:
    hall_settings.put(connection, _ONLY, str(days or ""))
    everybody = (players.account_topic(one.id) for one in players.every(connection))
    announce(connection, players.NAMES, *everybody)


def is_shut_out(connection: Connection, player: int) -> bool:
    query = f"SELECT 1 FROM players WHERE id = $1 AND {SHUT_OUT}"
    return bool(connection.execute(query, (player,)).fetchone())


def vouched_before(connection: Connection, time: float) -> list[int]:
    query = "SELECT player_id FROM credentials WHERE kind = 'vouched' AND created <= $1"
    return [player for (player,) in connection.execute(query, (time,))]


def counts(connection: Connection) -> tuple[int, int]:
    """How many people have a company login, and how many who come in from afar have none."""
    ((linked, everybody),) = connection.execute(
        "SELECT count(digest), count(*) FROM players"
        " LEFT JOIN credentials ON player_id = players.id AND kind = 'company'"
        " WHERE banned = 0 AND (origin IN ($1, $2, $3) OR digest IS NOT NULL)",
        (players.WEB, players.SSH, players.DOOR),
    )
    return linked, everybody - linked
