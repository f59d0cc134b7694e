"""A tournament agrees with its tables, scores by the rulings, and always has a way on."""

from collections import Counter
from math import inf

from tests.sequences.world import STRANGER


async def check(world):
    changed = world.changed
    of_tables = {world.tables[id].card.tournament for id in changed.tables} - {None}
    for id in sorted(world.tournaments if changed.access else changed.tournaments | of_tables):
        shown = world.tournaments[id]
        _check_games(world, shown)
        _check_way_on(world, shown)
        if id in changed.tournaments:
            _check_points(world, shown)
            _check_length(world, shown)
            if shown.over:
                await _check_profiles(world, shown)


def _games(shown):
    return [game for games in shown.rounds for game in games if game.table]


def _check_games(world, shown):
    for game in _games(shown):
        table, label = world.tables[game.table], world.label_of(game.table)
        card, settled = table.card, bool(game.how or shown.over)
        world.expect(card.finished == settled, "a game ends with its match", label)
        if (outcome := card.outcome) and (game.how != "corrected" or outcome.how == "stopped"):
            winner = game.players[outcome.point - 1] if outcome.point else None
            world.expect(game.winner == winner, "table and tournament name one winner", label)
        nobody_came = table.timed_out and not (table.movers or table.arrived)
        if game.how == "forfeit" and nobody_came and min(game.players) > 0:
            world.expect(game.winner is None, "if neither comes, both forfeit", label)


def _check_way_on(world, shown):
    if not shown.over:
        label = world.label_of(shown.id)
        world.expect(not world.by_id[shown.organiser.id].banned, "a ban ends a tournament", label)
        playing = any(game.table in world.unfinished for game in _games(shown))
        if shown.state == "playing" and not (playing or shown.paused):
            world.expect(shown.next_round, "a next round is due", label)


def _check_points(world, shown):
    points, swiss = Counter(), shown.plan.format == "swiss"
    void = set() if swiss else _left_a_round_robin(shown)
    if void:
        return
    for games in shown.rounds:
        cut_short = games is shown.rounds[-1] and shown.id in world.games.cut_short
        points.update(g.winner for g in games if g.table or (swiss and not cut_short))
    rule = "a Swiss scores wins, and byes of whole rounds" if swiss else "a round robin scores wins"
    label = world.label_of(shown.id)
    for one in shown.standings:
        world.expect(one.points == points[one.entrant], rule, f"{label}: {one}")
    if swiss and shown.over == "finished":
        for one in shown.standings:
            own = [g for games in shown.rounds for g in games if one.entrant in g.players]
            own = [g for g in own if g.winner or g.how != "forfeit"]  # Unless neither came.
            rivals = (next((p for p in g.players if p != one.entrant), one.entrant) for g in own)
            expected = sum(points[rival] for rival in rivals)
            rule = "a bye is a game against one's own score"
            world.expect(one.tie_breaks[0] == expected, rule, f"{label}: {one}")
    keys = [(one.points, one.tie_breaks) for one in shown.standings]
    places = [1 + sum(other > key for other in keys) for key in keys]
    world.expect(places == [one.place for one in shown.standings], "places follow points", label)


def _left_a_round_robin(shown):
    staying = {one.entrant for one in shown.standings if not one.out}
    return {player for games in shown.rounds for g in games for player in g.players} - staying


def _check_length(world, shown):
    label, field = world.label_of(shown.id), len(shown.names)
    pairs = Counter(frozenset(game.players) for game in _games(shown))
    world.expect(max(pairs.values(), default=0) < 2, "no two meet twice", label)
    everybody = all(sum(len(g.players) for g in games) == field for games in shown.rounds)
    stayed = everybody and sum(not one.out for one in shown.standings) == field
    if shown.over == "no_pairing" and stayed:
        possible = len(shown.rounds) < field - 1 + field % 2
        world.expect(not possible, "a Swiss plays its rounds if a schedule exists", label)


async def _check_profiles(world, shown):
    if shown.id not in world.games.results:
        world.games.results[shown.id] = shown.over
        world.counts[f"tournaments over: {shown.over}"] += 1
    places = {one.entrant: one.place for one in shown.standings if one.games or one.points}
    listed = {one.entrant: one.place for one in shown.standings}
    for player in (one for one in shown.names if one > 0):
        profile = await world.hall.ratings.profile(STRANGER, player, -inf)
        place = next((one.row.place for one in profile.tournaments if one.row.id == shown.id), None)
        agrees = place in (places.get(player), listed.get(player))
        detail = f"{world.label_of(shown.id)}: {shown.names[player]} has {place}, in {listed}"
        world.expect(agrees, "profiles give a tournament's places", detail)
