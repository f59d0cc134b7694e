"""Drawing the lobby of a shared file."""

from atoll.games.atoms.board import Size
from atoll.games.atoms.table import SEATS, Table
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.canvas import Canvas
from atoll.terminal.chrome import paragraph
from atoll.terminal.ink import BOLD, BRIGHT, DIM, GOOD, LAGOON, SAND
from atoll.terminal.text import clip, listing

_WIDTH = 56


def draw_lobby(canvas: Canvas, table: Table, own_seat: int | None, size: Size, path: str) -> None:
    x, y = (canvas.width - _WIDTH) // 2, (canvas.height - 19) // 2
    canvas.box(x, y, _WIDTH, SEATS + 4, LAGOON)
    canvas.put(x + 2, y, " Lobby ", SAND | BOLD)
    canvas.right(x + _WIDTH - 2, y, f" {size} board ", DIM)
    for seat in range(1, SEATS + 1):
        (shape, colour), row = badge(seat), y + 1 + seat
        canvas.put(x + 4, row, str(seat), DIM)
        if seat <= len(table.players):
            end = canvas.put(
                x + 7, row, f"{shape} {clip(table.players[seat - 1], 36)}", colour | BOLD
            )
            canvas.put(end + 1, row, "(you)" if seat == own_seat else "", BRIGHT)
        else:
            canvas.put(x + 7, row, "· free", DIM)
    y += SEATS + 5
    if own_seat is None:
        canvas.centre(y, "All six seats are taken. You will watch.", SAND)
    elif len(table.players) < 2:
        canvas.centre(y, "Waiting for a second player...", SAND)
    else:
        canvas.centre(y, "Press Enter to start when everyone is here.", GOOD | BOLD)
    if table.watchers:
        canvas.centre(y + 1, clip(f"Watching: {listing(table.watchers)}", 75), DIM)
    canvas.put(x, y + 3, "Others join by giving their own path to this file:", DIM)
    paragraph(canvas, x + 2, y + 4, _WIDTH - 2, clip(f"atoll atoms {path}", 2 * _WIDTH - 16))
