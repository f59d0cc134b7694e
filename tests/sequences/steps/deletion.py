"""Deleting an account, as its player or as the operator."""

from atoll.hall.actors import OPERATOR
from tests.sequences.steps.accounts import is_refused
from tests.sequences.steps.catalogue import NothingToChoose, anyone, command, yes_or_no
from tests.sequences.steps.hall import back_up, restore

_FEWEST_PEOPLE = 6
"""So that the rest of the sequence still has players."""


@command(0.4, who=anyone, themselves=yes_or_no)
async def delete_account(world, who, themselves):
    if len(world.people) < _FEWEST_PEOPLE:
        raise NothingToChoose
    gone = [one for one in world.people.values() if who in (one, one.owner)]
    said = "SELECT text FROM messages WHERE player_id = ?"
    words = [text for one in gone for (text,) in world.rig.query(said, one.id)]
    if themselves:
        await world.hall_of(who).personal_data.delete(who.actor)
        world.expect(not who.banned, "the banned can do nothing", who.label)
    else:
        await world.rig.door.personal_data.delete_for(OPERATOR, who.name)
    world.purged.update(words)
    for one in gone:
        one.banned_by_name = True
        world.forget_person(one)
        world.deleted.append(one)
        refused = await is_refused(world.hall.accounts.account(one.actor))
        world.expect(refused, "the deleted are signed out", one.label)


@command(0.15, who=anyone)
async def delete_and_restore(world, who):
    """Chance seldom puts a deletion between a backup and its restore."""
    await back_up(world)
    await delete_account(world, who, themselves=False)
    await restore(world, "latest")
