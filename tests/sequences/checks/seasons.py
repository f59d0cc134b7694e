"""A season can end, its days only go forward, and its result is the same everywhere."""

from collections import Counter

from atoll.hall.actors import OPERATOR
from tests.sequences.checks.results import check_ratings, profile_of


async def check(world):
    for league in sorted(world.changed.leagues):
        seen = world.leagues[league]
        _check_running(world, league, seen)
        for number in range(1, seen.running_season):
            if (league, number) not in world.games.results:
                await _check_finished(world, league, number)
            elif world.changed.access and number == seen.running_season - 1:
                board = (await world.onlooker(league, number)).scoreboard
                stands = _result(board) == world.games.results[league, number]
                world.expect(stands, "a result stands", f"{seen.league.name}, season {number}")


def _result(board):
    return [(one.player, one.score, one.place) for one in board.players]


def _check_running(world, league, seen):
    name, players, options = seen.league.name, seen.scoreboard.players, seen.day.options
    afloat = sum(bool(one.ships_left) for one in players)
    stuck = not options.refit and afloat < min(2, len(players))
    world.expect(not stuck, "a season with one fleet left afloat is over", name)
    if day := seen.day.season_day:
        reached = world.games.days.get((league, seen.running_season), 0)
        world.expect(day >= reached, "a season's days only go forward", f"{name}: {reached}, {day}")
        world.games.days[league, seen.running_season] = day
        played, ended = world.games.days_played.get((league, seen.running_season), (0, 0))
        world.expect(day > played or seen.now < ended, "a day that was played counts", name)


async def _check_finished(world, league, number):
    seen = await world.onlooker(league, number)
    board, label = seen.scoreboard, f"{seen.league.name}, season {number}"
    world.games.results[league, number] = _result(board)
    world.counts[f"seasons over: {board.ending}"] += 1
    shots = await world.hall.leagues.queries.shots(OPERATOR, league, number, 0, seen.shots)
    scores = Counter()
    for _, shot in shots:
        scores[shot.shooter_id] += shot.points
    world.expect(all(p.score == scores[p.player] for p in board.players), "scores add up", label)
    people = {one.player: one.place for one in board.players if not one.level}
    if shots:
        banned = {one.player for one in board.winners} & world.banned_while_unchecked
        world.expect(not banned, "the banned win no season", label)
    rated = set()
    for player, place in people.items():
        history = (one.result for one in (await profile_of(world, player)).history)
        rows = [row for row in history if (row.league_id, row.season) == (league, number)]
        rated.update(player for row in rows if row.rating is not None)
        shown = [row.place for row in rows]
        contested = shots and len(board.players) > 1
        world.expect(shown == ([place] if contested else []), "profiles agree", label)
    await check_ratings(world, "sinkem", people, rated)
