"""Time passing, outages, backups and restores."""

from copy import deepcopy

from atoll.games.atoms.online.terms import DAY
from tests.sequences.checks import seasons
from tests.sequences.steps.accounts import is_refused
from tests.sequences.steps.catalogue import NothingToChoose, another, anyone, command, one_of, pick
from tests.sequences.steps.offers import block, hide

HOUR = 3600
_SLACK = 5
"""Seconds. An outage is known only to the nearest heartbeat."""


@command(6, seconds=one_of(5, 5, 20, 20, 40, 70, 130, 700, HOUR, 9 * HOUR, DAY, DAY, 3 * DAY))
async def wait(world, seconds):
    await world.settle()
    world.rig.pass_time(seconds)
    world.time_passed()


@command(0.2, days=one_of(8, 15, 31, 61))
async def wait_long(world, days):
    await wait(world, days * DAY)


@command(0.7, down=one_of(1, 1, 90, 700, 20 * HOUR, 3 * DAY))
async def restart(world, down):
    await world.settle()
    await world.hall.heartbeat.beat()
    before = _time_left(world)
    await world.rig.stop()
    world.rig.now += down
    await world.rig.start()
    world.time_passed()
    world.everything_changed()
    await world.settle()
    after = _time_left(world)
    for clock, seconds in before.items():
        if seconds > _SLACK:
            given = after.get(clock, 0) >= seconds - _SLACK
            detail = f"{clock} had {seconds:.0f} s, and has {after.get(clock, 0):.0f}"
            world.expect(given, "an outage is given back in full", detail)


def _time_left(world):
    due = {id: table.deadline for id, table in world.unfinished.items()}
    due |= {id: shown.next_round for id, shown in world.tournaments.items()}
    return {world.label_of(id): at - world.rig.now for id, at in due.items() if at}


def _the_backup(world, dice, chosen):
    return pick(dice, ["latest"] if world.backed_up else [])


@command(0.4)
async def back_up(world):
    await world.settle()
    await seasons.check(world)  # One that has just ended must not pass for news after a restore.
    world.back_up()


@command(0.5, backup=_the_backup)
async def restore(world, backup):
    if not world.backed_up:
        raise NothingToChoose
    await world.rig.stop()
    world.rig.restore()
    world.rig.online.clear()
    await world.rig.start()
    world.games = deepcopy(world.backed_up)
    stored = {id for (id,) in world.rig.query("SELECT id FROM players")}
    for person in list(world.people.values()):
        if person.id not in stored:
            gone = await is_refused(world.hall.accounts.account(person.actor))
            world.expect(gone, "an id is never given twice", person.label)
            world.forget_person(person)
        else:
            world.rig.keep_online(person.id)
    world.forget_what_was_seen()
    world.time_passed()
    world.everything_changed()


@command(0.25, by=anyone, who=another)
async def block_hide_and_restore(world, by, who):
    """Chance seldom puts a wish between a backup and its restore."""
    await back_up(world)
    await block(world, by, who)
    await hide(world, by, not by.hidden)
    await restore(world, "latest")
