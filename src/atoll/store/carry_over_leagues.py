"""Carrying into a backup who may enter each league, which its seasons' logs hold."""

from math import inf
from random import SystemRandom

from msgspec.structs import replace

from atoll.games.sinkem import battle, events
from atoll.games.sinkem.commands import enlist
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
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
    """They may have been fought since, and their fleets shown. Everybody can come again.

    A rematch's bots hide their fleets as the battle before it ends, so they hide them afresh.
    """
    kept = [row.id for row in leagues.every_battle(backup)]
    for league in kept:
        log, season = leagues.running(backup, league)
        if season.rounds.number:
            continue
        at, caused = season.latest, battle.send_home(season, season.latest)
        for bot in season.bots:
            fleet = Fleet.random(SystemRandom())
            caused += events.Left(at, bot.player), enlist(at, bot.player, bot.level, fleet)
        leagues.append(backup, log, season.length, caused)
    for league in {league for league, _ in battles.due(backup, inf)}.difference(kept):
        battles.call_off(backup, league)  # As it has been since.


def _members(season: Season) -> set[int]:
    return season.invited | season.captains.keys() | season.banned
