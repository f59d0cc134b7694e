"""Sink'em battles: by a link, a challenge or a seek."""

from contextlib import suppress
from random import Random

from atoll.games.refusal import Refusal
from atoll.games.sinkem.fleet import SQUARES, Fleet
from tests.sequences.steps.catalogue import (
    a_person,
    another,
    anyone,
    command,
    one_of,
    pick,
    several,
    someone,
)

FLEET = Fleet.random(Random(0))


def a_battle(playing):
    """Of those that are open, or else the latest, for its rematch."""

    def choose(world, dice, chosen):
        rows = world.rig.query("SELECT league_id FROM battles WHERE playing = ?", playing)
        found = [id for (id,) in rows if id in world.battles]
        return world.label_of(pick(dice, found or ([] if playing else [*world.battles][-1:])))

    return choose


def _seen(world, chosen):
    return world.battles[world.games.battles[chosen["battle"]]]


def _has_a_fleet(world, person, chosen):
    return any(one.player == person.id for one in _seen(world, chosen).scoreboard.players)


awaited = someone(lambda w, person, chosen: person.id in _seen(w, chosen).day.battle.waiting_for)


async def _note(world, id):
    if id not in world.games.battles.values():
        world.games.battles[f"battle {len(world.games.battles) + 1}"] = id
    world.battles[id] = await world.onlooker(id)


@command(
    1.5, by=a_person, players=several(1, 3), bots=one_of(0, 0, 1), at_once=one_of(True, True, False)
)
async def host_battle(world, by, players, bots, at_once):
    leagues = world.hall_of(by).leagues
    id = await leagues.battles.create(by.actor, 30)
    await _note(world, id)
    for player in by, *filter(None, map(world.people.get, players)):
        with suppress(Refusal):
            await join_battle(world, id, player)
    if bots:
        await leagues.organising.add_bots(by.actor, id, 1)
    if at_once:
        await start_battle(world, id, by)


@command(1, by=anyone, who=another)
async def challenge_to_battle(world, by, who):
    await _note(world, id := await world.hall_of(by).leagues.battles.challenge(by.actor, who.id))
    await join_battle(world, id, by)


@command(1, by=anyone)
async def seek_battle(world, by):
    await _note(world, id := await world.hall_of(by).leagues.battles.seek(by.actor))
    await join_battle(world, id, by)


@command(3, battle=a_battle(playing=False), by=awaited)
async def join_battle(world, battle, by):
    leagues = world.hall_of(by).leagues
    ((code,),) = world.rig.query("SELECT invitation FROM leagues WHERE id = ?", battle)
    if code and not by.owner:
        await leagues.accept_invitation(by.actor, battle, code)
    await leagues.join(by.actor, battle, FLEET)


@command(0.5, battle=a_battle(playing=False), by=someone(_has_a_fleet))
async def start_battle(world, battle, by):
    await world.hall_of(by).leagues.battles.start(by.actor, battle)


@command(0.7, battle=lambda w, d, c: a_battle(d.random() < 0.5)(w, d, c), by=someone(_has_a_fleet))
async def leave_battle(world, battle, by):
    await world.hall_of(by).leagues.battles.leave(by.actor, battle)


@command(
    6, battle=a_battle(playing=True), rounds=one_of(1, 1, 2, 12), hits=one_of(True, True, False)
)
async def fight_rounds(world, battle, rounds, hits):
    """Everybody who is awaited fires, at the first rival afloat."""
    for _ in range(rounds):
        before = await world.onlooker(battle)
        if not before.day.battle.round:
            return
        for person in map(world.by_id.get, before.day.battle.waiting_for):
            await _fire_all(world, battle, before, person, hits)


async def _fire_all(world, battle, before, person, hits):
    while True:
        seen = await world.onlooker(battle)
        same = seen.running_season, seen.day.battle.round
        if same != (before.running_season, before.day.battle.round):
            return
        if person.id not in seen.day.battle.waiting_for:
            return
        zone = next(z for z in seen.zones if z.afloat and z.standing.player != person.id)
        fresh = [at for at, mark in enumerate(zone.marks) if mark == "."]
        square = SQUARES[max(fresh, key=lambda at: (FLEET.chart[at] != ".") == hits)]
        await world.hall_of(person).leagues.fire(person.actor, battle, zone.standing.player, square)
