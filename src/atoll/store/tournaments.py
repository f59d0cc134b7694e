"""Tournaments: a log each, a row that finds them, and a row for each player who has entered."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json

from atoll.games.tournaments.events import Created, Entered, Plan, TournamentEvent
from atoll.games.tournaments.standings import standings
from atoll.games.tournaments.tournament import Tournament, TournamentState
from atoll.store import hall_settings, logs, players, shares
from atoll.store.database import Connection, announce
from atoll.store.tables import LOBBY

_EVENTS: json.Decoder[TournamentEvent] = json.Decoder(TournamentEvent)
_REMOVED = "removed tournaments"
_COLUMNS = "tournaments.id, organiser_id, plan, state, players, ended"
_ENTERED = "tournaments JOIN entrants ON tournaments.id = tournament_id WHERE player_id = $1"
_PLACE = (
    ", place, tied_with_bot = 1 OR (SELECT COUNT(*) FROM entrants AS others"
    " WHERE others.tournament_id = tournaments.id AND others.place = entrants.place) > 1"
)


class TournamentRow(NamedTuple):
    id: str
    organiser: int
    plan: Plan
    state: TournamentState
    players: int
    ended: float | None
    place: int | None = None
    """One player's, where their results were asked for."""
    shared: bool = False
    """Whether another player has that place too."""


class Stamp(NamedTuple):
    """It changes with a tournament's log, and with the name or the ban of anybody in it."""

    log: int
    latest: int
    """The number of its latest event."""
    people: str


def topic(tournament: str) -> str:
    return f"tournament:{tournament}"


def add(connection: Connection, id: str, created: Created) -> None:
    log = logs.create(connection)
    logs.append(connection, log, 0, [json.encode(created).decode()])
    connection.execute(
        "INSERT INTO tournaments (id, log_id, organiser_id, plan, state, listed, players)"
        " VALUES ($1, $2, $3, $4, 'waiting', 0, 0)",
        (id, log, created.organiser, json.encode(created.plan).decode()),
    )
    _update_row(connection, id, Tournament([created]))


def log_of(connection: Connection, id: str) -> int | None:
    row = connection.execute("SELECT log_id FROM tournaments WHERE id = $1", (id,)).fetchone()
    return row[0] if row else None


def row_of(connection: Connection, id: str) -> TournamentRow | None:
    return next(iter(_rows(connection, "tournaments WHERE id = $1", id)), None)


def read(connection: Connection, log: int) -> Tournament:
    return Tournament(logs.decode(connection, log, 0, _EVENTS))


def stamp(connection: Connection, id: str, log: int) -> Stamp:
    query = "SELECT max(sequence) FROM events WHERE log_id = $1"
    (latest,) = connection.execute(query, (log,)).fetchone()
    query = (
        "SELECT name || ' ' || banned AS line FROM players WHERE id IN"
        " (SELECT player_id FROM entrants WHERE tournament_id = $1"
        " UNION SELECT organiser_id FROM tournaments WHERE id = $1) ORDER BY id"
    )
    return Stamp(log, latest, connection.lines(query, (id,)))


def append(
    connection: Connection, id: str, tournament: Tournament, caused: Sequence[TournamentEvent]
) -> None:
    """Store these events, and apply them to `tournament`."""
    bodies = [json.encode(event).decode() for event in caused]
    logs.append(connection, log_of(connection, id) or 0, tournament.length, bodies)
    tournament.apply(caused)
    people = [one.entrant for one in caused if isinstance(one, Entered) and not one.level]
    connection.executemany(
        "INSERT INTO entrants (player_id, tournament_id, seen) VALUES ($1, $2, 0)"
        " ON CONFLICT DO NOTHING",
        [(player, id) for player in people],
    )
    _update_row(connection, id, tournament)
    if tournament.over and tournament.rounds:
        _update_places(connection, id, tournament)


def remove(connection: Connection, id: str, tournament: Tournament) -> None:
    """Its code is kept in a setting that outlasts a restore, so that it can be removed again."""
    hall_settings.put(connection, _REMOVED, " ".join(sorted({id, *removed(connection)})))
    log = log_of(connection, id)
    connection.execute("DELETE FROM entrants WHERE tournament_id = $1", (id,))
    connection.execute("DELETE FROM tournaments WHERE id = $1", (id,))
    connection.execute("DELETE FROM events WHERE log_id = $1", (log,))
    inboxes = (players.inbox_topic(one) for one in tournament.entrants if one > 0)
    announce(connection, topic(id), LOBBY, players.RESULTS, *inboxes)


def removed(connection: Connection) -> list[str]:
    return (hall_settings.get(connection, _REMOVED) or "").split()


def every(connection: Connection) -> list[TournamentRow]:
    """Unfinished ones first, then the newest."""
    return _rows(connection, "tournaments ORDER BY ended IS NOT NULL, log_id DESC")


def due(connection: Connection, by: float) -> list[str]:
    return [id for (id,) in connection.execute("SELECT id FROM tournaments WHERE due <= $1", (by,))]


def listed(connection: Connection, most: int) -> list[TournamentRow]:
    """Public ones that are not over, newest first. Too many are shared out among organisers."""
    rows = _rows(connection, "tournaments WHERE listed = 1 ORDER BY log_id DESC")
    return shares.share_out(connection, rows, lambda row: row.organiser, most)


def of_player(connection: Connection, player: int, most: int) -> list[TournamentRow]:
    """Those that they organise or have entered: unfinished ones first, then the newest."""
    return _rows(
        connection,
        "tournaments WHERE organiser_id = $1"
        " OR id IN (SELECT tournament_id FROM entrants WHERE player_id = $1)"
        " ORDER BY ended IS NOT NULL, log_id DESC LIMIT $2",
        player,
        most,
    )


def unfinished_of(connection: Connection, player: int) -> list[TournamentRow]:
    """Those that they organise or have entered."""
    return _rows(
        connection,
        "tournaments WHERE ended IS NULL AND (organiser_id = $1"
        " OR id IN (SELECT tournament_id FROM entrants WHERE player_id = $1))",
        player,
    )


def count_unfinished(connection: Connection, organiser: int) -> int:
    query = "SELECT count(*) FROM tournaments WHERE organiser_id = $1 AND ended IS NULL"
    return int(connection.execute(query, (organiser,)).fetchone()[0])


def results(connection: Connection, player: int, most: int) -> list[TournamentRow]:
    """Newest first."""
    where = f"{_ENTERED} AND place IS NOT NULL ORDER BY ended DESC LIMIT $2"
    return _rows(connection, where, player, most, also=_PLACE)


def unseen_results(connection: Connection, player: int, since: float) -> list[TournamentRow]:
    where = f"{_ENTERED} AND place IS NOT NULL AND seen = 0 AND ended > $2"
    return _rows(connection, where, player, since, also=_PLACE)


def mark_seen(connection: Connection, id: str, player: int) -> None:
    query = (
        "UPDATE entrants SET seen = 1"
        " WHERE player_id = $1 AND tournament_id = $2 AND seen = 0 AND place IS NOT NULL"
    )
    if connection.execute(query, (player, id)).rowcount:
        announce(connection, players.inbox_topic(player))


def has_entered(connection: Connection, id: str, player: int) -> bool:
    query = "SELECT 1 FROM entrants WHERE player_id = $1 AND tournament_id = $2"
    return connection.execute(query, (player, id)).fetchone() is not None


def _rows(
    connection: Connection, source: str, *given: object, also: str = ""
) -> list[TournamentRow]:
    rows = connection.execute(f"SELECT {_COLUMNS}{also} FROM {source}", given)
    return [
        TournamentRow(id, organiser, json.decode(plan, type=Plan), *rest)
        for id, organiser, plan, *rest in rows
    ]


def _update_row(connection: Connection, id: str, tournament: Tournament) -> None:
    field = len(standings(tournament) if tournament.over else tournament.active)
    listed = int(tournament.plan.public and not tournament.over)
    connection.execute(
        "UPDATE tournaments SET state = $2, listed = $3, players = $4, due = $5, ended = $6"
        " WHERE id = $1",
        (id, tournament.state, listed, field, tournament.due, tournament.ended),
    )
    announce(connection, topic(id), LOBBY)


def _update_places(connection: Connection, id: str, tournament: Tournament) -> None:
    """A place that a correction changes is news again."""
    places = {one.entrant: one.place for one in standings(tournament) if one.games or one.points}
    of_bots = {place for entrant, place in places.items() if entrant < 0}
    query = "SELECT player_id, place FROM entrants WHERE tournament_id = $1"
    stored = list(connection.execute(query, (id,)))
    if any(entrant < 0 for entrant in tournament.entrants):
        connection.executemany(
            "UPDATE entrants SET tied_with_bot = $1 WHERE player_id = $2 AND tournament_id = $3",
            [(int(places.get(one) in of_bots), one, id) for one, _ in stored],
        )
    changed = [one for one, old in stored if places.get(one) != old]
    connection.executemany(
        "UPDATE entrants SET place = $1, seen = 0 WHERE player_id = $2 AND tournament_id = $3",
        [(places.get(one), one, id) for one in changed],
    )
    announce(connection, players.RESULTS, *map(players.inbox_topic, changed))
