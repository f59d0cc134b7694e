"""Who may be in a game together, and in how many against a short clock."""

from itertools import permutations

from atoll.games.atoms.online.events import Seat


async def check_games_begun(world):
    for table in map(world.tables.get, world.begun):
        card, label = table.card, world.label_of(table.card.id)
        people = world.still_in(table) if table.mover else []
        world.expect(not any(one.banned for one in people), "the banned begin no game", label)
        if not card.tournament:
            apart = any(one.keeps_away(other) for one, other in permutations(people, 2))
            world.expect(not apart, "no game begins across a block", label)
    if world.begun:
        hurried = [person.label for person in _against_short_clocks(world)]
        world.expect(len(set(hurried)) == len(hurried), "one short-clock game at a time", hurried)


async def check(world):
    for table in filter(None, map(world.unfinished.get, world.begun)):
        for person in world.still_in(table) if table.card.terms.live else ():
            if not person.owner and not person.banned:
                await _check_offers_lapsed(world, person)


async def _check_offers_lapsed(world, person):
    rule = "short-clock offers lapse when such a game begins"
    sought = await world.hall.pairing.seeking(person.actor)
    world.expect(not (sought and sought.live), rule, f"{person.label}'s seek")
    for id, table in world.unfinished.items():
        card = table.card
        offer = any(seat and seat.reserved for seat in card.seats)
        if offer and card.terms.live:
            world.expect(Seat(person.id) not in card.seats, rule, world.label_of(id))


def _against_short_clocks(world):
    for table in world.unfinished.values():
        if table.mover and table.card.terms.live:
            people = {one.id: one for one in world.still_in(table) if not one.owner}
            yield from people.values()
