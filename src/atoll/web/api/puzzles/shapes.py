"""What is taken and sent about puzzles. Red, seat 1, is always to move."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from atoll.bots.atoms.puzzles import Verdict
from atoll.commands.fields import Body, Word
from atoll.games.atoms.puzzles import Outcome
from atoll.present.puzzles import PuzzlePage, PuzzleWords
from atoll.web.api.tables.shapes import PositionJson, StepJson


class PuzzleMoves(Body):
    moves: Annotated[list[Word], Field(max_length=10)]
    """The caller's own, from the start."""


class PuzzleJson(TypedDict):
    id: str
    win_in: int
    position: PositionJson
    critical: list[list[int]]
    mistakes: int
    """The caller's, so far."""
    page: PuzzlePage


class DailyPuzzleJson(PuzzleJson):
    day: str
    ends: float
    """When today does."""
    counts_until: float | None
    """Null for an earlier day's that counts no more."""
    outcome: Outcome | None
    streak: int
    solvers: int
    """How many in the hall have solved it."""
    result: str | None
    """A line to share, once the caller has."""


class RunPuzzleJson(PuzzleJson):
    level: int
    in_a_row: int
    best: int
    solved: int


class PuzzleAnswerJson(TypedDict):
    verdict: Verdict
    headline: str
    text: str
    retry: PuzzleWords | None
    """What to say once a wrong move is taken back."""
    steps: list[StepJson]
    """From the puzzle's position: each of Red's moves, and Blue's reply."""
