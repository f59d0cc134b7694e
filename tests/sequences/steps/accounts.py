"""Signing up, bans, renames, and ways back into an account."""

from atoll.games.atoms.online.terms import DAY
from atoll.games.refusal import Refusal
from atoll.hall.actors import OPERATOR
from tests.sequences.steps.catalogue import (
    NothingToChoose,
    a_person,
    anyone,
    command,
    one_of,
    pick,
    someone,
    yes_or_no,
)
from tests.sequences.steps.leagues import a_league, chosen_league, fleets, the_organiser
from tests.sequences.world import ADDRESS, WayIn

_NEWCOMERS = "Gus", "Hal", "Ivy"
_NEW_NAMES = "Kestrel", "Merlin", "Osprey", "Plover", "Raven", "Swift"


async def sign_up_regulars(world):
    for name in "Ann", "Bob", "Cyd", "Dee", "Eve", "Flo":
        await sign_up(world, name, "a password" if name in ("Ann", "Bob") else None)
    owner, accounts = world.people["Bob"], world.hall.accounts
    made = await accounts.bots.create(owner.actor, "Zip")
    world.add_person("Zip", await accounts.identify(made.secret, "token"), owner=owner)


def a_newcomer(world, dice, chosen):
    return pick(dice, (name for name in _NEWCOMERS if name not in world.people))


def _an_unused_name(world, dice, chosen):
    used = " ".join(n for person in world.people.values() for n in (person.name, *person.old_names))
    return pick(dice, (name for name in _NEW_NAMES if name not in used))


def _banned(world, dice, chosen):
    return pick(dice, (one.label for one in world.people.values() if one.banned_by_name))


def _a_guest_there(world, person, chosen):
    there = person.id in fleets(chosen_league(world, chosen)) and person.label != chosen["by"]
    return there and not (person.password or person.owner)


@command(0.4, name=a_newcomer, password=one_of(None, None, "a password"))
async def sign_up(world, name, password):
    signed = await world.hall.accounts.sign_up(ADDRESS, "session", name, password)
    world.expect(world.registration == "open", "a private hall lets nobody in uninvited", name)
    world.add_person(name, signed.actor, password)


@command(1.2, who=anyone, purge=yes_or_no)
async def ban(world, who, purge):
    said = world.rig.query("SELECT text FROM messages WHERE player_id = ?", who.id)
    await world.admin.ban(OPERATOR, who.name, purge)
    who.banned_by_name = True
    if purge:
        world.purged.update(text for (text,) in said)


@command(2, who=_banned)
async def unban(world, who):
    await world.admin.unban(OPERATOR, who.name)
    who.banned_by_name = False


@command(0.6, who=anyone, name=_an_unused_name)
async def rename(world, who, name):
    old, who.name = await world.admin.rename(OPERATOR, who.name, name)
    who.old_names.append(old)


@command(0.2, by=a_person, password=one_of("another password", "a third password"))
async def set_password(world, by, password):
    await world.hall_of(by).accounts.set_password(by.actor, password, by.password)
    by.password = password


@command(0.2, who=a_person)
async def reset_password(world, who):
    """The operator does it, and the player signs in with the new one."""
    if who.banned or any(one.owner is who for one in world.people.values()):
        raise NothingToChoose  # They could not sign in again, or their bot could not.
    who.password = (await world.admin.reset_password(OPERATOR, who.name)).secret
    signed = await world.hall.accounts.sign_in(ADDRESS, "session", who.name, who.password)
    await _replace_way_in(world, who, signed.actor)


@command(0.3, who=a_person)
async def recover_by_operator(world, who):
    if who.banned:
        raise NothingToChoose
    code = (await world.admin.recover(OPERATOR, who.name)).secret
    who.actor = (await world.hall.accounts.redeem(ADDRESS, "session", code)).actor


async def _replace_way_in(world, person, actor):
    old, person.actor = person.actor, actor
    refused = await is_refused(world.hall.accounts.account(old))
    world.expect(refused, "a reset signs the old browser out", person.label)


@command(1.2, league=a_league(fleets), by=the_organiser, who=someone(_a_guest_there))
async def recover_by_organiser(world, league, by, who):
    """The organiser keeps the link, and uses it themselves."""
    accounts = world.hall.accounts
    code = await world.hall_of(by).leagues.organising.recover(by.actor, league, who.id)
    if who.banned:
        return
    running = *world.leagues.values(), *(t for t in world.tournaments.values() if not t.over)
    runs = any(one.organiser and one.organiser.id == who.id for one in running)
    world.expect(who is by or not runs, "no organiser is recovered by another", who.label)
    way = WayIn((await accounts.redeem(ADDRESS, "session", code)).actor, by.id, world.rig.now)
    if who is not by:
        world.ways_in = [*world.ways_in[-1:], way]
    if await is_refused(accounts.account(who.actor)):
        world.expect(False, "a recovered guest's browser stays signed in", who.label)
        who.actor = way.actor


def _an_attempt(world, dice, chosen):
    return pick(dice, ("password", "token") if world.ways_in else ())


@command(0.3, by=someone(lambda w, person, _: any(x.actor.id == person.id for x in w.ways_in)))
async def end_later_sign_ins(world, by):
    await world.hall_of(by).accounts.end_later_sign_ins(by.actor)
    for way in world.ways_in:
        if way.actor.id == by.id:
            ended = await is_refused(world.hall.accounts.account(way.actor))
            world.expect(ended, "a guest can end an organiser's way in", by.label)


@command(1, attempt=_an_attempt)
async def use_a_way_in(world, attempt):
    """An organiser tries to make the latest recovery last."""
    if not world.ways_in or world.rig.now - (way := world.ways_in[-1]).since >= 7 * DAY:
        raise NothingToChoose
    accounts, guest = world.hall.accounts, world.by_id[way.actor.id]
    if attempt == "token":
        refused = await is_refused(accounts.new_token(way.actor, "Mine now"))
    elif not (refused := await is_refused(accounts.set_password(way.actor, "mine now!", None))):
        guest.password = "mine now!"
    world.expect(refused, "an organiser's way in makes no lasting one", attempt)


async def is_refused(attempt):
    try:
        await attempt
    except Refusal:
        return True
    return False
