"""One player working through the puzzles. The screen and line mode both show this."""

from atoll.bots.atoms.puzzles import PuzzleAnswer, opening
from atoll.games.atoms.history import History
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.puzzles.service import DailyPuzzle, RunPuzzle
from atoll.language import gettext
from atoll.present.puzzles import (
    PuzzlePage,
    PuzzleWords,
    Stage,
    puzzle_page,
    tell_answer,
    tell_result,
    tell_retry,
)


class Solving:
    """Call `begin` first."""

    history: History
    """What is on the board, which after a wrong move is its refutation."""
    page: PuzzlePage
    words: PuzzleWords
    stage: Stage

    def __init__(self, hall: Hall, actor: Actor) -> None:
        self._puzzles, self._actor = hall.puzzles, actor
        self._moves: list[Square] = []

    @property
    def finished(self) -> bool:
        return self.stage in ("solved", "shown")

    @property
    def moves_left(self) -> int:
        return self.puzzle.win_in - len(self._moves)

    async def begin(self, daily: bool | None = None) -> None:
        """The default is the puzzle of the day, until that is done, and then the run."""
        today = await self._puzzles.daily(self._actor)
        self.daily, self._day = not today.attempt.outcome if daily is None else daily, today.day
        self.puzzle = (await self._read_progress()).puzzle
        self.title, self.words = self.page.title, self.page.opening
        self.history, self.stage, self._moves = opening(self.puzzle), "open", []

    async def play(self, square: Square) -> None:
        if self.finished:
            raise Refusal("game_over", gettext("This puzzle is done. Go on to the next."))
        moves = [*self._moves, square]
        answer = await self._puzzles.play(self._actor, self.puzzle.id, moves)
        self._moves = self._moves if answer.verdict == "wrong" else moves
        await self._take(answer)

    def take_back(self) -> None:
        """A wrong move, and its refutation."""
        self.words = tell_retry(self.puzzle, PuzzleAnswer("wrong", self.history))
        self.history, self.stage = self.history.until(2 * len(self._moves)), "open"

    async def show_solution(self) -> None:
        await self._take(await self._puzzles.show_solution(self._actor, self.puzzle.id))

    async def _take(self, answer: PuzzleAnswer) -> None:
        self.stage, self.history = answer
        self.words = tell_answer(self.puzzle, answer)
        await self._read_progress()

    async def _read_progress(self) -> DailyPuzzle | RunPuzzle:
        puzzles, actor = self._puzzles, self._actor
        now = await (puzzles.daily(actor, self._day) if self.daily else puzzles.next_in_run(actor))
        self.page = page = puzzle_page(now, named=True)
        result = tell_result(now) if isinstance(now, DailyPuzzle) else None
        self.score = "\n".join(filter(None, (result or page.score, page.notice or page.solvers)))
        return now
