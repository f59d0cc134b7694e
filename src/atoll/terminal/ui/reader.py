"""Scrolling through lines: rules, logs, lists."""

from collections.abc import Callable

from atoll.language import gettext
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.session import Screen, Session
from atoll.terminal.ui.styles import BOLD, SAND, TEXT
from atoll.terminal.ui.text import clip, wrap

Line = tuple[str, int]
"""Text and its style."""


def scrolled(key: str, at: int, page: int, last: int) -> int:
    """Where a key takes a place in a list."""
    steps = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pgup": -page, "pgdn": page}
    step = {**steps, " ": page, "home": -at, "end": last}.get(key, 0)
    return max(0, min(last, at + step))


class Reader(Screen[None]):
    """Asks only for the lines in view, so a log of any length opens at once."""

    def __init__(
        self, session: Session, title: str, length: int, line: Callable[[int], Line], wide: int = 75
    ) -> None:
        super().__init__(session)
        self._title, self._length, self._line, self._wide = title, length, line, wide
        self._top, self._page = 0, 20

    def draw(self, canvas: Canvas) -> None:
        self._page, wide = canvas.height - 4, min(self._wide, canvas.width - 4)
        self._top = max(0, min(self._top, self._length - self._page))
        end = min(self._length, self._top + self._page)
        for y, number in enumerate(range(self._top, end), 2):
            text, style = self._line(number)
            canvas.put((canvas.width - wide) // 2, y, clip(text, wide), style)
        keys, place = [("Esc", gettext("back"))], ""
        if self._length > self._page:
            keys += (
                ("↑↓", gettext("scroll")),
                ("PgDn", gettext("next page")),
                ("PgUp", gettext("previous page")),
            )
            place = gettext(
                "{first}-{last} of {all}", first=self._top + 1, last=end, all=self._length
            )
        frame(canvas, self, self._title, keys, place)

    async def press(self, key: str) -> None:
        if key.lower() in ("esc", "q", "enter", "?"):
            self.close()
        self._top = scrolled(key, self._top, self._page, max(0, self._length - self._page))


async def read_page(session: Session, title: str, page: str) -> None:
    """Show text whose lines are paragraphs, headings (`# `) or rows kept as they are (indented)."""
    lines: list[Line] = []
    for line in page.strip().split("\n"):
        if line.startswith("# "):
            lines.append((line[2:], SAND | BOLD))
        else:
            lines += [(row, TEXT) for row in ([line] if line.startswith(" ") else wrap(line, 75))]
    await session.show(Reader(session, title, len(lines), lines.__getitem__))
