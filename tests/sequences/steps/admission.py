"""Making the hall private, and coming into it by an invitation."""

from atoll.hall.actors import OPERATOR
from atoll.hall.admission.codes import code_of
from tests.sequences.steps.accounts import a_newcomer
from tests.sequences.steps.catalogue import NothingToChoose, anyone, command, one_of, pick
from tests.sequences.world import ADDRESS, Invitation


def _a_tournament(world, dice, chosen):
    return pick(dice, world.games.tournaments)


def _an_invitation(world, dice, chosen):
    return pick(dice, range(len(world.invitations)))


def _note(world, code, tournament=None):
    if code not in (one.code for one in world.invitations):
        world.invitations.append(Invitation(code, tournament))


def _end(world, tournament=None):
    for one in world.invitations:
        one.ended |= tournament in (None, one.tournament)


@command(0.6, to=one_of("open", "invite", "invite", "closed"))
async def set_registration(world, to):
    entrance = await world.rig.door.admission.set_registration(OPERATOR, to)
    if to != world.registration:
        _end(world)
    world.registration = to
    if entrance.invitation:
        _note(world, code_of(entrance.invitation))


@command(0.15)
async def replace_invitation(world):
    entrance = await world.rig.door.admission.replace_invitation(OPERATOR)
    _end(world)
    if entrance.invitation:
        _note(world, code_of(entrance.invitation))


@command(0.5, tournament=_a_tournament)
async def show_tournament_link(world, tournament):
    organiser = world.by_id[world.tournaments[tournament].organiser.id]
    links = await world.hall.admission.tournament_links(organiser.actor, tournament)
    if links.invitation:
        _note(world, links.invitation, tournament)


@command(0.3, tournament=_a_tournament, by=anyone)
async def replace_tournament_links(world, tournament, by):
    await world.hall_of(by).admission.replace_tournament_links(by.actor, tournament)
    world.expect(by.id == world.tournaments[tournament].organiser.id, "only organisers replace")
    _end(world, tournament)


@command(0.8, name=a_newcomer, number=_an_invitation)
async def sign_up_invited(world, name, number):
    if number >= len(world.invitations):
        raise NothingToChoose
    used = world.invitations[number]
    signed = await world.hall.accounts.sign_up(ADDRESS, "session", name, None, used.code)
    allowed = world.registration == "open" or not used.ended
    world.expect(allowed, "an invitation that has ended lets nobody in", name)
    world.add_person(name, signed.actor)
