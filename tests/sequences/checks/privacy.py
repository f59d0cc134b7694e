"""A private hall shows a stranger nothing, and its ended invitations stay so, restored or not."""

from math import inf

from atoll.hall.actors import Stranger
from atoll.hall.chat.service import TableChat, Wall
from tests.sequences.steps.accounts import is_refused
from tests.sequences.world import ADDRESS


async def check(world):
    hall, changed = world.hall, world.changed
    if changed.access:
        stored = await hall.admission.registration()
        world.expect(stored == world.registration, "registration stays as it was set")
        for one in world.invitations:
            await _check_invitation(world, one)
    if world.registration != "open":
        for ask, *arguments in _what_a_stranger_might_ask(world):
            refused = await is_refused(ask(Stranger(ADDRESS), *arguments))
            world.expect(refused, "a private hall shows a stranger nothing", ask.__qualname__)


async def _check_invitation(world, one):
    works = not await is_refused(world.hall.admission.look_up(one.code))
    if one.tournament is None:
        world.expect(works != one.ended, "the hall's invitation works until it is ended")
    elif works:
        shown = world.tournaments.get(one.tournament)
        alive = shown and not (one.ended or shown.over or world.by_id[shown.organiser.id].banned)
        world.expect(alive, "a tournament's link ends with it, its organiser, or a new one")


def _what_a_stranger_might_ask(world):
    hall, changed = world.hall, world.changed
    if changed.access:
        for ask in hall.pairing.here, hall.pairing.lobby, hall.tables.queries.lobby:
            yield (ask,)
        for ask in hall.tournaments.lists, hall.leagues.queries.listing, hall.ratings.boards:
            yield (ask,)
        person = next(iter(world.people.values()))
        yield hall.ratings.profile, person.id, inf
        yield hall.pairing.find, person.name
    for table in sorted(changed.tables)[:2]:
        yield hall.tables.queries.get, table
        yield hall.chat.latest, TableChat(table)
    for tournament in sorted(changed.tournaments):
        yield hall.tournaments.get, tournament
    for league in sorted(changed.leagues):
        yield hall.leagues.queries.overview, league
        yield hall.recaps.table, league
        yield hall.chat.latest, Wall(league)
