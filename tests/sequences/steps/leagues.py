"""Playing Sink'em, and each of a league organiser's controls."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from atoll.games.refusal import Refusal
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.games.sinkem.options import Options
from atoll.hall.chat.service import Wall
from tests.sequences.steps.catalogue import (
    NothingToChoose,
    a_person,
    command,
    one_of,
    pick,
    several,
    someone,
    yes_or_no,
)

_MOST_LEAGUES = 2
_EVERY_DAY = (0, 1, 2, 3, 4, 5, 6)
_KINDS = (
    {"shots": 20},
    {"shots": 20, "invite_only": True},
    {"shots": 9, "timezone": "Pacific/Chatham", "season_days": 4},
    {"shots": 20, "refit": True, "season_days": 3},
    {"shots": 20, "refit": True, "season_days": 10, "invite_only": True},
    {"weekdays": (0, 1, 2, 3, 4), "zone_cap": 10},
    {"shots": 17, "day_minutes": 10},
)
_CHANGES = (
    *({"refit": False}, {"refit": True, "season_days": 6}, {"season_days": 8}),
    *({"invite_only": True}, {"invite_only": False}, {"shots": 3}, {"shots": 20}),
    *({"zone_cap": 9}, {"zone_cap": None}, {"day_minutes": 30}, {"day_minutes": None}),
    *({"timezone": "Asia/Singapore"}, {"timezone": "America/Los_Angeles"}),
    *({"weekdays": _EVERY_DAY}, {"weekdays": (1, 2, 3, 4, 5, 6)}, {"weekdays": (0, 3, 4, 5)}),
)


def a_league(suits=lambda seen: True):
    def choose(world, dice, chosen):
        return world.label_of(pick(dice, [id for id, seen in world.leagues.items() if suits(seen)]))

    return choose


def chosen_league(world, chosen):
    return world.leagues[world.games.leagues[chosen["league"]]]


def fleets(seen):
    return {one.player: one for one in seen.scoreboard.players}


def afloat(seen):
    return [one.player for one in seen.scoreboard.players if one.ships_left]


def _has_a_sunk_fleet(seen):
    return seen.day.options.refit and len(afloat(seen)) < len(fleets(seen))


def _able_to_fire(seen):
    return [zone.standing.player for zone in seen.zones if zone.shots_left]


def _new_name(world, dice, chosen):
    if len(world.games.leagues) >= _MOST_LEAGUES:
        raise NothingToChoose
    return ("Pacific", "Baltic")[len(world.games.leagues)]


def _may_join(world, person, chosen):
    seen = chosen_league(world, chosen)
    own = fleets(seen).get(person.id)
    return not person.owner and (not own or (seen.day.options.refit and not own.ships_left))


def _a_target(world, dice, chosen):
    """By name, since it may be one of the hall's bots."""
    seen, shooter = chosen_league(world, chosen), world.people[chosen["by"]].id
    rivals = [one for one in seen.scoreboard.players if one.ships_left and one.player != shooter]
    return pick(dice, rivals).name


def _organises(world, person, chosen):
    organiser = chosen_league(world, chosen).organiser
    return organiser is not None and person.id == organiser.id


any_league = a_league()
the_organiser = someone(_organises)
a_captain = someone(lambda w, person, chosen: person.id in fleets(chosen_league(w, chosen)))


@cache
def _fleet(number):
    return Fleet.random(Random(number))


@command(3, name=_new_name, by=a_person, options=one_of(*_KINDS), players=several(2, 4))
async def found_league(world, name, by, options, players):
    made = await world.hall_of(by).leagues.create(by.actor, name, Options(**options))
    world.games.leagues[name] = made.id
    world.leagues[made.id] = await world.onlooker(made.id)
    for number, player in enumerate(filter(None, map(world.people.get, players))):
        with suppress(Refusal):
            await join(world, made.id, player, number)


@command(7, league=any_league, by=someone(_may_join), fleet=one_of(*range(20)))
async def join(world, league, by, fleet):
    """With the organiser's link, where the league needs one."""
    seen, leagues = world.leagues[league], world.hall_of(by).leagues
    if seen.day.options.invite_only and not by.owner:
        await leagues.accept_invitation(by.actor, league, _invitation(world, league))
        world.shut_out.discard((league, by.id))
    await leagues.join(by.actor, league, _fleet(fleet))
    world.games.fleets[league, seen.running_season, by.id] = _fleet(fleet).chart


def _invitation(world, league):
    ((code,),) = world.rig.query("SELECT invitation FROM leagues WHERE id = ?", league)
    return code


@command(
    14,
    league=a_league(lambda seen: len(afloat(seen)) > 1 and _able_to_fire(seen)),
    by=someone(lambda w, person, chosen: person.id in _able_to_fire(chosen_league(w, chosen))),
    target=_a_target,
    hits=one_of(0, 1, 3, 9, 17, 17),
)
async def fire(world, league, by, target, hits):
    """So many shots at the target's ships, or else one into the sea."""
    seen = world.leagues[league]
    if not (zone := next((one for one in seen.zones if one.standing.name == target), None)):
        raise NothingToChoose
    player = zone.standing.player
    chart = world.games.fleets.get((league, seen.running_season, player))
    fresh = [n for n, mark in enumerate(zone.marks) if mark == "."]
    aimed = [n for n in fresh if not chart or (chart[n] != ".") == bool(hits)]
    most = min(hits or 1, zone.room_left or len(aimed))
    for square in aimed[:most]:
        fired = await world.hall_of(by).leagues.fire(by.actor, league, player, SQUARES[square])
        if seen.day.season_day and (league, seen.running_season) not in world.games.days_moved:
            world.games.days_played[league, seen.running_season] = (
                seen.day.season_day,
                seen.day.ends,
            )
        if chart:
            world.expect((fired.shot.result != "miss") == bool(hits), "a shot tells the truth")
        if fired.fleet_sunk or not fired.shots_left:
            break


@command(1, league=a_league(lambda seen: any(p.level for p in fleets(seen).values())), by=a_captain)
async def let_bots_fire(world, league, by):
    await world.hall_of(by).leagues.wait_for_bots(by.actor, league)


@command(1, league=any_league, by=a_captain, text=lambda w, dice, _: f"Ahoy {dice.getrandbits(30)}")
async def say(world, league, by, text):
    await world.hall_of(by).chat.say(by.actor, Wall(league), text)
    world.expect(not by.muted, "the muted say nothing", by.label)


@command(2.5, league=any_league, by=the_organiser, changes=one_of(*_CHANGES))
async def change_options(world, league, by, changes):
    before = await world.onlooker(league)
    await world.hall_of(by).leagues.organising.change(by.actor, league, changes)
    after = await world.onlooker(league)
    if after.day.ends != before.day.ends:
        _note_days_moved(world, league)
    if after.day.options == before.day.options:
        ends = before.day.season_ends, after.day.season_ends
        world.expect(ends[0] == ends[1], "saving the same options changes nothing", ends)
    elif changes.get("invite_only") and before.running_season == after.running_season > 1:
        await _check_nobody_is_shut_out(world, league, before)


def _note_days_moved(world, league):
    world.games.days_played.pop((league, world.leagues[league].running_season), None)
    world.games.days_moved.add((league, world.leagues[league].running_season))


async def _check_nobody_is_shut_out(world, league, seen):
    """Only between seasons, when nobody can have shown yet that they mean to stay."""
    last = world.games.results.get((league, seen.running_season - 1), ())
    for person in (world.by_id.get(player) for player, *_ in last if not fleets(seen)):
        if person and not (person.banned or person.owner or _was_removed(world, league, person)):
            listed = await world.hall.leagues.queries.listing(person.actor)
            kept = league in [one.id for one in listed]
            world.expect(kept, "going invite-only keeps last season's players", person.label)


def _was_removed(world, league, person):
    return (league, person.id) in world.removed


@command(0.5, league=any_league, by=the_organiser)
async def save_unchanged(world, league, by):
    await change_options(world, league, by, {})


@command(0.5, league=any_league, by=the_organiser)
async def take_today_off(world, league, by):
    today = world.leagues[league].day.now.weekday()
    weekdays = tuple(day for day in _EVERY_DAY if day != today)
    await change_options(world, league, by, {"weekdays": weekdays})


@command(1, league=a_league(_has_a_sunk_fleet), by=the_organiser)
async def switch_refits_off(world, league, by):
    await change_options(world, league, by, {"refit": False})


@command(0.4, league=any_league, by=the_organiser, days=one_of(0, 2, 6))
async def set_end_date(world, league, by, days):
    today = datetime.fromtimestamp(world.rig.now, UTC).date()
    await change_options(world, league, by, {"end": today + timedelta(days)})


@command(0.6, league=a_league(lambda seen: not seen.paused), by=the_organiser)
async def pause_league(world, league, by):
    await world.hall_of(by).leagues.organising.pause(by.actor, league)
    _note_days_moved(world, league)


@command(3, league=a_league(lambda seen: seen.paused), by=the_organiser)
async def resume_league(world, league, by):
    await world.hall_of(by).leagues.organising.resume(by.actor, league)
    _note_days_moved(world, league)


@command(0.4, league=a_league(fleets), by=the_organiser)
async def end_season(world, league, by):
    await world.hall_of(by).leagues.organising.end_season(by.actor, league)


@command(0.8, league=a_league(fleets), by=the_organiser, who=a_captain, void=yes_or_no)
async def remove_player(world, league, by, who, void):
    seen = world.leagues[league]
    await world.hall_of(by).leagues.organising.remove_player(by.actor, league, who.id, void)
    world.removed.add((league, who.id))
    if seen.day.options.invite_only and who.id != seen.organiser.id:
        world.shut_out.add((league, who.id))


@command(
    0.7,
    league=any_league,
    by=the_organiser,
    who=someone(lambda w, p, chosen: (w.games.leagues[chosen["league"]], p.id) in w.shut_out),
)
async def readmit_player(world, league, by, who):
    await world.hall_of(by).leagues.organising.readmit(by.actor, league, who.id)
    world.shut_out.discard((league, who.id))


@command(0.15, league=any_league, by=the_organiser)
async def add_a_captain(world, league, by):
    await world.hall_of(by).leagues.organising.add_bots(by.actor, league, 1)


@command(0.3, league=any_league, by=the_organiser, who=someone(lambda w, person, _: person.owner))
async def admit_bot_account(world, league, by, who):
    await world.hall_of(by).leagues.organising.admit_bot(by.actor, league, who.name)
    world.shut_out.discard((league, who.id))
    with suppress(Refusal):
        await join(world, league, who, 0)


@command(0.4, league=any_league, by=the_organiser)
async def new_invitation(world, league, by):
    old = _invitation(world, league)
    await world.hall_of(by).leagues.organising.new_invitation(by.actor, league)
    world.dead_invitations.add(old)
