"""The solver and the shipped puzzles, held to the plain rules."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from atoll.bots.atoms import puzzles
from atoll.bots.atoms.solver import forced_win
from atoll.games.atoms.board import Size
from atoll.games.atoms.puzzles import DAILY, LEVELS, Attempt, PuzzleRun
from tools.find_puzzles import ending, name

ALL = list(puzzles.collection().values())


@cache
def wins_by(game, square, within):
    """By the rules alone."""
    after, _ = game.place(square)
    if after.winner or within == 1:
        return bool(after.winner)
    replies = (after.place(reply)[0] for reply in after.legal_squares())
    return all(not one.winner and can_win(one, within - 1) for one in replies)


def can_win(game, within):
    moves = sorted(game.legal_squares(), key=game.board.about_to_blow, reverse=True)
    return any(wins_by(game, square, n) for n in range(1, within + 1) for square in moves)


def sample(win_in, most_squares, how_many):
    fit = [p for p in ALL if p.win_in == win_in and len(p.game.board.owners) <= most_squares]
    return Random(win_in).sample(fit, how_many)


def test_there_are_over_a_thousand_of_every_level_and_no_two_are_mirror_images():
    assert len({name(p.game.board) for p in ALL}) == len(ALL) >= 1000
    assert all(p.id == name(p.game.board) and 1 <= len(p.solutions) <= 3 for p in ALL)
    levels = Counter(p.level for p in ALL)
    assert (levels.keys(), min(levels.values()) > 40) == ({DAILY, *LEVELS}, True)
    assert len({puzzles.of_day(day).id for day in range(366)}) == 366


def test_a_sample_has_exactly_the_stated_solutions():
    for p in sample(1, 64, 40) + sample(2, 64, 12) + sample(3, 16, 4):
        found = tuple(s for s in p.game.legal_squares() if wins_by(p.game, s, p.win_in))
        assert (found, can_win(p.game, p.win_in - 1)) == (p.solutions, False), p.id


def test_the_solver_agrees_with_the_rules_where_there_is_no_win_too():
    rng, outcomes = Random(1), set()
    for game in (game for _ in range(6) for game in ending(Size(3, 4), rng)):
        win = forced_win(game, 2)
        outcomes.add(win and win.moves)
        assert (win and win.moves) == next((n for n in (1, 2) if can_win(game, n)), None)
    assert outcomes == {None, 1, 2}


@pytest.mark.parametrize("puzzle", sample(1, 25, 2) + sample(2, 25, 4) + sample(3, 16, 3), ids=str)
def test_every_move_that_wins_as_fast_is_taken_and_every_other_is_refuted(puzzle):
    def check(moves, game):
        left = puzzle.win_in - len(moves)
        for square in game.legal_squares():
            verdict, history = puzzles.answer(puzzle, [*moves, square])
            after = history.game
            if verdict == "wrong":
                assert after.winner == 2 or not can_win(after, left - 1)
            elif verdict == "right":
                # The defence lasts as long as any can.
                assert wins_by(game, square, left) and not can_win(after, left - 2)
                check([*moves, square], after)
            else:
                assert (after.winner, left) == (1, 1)

    check([], puzzle.game)
    shown = puzzles.solution(puzzle).history
    assert (shown.game.winner, len(shown.steps)) == (1, 2 * puzzle.win_in - 1)


def test_the_run_follows_the_player_and_repeats_nothing_soon():
    run, seen, missed = PuzzleRun(), [], Attempt().with_mistake("A0")
    for attempt in [Attempt()] * 25 + [missed] * 3:
        seen.append(puzzles.next_in_run(run, player=7))
        run = run.after(attempt.ended("solved"))
    assert (run.level, run.in_a_row, run.best, run.solved) == (17, 0, 25, 28)
    assert (len({p.id for p in seen}), seen[0].win_in, seen[24].win_in) == (28, 1, 3)
