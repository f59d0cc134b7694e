"""Carrying into a backup who may enter each league, which its seasons' logs hold."""

from random import SystemRandom

from msgspec.structs import replace

from atoll.games.sinkem import commands, events
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.season import Season
from atoll.store import leagues, members, players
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
    """Add to the backup's running season what the organiser has decided about these players."""
    row = leagues.get(backup, league)
    if not row or row.practice_of is not None:
        return
    log, season = _running(backup, league)
    season.names.update(players.names(backup, season.entered))
    _, latest = _running(hall, league)
    # The season's own time, so that it neither lapses nor turns a day.
    at, private = season.latest, latest.options.invite_only

    def add(caused: list[Event]) -> None:
        leagues.append(backup, log, season.length, caused)
        if caused and isinstance(caused[-1], events.Ended):
            _open_next(backup, league, season, caused)
        season.apply(caused)

    if private != season.options.invite_only:
        add([events.Changed(at, replace(season.options, invite_only=private))])
    # In an open league only bot accounts need leave.
    concerned = shared if private else set(players.owners(backup, shared))
    concerned = concerned - season.enlisted - latest.enlisted
    allowed = _members(latest)
    for player in sorted(concerned & (allowed - _members(season))):
        add([events.Invited(at, player)])
        members.note(backup, player, Membership(league, season.number, False))
    shut_out = concerned & ((_members(season) | (latest.removed - season.removed)) - allowed)
    # Those afloat go last, since losing one of them may end the season.
    for player in sorted(shut_out - {row.organiser}, key=lambda p: (_is_afloat(season, p), p)):
        if season.ended:
            log, season = _running(backup, league)
        if player in season.captains:
            add(commands.remove(season, at, player, player in latest.voided))
        else:
            add([events.Removed(at, player, False)])
    # Posts go on from the season that is running again.
    query = "UPDATE webhooks SET season = $2 WHERE league_id = $1 AND season > $2"
    backup.execute(query, (league, season.number))


def _members(season: Season) -> set[int]:
    return season.invited | season.captains.keys() | season.banned


def _is_afloat(season: Season, player: int) -> bool:
    return player in season.captains and season.captains[player].afloat


def _running(connection: Connection, league: int) -> tuple[int, Season]:
    log = leagues.season_logs(connection, league)[-1]
    opened, *rest = leagues.read(connection, log)
    assert isinstance(opened, events.SeasonOpened)
    season = Season(opened)
    season.apply(rest)
    return log, season


def _open_next(backup: Connection, league: int, season: Season, last: list[Event]) -> None:
    at = season.latest
    bots = [
        commands.enlist(at, bot.player, bot.level, Fleet.random(SystemRandom()))
        for bot in commands.returning_bots(season, last)
    ]
    leagues.open_season(backup, league, commands.next_season(season, at, last), bots)
