"""The puzzles that Atoll ships, and the other side of the board."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from atoll.bots.atoms.solver import best_defence, forced_win
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import COLOURS, History
from atoll.games.atoms.puzzles import DAILY, Puzzle, PuzzleRun
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

COLLECTION = Path(__file__).with_name("puzzles.txt")
"""Made by `tools/find_puzzles.py`. A line has an id, a level, the rows, `win_in` and solutions."""

Verdict = Literal["right", "solved", "wrong", "shown"]


class PuzzleAnswer(NamedTuple):
    verdict: Verdict
    history: History
    """From the puzzle's position: the player's moves, each with its reply."""


@cache
def collection() -> dict[str, Puzzle]:
    lines = COLLECTION.read_text(encoding="ascii").splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.parse, lines)}


def find(id: str) -> Puzzle:
    if id not in collection():
        raise Refusal("unknown_puzzle", gettext("There is no puzzle {id}.", id=quote(id)))
    return collection()[id]


def of_day(ordinal: int) -> Puzzle:
    return _at_level(DAILY, ordinal)


def next_in_run(run: PuzzleRun, player: int) -> Puzzle:
    """Each player begins a level at a different place, and meets all of it before any again."""
    return _at_level(run.level, player + run.taken[run.level - 1])


def opening(puzzle: Puzzle) -> History:
    return History(puzzle.game, COLOURS[:2])


def answer(puzzle: Puzzle, moves: Sequence[Square]) -> PuzzleAnswer:
    """To the player's own moves so far."""
    if not 1 <= len(moves) <= puzzle.win_in:
        raise Refusal(
            "bad_moves",
            gettext(
                "This puzzle takes 1 to {win_in} of your moves, not {given}.",
                win_in=puzzle.win_in,
                given=len(moves),
            ),
        )
    history = opening(puzzle)
    for made, move in enumerate(moves, 1):
        history, left = history.play(move), puzzle.win_in - made
        if history.game.winner:
            return PuzzleAnswer("solved", history)
        reply, refutes = _defend(history.game, left)
        history = history.play(reply)
        if refutes:
            return PuzzleAnswer("wrong", history)
    return PuzzleAnswer("right", history)


def solution(puzzle: Puzzle) -> PuzzleAnswer:
    moves = [puzzle.solutions[0]]
    while (answered := answer(puzzle, moves)).verdict == "right":
        win = forced_win(answered.history.game, puzzle.win_in - len(moves))
        assert win
        moves.append(win.first_moves[0])
    return PuzzleAnswer("shown", answered.history)


@cache
def _level(level: int) -> list[Puzzle]:
    return [puzzle for puzzle in collection().values() if puzzle.level == level]


def _at_level(level: int, number: int) -> Puzzle:
    return _level(level)[number % len(_level(level))]


@lru_cache(maxsize=4096)
def _defend(game: Game, threat: int) -> tuple[Square, bool]:
    """The reply, and whether Red then has no win in time. A whole hall tries the same few moves."""
    reply = best_defence(game, threat)
    after, _ = game.place(reply)
    return reply, bool(after.winner) or not forced_win(after, threat)
