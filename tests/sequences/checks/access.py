"""Bans, blocks, names and other wishes hold everywhere, and outlast a restore."""

from atoll.hall.actors import OPERATOR
from atoll.hall.chat.service import Wall
from tests.sequences.steps.accounts import is_refused
from tests.sequences.world import STRANGER


async def check(world):
    if world.changed.access:
        await _check_accounts(world)
        await _check_lists(world)
        await _check_leagues(world)
    if world.changed.access or world.changed.tables:
        _check_seats(world)
    for league in sorted(world.leagues if world.changed.access else world.changed.walls):
        await _check_wall(world, league)


async def _check_accounts(world):
    stored = {one.id: one for one in await world.admin.players(OPERATOR)}
    for person in world.people.values():
        found = stored[person.id]
        world.expect(bool(found.banned) == person.banned, "a ban lasts until lifted", person.label)
        world.expect(found.name == person.name, "a rename lasts", person.label)
        if not person.banned:
            privacy = await world.hall.pairing.privacy(person.actor)
            kept = privacy.hidden, {one.id for one in privacy.blocked}
            wished = person.hidden, person.blocks
            world.expect(kept == wished, "blocks and hiding last", person.label)


async def _check_lists(world):
    banned = {one.id for one in world.people.values() if one.banned}
    unseen = banned | {one.id for one in world.people.values() if one.hidden}
    online = {one.id for one in (await world.hall.pairing.here(STRANGER)).online}
    world.expect(not online & unseen, "the banned and hidden are not listed", world.names(online))
    for game in ("atoms", "sinkem") if banned else ():
        leaders = {one.player for one in await world.hall.ratings.leaders(game)}
        world.expect(not leaders & banned, "the banned lead no board", game)


def _check_seats(world):
    for id, table in world.unfinished.items():
        people, label = world.still_in(table), world.label_of(id)
        world.expect(not any(one.banned for one in people), "the banned have no seat", label)
        if table.card.state == "waiting":
            unwanted = any(map(world.by_id[table.card.host].keeps_away, people))
            world.expect(not unwanted, "the blocked have no seat at the blocker's table", label)


async def _check_leagues(world):
    for league, player in sorted(world.shut_out):
        person, seen = world.by_id[player], world.leagues.get(league)
        if seen and seen.day.options.invite_only and person.label in world.people:
            refused = await is_refused(world.hall.leagues.check_entry(person.actor, league))
            world.expect(refused, "removal from a private league lasts", person.label)
    codes = {code for (code,) in world.rig.query("SELECT invitation FROM leagues")}
    world.expect(not codes & world.dead_invitations, "a replaced invitation stays dead")


async def _check_wall(world, league):
    named = world.leagues[league].organiser
    if not named or (organiser := world.by_id[named.id]).banned:
        return
    old_names = [name for one in world.people.values() for name in one.old_names]
    for message in await world.hall.chat.latest(organiser.actor, Wall(league)):
        said = f"{message.name}: {message.text}"
        world.expect(not any(name in said for name in old_names), "no old name is shown", said)
        world.expect(message.text not in world.purged, "a purged message stays gone", said)
        author = world.by_id.get(message.player)
        world.expect(not (author and organiser.keeps_away(author)), "the blocked are unheard", said)
