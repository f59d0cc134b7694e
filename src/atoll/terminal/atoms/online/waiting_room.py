"""A table before its game, on a screen."""

from dataclasses import replace

from atoll.language import gettext, pgettext
from atoll.present.parts import Action, Question, find_action, offered
from atoll.present.tables.page import commentary
from atoll.present.terms import describe_terms
from atoll.terminal.atoms.lobby import SEATS_WIDTH, draw_seats
from atoll.terminal.atoms.online.table_view import TableView
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import paragraph
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, SAND
from atoll.terminal.ui.timer import running


def draw_waiting_room(
    canvas: Canvas, view: TableView, remarks: list[str], link: str | None
) -> tuple[int, int, int]:
    """Return the corner and the width of the space that is left."""
    card, part = view.table.card, view.part
    x, y = (canvas.width - SEATS_WIDTH) // 2, 2 + (canvas.height - 24) // 3
    title = pgettext("title", "Challenge") if card.challenge else gettext("Waiting room")
    seats = list(zip(view.now.labels, remarks, strict=True))
    y = draw_seats(canvas, x, y, title, describe_terms(card.terms), seats)
    called = find_action(part.actions, "sit")
    lines = [(str(part.headline), GOOD | BOLD if called else SAND), (part.notice, SAND)]
    if room := part.room:
        lines += [(room.about, DIM), (room.advice, DIM)]
        if room.expiry:
            lines.append((running(room.expiry, view.clock()), DIM))
        else:
            lines.append((gettext("Its id is {table}", table=card.id), BRIGHT))
    else:
        lines.append((commentary(view.now), DIM))
    for text, style in lines:
        if text:
            y = paragraph(canvas, x, y, SEATS_WIDTH, text, style)
    if link and room and not room.expiry:
        y = paragraph(canvas, x, y, canvas.width - x - 1, f"{link}t/{card.id}", DIM)
    return x, y + 1, SEATS_WIDTH


def seat_actions(view: TableView) -> tuple[Action, ...]:
    """The host's action for each seat, gathered under two keys."""
    each = offered(*view.part.room.seat_actions) if view.part.room else ()
    add = find_action(reversed(each), "add_bot")
    taken = tuple(replace(one, label=one.full_label) for one in each if one.name != "add_bot")
    label = gettext("Free a seat")
    free = Action("free", label, choices=taken, question=Question(label, ""), key="f")
    return offered(add and replace(add, key="b"), bool(taken) and free)
