"""Atoms in sentences."""

from collections.abc import Sequence

from atoll.bots.atoms.coach import QUICK_LOOK
from atoll.bots.atoms.review import SLIGHT_LOSS, Comment, turning_points
from atoll.bots.atoms.review_words import reader_seat, tell_reason
from atoll.games.atoms.history import COLOURS, HOW_LEFT, History, Resignation, Step
from atoll.games.square import Square, row_letter
from atoll.games.words import count, listing


def name_at(history: History, seat: int, number: int | None = None) -> str:
    """Who had the seat at the step of this index. The default is now."""
    name, colour = history.name(seat), COLOURS[seat - 1]
    if number is not None and number < history.opening:
        return colour
    names = [history.name(other) for other in range(1, len(history.names) + 1)]
    return f"{name} ({colour})" if names.count(name) > 1 else name


def tell_place(history: History, whole: History) -> str:
    return f"move {history.moves} of {whole.moves}"


def tell_step(history: History, number: int) -> str:
    """What the move of this index did."""
    step: Step = history.steps[number]
    name = name_at(history, step.seat, number)
    if isinstance(step.move, Resignation):
        return f"{name} {HOW_LEFT[step.move.why]}."
    told = f"{name} played {step.move}"
    if step.waves:
        explosions = sum(len(wave.exploded) for wave in step.waves)
        told += f": {count(explosions, 'explosion')} in {count(len(step.waves), 'wave')}"
    knocked_out = step.game.out[len(history.until(number).game.out) :]
    out = [name_at(history, seat, number) for seat in knocked_out]
    return f"{told}. {listing(out)} {'is' if len(out) == 1 else 'are'} out." if out else f"{told}."


def tell_turn(history: History, own_seat: int | None = None) -> str:
    game = history.game
    if history.stop:
        return history.stop.tell(history.names)
    if history.called_off:
        return "The game was called off, with no result."
    if game.turn is None:
        return f"{name_at(history, game.winner or 0)} wins."
    return "Your turn." if game.turn == own_seat else f"{name_at(history, game.turn)} to move."


def tell_hint(square: Square, chance: float | None) -> str:
    if chance is None:
        return f"Try {square}. {QUICK_LOOK}"
    return f"Try {square}. With best play, your chances are about {percent(chance)}."


def tell_comment(history: History, comment: Comment, you: int | None) -> str:
    name = name_at(history, comment.seat, comment.number - 1)
    if comment.best is None:
        return tell_step(history, comment.number - 1)
    before, after = (percent(side[comment.seat - 1]) for side in (comment.before, comment.after))
    told = f"{name} played {comment.played}"
    if comment.reason:
        return f"{told}. {tell_reason(comment.reason, comment.seat, you)}"
    if comment.best == comment.played:
        return f"{told}, and the engine found nothing better."
    if comment.loss < SLIGHT_LOSS:
        return f"{told}, about as good as the engine's {comment.best}."
    return f"{told}: chances fell from {before} to {after}. Better was {comment.best}."


def tell_review(history: History, comments: Sequence[Comment]) -> str:
    lines = []
    for comment in turning_points(comments):
        you = reader_seat(history, history.people, comment.number)
        lines.append(f"Move {history.until(comment.number).moves}. ")
        lines[-1] += tell_comment(history, comment, you)
    return "\n".join(["The turning points:", *lines]) if lines else "No one move decided this game."


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def tell_board(history: History) -> str:
    """The whole board, a player a line, naming only the squares that hold atoms."""
    game = history.game
    board, size = game.board, game.board.size
    lines = [f"The board is A0 to {Square(size.rows - 1, size.columns - 1)}."]
    for seat in range(1, game.players + 1):
        own = [square for square in size.squares() if board.owner(square) == seat]
        told = f"{history.name(seat)}, seat {seat}{', out' if seat in game.out else ''}: "
        told += count(board.atoms(seat), "atom") + "."
        if own:
            told += " " + ", ".join(f"{square} has {board.mass(square)}" for square in own) + "."
        if primed := [str(square) for square in own if board.about_to_blow(square)]:
            told += f" About to blow: {listing(primed)}."
        lines.append(told)
    return "\n".join(lines)


def tell_row(history: History, row: int) -> str:
    board = history.game.board
    held = [s for s in board.size.squares() if s.row == row and board.mass(s)]
    told = ", ".join(f"{s} {name_at(history, board.owner(s))} {board.mass(s)}" for s in held)
    return f"Row {row_letter(row)}: {told or 'empty'}."
