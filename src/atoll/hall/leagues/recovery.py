"""An organiser's link that signs a guest back in.

It could sign the organiser in just as well. So the wall tells everyone; a guest with anything at
stake under another organiser must ask the operator; and the guest is signed out, so as to put
nothing more at stake while the code lasts.
"""

from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands
from atoll.games.sinkem.season import Season
from atoll.hall.accounts import credentials, registration
from atoll.hall.actors import Actor, Person, Viewer
from atoll.hall.chat import notices
from atoll.hall.leagues.access import LeagueAccess, Right, organises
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
    elsewhere = _with_a_stake_elsewhere(runtime, access, actor) if names else set()
    return [Person(*one) for one in sorted(names.items()) if one[0] not in elsewhere]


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
        name = players.names(connection, [guest])[guest]
    if guest in _with_a_stake_elsewhere(runtime, access, actor):
        raise Refusal("not_allowed", f"{name} is also in another league. Ask the hall's operator.")


def recover(
    connection: Connection, actor: Actor, league: int, guest: int, receipt: Receipt, now: float
) -> str:
    if (earlier := receipt.earlier_answer(connection)) is None:
        receipt.keep(connection, guest, now)
    # Only a code that takes the place of an unused one needs no notice of its own.
    if not (earlier and stored.of(connection, guest, "recovery")):
        notices.post(connection, leagues.topic(league), now, notices.RecoveryLink(guest))
    token = credentials.token_behind(connection, actor)
    credentials.sign_out_guest(connection, guest)
    return credentials.new_code(connection, guest, now, recovery=True, made_by=token)


def _members(league: League, season: Season) -> set[int]:
    """Those with a fleet, the invited, and earlier seasons' players who may enter this one."""
    now = season.clock(league.clock())
    returning = {p for p in league.past_players() if not commands.why_not_join(season, now, p)}
    return season.captains.keys() | season.invited | returning


def _with_a_stake_elsewhere(runtime: Runtime, access: LeagueAccess, actor: Viewer) -> set[int]:
    """Practice is no stake, nor is an invitation to a league that anyone may enter. A bot's
    stake is its owner's.

    It takes each league's lock in turn, so the caller must hold none.
    """
    with runtime.database.read() as connection:
        others = [row for row in leagues.every(connection) if not organises(actor, row)]
    held = {row.organiser for row in others if row.organiser}
    for row in others:
        league = access.load(row.id)
        with league.season() as season:
            held |= season.captains.keys() | league.past_players()
            if season.options.invite_only:
                held |= season.invited
    with runtime.database.read() as connection:
        return held | set(players.owners(connection, held).values())
