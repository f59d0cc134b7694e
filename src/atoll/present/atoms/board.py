"""A board in words, for a reader who can't see it."""

from atoll.games.atoms.history import History
from atoll.games.square import Square, row_letter
from atoll.language import gettext, listing, ngettext
from atoll.present.atoms.words import name_at


def tell_board(history: History) -> str:
    """The whole board, a player a line, naming only the squares that hold atoms."""
    game = history.game
    board, size = game.board, game.board.size
    lines = [gettext("The board is A0 to {last}.", last=size.squares()[-1])]
    for seat in range(1, game.players + 1):
        own = [square for square in size.squares() if board.owner(square) == seat]
        name, atoms = (
            name_at(history, seat),
            ngettext("{count} atom", "{count} atoms", board.atoms(seat)),
        )
        if seat in game.out:
            told = gettext("{name}, seat {seat}, out: {atoms}.", name=name, seat=seat, atoms=atoms)
        else:
            told = gettext("{name}, seat {seat}: {atoms}.", name=name, seat=seat, atoms=atoms)
        if held := [
            gettext("{square} has {mass}", square=one, mass=board.mass(one)) for one in own
        ]:
            told += f" {', '.join(held)}."
        if primed := [str(square) for square in own if board.about_to_blow(square)]:
            told += " " + gettext("About to blow: {squares}.", squares=listing(primed))
        lines.append(told)
    return "\n".join(lines)


def tell_row(history: History, row: int) -> str:
    board, letter = history.game.board, row_letter(row)
    squares = (Square(row, column) for column in range(board.size.columns))
    held = [
        f"{s} {name_at(history, board.owner(s))} {board.mass(s)}" for s in squares if board.mass(s)
    ]
    if held:
        return gettext("Row {letter}: {squares}.", letter=letter, squares=", ".join(held))
    return gettext("Row {letter}: empty.", letter=letter)
