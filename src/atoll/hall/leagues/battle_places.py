"""Who may be in a battle with whom, and what its events mean for the rest of the hall.

A battle is a short-clock game, so `tables.starting` decides.
"""

from atoll.games.atoms.online.terms import Terms
from atoll.games.sinkem import battle, events
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.season import Season
from atoll.hall.tables import offers, starting
from atoll.store import battles, blocks, leagues, players
from atoll.store.database import Connection

SHORT_CLOCK = Terms(clock=30)


def kept_away(connection: Connection, season: Season) -> set[int]:
    """Those who have gathered but can't start: they are in another game, or a block parts them."""
    if season.rounds.number:
        return set()
    here, with_host = battle.gathered(season), _with_host(connection, season)
    going = starting.occupied(connection, here, SHORT_CLOCK)
    for blocker in with_host:
        if unwanted := blocks.kept_away(connection, blocker) & with_host:
            # Only the host may turn others away. Anybody else who blocks is the one to go.
            going |= unwanted if blocker == season.organiser else {blocker}
    return going


def note(connection: Connection, league: int, season: Season, caused: list[Event]) -> None:
    """In the transaction that stores a battle's events, of which `season` has none yet."""
    last, playing = caused[-1], bool(season.rounds.number)
    for event in caused:
        if isinstance(event, events.Joined) and not event.bot:
            _check_newcomer(connection, season, event.player)
            if is_gone(connection, season.organiser):
                leagues.set_organiser(connection, league, event.player, leagues.new_code())
    if isinstance(last, events.Ended):
        battles.remove(connection, league)
    elif isinstance(last, events.RoundBegan | events.RoundRestarted):
        # With bots it stays due, since they hurry as soon as the last person has fired.
        wait = 0 if season.bots else season.options.round_seconds or 0
        battles.put(connection, league, last.at + wait, True, False)
        if not playing:
            people = battle.people(season)
            offers.lapse(connection, people - players.owners(connection, people).keys(), last.at)
    elif not playing:
        parting = any(isinstance(one, events.Awaited | events.Left) for one in caused)
        seeking = isinstance(last, events.Sought) or (season.rounds.seeking and not parting)
        battles.put(connection, league, last.at + battle.GATHERING_SECONDS, False, seeking)


def _check_newcomer(connection: Connection, season: Season, player: int) -> None:
    starting.check(connection, player, battle.gathered(season), SHORT_CLOCK)
    # A host with no fleet may be playing something else, but their blocks hold until a ban.
    starting.check(connection, player, _with_host(connection, season), Terms())


def _with_host(connection: Connection, season: Season) -> set[int]:
    host = {season.organiser or 0} - season.rounds.left
    return battle.gathered(season) | (set() if is_gone(connection, season.organiser) else host)


def is_gone(connection: Connection, host: int | None) -> bool:
    found = players.get(connection, host) if host else None
    return not found or found.banned
