"""A finished game or season is told alike by its table, the profiles and the ratings."""

from collections import Counter
from itertools import permutations
from math import inf

from atoll.games.atoms.online.terms import DAY
from tests.sequences.world import STRANGER

_RATED_A_DAY = 3


async def check(world):
    for id in sorted(world.changed.tables):
        card = world.tables[id].card
        if outcome := card.outcome:
            result = outcome.how, outcome.places, outcome.rated
            is_news = id not in world.games.results
            kept = world.games.results.setdefault(id, result)
            world.expect(kept == result, "a result stands", world.label_of(id))
            if is_news:
                world.counts[f"games over: {outcome.how}"] += 1
                await _check_game(world, world.tables[id])
        else:
            world.expect(id not in world.games.results, "a result stands", world.label_of(id))


async def _check_game(world, table):
    card, label = table.card, world.label_of(table.card.id)
    outcome = card.outcome
    if card.id in world.games.stopped:
        stopped = outcome.how == "stopped" and not (outcome.rated or table.left)
        world.expect(stopped, "a stopped game is unrated, and nobody resigned", label)
    places, rated = {}, set()
    for player in card.players:
        profile = await profile_of(world, player)
        rows = [one.result for one in profile.history if one.result.table_id == card.id]
        if not outcome.has_result:
            world.expect(not rows, "a game with no result is on no profile", label)
            continue
        places[player] = min(outcome.places[seat - 1] for seat in card.seats_of(player))
        world.expect([row.place for row in rows] == [places[player]], "profiles agree", label)
        if rows and rows[0].rating is not None:
            rated.add(player)
    world.expect(outcome.rated or not rated, "only a rated game changes a rating", label)
    if rated:
        world.counts["games rated"] += 1
        today = frozenset(card.players), card.ended // DAY
        world.games.rated[today] += 1
        often = world.games.rated[today] > _RATED_A_DAY
        world.expect(not often, "the same players are rated three times a day at most", label)
    await check_ratings(world, "atoms", places, rated)


async def profile_of(world, player):
    """With its ratings checked against its history, where that is all on one page."""
    profile = await world.hall.ratings.profile(STRANGER, player, inf)
    rated = [one.result for one in profile.history if one.result.rating is not None]
    if len(profile.history) < 50:
        games = Counter(row.game for row in rated)
        shown = {one.game: one.games for one in profile.ratings}
        world.expect(shown == games, "a rating counts the games on its profile", (player, shown))
    return profile


async def check_ratings(world, game, places, rated):
    """Of the players of one game or season, given with their places, and those whom it rated."""
    moved = {}
    for player in places:
        query = "SELECT mu, sigma, games, rating FROM ratings WHERE player_id = ? AND game = ?"
        (new,) = world.rig.query(query, player, game) or [None]
        old, world.ratings[player, game] = world.ratings.get((player, game)), new
        only_this_game = player in rated and new[2] == (old[2] if old else 0) + 1
        if only_this_game and not world.by_id[player].owner:
            moved[player] = old and old[:2], new[3]
    for one, other in permutations(moved, 2):
        (before, after), (others_before, others_after) = moved[one], moved[other]
        if before == others_before and places[one] <= places[other]:
            detail = f"{world.names([one, other])} are placed {places}, and rated {moved}"
            world.expect(after >= others_after, "of equals, the higher never gains less", detail)
