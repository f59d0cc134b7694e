"""Routes for puzzles."""

from datetime import date

from fastapi import APIRouter

from atoll.bots.atoms.puzzles import PuzzleAnswer, find
from atoll.games.atoms.puzzles import Attempt
from atoll.games.square import Square
from atoll.hall.puzzles.service import DailyPuzzle, RunPuzzle
from atoll.present.puzzles import puzzle_page, tell_answer, tell_result, tell_retry
from atoll.web.api.caller import TheActor, TheHall, TheViewer
from atoll.web.api.puzzles.shapes import (
    DailyPuzzleJson,
    PuzzleAnswerJson,
    PuzzleJson,
    PuzzleMoves,
    RunPuzzleJson,
)
from atoll.web.api.tables import encode

router = APIRouter(tags=["Puzzles"])


@router.get("/puzzles/daily")
async def daily_puzzle(
    hall: TheHall, viewer: TheViewer, day: date | None = None
) -> DailyPuzzleJson:
    """Today's, or that of an earlier `day`."""
    daily = await hall.puzzles.daily(viewer, day)
    return {
        **_puzzle(daily, daily.attempt, bool(viewer.id)),
        "day": daily.day.isoformat(),
        "ends": daily.ends,
        "counts_until": daily.counts_until,
        "outcome": daily.attempt.outcome,
        "streak": daily.streak,
        "solvers": daily.solvers,
        "result": tell_result(daily),
    }


@router.get("/puzzles/run")
async def puzzle_run(hall: TheHall, actor: TheActor) -> RunPuzzleJson:
    """The same puzzle, until it is solved or its solution is shown."""
    setting = await hall.puzzles.next_in_run(actor)
    run = setting.run
    return {
        **_puzzle(setting, run.attempt, named=True),
        "level": run.level,
        "in_a_row": run.in_a_row,
        "best": run.best,
        "solved": run.solved,
    }


@router.post("/puzzles/{puzzle}/moves")
async def play_puzzle(
    hall: TheHall, viewer: TheViewer, puzzle: str, body: PuzzleMoves
) -> PuzzleAnswerJson:
    return _answer(
        puzzle, await hall.puzzles.play(viewer, puzzle, list(map(Square.parse, body.moves)))
    )


@router.post("/puzzles/{puzzle}/solution")
async def show_solution(hall: TheHall, viewer: TheViewer, puzzle: str) -> PuzzleAnswerJson:
    """It gives the puzzle up, unless the caller has solved it."""
    return _answer(puzzle, await hall.puzzles.show_solution(viewer, puzzle))


def _puzzle(setting: DailyPuzzle | RunPuzzle, attempt: Attempt, named: bool) -> PuzzleJson:
    puzzle = setting.puzzle
    return {
        "id": puzzle.id,
        "win_in": puzzle.win_in,
        "position": encode.position(puzzle.game),
        "critical": encode.critical(puzzle.game.board.size),
        "mistakes": len(attempt.mistakes),
        "page": puzzle_page(setting, named),
    }


def _answer(puzzle: str, answer: PuzzleAnswer) -> PuzzleAnswerJson:
    words = tell_answer(find(puzzle), answer)
    return {
        "verdict": answer.verdict,
        "headline": words.headline,
        "text": words.text,
        "retry": tell_retry(find(puzzle), answer) if answer.verdict == "wrong" else None,
        "steps": [encode.step(step) for step in answer.history.steps],
    }
