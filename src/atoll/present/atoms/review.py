"""The engine's hints and findings in sentences. Seats go by their colours, but for `you`."""

from collections.abc import Sequence

from atoll.bots.atoms.reasons import Reason
from atoll.bots.atoms.review import SLIGHT_LOSS, Comment, Trial, turning_points
from atoll.games.atoms.history import History
from atoll.games.square import Square
from atoll.language import gettext, ngettext
from atoll.present.atoms.words import colour_name, name_at, tell_step


def percent(number: int) -> str:
    return gettext("{number}%", number=number)


def percents(chances: Sequence[float]) -> list[str]:
    """Every seat's chance, rounded together so that they add up to 100.

    >>> percents([0.165, 0.835]), percents([0.333, 0.333, 0.333])
    (['17%', '83%'], ['34%', '33%', '33%'])
    """
    shares = [round(100 * chance / (sum(chances) or 1), 6) for chance in chances]
    whole = [int(share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda at: whole[at] - shares[at])
    rounded_up = by_remainder[: 100 - sum(whole)]
    return [percent(number + (at in rounded_up)) for at, number in enumerate(whole)]


def warming_up() -> str:
    return gettext("Warming up the engine. The first time, that takes about half a minute.")


def no_turning_point() -> str:
    return gettext("No one move decided this game.")


def tell_hint(square: Square, chance: float | None) -> str:
    if chance is None:
        return gettext(
            "Try {square}. That was a quick look, since the engine is still warming up.",
            square=square,
        )
    return gettext(
        "Try {square}. With best play, your chances are about {chance}.",
        square=square,
        chance=percent(round(100 * chance)),
    )


def reader_seat(history: History, seats: Sequence[int], number: int) -> int | None:
    """Which of the reader's seats is "you" at the step of this number, if just one is."""
    return seats[0] if len(seats) == 1 and number > history.opening else None


def tell_reason(reason: Reason, seat: int, you: int | None = None) -> str:
    """Why a move by this seat was worse than another."""
    better, (worse, *replies), count = reason.line[0], reason.refutation, reason.amount
    colour, rival = colour_name(seat), colour_name(reason.rival or seat)
    match reason.kind:
        case "missed_win" if count == 1 and seat == you:
            return gettext("You could have won at once, at {better}.", better=better)
        case "missed_win" if count == 1:
            return gettext(
                "{colour} could have won at once, at {better}.", colour=colour, better=better
            )
        case "missed_win" if seat == you:
            return gettext(
                "You had a win in {moves}, starting at {better}.", moves=count, better=better
            )
        case "missed_win":
            return gettext(
                "{colour} had a win in {moves}, starting at {better}.",
                colour=colour,
                moves=count,
                better=better,
            )
        case "missed_knockout" if reason.rival == you:
            return gettext("{better} would have knocked you out.", better=better)
        case "missed_knockout":
            return gettext("{better} would have knocked {colour} out.", better=better, colour=rival)
        case "missed_capture" if not reason.instead:
            return ngettext(
                "{better} would have taken {count} square. {worse} took none.",
                "{better} would have taken {count} squares. {worse} took none.",
                count,
                better=better,
                worse=worse,
            )
        case "missed_capture":
            return ngettext(
                "{better} would have taken {count} square. {worse} took {instead}.",
                "{better} would have taken {count} squares. {worse} took {instead}.",
                count,
                better=better,
                worse=worse,
                instead=reason.instead,
            )
        case "played_out":
            return ngettext(
                "In the computer's lines, {colour} holds {count} square after {better}, "
                "and {instead} after {worse}.",
                "In the computer's lines, {colour} holds {count} squares after {better}, "
                "and {instead} after {worse}.",
                count,
                colour=colour,
                better=better,
                worse=worse,
                instead=reason.instead,
            )
        case "allowed_capture" if reason.instead:
            remedy = gettext(
                "After {better}, at most {instead}.", better=better, instead=reason.instead
            )
        case "allowed_capture":
            remedy = gettext("After {better}, none.", better=better)
        case "allowed_win" if count > 1:
            remedy = gettext("{better} left no win that fast.", better=better)
        case "allowed_win" | "allowed_knockout":
            remedy = gettext("{better} would have stopped that.", better=better)
    return f"{_tell_threat(reason, seat, you, worse, replies[0])} {remedy}"


def _tell_threat(reason: Reason, seat: int, you: int | None, move: Square, reply: Square) -> str:
    count, colour, rival = reason.amount, colour_name(seat), colour_name(reason.rival or seat)
    match reason.kind, reason.rival == you:
        case "allowed_win", True if count == 1:
            return gettext(
                "After {move}, you could win at once, at {reply}.", move=move, reply=reply
            )
        case "allowed_win", False if count == 1:
            return gettext(
                "After {move}, {rival} could win at once, at {reply}.",
                move=move,
                rival=rival,
                reply=reply,
            )
        case "allowed_win", True:
            return gettext(
                "After {move}, you had a win in {moves}, starting at {reply}.",
                move=move,
                moves=count,
                reply=reply,
            )
        case "allowed_win", False:
            return gettext(
                "After {move}, {rival} had a win in {moves}, starting at {reply}.",
                move=move,
                rival=rival,
                moves=count,
                reply=reply,
            )
        case "allowed_knockout", True:
            return gettext(
                "After {move}, you could knock {colour} out, at {reply}.",
                move=move,
                colour=colour,
                reply=reply,
            )
        case "allowed_knockout", False if seat == you:
            return gettext(
                "After {move}, {rival} could knock you out, at {reply}.",
                move=move,
                rival=rival,
                reply=reply,
            )
        case "allowed_knockout", False:
            return gettext(
                "After {move}, {rival} could knock {colour} out, at {reply}.",
                move=move,
                rival=rival,
                colour=colour,
                reply=reply,
            )
        case _, True:
            return gettext(
                "After {move}, you could take {number} of {colour}'s squares, at {reply}.",
                move=move,
                number=count,
                colour=colour,
                reply=reply,
            )
        case _ if seat == you:
            return gettext(
                "After {move}, {rival} could take {number} of your squares, at {reply}.",
                move=move,
                rival=rival,
                number=count,
                reply=reply,
            )
    return gettext(
        "After {move}, {rival} could take {number} of {colour}'s squares, at {reply}.",
        move=move,
        rival=rival,
        number=count,
        colour=colour,
        reply=reply,
    )


def tell_trial(trial: Trial, you: int | None = None) -> str:
    seat, square = trial.steps[0].seat, trial.steps[0].move
    if trial.verdict == "wins":
        if (moves := (len(trial.steps) + 1) // 2) == 1:
            return gettext("{square} wins the game.", square=square)
        return gettext("{square} wins in {moves}, whatever the reply.", square=square, moves=moves)
    if trial.reason:
        return tell_reason(trial.reason, seat, you)
    chance, colour = percents(trial.chances)[seat - 1], colour_name(seat)
    if seat == you:
        gives = gettext("{square} gives you {chance} to win.", square=square, chance=chance)
    else:
        gives = gettext(
            "{square} gives {colour} {chance} to win.", square=square, colour=colour, chance=chance
        )
    return f"{gives} {_compare(trial.best, trial.best == square, trial.verdict == 'worse')}"


def tell_line(trial: Trial) -> str:
    return gettext("The line: {moves}.", moves=", ".join(str(step.move) for step in trial.steps))


def tell_comment(history: History, comment: Comment, you: int | None) -> str:
    """A move, and what the engine makes of it."""
    if comment.best is None:
        return tell_step(history, comment.number - 1)
    name, square = name_at(history, comment.seat, comment.number - 1), comment.played
    chose = gettext("{name} chose {square}.", name=name, square=square)
    if comment.reason:
        return f"{chose} {tell_reason(comment.reason, comment.seat, you)}"
    if worse := comment.loss >= SLIGHT_LOSS:
        before, after = (percents(one)[comment.seat - 1] for one in (comment.before, comment.after))
        chose = gettext(
            "{name} chose {square}, going from {before} to {after}.",
            name=name,
            square=square,
            before=before,
            after=after,
        )
    return f"{chose} {_compare(comment.best, comment.best == square, worse)}"


def _compare(best: Square, same: bool, worse: bool) -> str:
    if worse:
        return gettext("The computer prefers {square}.", square=best)
    if same:
        return gettext("The computer found nothing better.")
    return gettext("That is about as good as the computer's {square}.", square=best)


def tell_review(history: History, comments: Sequence[Comment]) -> str:
    lines = [
        gettext(
            "Move {number}. {comment}",
            number=history.until(one.number).moves,
            comment=tell_comment(history, one, reader_seat(history, history.people, one.number)),
        )
        for one in turning_points(comments)
    ]
    return "\n".join([gettext("The turning points:"), *lines]) if lines else no_turning_point()
