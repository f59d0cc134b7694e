"""The tables for leagues, their seasons, and how far each player has read."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import DecodeError, json

from atoll.games.names import name_key
from atoll.games.refusal import Refusal
from atoll.games.sinkem.events import Event, Opened
from atoll.store import logs
from atoll.store.database import Connection

_DECODER: json.Decoder[Event] = json.Decoder(Event)


class LeagueRow(NamedTuple):
    id: int
    name: str


class Bookmark(NamedTuple):
    """A season, and how many of its shots had been fired."""

    season: int
    shots: int


def find(connection: Connection, name: str) -> LeagueRow | None:
    query = "SELECT id, name FROM leagues WHERE name_key = ?"
    row = connection.execute(query, (name_key(name),)).fetchone()
    return LeagueRow(*row) if row else None


def every(connection: Connection) -> list[LeagueRow]:
    return [LeagueRow(*r) for r in connection.execute("SELECT id, name FROM leagues ORDER BY id")]


def add(connection: Connection, name: str, first: Opened) -> LeagueRow:
    row = connection.execute(
        "INSERT INTO leagues (name, name_key) VALUES (?, ?) RETURNING id, name",
        (name, name_key(name)),
    ).fetchone()
    open_season(connection, row[0], first)
    return LeagueRow(*row)


def open_season(connection: Connection, league: int, opened: Opened) -> None:
    log = logs.create(connection)
    append(connection, log, 0, [opened])
    connection.execute(
        "INSERT INTO seasons (league_id, number, log_id) VALUES (?, ?, ?)",
        (league, opened.number, log),
    )


def withdraw_season(connection: Connection, league: int, number: int) -> None:
    """Take a season off the league's list. Its log stays."""
    connection.execute("DELETE FROM seasons WHERE league_id = ? AND number = ?", (league, number))


def season_logs(connection: Connection, league: int) -> list[int]:
    """Each season's log, from the first to the running one."""
    query = "SELECT log_id FROM seasons WHERE league_id = ? ORDER BY number"
    return [log for (log,) in connection.execute(query, (league,))]


def append(connection: Connection, log: int, length: int, events: Iterable[Event]) -> None:
    logs.append(connection, log, length, (json.encode(event).decode() for event in events))


def read(connection: Connection, log: int, since: int = 0) -> list[Event]:
    try:
        return _DECODER.decode_lines("\n".join(logs.read(connection, log, since)))
    except DecodeError as error:
        raise Refusal("damaged", f"The database's log {log} is damaged: {error}.") from error


def bookmark(connection: Connection, league: int, player: int) -> Bookmark | None:
    query = "SELECT season, shots FROM visits WHERE league_id = ? AND player_id = ?"
    row = connection.execute(query, (league, player)).fetchone()
    return Bookmark(*row) if row else None


def set_bookmark(connection: Connection, league: int, player: int, mark: Bookmark) -> None:
    connection.execute(
        "INSERT INTO visits (league_id, player_id, season, shots) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (league_id, player_id)"
        " DO UPDATE SET season = excluded.season, shots = excluded.shots",
        (league, player, *mark),
    )
