"""Roles and muting outlast everything, and only those who have a role hear of reports."""

from atoll.games.refusal import Refusal


async def check(world):
    if not world.changed.access:
        return
    stored = {id: rest for id, *rest in world.rig.query("SELECT id, role, muted FROM players")}
    for person in world.people.values():
        kept = stored[person.id] == [person.role, person.muted]
        world.expect(kept, "roles and muting last", person.label)
        if person.role == "player" and not person.banned and person.id in world.changed.inboxes:
            kinds = [one.kind for one in await world.hall.inbox.of(person.actor)]
            world.expect("reports" not in kinds, "reports reach no mere player", person.label)
    for way in world.ways_in:
        try:
            role = (await world.hall.accounts.account(way.actor)).role
        except Refusal:
            continue
        world.expect(role == "player", "a recovery link leads to no role", way.actor.name)
