from dataclasses import replace
from random import Random

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atoll import AtomsBot, Square
from atoll.bots.atoms import alphabeta, bitboards, evaluation, mcts, network, playouts
from atoll.bots.atoms.coach import Coach
from atoll.bots.atoms.review import turning_points
from atoll.bots.atoms.searcher import Searcher, SearchLimits, mcts_state
from atoll.games.atoms import Game, Size
from atoll.games.atoms.board import index
from atoll.games.atoms.history import History
from atoll.games.atoms.record import format_record, parse_record
from atoll.local.games import LocalGames
from atoll.store.records import read_record
from tests.games.test_atoms import SIZES
from tests.support.files import RECORDS
from tests.support.refusals import refused


@numba.njit
def play(space, at):
    return mcts.play(space, space.root, at)


def random_games(size, players, rng):
    """Each position of a random game, now and then with a resignation."""
    game = Game.new(players, size)
    while game.turn:
        yield game
        if len(game.seats_in) > 2 and rng.random() < 0.02:
            game = game.resign(rng.choice(game.seats_in))
        else:
            game = game.place(rng.choice(game.legal_squares()))[0]


def wins_within(game, moves):
    """By the rules alone: the squares from which the mover wins in so many of their own moves."""

    def wins(after):
        if after.turn is None or moves == 1:
            return after.turn is None
        replies = (after.place(square)[0] for square in after.legal_squares())
        return all(reply.turn and wins_within(reply, moves - 1) for reply in replies)

    return [square for square in game.legal_squares() if wins(game.place(square)[0])]


@given(st.sampled_from([Size(), *SIZES]), st.integers(2, 6), st.integers())
def test_the_fast_board_equals_the_rules_both_in_python_and_compiled(size, players, seed):
    rng, shape, space = Random(seed), bitboards.shape_of(size), network.new_space(mcts.WORKSPACE)
    network.set_shape(space, shape)
    for game in random_games(size, players, rng):
        square = rng.choice(game.legal_squares())
        after, at = game.place(square)[0], index(size, square)
        foes = sum(bitboards.squares_of(game.board, s) for s in game.seats_in if s != game.turn)
        low, high, _, won = bitboards.drop(shape, *bitboards.levels_of(game.board), 1 << at, foes)
        space["root"] = mcts_state(game)
        assert won == play(space[0], at) == (after.turn is None)
        if not won:
            assert (low, high) == bitboards.levels_of(after.board)
            assert list(space["root"][0]) == mcts_state(after)


def test_random_games_on_the_fast_board_last_121_moves():
    space = network.new_space(network.layout(0, []))
    network.set_shape(space, bitboards.shape_of(Size()))
    assert playouts.play_out(space, 50_000, 1) / 50_000 == pytest.approx(121.0, abs=0.15)


def test_the_mcts_network_agrees_with_plain_arithmetic():
    @numba.njit
    def view(space):
        counts = mcts.inputs(space, space.root, 0)
        return counts, network.forward(space.weights, counts)

    space = network.new_space(mcts.WORKSPACE)
    space["weights"] = weights = network.load_weights("mcts").astype(float)
    network.set_shape(space, bitboards.shape_of(Size()))
    for game in (g for seed in range(6) for g in random_games(Size(), 2, Random(seed))):
        space["root"] = mcts_state(game)
        counts, value = view(space[0])
        hidden = np.maximum(np.array(counts) @ weights[:-3] + weights[-3], 0)
        expected = hidden @ weights[-2] * network.UNIT / network.HIDDEN_UNIT**2 + weights[-1, 0]
        assert value == pytest.approx(expected, abs=1)


def neighbourhoods_of(game):
    """Each square's neighbourhood for the player to move, from the rules' own board."""
    board, states = game.board, {}
    for square, mass, owner in zip(board.size.squares(), board.masses, board.owners, strict=True):
        level = mass + 4 - board.size.critical_mass(square)
        states[square] = mass and level + 4 * (owner != game.turn)
    for (row, column), state in states.items():
        around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        yield state, *sorted(states.get(square, 4) for square in around)


@pytest.mark.slow
def test_the_running_sum_of_neighbourhoods_agrees_with_plain_arithmetic_on_every_board():
    @numba.njit
    def view(space, low, high, own, foe, atoms, ply):
        evaluation.fit_board(space)
        features = evaluation.features(
            space, low, high, own, foe, evaluation.fullness_of(space, atoms)
        )
        return features, evaluation.evaluate(space, low, high, own, foe, -1, atoms, ply)[0]

    space, weights = network.new_space(alphabeta.WORKSPACE), network.load_weights("alphabeta")
    evaluation.install(space, weights)
    row_of = {neighbourhood: row for row, neighbourhood in enumerate(evaluation.NEIGHBOURHOODS)}
    for seed, size in enumerate([Size()] * 3 + list(SIZES)):
        network.set_shape(space, bitboards.shape_of(size))
        for atoms, game in enumerate(random_games(size, 2, Random(seed))):
            *_, low, high, _, turn = state = mcts_state(game)
            (features, last, won), value = view(
                space[0], low, high, state[turn], state[1 - turn], atoms, turn
            )
            rows = [row_of[neighbourhood] for neighbourhood in neighbourhoods_of(game)]
            rows += [
                evaluation.FIRST_FEATURE + n * evaluation.FEATURE_ROWS + v
                for n, v in enumerate(features)
            ]
            odds = np.maximum(weights[rows].sum(0), 0) @ weights[last]
            expected = odds * evaluation.UNIT / evaluation.HIDDEN_UNIT / evaluation.OUTPUT_UNIT
            assert won or value == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("search", [Searcher.alphabeta, Searcher.mcts])
def test_a_search_finds_the_wins_that_the_rules_find(search):
    searcher, found = Searcher(), 0
    for seed in range(12):
        for game in list(random_games(Size(3, 4), 2, Random(seed)))[-5:]:
            if winning := wins_within(game, 1) or (
                search is Searcher.alphabeta and wins_within(game, 2)
            ):
                square, chances = search(searcher, game, SearchLimits(60, 200_000))
                assert square in winning
                assert chances[game.turn - 1] == pytest.approx(1)
                found += 1
    assert found > 15


@pytest.mark.parametrize("level", range(1, 7))
def test_every_level_plays_legal_moves_on_any_board_with_any_number(level):
    bot, rng, moves = AtomsBot(level, seed=1), Random(level), 0
    for players in range(2, 7):
        for game in list(random_games(rng.choice(SIZES), players, rng))[::3]:
            assert bot.choose(game, ms=2) in game.legal_squares()
            moves += 1
    assert moves > 20


@pytest.mark.parametrize(("better", "worse"), [(2, 1), (3, 2), (4, 2), (5, 4)])
def test_a_higher_level_beats_a_lower_one(better, worse):
    bots, wins = [AtomsBot(better, seed=1), AtomsBot(worse, seed=2)], 0
    for number in range(20):
        game = Game.new()
        while game.turn:
            game = game.place(bots[(game.turn + number) % 2].choose(game, ms=60_000))[0]
        wins += (game.winner + number) % 2 == 0
    assert wins >= 13


def test_thinking_stops_when_told_to():
    asked = []

    def stopped():
        asked.append(True)
        return len(asked) == 3

    game = parse_record("D3 E4").game
    assert AtomsBot().choose(game, ms=3_600_000, stopped=stopped) in game.legal_squares()
    assert len(asked) == 3


def test_a_bad_level_or_a_finished_game_is_refused():
    with refused("bad_level", "'7'"):
        AtomsBot(7)
    with refused("game_over"):
        AtomsBot(1).choose(parse_record("A0 A1 A0").game)


def test_a_review_finds_the_move_that_lost_and_a_better_one():
    comments = Coach().review(parse_record("A0 A1 A0")).in_order()
    (turn,) = turning_points(comments)
    assert (turn.number, turn.played, turn.after) == (2, Square(0, 1), pytest.approx((1, 0)))
    assert not wins_within(parse_record(f"A0 {turn.best}").game, 1)


def test_a_review_covers_every_move_of_a_crowded_game_with_a_resignation():
    history = parse_record("players: 4\nboard: 3x4\nA0 A3 C0 C3 resign2 B1 B2 resign4 A0 resign3")
    comments = Coach().review(history).in_order()
    assert [comment.number for comment in comments] == list(range(1, 11))
    assert all(sum(comment.before) == pytest.approx(1, abs=0.01) for comment in comments)


def test_a_bot_game_is_kept_with_its_bots_and_undo_returns_to_the_person(tmp_path):
    game = LocalGames(tmp_path).begin(History.new(3).against(2, seat=2))
    game.play_bot(Coach())
    with refused("nothing_to_undo"):
        game.undo()
    game.play(game.history.game.legal_squares()[0])
    game.play_bot(Coach())
    game.play_bot(Coach(), stopped=lambda: True)
    resumed = LocalGames(tmp_path).resume()
    assert (len(resumed.history.steps), resumed.history.bots) == (3, (2, 0, 2))
    resumed.undo()
    assert (len(resumed.history.steps), resumed.bot_to_move) == (1, 0)
    assert replace(parse_record(format_record(resumed.history)), bots=()).people == [1, 2, 3]
    assert read_record(RECORDS / "shortest-win.txt").bots == ()
