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


def add(connection: Connection, fleet: FleetKey, let_in: LetIn, placed_with: str | None) -> None:
    """With no `placed_with`, the fleet was shown to a sign-in that had not placed it."""
    connection.execute(
        "INSERT INTO known_fleets"
        " (player_id, league_id, season, fleet, let_in_by, let_in_at, placed, placed_with)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
        " ON CONFLICT (player_id, league_id, season, fleet, let_in_at) DO UPDATE SET placed = 0",
        (*fleet, *let_in, int(bool(placed_with)), placed_with),
    )


def was_placed_with(connection: Connection, fleet: FleetKey, proof: str) -> bool:
    query = f"SELECT 1 FROM known_fleets WHERE {_OF_FLEET} AND placed_with = $5"
    return bool(connection.execute(query, (*fleet, proof)).fetchone())


def forget(connection: Connection, fleet: FleetKey) -> None:
    connection.execute(f"DELETE FROM known_fleets WHERE {_OF_FLEET}", fleet)


def of(connection: Connection, fleet: FleetKey) -> dict[LetIn, bool]:
    """Those that know it, and whether each only placed it."""
    query = f"SELECT let_in_by, let_in_at, placed FROM known_fleets WHERE {_OF_FLEET}"
    rows = connection.execute(query, fleet)
    return {LetIn(by, at): bool(placed) for by, at, placed in rows}
