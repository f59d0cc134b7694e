"""Keeping a guest's fleet from the organiser who let them back in.

The link's sign-in sees a fleet that it placed itself. It sees any other only in that organiser's
league, and while they have no part in the season. If they join after it has looked, they can't fire
at that fleet.
A moderator can let anybody's guest in, so their link's sign-in never sees another.
An operator's card is as an organiser's, since its pupil may be at a new device every day.
"""

from hashlib import sha256

from atoll.games.refusal import Refusal
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.season import Season
from atoll.hall.accounts.let_in import card_maker, mark_of
from atoll.hall.actors import Actor, Viewer, check_actor
from atoll.hall.leagues.league import League
from atoll.language import gettext
from atoll.store import known_fleets, players, roles
from atoll.store.database import Connection
from atoll.store.known_fleets import FleetKey


def shown_for(viewer: Viewer, league: League, season: Season) -> int | None:
    """The player whose ships this viewer is about to be shown, if any. Blocks."""
    if not (isinstance(viewer, Actor) and viewer.let_in and viewer.id in season.captains):
        return viewer.id
    if season.ended or season.options.practice:
        return viewer.id
    fleet = _present_fleet(league.id, season, viewer.id)
    with league.database.read() as connection:
        check_actor(connection, viewer)  # A sign-in that has just ended has no mark either.
        mark, known = mark_of(connection, viewer), known_fleets.of(connection, fleet)
        proof = _proof(viewer, season.captains[viewer.id].fleet)
        if mark is None or known_fleets.was_placed_with(connection, fleet, proof):
            return viewer.id
        role, has_card = roles.of(connection, mark.by), card_maker(connection, viewer.id)
        if role == "moderator" or (role == "operator" and not has_card):
            return None
        # A battle is no stake, a league may change hands, and a moderator may lose the role.
        if season.options.battle or not (role == "operator" or mark.by == league.row.organiser):
            return None
        rivals = season.entered | set(players.owners(connection, season.entered).values())
    if mark.by in rivals:
        return None
    if known.get(mark, True):
        with league.database.write(league.id) as connection:
            known_fleets.add(connection, fleet, mark, None)
    return viewer.id


def note_placing(
    connection: Connection, actor: Actor, league: int, season: Season, hidden: Fleet
) -> None:
    """In the transaction that stores the actor's next fleet."""
    captain = season.captains.get(actor.id)
    fleet = FleetKey(actor.id, league, season.number, captain.fleet_number + 1 if captain else 1)
    known_fleets.forget(connection, fleet)  # A restore may have undone another of this number.
    if mark := mark_of(connection, actor):
        known_fleets.add(connection, fleet, mark, _proof(actor, hidden))


def check_unseen(
    connection: Connection, shooter: Actor, league: int, season: Season, target: int
) -> None:
    if target not in season.captains:
        return
    known = known_fleets.of(connection, _present_fleet(league, season, target))
    if any(mark.by == (shooter.owner or shooter.id) and not known[mark] for mark in known):
        why = gettext(
            "Your recovery link has shown {name}'s ships. Fire at another fleet.",
            name=season.names[target],
        )
        raise Refusal("not_allowed", why)


def _proof(actor: Actor, fleet: Fleet) -> str:
    """Of this sign-in and these ships. Codes pass marks on, and restores reuse fleets' numbers."""
    return sha256(f"{actor.credential} {fleet.chart}".encode()).hexdigest()


def _present_fleet(league: int, season: Season, player: int) -> FleetKey:
    return FleetKey(player, league, season.number, season.captains[player].fleet_number)
