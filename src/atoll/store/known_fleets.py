"""Which fleets a sign-in from an organiser's recovery link has placed, or has been shown."""

from typing import NamedTuple

from atoll.store.credentials import LetIn
from atoll.store.database import Connection

_OF_FLEET = "player_id = $1 AND league_id = $2 AND season = $3 AND fleet = $4"


class FleetKey(NamedTuple):
    player: int
    league: int
    season: int
    number: int


def add(connection: Connection, fleet: FleetKey, let_in: LetIn, placed: bool) -> None:
    connection.execute(
        "INSERT INTO known_fleets"
        " (player_id, league_id, season, fleet, let_in_by, let_in_at, placed)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        (*fleet, *let_in, int(placed)),
    )


def forget(connection: Connection, fleet: FleetKey) -> None:
    connection.execute(f"DELETE FROM known_fleets WHERE {_OF_FLEET}", fleet)


def of(connection: Connection, fleet: FleetKey) -> dict[LetIn, bool]:
    """Those that know it, and whether each placed it."""
    query = f"SELECT let_in_by, let_in_at, placed FROM known_fleets WHERE {_OF_FLEET}"
    rows = connection.execute(query, fleet)
    return {LetIn(by, at): bool(placed) for by, at, placed in rows}
