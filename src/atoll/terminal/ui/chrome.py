"""What every screen has: a title bar, a message line and a bar of keys."""

from collections.abc import Sequence
from typing import Any

from atoll.language import gettext
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import (
    ALERT,
    BAR,
    BOLD,
    BRIGHT,
    FIRES,
    LAGOON,
    PANEL,
    SAND,
    STANDOUT,
    TEXT,
    filled,
    on,
)
from atoll.terminal.ui.text import clip, width, wrap

Keys = Sequence[tuple[str, str]]
"""Keys as they are labelled, each with what it does. Clicking one presses it."""

_URGENT = BRIGHT | BOLD | on(FIRES[0])
_NAMED = {"Space": " ", "+/-": "+", "←→": "right", "↑↓": "down"}


def frame(canvas: Canvas, screen: Screen[Any], title: str, keys: Keys, corner: str = "") -> None:
    """Draw this last, since a long message may cover the lowest rows of the body."""
    bar = on(BAR) | STANDOUT
    canvas.put(0, 0, " " * canvas.width, bar)
    x = canvas.put(1, 0, "ATOLL", SAND | BOLD | bar)
    end = canvas.width - 1
    if status := screen.session.status:
        style = _URGENT if screen.session.urgent else SAND | BOLD | bar
        canvas.right(canvas.width, 0, f" {status} ", style)
        end -= width(status) + 2
    title = clip(title, end - x - min(width(corner), 16) - 4)
    x = canvas.put(x + 2, 0, title, BRIGHT | bar)
    canvas.right(end, 0, clip(corner, end - x - 2), BRIGHT | bar)
    badge, end = screen.session.badge(), end - width(corner) - 2 * bool(corner)
    if badge and end - width(badge) - 2 > x + 3:
        canvas.right(end, 0, f" {badge} ", filled(SAND))
    if message := screen.trouble or screen.message:
        lines = wrap(message, canvas.width - 2)[:4]
        if len(lines) > 1:
            canvas.settle()
        for y, line in enumerate(lines, canvas.height - 1 - len(lines)):
            canvas.put(0, y, " " * canvas.width)
            canvas.centre(y, line, (ALERT if screen.trouble else screen.message_style) | BOLD)
    key_bar(canvas, keys)


def key_bar(canvas: Canvas, keys: Keys) -> None:
    y, x = canvas.height - 1, 1
    canvas.put(0, y, " " * canvas.width, on(PANEL))
    # Where the words are too long, the gaps shrink, and then the longest words. Every key stays.
    room = canvas.width - 1 - sum(width(_shown(canvas, label)) + 1 for label, _ in keys)
    sizes, gaps = [width(deed) for _, deed in keys], len(keys) - 1
    gap, most = 2 if sum(sizes) + 2 * gaps <= room else 1, max(sizes, default=0)
    while most > 2 and sum(min(size, most) for size in sizes) + gap * gaps > room:
        most -= 1
    for label, deed in keys:
        x = key_hint(canvas, x, y, label, clip(deed, most), on(PANEL)) + gap


def _shown(canvas: Canvas, label: str) -> str:
    if label == "Space":
        return gettext("Space")
    return "Up/Dn" if label == "↑↓" and not canvas.rich else label  # ^v would read as Ctrl-V.


def key_hint(canvas: Canvas, x: int, y: int, label: str, deed: str, back: int = 0) -> int:
    end = canvas.put(x, y, _shown(canvas, label), LAGOON | BOLD | back)
    end = canvas.put(end + 1, y, deed, TEXT | back)
    canvas.spots.append(Spot(x, y, end - x, 1, _NAMED.get(label, label.lower())))
    return end


def paragraph(canvas: Canvas, x: int, y: int, most: int, text: str, style: int = TEXT) -> int:
    """Write wrapped text, and return the row after it."""
    lines = wrap(text, most)
    for row, line in enumerate(lines, y):
        canvas.put(x, row, line, style)
    return y + len(lines)
