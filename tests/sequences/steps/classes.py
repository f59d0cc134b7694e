"""Classes and their cards."""

from tests.sequences.steps.accounts import is_refused
from tests.sequences.steps.catalogue import a_person, command
from tests.sequences.world import ADDRESS


@command(0.3, by=a_person)
async def replace_a_card(world, by):
    """Each person has one class, of one pupil."""
    hall = world.hall_of(by)
    for code in world.replaced_cards[-3:]:
        dead = await is_refused(hall.accounts.redeem(ADDRESS, "session", code))
        world.expect(dead, "a replaced card stays dead", code)
    group = await hall.classes.create(by.actor, "7B")
    for old in await hall.classes.add(by.actor, ADDRESS, group, [f"Pupil {by.id}"]):
        pupil = (await hall.accounts.redeem(ADDRESS, "session", old.scanned)).actor
        lasting = not await is_refused(hall.accounts.new_token(pupil, "Mine now"))
        world.expect(not lasting, "a card makes no lasting way in", old.name)
        await hall.classes.replace_cards(by.actor, group, old.player)
        world.replaced_cards.append(old.scanned)
        ended = await is_refused(hall.accounts.account(pupil))
        world.expect(ended, "a new card ends the old one's sign-ins", old.name)
