"""An organiser's link that signs a guest back in.

It could sign the organiser in just as well. So the wall tells everyone, and a guest who organises
anything, or has a stake under anybody else, must ask the operator. `accounts.let_in` limits what
the link's sign-in can do, and `own_ships` what it sees.
"""

from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands
from atoll.games.sinkem.season import Season
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.actors import Actor, Person, Viewer, check_actor
from atoll.hall.chat import notices
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.league import League
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.store import credentials as stored
from atoll.store import leagues, players
from atoll.store.database import Connection


def recoverable(runtime: Runtime, access: LeagueAccess, actor: Viewer, league: int) -> list[Person]:
    """Those whom `check_recoverable` lets through. Blocks."""
    with access.reading(actor, league, Right.ORGANISE) as (found, season):
        members = _members(found, season)
    with runtime.database.read() as connection:
        names = players.names(connection, registration.guests(connection, members))
    kept_out = let_in.beyond_reach(runtime, actor.id or 0, names)
    return [Person(*one) for one in sorted(names.items()) if one[0] not in kept_out]


def check_recoverable(
    runtime: Runtime, access: LeagueAccess, actor: Actor, league: int, guest: int
) -> None:
    """Blocks."""
    with access.reading(actor, league, Right.ORGANISE) as (found, season):
        if guest not in _members(found, season):
            raise Refusal("unknown_player", "That player is not in this league.")
    with runtime.database.read() as connection:
        if not registration.guests(connection, [guest]):
            raise Refusal("not_a_guest", "Only a guest can be given a recovery link.")
    if why := let_in.beyond_reach(runtime, actor.id, [guest]).get(guest):
        raise Refusal("not_allowed", why)


def recover(
    connection: Connection, actor: Actor, league: int, guest: int, receipt: Receipt, now: float
) -> str:
    check_actor(connection, actor)
    if (earlier := receipt.earlier_answer(connection)) is None:
        receipt.keep(connection, guest, now)
    # Only a code that takes the place of an unused one needs no notice of its own.
    if not (earlier and stored.of(connection, guest, "link")):
        notices.post(connection, leagues.topic(league), now, notices.RecoveryLink(guest))
    return credentials.new_link(connection, actor, guest, now)


def _members(league: League, season: Season) -> set[int]:
    """Those with a fleet, the invited, and earlier seasons' players who may enter this one."""
    now = season.clock(league.clock())
    returning = {p for p in league.past_players() if not commands.why_not_join(season, now, p)}
    return season.captains.keys() | season.invited | returning
