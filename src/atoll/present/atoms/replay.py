"""What is said and offered at each step of a game that is gone over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from atoll.bots.atoms.review import Comment, Trial, turning_points
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History, Resignation, bot_name
from atoll.games.atoms.online.outcome import Ending
from atoll.games.square import Square
from atoll.language import gettext
from atoll.present.atoms import words
from atoll.present.atoms.review import (
    no_turning_point,
    percents,
    reader_seat,
    tell_comment,
    tell_reason,
)
from atoll.present.atoms.words import Headline, colour_name
from atoll.present.parts import Action, Question


@dataclass(frozen=True, slots=True)
class ReplayMoment:
    """A game once some of its steps have been made."""

    headline: Headline
    commentary: str
    notes: list[str]
    """For each seat, why it left, if it has."""
    play_on: Action | None
    side: int | None
    """The seat that the viewer would play on in."""


@dataclass(frozen=True, slots=True)
class ReplayPage:
    """A game step by step, without the engine's opinion."""

    title: str
    names: list[str]
    levels: list[int]
    """Each seat's, or 0 for a person."""
    board: str
    moves: list[str]
    """As a record has them."""
    moments: list[ReplayMoment]
    """The start, and then one after each step."""
    no_review: str
    """Why the engine can't review it, if it can't."""


@dataclass(frozen=True, slots=True)
class ReviewMoment:
    """The engine's opinion of a position, and of the move that came next."""

    chances: list[float]
    notes: list[str]
    """Each seat's chance, in words."""
    verdict: str = ""
    played: str | None = None
    better: str | None = None
    show_better: Action | None = None


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A move that changed the game. `steps` were made before it."""

    steps: int
    seat: int
    title: str
    reason: str


@dataclass(frozen=True, slots=True)
class ReviewPage:
    """The engine's findings, with a moment for each of the replay's."""

    moments: list[ReviewMoment]
    turning_points: list[TurningPoint]
    remark: str


def replay_page(
    history: History, own_seats: Sequence[int], ending: tuple[Ending, str] | None
) -> ReplayPage:
    """`ending` is how the game ended and the sentence for that, once it has."""
    names, steps, total = words.names_in(history), history.steps, history.moves
    moments, notes, made = [], [""] * len(names), 0
    for at, game in enumerate(
        [history.start, *(step.game for step in steps[:-1]), history.game][: len(steps) + 1]
    ):
        move_next = at < len(steps) and isinstance(steps[at].move, Square)
        if at and isinstance(left := steps[at - 1].move, Resignation):
            notes[left.seat - 1] = words.leaving_note(left.why)
        if ending and history.called_off and at == len(steps):
            headline, commentary = words.no_result_headline(ending[0]), ending[1]
        else:
            headline = _headline(game, names, made, total if move_next else None)
            commentary = _commentary(history, at, move_next)
        own = [seat for seat in own_seats if seat not in game.out]
        side = own[0] if game.turn and own and game.turn not in own else game.turn
        moments.append(
            ReplayMoment(
                headline, commentary, [*notes], play_on(game, side) if ending else None, side
            )
        )
        made += move_next
    no_review = "" if total else gettext("No move was made, so there is nothing to review.")
    return ReplayPage(
        gettext("Review: {names}", names=" · ".join(names)),
        names,
        [history.level(seat) for seat in range(1, len(names) + 1)],
        str(history.start.board.size),
        [str(step.move) for step in steps],
        moments,
        no_review if ending else gettext("The review comes once the game is over."),
    )


def review_page(
    history: History, own_seats: Sequence[int], comments: Sequence[Comment]
) -> ReviewPage:
    moments, points = [], []
    for comment in comments:
        you = reader_seat(history, own_seats, comment.number)
        moment = ReviewMoment(list(comment.before), chance_notes(comment.before))
        if comment.best:
            moment = replace(moment, verdict=tell_comment(history, comment, you))
        if comment.best not in (None, comment.played):
            show = Action("better_line", gettext("Better line"))
            moment = replace(
                moment, played=str(comment.played), better=str(comment.best), show_better=show
            )
        moments.append(moment)
    moments += [ReviewMoment(list(last.after), []) for last in comments[-1:]]
    for comment in turning_points(comments):
        at, seat = comment.number - 1, comment.seat
        number, name = history.until(at + 1).moves, words.name_at(history, seat, at)
        assert comment.reason
        reason = tell_reason(comment.reason, seat, reader_seat(history, own_seats, at + 1))
        points.append(
            TurningPoint(
                at, seat, gettext("Move {number}: {name}.", number=number, name=name), reason
            )
        )
    return ReviewPage(moments, points, "" if points else no_turning_point())


def chance_notes(chances: Sequence[float]) -> list[str]:
    return [gettext("{chance} to win", chance=chance) for chance in percents(chances)]


def trial_headline(trial: Trial) -> Headline:
    return Headline(trial.steps[0].seat, gettext("What if {square}?", square=trial.steps[0].move))


def tell_place(history: History, whole: History) -> str:
    return gettext("move {number} of {total}", number=history.moves, total=whole.moves)


def play_on(game: Game, seat: int | None) -> Action:
    if not (seat and game.turn):
        return Action("play_on", gettext("Play on from here"), unavailable=_over_here())
    label = gettext("Play on from here as {colour}", colour=colour_name(seat))
    out = gettext(
        "{colour} is out here. Go back a move, or change player.", colour=colour_name(seat)
    )
    return Action("play_on", label, unavailable=out if seat in game.out else "")


def screen_actions(game: Game, seat: int, level: int, ready: bool) -> tuple[Action, ...]:
    """For a screen, where Tab chooses the `seat`, and bots of this `level` would take the rest."""
    why_not = "" if ready else gettext("The review is not ready yet.")
    why_not = why_not if game.turn else _over_here()
    first = gettext("You move first.") if game.turn == seat else gettext("The bot moves first.")
    asked = gettext(
        "Play on as {colour} against {bot}?", colour=colour_name(seat), bot=bot_name(level)
    )
    detail = " ".join((asked, first, gettext("For another side, go back and press Tab.")))
    label = gettext("Play on")
    return (
        Action("better_line", gettext("Best line"), unavailable=why_not, key="b"),
        Action("try", gettext("Try"), unavailable=why_not, key="t"),
        replace(
            play_on(game, seat),
            label=label,
            key="p",
            question=Question(gettext("Play on from here"), detail, label),
        ),
    )


def _over_here() -> str:
    return gettext("The game is over here. Go back a move first.")


def _headline(game: Game, names: Sequence[str], made: int, total: int | None) -> Headline:
    """There is a `total` if a move comes next."""
    if game.winner:
        return words.headline(game.winner, names[game.winner - 1], won=True)
    if total:
        return Headline(
            game.turn, gettext("Move {number} of {total}", number=made + 1, total=total)
        )
    if made:
        return Headline(game.turn, gettext("After move {number}", number=made))
    return Headline(game.turn, gettext("Before any move"))


def _commentary(history: History, at: int, move_next: bool) -> str:
    if not at:
        return gettext("The board is empty.")
    told = words.tell_step(history, at - 1)
    if at <= history.opening:
        return gettext("In the earlier game: {step}", step=told)
    return gettext("Before it: {step}", step=told) if move_next else told
