"""Setting puzzles, answering moves, and keeping score. A stranger may play, and nothing is kept."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from atoll.bots.atoms import puzzles
from atoll.bots.atoms.puzzles import PuzzleAnswer
from atoll.games.atoms.puzzles import Attempt, Puzzle, PuzzleRun, streak
from atoll.games.sinkem.calendar import Calendar
from atoll.games.sinkem.options import Options
from atoll.games.square import Square
from atoll.hall.actors import Actor, Viewer, check_actor, limit_key
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.leagues.defaults import MAIN, computer_timezone
from atoll.hall.runtime.runtime import Runtime
from atoll.store import leagues
from atoll.store import puzzles as progress
from atoll.store.database import Connection

_GRACE_SECONDS = 3600
"""After midnight, for whoever was in the middle of yesterday's."""


class DailyPuzzle(NamedTuple):
    puzzle: Puzzle
    day: date
    ends: float
    """When today does."""
    attempt: Attempt
    streak: int
    solvers: int
    is_today: bool
    counts_until: float | None
    """None once it counts no more."""


class RunPuzzle(NamedTuple):
    puzzle: Puzzle
    run: PuzzleRun


class Puzzles:
    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access
        self._solving = runtime.workers("puzzles", 1, 200)

    async def daily(self, viewer: Viewer, day: date | None = None) -> DailyPuzzle:
        """Today's, or that of an earlier `day` for whoever still has it open."""
        calendar, now = await self._calendar(), self._runtime.clock()
        today = calendar.local(now).date()
        asked = min(day or today, today)
        counting = {
            calendar.local(at).date(): calendar.day_end(at) + _GRACE_SECONDS
            for at in (now, now - _GRACE_SECONDS)
        }

        def read(connection: Connection) -> DailyPuzzle:
            check_actor(connection, viewer)
            player, day = viewer.id or 0, asked.toordinal()
            return DailyPuzzle(
                puzzles.of_day(day),
                asked,
                calendar.day_end(now),
                progress.attempt_on(connection, player, day),
                streak(progress.days_solved(connection, player), today.toordinal()),
                progress.count_solvers(connection, day),
                asked == today,
                counting.get(asked),
            )

        return await self._runtime.read(read)

    async def next_in_run(self, actor: Actor) -> RunPuzzle:
        """The same one, until it is solved or its solution is shown."""

        def read(connection: Connection) -> RunPuzzle:
            check_actor(connection, actor)
            run = progress.run_of(connection, actor.id)
            return RunPuzzle(puzzles.next_in_run(run, actor.id), run)

        return await self._runtime.read(read)

    async def play(self, viewer: Viewer, id: str, moves: Sequence[Square]) -> PuzzleAnswer:
        """`moves` are the player's own, from the start. Sending the same again changes nothing."""
        self._runtime.limits.puzzles.take(limit_key(viewer))
        await self._runtime.check(viewer)
        answer = await self._solving(lambda: puzzles.answer(puzzles.find(id), moves))
        if answer.verdict == "solved":
            await self._keep(viewer, id, lambda attempt: attempt.ended("solved"))
        elif answer.verdict == "wrong":
            line = " ".join(str(step.move) for step in answer.history.steps[::2])
            await self._keep(viewer, id, lambda attempt: attempt.with_mistake(line))
        return answer

    async def show_solution(self, viewer: Viewer, id: str) -> PuzzleAnswer:
        self._runtime.limits.puzzles.take(limit_key(viewer))
        await self._runtime.check(viewer)
        answer = await self._solving(lambda: puzzles.solution(puzzles.find(id)))
        await self._keep(viewer, id, lambda attempt: attempt.ended("shown"))
        return answer

    async def _keep(self, viewer: Viewer, id: str, change: Callable[[Attempt], Attempt]) -> None:
        """Only the day's puzzle and the run's present one count."""
        if not isinstance(viewer, Actor):
            return
        calendar, now, player = await self._calendar(), self._runtime.clock(), viewer.id

        def write(connection: Connection) -> None:
            for day in {calendar.local(at).toordinal() for at in (now, now - _GRACE_SECONDS)}:
                if puzzles.of_day(day).id == id:
                    attempt = change(progress.attempt_on(connection, player, day))
                    progress.put_attempt(connection, player, day, attempt)
            run = progress.run_of(connection, player)
            if puzzles.next_in_run(run, player).id == id:
                progress.put_run(connection, player, run.after(change(run.attempt)))

        await self._runtime.write(write)

    async def _calendar(self) -> Calendar:
        """The puzzle's day turns at midnight in the time zone of the league `main`."""

        def timezone(league: int) -> str:
            with self._access.load(league).season() as season:
                return season.options.timezone

        main = await self._runtime.peek(leagues.find, MAIN)
        zone = await self._runtime.run(timezone, main.id) if main else computer_timezone()
        return Calendar(Options(timezone=zone), opened=0)
