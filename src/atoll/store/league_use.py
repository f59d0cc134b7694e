"""How much use each league that a player founded is getting."""

from typing import NamedTuple

from msgspec import json

from atoll.store.database import Connection

_MEMBERS = (
    "SELECT count(*) FROM members JOIN players AS member ON member.id = player_id"
    " WHERE league_id = leagues.id AND"
)


class LeagueUse(NamedTuple):
    id: int
    log: int
    """Of its running season."""
    organiser: int
    """Or its founder, where it has none."""
    has_password: bool
    """Whether they have."""
    members: int
    """Without the banned."""
    empty: bool
    """Whether nobody has ever entered a fleet, and nobody but its organiser is invited."""


def founded(connection: Connection, organiser: int | None = None) -> list[LeagueUse]:
    """All that are not retired, or only this organiser's."""
    rows = connection.execute(
        "SELECT leagues.id, (SELECT max(log_id) FROM seasons WHERE league_id = leagues.id),"
        f" players.id, password IS NOT NULL, ({_MEMBERS} member.banned = 0),"
        f" ({_MEMBERS} (played = 1 OR member.banned = 0 AND member.id != players.id)) = 0"
        " FROM leagues JOIN players ON players.id = coalesce(host_id, founder_id)"
        " WHERE founder_id IS NOT NULL AND substr(leagues.name_key, 1, 8) != 'RETIRED '"
        " AND $1 IN (0, players.id)",
        (organiser or 0,),
    )
    return [LeagueUse(*row) for row in rows]


def last_event_at(connection: Connection, league: LeagueUse) -> float:
    query = "SELECT body FROM events WHERE log_id = $1 ORDER BY sequence DESC LIMIT 1"
    ((body,),) = connection.execute(query, (league.log,))
    return float(json.decode(body)[1])


def set_founder(connection: Connection, league: int, founder: int) -> None:
    connection.execute("UPDATE leagues SET founder_id = $2 WHERE id = $1", (league, founder))
