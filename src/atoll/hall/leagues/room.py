"""Room for leagues and fleets, of which a hall has only so many. Each works in a transaction."""

from collections import Counter
from collections.abc import Hashable

from atoll.games.refusal import Refusal
from atoll.games.sinkem.commands import MOST_FLEETS
from atoll.games.sinkem.season import Season
from atoll.hall.actors import Actor, role_of
from atoll.hall.leagues.access import MOST_LEAGUES
from atoll.language import gettext, ngettext
from atoll.store import league_use, leagues, players, shares, webhooks
from atoll.store.database import Connection
from atoll.store.league_use import LeagueUse

MOST_ORGANISED = 10
"""Leagues that one player runs."""
NETWORKS_SHARE = 30
"""The leagues that one network's players can have even when others have filled the hall."""
IDLE_SECONDS = 180 * 86400
FLEETS_OF_A_NETWORK = MOST_FLEETS * 4 // 5


def make_room(connection: Connection, actor: Actor, now: float) -> None:
    """Before a player founds a league. In a full hall one that nobody uses is retired for it."""
    if leagues.organised_by(connection, actor.id) >= MOST_ORGANISED:
        why = ngettext(
            "You run {count} league, which is the most.",
            "You run {count} leagues, which is the most.",
            MOST_ORGANISED,
        )
        raise Refusal("too_many", why)
    if (total := len(leagues.every(connection))) < MOST_LEAGUES:
        return
    founded = league_use.founded(connection)
    network = shares.networks(connection, [actor.id, *(one.organiser for one in founded)])
    held = Counter(network[one.organiser] for one in founded)
    others = [one for one in founded if one.organiser != actor.id]
    if unused := _least_used(connection, others, network, held, now):
        _retire(connection, unused.id)
        return
    has_claim = held[network[actor.id]] < NETWORKS_SHARE or role_of(connection, actor) != "player"
    if total >= 2 * MOST_LEAGUES or not has_claim:
        why = ngettext(
            "This hall has {count} league. Ask its operator.",
            "This hall has {count} leagues. Ask its operator.",
            total,
        )
        raise Refusal("too_many", why)


def left_behind(connection: Connection, organiser: int) -> list[int]:
    """The leagues of somebody banned that never began, or of somebody deleted that nobody is in."""
    if not (player := players.get(connection, organiser)) or not player.banned:
        return []
    for_good = player.origin == players.DELETED
    own = league_use.founded(connection, organiser)
    return [one.id for one in own if one.empty or (for_good and not one.members)]


def retire_left_behind(connection: Connection, organiser: int) -> None:
    for league in left_behind(connection, organiser):
        _retire(connection, league)


def check_room_for_fleet(connection: Connection, actor: Actor, season: Season) -> None:
    """A league's last places are kept for other networks than the one that has all the rest."""
    if len(season.captains) >= FLEETS_OF_A_NETWORK and actor.id not in season.captains:
        network = shares.networks(connection, [actor.id, *season.captains])
        if Counter(network.values())[network[actor.id]] > FLEETS_OF_A_NETWORK:
            raise Refusal("too_many", gettext("This league has too many fleets from your network."))


def _least_used(
    connection: Connection,
    among: list[LeagueUse],
    network: dict[int, Hashable],
    held: Counter[Hashable],
    now: float,
) -> LeagueUse | None:
    """One that only the banned are in, or else an empty one of a crowd's, or else an idle one."""
    if deserted := [one for one in among if not one.members]:
        return deserted[0]
    runs = Counter(one.organiser for one in among)

    def greed(one: LeagueUse) -> tuple[int, bool, int, int]:
        return held[network[one.organiser]], not one.has_password, runs[one.organiser], one.id

    if spare := [one for one in among if one.empty and greed(one)[0] > NETWORKS_SHARE]:
        return max(spare, key=greed)
    latest = {one: league_use.last_event_at(connection, one) for one in among}
    idle = [one for one in among if latest[one] < now - IDLE_SECONDS]
    return min(idle, key=latest.__getitem__, default=None)


def _retire(connection: Connection, league: int) -> None:
    leagues.retire(connection, league)
    webhooks.remove(connection, league)
