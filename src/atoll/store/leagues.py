"""The tables for leagues, their seasons, and how far each player has read."""

import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import json

from atoll.games.names import name_key
from atoll.games.refusal import printable
from atoll.games.sinkem.events import Event, Joined, SeasonOpened
from atoll.games.sinkem.season import Season
from atoll.store import logs
from atoll.store.database import Connection, announce

_DECODER: json.Decoder[Event] = json.Decoder(Event)
_PRACTICE = "PRACTICE "
"""With its player's id, a practice league's key. A name's key has no capitals, so none finds it."""
_RETIRED = "RETIRED "
_BATTLE = "BATTLES "
"""With its first invitation, a battle's key."""
_SELECT = "SELECT id, name, name_key, host_id, invitation FROM leagues WHERE"
_UNLISTED = _PRACTICE[:8], _RETIRED, _BATTLE
_PROGRESS = (
    "SELECT leagues.id, name, host_id, invitation, log_id AS log,"
    " (SELECT max(sequence) FROM events WHERE events.log_id = seasons.log_id) AS latest,"
    " (SELECT name FROM players WHERE players.id = host_id) AS organiser"
    " FROM leagues JOIN seasons ON league_id = leagues.id AND number ="
    " (SELECT max(number) FROM seasons AS others WHERE others.league_id = leagues.id)"
    " WHERE substr(name_key, 1, 8) NOT IN ($1, $2, $3)"
)


class LeagueRow(NamedTuple):
    id: int
    name: str
    organiser: int | None = None
    invitation: str | None = None
    practice_of: int | None = None
    retired: bool = False
    battle: bool = False

    @property
    def path(self) -> str:
        """Of its page, from the hall's root."""
        return f"{'b' if self.battle else 'l'}/{self.id}"


class Bookmark(NamedTuple):
    """A season, and how many of its shots had been fired."""

    season: int
    shots: int


def topic(league: int) -> str:
    return f"league:{league}"


def members_topic(league: int) -> str:
    """Announced when somebody may have lost the right to enter."""
    return f"members:{league}"


def state_topic(league: int) -> str:
    """Announced when what everybody can do may have changed: by a pause, say, or a new season."""
    return f"state:{league}"


def all_topics(league: int) -> tuple[str, ...]:
    return topic(league), members_topic(league), state_topic(league)


def get(connection: Connection, league: int) -> LeagueRow | None:
    return _row(connection.execute(f"{_SELECT} id = $1", (league,)).fetchone())


def set_organiser(connection: Connection, league: int, organiser: int, invitation: str) -> None:
    query = "UPDATE leagues SET host_id = $1, invitation = $2 WHERE id = $3"
    connection.execute(query, (organiser, invitation, league))
    announce(connection, *all_topics(league))


def new_code() -> str:
    """For an invitation."""
    return secrets.token_urlsafe(12).replace("-", "_")  # A leading dash would read as a flag.


def organised_by(connection: Connection, player: int) -> int:
    """Battles don't count."""
    query = "SELECT count(*) FROM leagues WHERE host_id = $1 AND substr(name_key, 1, 8) <> $2"
    return int(connection.execute(query, (player, _BATTLE)).fetchone()[0])


def unsettled(connection: Connection, most: int) -> list[tuple[int, int, int]]:
    """The league, number and log of finished seasons that are yet to be reported. Practice last."""
    rows = connection.execute(
        "SELECT league_id, number, log_id FROM seasons AS past WHERE settled = 0 AND EXISTS"
        " (SELECT 1 FROM seasons WHERE league_id = past.league_id AND number = past.number + 1)"
        f" ORDER BY {is_practice('past.league_id')}, log_id LIMIT $1",
        (most,),
    )
    return list(rows)


def is_practice(column: str) -> str:
    """SQL for whether the league in this column is somebody's practice."""
    marked = f"substr(name_key, 1, {len(_PRACTICE)}) = '{_PRACTICE}'"
    return f"EXISTS (SELECT 1 FROM leagues WHERE leagues.id = {column} AND {marked})"


def is_battle(column: str) -> str:
    """SQL for whether the league in this column is a battle."""
    marked = f"substr(name_key, 1, {len(_BATTLE)}) = '{_BATTLE}'"
    return f"EXISTS (SELECT 1 FROM leagues WHERE leagues.id = {column} AND {marked})"


def set_settled(connection: Connection, league: int, number: int, settled: bool) -> bool:
    """Say whether that changed it."""
    query = "UPDATE seasons SET settled = $1 WHERE league_id = $2 AND number = $3 AND settled != $4"
    return bool(connection.execute(query, (int(settled), league, number, int(settled))).rowcount)


def find(connection: Connection, name: str) -> LeagueRow | None:
    return _find(connection, name_key(name))


def find_practice(connection: Connection, player: int) -> LeagueRow | None:
    return _find(connection, f"{_PRACTICE}{player}")


def every(connection: Connection) -> list[LeagueRow]:
    """All but the practice leagues, the battles and the retired."""
    query = f"{_SELECT} substr(name_key, 1, 8) NOT IN ($1, $2, $3) ORDER BY id"
    rows = connection.execute(query, _UNLISTED)
    return list(filter(None, map(_row, rows)))


def every_battle(connection: Connection) -> list[LeagueRow]:
    """Without those that were called off."""
    rows = connection.execute(f"{_SELECT} substr(name_key, 1, 8) = $1", (_BATTLE,))
    return list(filter(None, map(_row, rows)))


def with_invitation(connection: Connection, code: str) -> list[LeagueRow]:
    rows = connection.execute(f"{_SELECT} invitation = $1", (printable(code),))
    return [row for row in map(_row, rows) if row and not row.retired]


def progress(connection: Connection) -> dict[int, tuple[int, int, str | None]]:
    """For those in `every`: the running season's log, its latest event, and who organises."""
    query = f"SELECT id, log, latest, organiser FROM ({_PROGRESS}) AS progress"
    rows = connection.execute(query, _UNLISTED)
    return {league: (log, latest, organiser) for league, log, latest, organiser in rows}


def stamp(connection: Connection) -> str:
    """It changes whenever `every` or `progress` does, and is much quicker to read."""
    parts = "id", "name", "host_id", "invitation", "log", "latest", "organiser"
    line = " || '/' || ".join(f"coalesce(CAST({part} AS TEXT), '')" for part in parts)
    query = f"SELECT {line} AS line FROM ({_PROGRESS}) AS progress ORDER BY id"
    return connection.lines(query, _UNLISTED)


def was_removed(old_key: str, new_key: str) -> bool:
    """Whether such a change of `name_key` retires a league, as against a battle."""
    return new_key.startswith(_RETIRED) and not old_key.startswith(_BATTLE)


def retire(connection: Connection, league: int) -> None:
    query = "UPDATE leagues SET name_key = $1, host_id = NULL WHERE id = $2"
    connection.execute(query, (f"{_RETIRED}{league}", league))
    announce(connection, *all_topics(league))


def add(connection: Connection, name: str, first: SeasonOpened) -> LeagueRow:
    return _add(connection, name, name_key(name), first, ())


def add_practice(
    connection: Connection, player: int, first: SeasonOpened, bots: Iterable[Event]
) -> LeagueRow:
    return _add(connection, "practice", f"{_PRACTICE}{player}", first, bots)


def add_battle(connection: Connection, first: SeasonOpened, host: int, invitation: str) -> int:
    league = _add(connection, "battle", f"{_BATTLE}{invitation}", first, ()).id
    set_organiser(connection, league, host, invitation)
    return league


def running(connection: Connection, league: int) -> tuple[int, Season]:
    """The running season's log, and the season as it is stored, with no names."""
    log = season_logs(connection, league)[-1]
    opened, *rest = read(connection, log)
    assert isinstance(opened, SeasonOpened)
    season = Season(opened)
    season.apply(rest)
    return log, season


def open_season(
    connection: Connection, league: int, opened: SeasonOpened, bots: Iterable[Event]
) -> None:
    log = logs.create(connection)
    append(connection, log, 0, [opened, *bots])
    connection.execute(
        "INSERT INTO seasons (league_id, number, log_id) VALUES ($1, $2, $3)",
        (league, opened.number, log),
    )


def withdraw_season(connection: Connection, league: int, number: int) -> None:
    """Take a season off the league's list. Its log stays."""
    connection.execute("DELETE FROM seasons WHERE league_id = $1 AND number = $2", (league, number))
    set_settled(connection, league, number - 1, False)


def season_logs(connection: Connection, league: int) -> list[int]:
    """Each season's log, from the first to the running one."""
    query = "SELECT log_id FROM seasons WHERE league_id = $1 ORDER BY number"
    return [log for (log,) in connection.execute(query, (league,))]


def append(connection: Connection, log: int, length: int, events: Iterable[Event]) -> None:
    logs.append(connection, log, length, (json.encode(event).decode() for event in events))


def read(connection: Connection, log: int, since: int = 0) -> list[Event]:
    return logs.decode(connection, log, since, _DECODER)


def people_in(connection: Connection, log: int) -> set[int]:
    """The people who entered a fleet in a season, found without decoding its shots."""
    query = "SELECT body FROM events WHERE log_id = $1 AND body LIKE $2"
    rows = connection.execute(query, (log, '["joined",%'))
    entries = (json.decode(body, type=Joined) for (body,) in rows)
    return {entry.player for entry in entries if not entry.bot}


def bookmark(connection: Connection, league: int, player: int) -> Bookmark | None:
    query = "SELECT season, shots FROM visits WHERE league_id = $1 AND player_id = $2"
    row = connection.execute(query, (league, player)).fetchone()
    return Bookmark(*row) if row else None


def set_bookmark(connection: Connection, league: int, player: int, mark: Bookmark) -> None:
    connection.execute(
        "INSERT INTO visits (league_id, player_id, season, shots) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (league_id, player_id)"
        " DO UPDATE SET season = excluded.season, shots = excluded.shots",
        (league, player, *mark),
    )


def _find(connection: Connection, key: str) -> LeagueRow | None:
    return _row(connection.execute(f"{_SELECT} name_key = $1", (key,)).fetchone())


def _row(row: Any) -> LeagueRow | None:
    if not row:
        return None
    league, name, key, organiser, invitation = row
    practice_of = int(key.removeprefix(_PRACTICE)) if key.startswith(_PRACTICE) else None
    retired, battle = key.startswith(_RETIRED), key.startswith(_BATTLE)
    return LeagueRow(league, name, organiser, invitation, practice_of, retired, battle)


def _add(
    connection: Connection, name: str, key: str, first: SeasonOpened, bots: Iterable[Event]
) -> LeagueRow:
    league = connection.insert("INSERT INTO leagues (name, name_key) VALUES ($1, $2)", (name, key))
    open_season(connection, league, first, bots)
    return LeagueRow(league, name)
