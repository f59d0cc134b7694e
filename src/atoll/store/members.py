"""Who has to do with which league, so that a player's own are found without opening them all."""

from typing import NamedTuple

from atoll.store import leagues
from atoll.store.database import Connection


class Membership(NamedTuple):
    league: int
    season: int
    """The latest in which they entered a fleet, or were invited."""
    played: bool
    """Whether they have ever entered one."""


def note(connection: Connection, player: int, of: Membership) -> None:
    connection.execute(
        "INSERT INTO members (player_id, league_id, season, played) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (player_id, league_id) DO UPDATE SET season = excluded.season,"
        " played = CASE WHEN members.played = 1 THEN 1 ELSE excluded.played END",
        (player, of.league, of.season, int(of.played)),
    )


def of(connection: Connection, player: int) -> list[Membership]:
    """Without the battles that are over, of which a player may have thousands."""
    query = (
        "SELECT league_id, season, played FROM members WHERE player_id = $1"
        f" AND (NOT {leagues.is_battle('members.league_id')}"
        " OR league_id IN (SELECT league_id FROM battles)) ORDER BY league_id"
    )
    rows = connection.execute(query, (player,))
    return [Membership(league, season, bool(played)) for league, season, played in rows]


def ever_played(connection: Connection, player: int) -> list[int]:
    """The leagues and battles in which they have entered a fleet."""
    query = "SELECT league_id FROM members WHERE player_id = $1 AND played = 1 ORDER BY league_id"
    return [league for (league,) in connection.execute(query, (player,))]


def everybody_in(connection: Connection, league: int) -> list[int]:
    query = "SELECT player_id FROM members WHERE league_id = $1"
    return [player for (player,) in connection.execute(query, (league,))]


def banned(connection: Connection, league: int) -> set[int]:
    """The league's members who are banned from the hall."""
    query = (
        "SELECT id FROM members JOIN players ON id = player_id WHERE league_id = $1 AND banned = 1"
    )
    return {player for (player,) in connection.execute(query, (league,))}


def forget(connection: Connection, league: int) -> None:
    connection.execute("DELETE FROM members WHERE league_id = $1", (league,))
