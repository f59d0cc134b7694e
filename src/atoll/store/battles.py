"""The battles that are gathering or being played, so that none is found by opening them all."""

from collections.abc import Collection
from typing import NamedTuple

from atoll.store import leagues, members
from atoll.store.database import Connection, in_parts, marks


class BattleRow(NamedTuple):
    league: int
    playing: bool


def put(connection: Connection, league: int, due: float, playing: bool, seeking: bool) -> None:
    """`due` is when a job should next look at it."""
    connection.execute(
        "INSERT INTO battles (league_id, due, playing, seeking) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (league_id) DO UPDATE SET due = excluded.due, playing = excluded.playing,"
        " seeking = excluded.seeking",
        (league, due, int(playing), int(seeking)),
    )


def remove(connection: Connection, league: int) -> None:
    connection.execute("DELETE FROM battles WHERE league_id = $1", (league,))


def call_off(connection: Connection, league: int) -> None:
    """For a battle that never began."""
    leagues.retire(connection, league)
    remove(connection, league)
    members.forget(connection, league)


def due(connection: Connection, by: float) -> list[BattleRow]:
    rows = connection.execute("SELECT league_id, playing FROM battles WHERE due <= $1", (by,))
    return [BattleRow(league, bool(playing)) for league, playing in rows]


def among(connection: Connection, who: Collection[int], playing: bool) -> list[tuple[int, int]]:
    """Each battle that has begun, or each that has not, with each of these who was invited."""
    found: list[tuple[int, int]] = []
    for ids in in_parts(who):
        found += connection.execute(
            "SELECT league_id, player_id FROM battles JOIN members USING (league_id)"
            f" WHERE playing = {int(playing)} AND player_id IN ({marks(ids)})",
            ids,
        )
    return found


def of(connection: Connection, player: int) -> list[BattleRow]:
    """Those to which the player has been invited, oldest first."""
    rows = connection.execute(
        "SELECT league_id, playing FROM battles JOIN members USING (league_id)"
        " WHERE player_id = $1 ORDER BY league_id",
        (player,),
    )
    return [BattleRow(league, bool(playing)) for league, playing in rows]


def seeking(connection: Connection) -> list[int]:
    """Those that may be waiting for any rival, oldest first."""
    query = "SELECT league_id FROM battles WHERE seeking = 1 ORDER BY league_id"
    return [league for (league,) in connection.execute(query)]
