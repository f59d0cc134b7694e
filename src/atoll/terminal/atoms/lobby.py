"""Drawing the seats before a game, and the lobby of a shared file."""

from collections.abc import Sequence

from atoll.games.atoms.board import Size
from atoll.games.atoms.file_table import SEATS, FileTable
from atoll.language import gettext
from atoll.present.atoms.without_hall import tell_watchers
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import paragraph
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, LAGOON, SAND
from atoll.terminal.ui.text import clip

SEATS_WIDTH = 56


def draw_seats(
    canvas: Canvas, x: int, y: int, title: str, terms: str, seats: Sequence[tuple[str, str]]
) -> int:
    """A box of seats, each a name and a remark. Return the row to go on from."""
    canvas.box(x, y, SEATS_WIDTH, len(seats) + 4, LAGOON)
    canvas.put(x + 2, y, f" {title} ", SAND | BOLD)
    canvas.right(x + SEATS_WIDTH - 2, y, f" {terms} ", DIM)
    for seat, (name, remark) in enumerate(seats, 1):
        (shape, colour), row = badge(seat), y + 1 + seat
        canvas.put(x + 4, row, str(seat), DIM)
        if name:
            end = canvas.put(x + 7, row, f"{shape} {clip(name, 36)}", colour | BOLD)
            canvas.put(end + 1, row, remark, BRIGHT)
        else:
            canvas.put(x + 7, row, "· " + gettext("free"), DIM)
    return y + len(seats) + 5


def draw_lobby(
    canvas: Canvas, table: FileTable, own_seat: int | None, size: Size, path: str
) -> None:
    x, y = (canvas.width - SEATS_WIDTH) // 2, (canvas.height - 19) // 2
    names = [*table.players, *[""] * SEATS][:SEATS]
    seats = [
        (name, gettext("(you)") if seat == own_seat else "") for seat, name in enumerate(names, 1)
    ]
    y = draw_seats(canvas, x, y, gettext("Lobby"), gettext("{size} board", size=size), seats)
    if own_seat is None:
        canvas.centre(y, gettext("All six seats are taken. You will watch."), SAND)
    elif len(table.players) < 2:
        canvas.centre(y, gettext("Waiting for a second player..."), SAND)
    else:
        canvas.centre(y, gettext("Press Enter to start when everyone is here."), GOOD | BOLD)
    if table.watchers:
        canvas.centre(y + 1, clip(tell_watchers(table), 75), DIM)
    canvas.put(x, y + 3, gettext("Others join by giving their own path to this file:"), DIM)
    command = f"atoll atoms {path}"  # untranslated
    paragraph(canvas, x + 2, y + 4, SEATS_WIDTH - 2, clip(command, 2 * SEATS_WIDTH - 16))
