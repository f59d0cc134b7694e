"""No unhit ship is shown, but to its owner or once its season is over."""

from atoll.games.refusal import Refusal


async def check(world):
    """One player looks at each league that has changed, and it is another's turn next time."""
    people = [one for one in world.people.values() if not one.banned]
    for league in sorted(world.changed.leagues | _recovered_in(world)):
        seen = world.leagues[league]
        _check_zones(world, league, seen, None)
        if people:
            viewer = people[seen.shots % len(people)]
            await _look(world, league, viewer.actor, viewer.id, world.hall_of(viewer))
        rivals = {one.player for one in seen.scoreboard.players}
        for way in world.ways_in:
            holder = world.by_id[way.holder]
            own = {one.id for one in people if holder in (one, one.owner)}
            if own & rivals and way.actor.id in rivals:
                await _look(world, league, way.actor, None, world.hall)


def _recovered_in(world):
    return set(world.leagues) if world.changed.access and world.ways_in else set()


async def _look(world, league, actor, may_see, hall):
    rivals = [one.player for one in world.leagues[league].scoreboard.players]
    enemy = next((one for one in rivals if one != actor.id), None)
    try:
        view = await hall.leagues.queries.view(actor, league, enemy)
    except Refusal:
        return
    for zone in filter(None, (view.own, view.enemy)):
        _check_zone(world, league, view.scoreboard.season, zone.player, zone, may_see)


def _check_zones(world, league, seen, may_see):
    for zone in seen.zones:
        _check_zone(world, league, seen.scoreboard.season, zone.standing.player, zone, may_see)


def _check_zone(world, league, season, player, zone, may_see):
    if player == may_see:
        chart = world.games.fleets.get((league, season, player))
        world.expect(zone.chart == chart, "a player sees their own fleet", zone)
    else:
        hidden = zone.chart is None and not zone.marks.strip(".ox")
        world.expect(hidden, "no unhit ship is shown", f"{world.names([player])}'s")
