"""Carrying into a backup who may enter each league, which its seasons' logs hold."""

from msgspec.structs import replace

from atoll.games.sinkem import events
from atoll.games.sinkem.battle import GATHERING_SECONDS
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.season import Season
from atoll.store import battles, leagues, members, players
from atoll.store.database import Connection
from atoll.store.members import Membership


def is_same(hall: Connection, backup: Connection, league: int) -> bool:
    """The first releases gave a freed id to another league, so its opening is compared too."""
    query = (
        "SELECT body FROM events JOIN seasons ON seasons.log_id = events.log_id"
        " WHERE league_id = $1 AND number = 1 AND sequence = 0"
    )
    return list(hall.execute(query, (league,))) == list(backup.execute(query, (league,)))


def apply(hall: Connection, backup: Connection, league: int, shared: set[int]) -> None:
    """Add to the backup's running season what the organiser has decided about these players.

    If that leaves one fleet afloat, the season ends when it is next opened.
    """
    row = leagues.get(backup, league)
    if not row or row.practice_of is not None:
        return
    (log, season), (_, latest) = leagues.running(backup, league), leagues.running(hall, league)
    # The season's own time, so that no day turns.
    at, private = season.latest, latest.options.invite_only
    # In an open league only bot accounts need leave.
    concerned = shared if private else set(players.owners(backup, shared))
    concerned = concerned - season.enlisted - latest.enlisted
    then, now = _members(season), _members(latest)
    invited = sorted(concerned & (now - then))
    shut_out = concerned & ((then | (latest.removed - season.removed)) - now) - {row.organiser}

    caused: list[Event] = []
    if private != season.options.invite_only:
        caused.append(events.Changed(at, replace(season.options, invite_only=private)))
    caused += [events.Invited(at, player) for player in invited]
    caused += [events.Removed(at, player, player in latest.voided) for player in sorted(shut_out)]
    leagues.append(backup, log, season.length, caused)
    for player in invited:
        members.note(backup, player, Membership(league, season.number, False))
    # Posts go on from the season that is running again.
    query = "UPDATE webhooks SET season = $2 WHERE league_id = $1 AND season > $2"
    backup.execute(query, (league, season.number))


def empty_gathering_battles(backup: Connection) -> None:
    """They may have been fought since, and their fleets shown. Everybody can come again."""
    for row in leagues.open_battles(backup):
        log, season = leagues.running(backup, row.id)
        if season.captains and not season.rounds.number:
            gone = [events.Left(season.latest, player) for player in sorted(season.captains)]
            leagues.append(backup, log, season.length, gone)
            battles.put(backup, row.id, season.latest + GATHERING_SECONDS, False, False)


def _members(season: Season) -> set[int]:
    return season.invited | season.captains.keys() | season.banned
