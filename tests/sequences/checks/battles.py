"""A battle is a short-clock game, shows no ship before its end, and has one result."""

from itertools import permutations

from tests.sequences.checks.results import check_ratings, profile_of


async def check(world):
    for id in sorted(world.changed.battles):
        seen, label = world.battles[id], world.label_of(id)
        hidden = all(zone.chart is None and not zone.marks.strip(".ox") for zone in seen.zones)
        world.expect(hidden, "no unhit ship is shown", label)
        people = [world.by_id[one.player] for one in seen.scoreboard.players if not one.level]
        if seen.day.battle.round:
            world.expect(not any(one.banned for one in people), "the banned fight no battle", label)
        for number in range(1, seen.running_season):
            if (id, number) not in world.games.results:
                await _check_finished(world, id, number)
    if world.changed.battles or world.changed.tables:
        hurried = [person.label for person in _against_short_clocks(world)]
        world.expect(len(set(hurried)) == len(hurried), "one short-clock game at a time", hurried)


async def check_begun(world):
    for id in sorted(world.changed.battles):
        seen = world.battles[id]
        if seen.day.battle.round and (id, seen.running_season) not in world.games.battles_begun:
            world.games.battles_begun.add((id, seen.running_season))
            people = [world.by_id[one.player] for one in seen.scoreboard.players if not one.level]
            apart = any(one.keeps_away(other) for one, other in permutations(people, 2))
            world.expect(not apart, "no game begins across a block", world.label_of(id))


def _against_short_clocks(world):
    for table in world.unfinished.values():
        if table.mover and table.card.terms.live:
            yield from {one for one in world.still_in(table) if not one.owner}
    for seen in world.battles.values():
        for one in seen.scoreboard.players if seen.day.battle.round else ():
            if one.ships_left and not (one.level or one.out or world.by_id[one.player].owner):
                yield world.by_id[one.player]


async def _check_finished(world, id, number):
    board, label = (await world.onlooker(id, number)).scoreboard, world.label_of(id)
    world.games.results[id, number] = board.ending
    world.counts[f"battles over: {board.ending}"] += 1
    stayed = any(not one.out for one in board.players)
    world.expect(not (stayed and any(w.out for w in board.winners)), "leaving wins nothing", label)
    people, rated = {one.player: one.place for one in board.players if not one.level}, set()
    for player, place in people.items():
        history = (one.result for one in (await profile_of(world, player)).history)
        rows = [row for row in history if (row.league_id, row.season) == (id, number)]
        rated.update(player for row in rows if row.rating is not None)
        shown = [(row.game, row.place) for row in rows]
        world.expect(
            shown == ([] if board.no_result else [("battle", place)]), "profiles agree", label
        )
    await check_ratings(world, "battle", people, rated)
