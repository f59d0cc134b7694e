"""Seeks, challenges, rematches and blocks."""

from tests.sequences.steps.atoms import a_table, chosen_table, play_to_the_end, seated
from tests.sequences.steps.catalogue import TERMS, another, anyone, command, one_of, pick, someone


def _kept_for(table):
    return [seat.player for seat in table.card.seats if seat and seat.reserved]


def _lately_finished(world, dice, chosen):
    cards = (table.card for table in world.tables.values())
    found = [card.id for card in cards if card.state == "over" and not card.tournament]
    return world.label_of(pick(dice, found[-3:]))


an_offer = a_table(_kept_for)
the_invited = someone(lambda w, person, chosen: person.id in _kept_for(chosen_table(w, chosen)))


@command(4, by=anyone, terms=one_of("quick", "quick", "quick", "daily", "timed"))
async def seek(world, by, terms):
    await world.hall_of(by).pairing.seek(by.actor, TERMS[terms])


@command(0.5, by=anyone)
async def unseek(world, by):
    await world.hall_of(by).pairing.unseek(by.actor)


@command(5, by=anyone, who=another, terms=one_of(*TERMS))
async def challenge(world, by, who, terms):
    await world.hall_of(by).pairing.challenge(by.actor, who.id, TERMS[terms])


@command(0.4, by=anyone, who=another)
async def play_four_games(world, by, who):
    """One more than is rated in a day."""
    for _ in range(4):
        table = await world.hall_of(by).pairing.challenge(by.actor, who.id, TERMS["daily"])
        await accept(world, table, who)
        await world.look()
        await play_to_the_end(world, table, late_win=False)


@command(3, table=_lately_finished, by=seated)
async def rematch(world, table, by):
    await world.hall_of(by).tables.rematch(by.actor, table)


@command(6, table=an_offer, by=the_invited)
async def accept(world, table, by):
    await world.hall_of(by).tables.sit(by.actor, table)


@command(0.7, table=an_offer, by=the_invited)
async def decline(world, table, by):
    await world.hall_of(by).tables.stand(by.actor, table)


@command(1.2, by=anyone, who=another)
async def block(world, by, who):
    await world.hall_of(by).pairing.block(by.actor, who.id)
    by.blocks.add(who.id)
    world.changed.inboxes.add(by.id)


@command(
    1,
    by=someone(lambda world, person, chosen: person.blocks),
    who=someone(lambda world, person, chosen: person.id in world.people[chosen["by"]].blocks),
)
async def unblock(world, by, who):
    await world.hall_of(by).pairing.block(by.actor, who.id, False)
    by.blocks.discard(who.id)


@command(0.4, by=anyone, hidden=one_of(True, False))
async def hide(world, by, hidden):
    await world.hall_of(by).pairing.hide(by.actor, hidden)
    by.hidden = hidden
