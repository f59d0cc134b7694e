"""Giving roles, what moderators and operators do from their page, and reports."""

from atoll.hall.actors import OPERATOR
from tests.sequences.steps.catalogue import (
    NothingToChoose,
    a_person,
    another,
    anyone,
    command,
    one_of,
    someone,
    yes_or_no,
)
from tests.sequences.world import ADDRESS, WayIn

_ROLES = one_of("moderator", "moderator", "operator", "player")
_staff = someone(lambda world, person, chosen: person.role != "player")


async def _as_staff(world, by):
    staff = await world.hall_of(by).roles.staff(by.actor)
    world.expect(by.role != "player", "only a role lets a player moderate", by.label)
    return staff


def _check_reach(world, by, who):
    allowed = by.role == "operator" or who.role == "player"
    world.expect(allowed, "a moderator does nothing to another who has a role", who.label)


@command(0.6, who=a_person, role=_ROLES)
async def give_role_from_shell(world, who, role):
    await world.rig.door.roles.give(OPERATOR, who.name, role)
    world.expect(role != "operator" or who.password, "an operator has a password", who.label)
    who.role = role


@command(0.3, by=_staff, who=a_person, role=_ROLES)
async def give_role(world, by, who, role):
    roles = world.hall_of(by).roles
    await roles.give(await roles.operator(by.actor), who.id, role, by.password)
    world.expect(by.role == "operator", "only an operator gives roles", by.label)
    who.role = role
    left = [one for one in world.people.values() if one.role == "operator" and not one.banned]
    world.expect(left, "the page never leaves the hall without an operator")


@command(0.3, by=_staff, who=anyone)
async def ban_as_staff(world, by, who):
    await world.hall_of(by).accounts.admin.ban(await _as_staff(world, by), who.id)
    _check_reach(world, by, who)
    who.banned_by_name = True


@command(0.3, by=_staff, who=anyone, muted=yes_or_no)
async def mute(world, by, who, muted):
    await world.hall_of(by).moderation.mute(await _as_staff(world, by), who.id, muted)
    _check_reach(world, by, who)
    who.muted = muted


@command(0.4, by=someone(lambda w, person, _: person.role == "moderator"), who=another)
async def let_back_in_as_moderator(world, by, who):
    """The moderator keeps the link, and uses it themselves."""
    if by.role != "moderator" or who.banned:
        raise NothingToChoose
    link = await world.hall_of(by).moderation.let_back_in(await _as_staff(world, by), who.id)
    _check_reach(world, by, who)
    signed = await world.hall.accounts.redeem(ADDRESS, "session", link.secret)
    world.ways_in = [*world.ways_in[-1:], WayIn(signed.actor, by.id, world.rig.now)]


@command(0.3, by=a_person, who=another)
async def report(world, by, who):
    await world.hall_of(by).moderation.reports.report(by.actor, who.id)
