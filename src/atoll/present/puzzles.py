"""What is said and offered about a puzzle."""

from dataclasses import dataclass
from typing import Literal, get_args

from atoll.bots.atoms.puzzles import PuzzleAnswer
from atoll.games.atoms.puzzles import LEVELS, Puzzle
from atoll.hall.puzzles.service import DailyPuzzle, RunPuzzle
from atoll.language import date_words, gettext, ngettext, ordinal
from atoll.present.parts import Action, Question, offered

Stage = Literal["open", "right", "wrong", "solved", "shown"]
"""The verdict on the moves that are on the board, or `open` if there is none."""


@dataclass(frozen=True, slots=True)
class PuzzleWords:
    """What stands beside a puzzle's board."""

    headline: str
    text: str


@dataclass(frozen=True, slots=True)
class PuzzlePage:
    """A puzzle, as the viewer's progress stands."""

    title: str
    opening: PuzzleWords
    score: str
    notice: str
    """That its day is over."""
    solvers: str
    actions: dict[Stage, tuple[Action, ...]]
    """The hall keeps no position, so these are by the verdict on the board, or `open`."""
    other: Action
    """Leads to the other kind of puzzle."""


def puzzle_page(setting: DailyPuzzle | RunPuzzle, named: bool) -> PuzzlePage:
    actions = {stage: _actions(setting, named, stage) for stage in get_args(Stage)}
    moves = setting.puzzle.win_in
    text = ngettext(
        "You are Red, the circles. Wipe Blue out in {count} move, whatever Blue does.",
        "You are Red, the circles. Wipe Blue out in {count} moves, whatever Blue does.",
        moves,
    )
    if isinstance(setting, RunPuzzle):
        run = setting.run
        title = gettext("Endless run · level {level} of {top}", level=run.level, top=LEVELS[-1])
        score = gettext("{number} in a row · best {best}", number=run.in_a_row, best=run.best)
        other = Action("daily", gettext("Puzzle of the day"), key="d")
        return PuzzlePage(title, PuzzleWords(_win_in(moves), text), score, "", "", actions, other)
    if setting.attempt.outcome == "solved":
        text = gettext("You have solved this one. There is a new one each day.")
    elif setting.attempt.outcome:
        text = gettext("You have seen this one's solution. There is a new one each day.")
    streak = ngettext("{count} day in a row", "{count} days in a row", setting.streak)
    solvers = ngettext(
        "{count} player has solved it.", "{count} players have solved it.", setting.solvers
    )
    return PuzzlePage(
        gettext("Puzzle of the day")
        if setting.is_today
        else gettext("Puzzle of {day}", day=date_words(setting.day, "MMMMd")),
        PuzzleWords(_win_in(moves), text),
        streak if setting.streak else "",
        _notice(setting),
        solvers if setting.solvers else "",
        actions,
        Action("run", gettext("Endless run"), key="d"),
    )


def tell_answer(puzzle: Puzzle, answer: PuzzleAnswer) -> PuzzleWords:
    steps, left = answer.history.steps, puzzle.win_in - len(answer.history.steps) // 2
    if answer.verdict == "solved":
        return PuzzleWords(gettext("Solved!"), gettext("{move} wins.", move=steps[-1].move))
    if answer.verdict == "shown":
        line = (
            str(one.move) if one.seat == 1 else gettext("Blue {move}", move=one.move)
            for one in steps
        )
        return PuzzleWords(
            gettext("The solution"), gettext("The win is {line}.", line=", ".join(line))
        )
    move, reply = steps[-2].move, steps[-1].move
    if answer.verdict == "right":
        text = ngettext(
            "{move} is right. Blue answers {reply}. Now win in {count}.",
            "{move} is right. Blue answers {reply}. Now win in {count}.",
            left,
            move=move,
            reply=reply,
        )
        return PuzzleWords(_win_in(left), text)
    if answer.history.game.winner:
        text = gettext("Not {move}: Blue answers {reply}, and wins.", move=move, reply=reply)
    elif left:
        text = ngettext(
            "Not {move}: Blue answers {reply}, and you have no win in {count}.",
            "Not {move}: Blue answers {reply}, and you have no win in {count}.",
            left,
            move=move,
            reply=reply,
        )
    else:
        text = ngettext(
            "Not {move}: it leaves Blue {count} square, and Blue answers {reply}.",
            "Not {move}: it leaves Blue {count} squares, and Blue answers {reply}.",
            steps[-2].game.board.owners.count(2),
            move=move,
            reply=reply,
        )
    return PuzzleWords(gettext("Not that way"), text)


def tell_retry(puzzle: Puzzle, wrong: PuzzleAnswer) -> PuzzleWords:
    """Once a wrong move and its refutation are taken back."""
    left = puzzle.win_in - len(wrong.history.steps) // 2 + 1
    return PuzzleWords(
        _win_in(left),
        ngettext("Try again. Win in {count} move.", "Try again. Win in {count} moves.", left),
    )


def tell_result(daily: DailyPuzzle) -> str | None:
    """Once it is solved: a line to share, which gives nothing away."""
    if daily.attempt.outcome != "solved":
        return None
    told = ngettext(
        "Atoms puzzle of {day}, win in {count}: solved at the {nth} try.",
        "Atoms puzzle of {day}, win in {count}: solved at the {nth} try.",
        daily.puzzle.win_in,
        day=date_words(daily.day, "yMMMd"),
        nth=ordinal(len(daily.attempt.mistakes) + 1),
    )
    streak = ngettext("{count} day in a row.", "{count} days in a row.", daily.streak)
    return f"{told} {streak}" if daily.streak > 1 else told


def _win_in(moves: int) -> str:
    return ngettext("Win in {count}", "Win in {count}", moves)


def _notice(daily: DailyPuzzle) -> str:
    if daily.is_today:
        return ""
    if daily.attempt.outcome:
        return gettext("There is a new puzzle of the day.")
    if daily.counts_until:
        return gettext(
            "There is a new puzzle of the day. This one counts for an hour after midnight."
        )
    return gettext("There is a new puzzle of the day. This one no longer counts.")


def _actions(setting: DailyPuzzle | RunPuzzle, named: bool, stage: Stage) -> tuple[Action, ...]:
    daily = setting if isinstance(setting, DailyPuzzle) else None
    outcome, finished = daily and daily.attempt.outcome, stage in ("solved", "shown")
    counts = not daily or bool(daily.counts_until and not outcome)
    sure = Question(
        gettext("Show the solution?"), gettext("It then counts as not solved."), gettext("Show it")
    )
    done = finished or bool(outcome and stage == "open")
    earlier = bool(daily and not daily.is_today)
    return offered(
        stage == "wrong" and Action("retry", gettext("Try again"), tone="main"),
        earlier
        and Action("daily", gettext("Today's puzzle"), key="t", tone="main" if done else "plain"),
        done and not earlier and Action("next", gettext("Next"), tone="main"),
        done and outcome == "solved" and Action("share", gettext("Share")),
        stage == "solved" and counts and not named and Action("keep", gettext("Start a streak")),
        not finished
        and Action(
            "solution",
            gettext("Solution"),
            question=sure if counts else None,
            key="s",
            tone="quiet",
        ),
    )
