"""Puzzles on the screens and in line mode."""

import json
import os

from atoll.bots.atoms import puzzles
from atoll.games.square import Square
from tests.support.programs import run
from tests.terminal.hall.test_screens import evening as evening
from tests.web.api.test_puzzles import right_moves, wrong_move


def play(screen, name):
    square = Square.parse(name)
    screen.press(*["UP"] * screen.at.row, *["LEFT"] * screen.at.column)
    screen.press(*["DOWN"] * square.row, *["RIGHT"] * square.column, "ENTER")
    screen.at = square


def test_a_wrong_move_is_refuted_the_day_is_solved_and_the_run_follows(evening):
    puzzle = evening.do(evening.hall.puzzles.daily(evening.player("Ann"))).puzzle
    ann = evening.visit("Ann", "atoms")
    ann.press("z+++")
    ann.see("Puzzle of the day", f"Win in {puzzle.win_in}")
    ann.at = Square(0, 0)
    play(ann, wrong_move(puzzle.id))
    ann.see("Not that way", f"Not {wrong_move(puzzle.id)}: Blue answers")
    ann.press("ENTER")
    for made, move in enumerate(right_moves(puzzle.id)):
        ann.see(f"Win in {puzzle.win_in - made}")
        play(ann, move)
    ann.see("Solved!", "2nd")
    ann.press("ENTER")
    ann.see("level 1 of 20", "Win in 1")
    ann.press("sy")
    ann.see("The win is")


def test_the_command_lists_and_plays_them_with_nothing_compiled():
    listed = [json.loads(line) for line in run("puzzles", "--list").stdout.splitlines()]
    assert len(listed) == len(puzzles.collection())
    first = json.loads(run("puzzles", "--json", typed="next\n").stdout)
    (same,) = (one for one in listed if one["id"] == first["id"])
    assert (same["owner"], same["win_in"], same["turn"]) == (first["owner"], 1, 1)
    typed = f"next\n{wrong_move(first['id'])}\n{same['solutions'][-1].lower()}\nA0\n"
    done = run("puzzles", "--json", typed=typed, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    replies = [json.loads(line) for line in done.stdout.splitlines()[1:]]
    assert [one.get("verdict") or one["error"] for one in replies] == [
        "wrong",
        "solved",
        "game_over",
    ]
    assert "msgspec" in done.stderr and "numba" not in done.stderr
