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
from atoll.language import gettext
from atoll.store import credentials as stored
from atoll.store import leagues, players
from atoll.store.database import Connection


def recoveries(
    runtime: Runtime, access: LeagueAccess, actor: Viewer, league: int
) -> dict[Person, Refusal | None]:
    """Each member, and why they can't be given a link, if they can't. Blocks."""
    with access.reading(actor, league, Right.ORGANISE) as (found, season):
        members = _members(found, season)
    with runtime.database.read() as connection:
        names = players.undeleted_names(connection, members)
        guests = registration.guests(connection, members)
    kept_out = let_in.beyond_reach(runtime, actor.id or 0, guests)

    def refusal(player: int) -> Refusal | None:
        if player not in guests:
            why = gettext(
                "Only a guest can be given a recovery link. {name} has another way to sign in,"
                " and the hall's operator can help with that.",
                name=names[player],
            )
            return Refusal("not_a_guest", why)
        return Refusal("not_allowed", kept_out[player]) if player in kept_out else None

    return {Person(player, names[player]): refusal(player) for player in sorted(names)}


def check_recoverable(
    runtime: Runtime, access: LeagueAccess, actor: Actor, league: int, guest: int
) -> None:
    """Blocks."""
    refusals = {one.id: why for one, why in recoveries(runtime, access, actor, league).items()}
    if guest not in refusals:
        raise Refusal("unknown_player", gettext("That player is not in this league."))
    if refusal := refusals[guest]:
        raise refusal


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
