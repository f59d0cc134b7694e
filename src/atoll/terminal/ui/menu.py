"""A list to choose from, by key, arrows or mouse."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import NamedTuple

from atoll.games.square import Square
from atoll.language import gettext
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Screen, Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, SAND, filled
from atoll.terminal.ui.text import clip, pad, width

WIDTH = 69
_WIDEST = 77
_LONGEST_LABEL = 30
"""A label may take this much even where that cuts a note."""


class Item(NamedTuple):
    key: str
    label: str
    note: str
    action: Callable[[], Awaitable[object]]
    heading: str = ""
    """Shown beside the first item of a group."""
    urgent: bool = False


class Menu(Screen[None]):
    """Runs the chosen item, and comes back."""

    def __init__(self, session: Session, title: str, items: Sequence[Item]) -> None:
        super().__init__(session)
        self.title, self.items, self.chosen = title, items, 0
        self._rows: list[int | None] = []
        """The item drawn on each row."""
        self._top = 0
        self._names: list[Hashable] = []

    def offer(self, named: Sequence[tuple[Hashable, Item]]) -> None:
        """The choice stays on its item, so that a newcomer to the list doesn't take an Enter."""
        chosen = self._names[self.chosen] if self._names else None
        self._names, self.items = [name for name, _ in named], [item for _, item in named]
        self.chosen = self._names.index(chosen) if chosen in self._names else 0
        self.session.refresh()

    def draw(self, canvas: Canvas) -> None:
        self.draw_items(canvas, max(2, (canvas.height - len(self.items)) // 2 - 1))
        frame(
            canvas,
            self,
            self.title,
            [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("Esc", gettext("back"))],
        )

    def draw_items(self, canvas: Canvas, top: int) -> None:
        indent, labels, wide = self._columns()
        left = (canvas.width - wide) // 2
        rows: list[int | None] = []
        for number, item in enumerate(self.items):
            rows += [None, number] if number and item.heading else [number]
        room, at = canvas.height - top - 2, rows.index(self.chosen)
        self._top = max(0, min(self._top, at, len(rows) - room), at - room + 1)
        self._rows = rows[self._top : self._top + room]
        if self._top + room < len(rows):
            canvas.right(left + wide, top + room, f"{gettext('more')} ↓", DIM)
        for y, shown in enumerate(self._rows, top):
            if shown is None:
                continue
            x, item = left + indent, self.items[shown]
            canvas.put(left, y, item.heading, SAND | BOLD)
            label = pad(item.label, labels if item.note else wide - indent - 5)
            note = clip(item.note, wide - indent - labels - 6)
            if shown == self.chosen:
                row = pad(f" {item.key.upper():1}  {label} {note}", wide - indent)
                canvas.put(x, y, row, filled(LAGOON))
            else:
                tone = SAND | BOLD if item.urgent else DIM
                canvas.put(x + 1, y, item.key.upper(), LAGOON | BOLD)
                end = canvas.put(x + 4, y, label, tone if item.urgent and not note else BRIGHT)
                canvas.put(end + 1, y, note, tone)
        canvas.spots.append(Spot(left, top, wide, len(self._rows), cell_width=wide))

    def _columns(self) -> tuple[int, int, int]:
        """The widths of the headings, of the labels and of the whole, which grow for long words."""
        heading = max((width(item.heading) for item in self.items), default=0)
        indent = heading and max(10, heading + 1)
        noted = [item for item in self.items if item.note]
        label = max((width(item.label) for item in noted), default=0)
        note = max((width(item.note) for item in noted), default=0)
        labels = max(24, min(label, max(_LONGEST_LABEL, _WIDEST - indent - 6 - note)))
        return indent, labels, max(WIDTH, min(_WIDEST, indent + labels + 6 + note))

    async def press(self, key: str) -> None:
        keys = [item.key for item in self.items]
        if key.lower() in keys:
            await self.run(keys.index(key.lower()))
        elif key in ("enter", " "):
            await self.run(self.chosen)
        elif key.lower() in ("esc", "q"):
            self.close()
        else:
            self.chosen = scrolled(key, self.chosen, len(keys), len(keys) - 1)

    async def point(self, square: Square, click: bool) -> None:
        number = self._rows[square.row] if square.row < len(self._rows) else None
        if number is not None and number < len(self.items):
            self.chosen = number
            if click:
                await self.run(number)

    async def run(self, number: int) -> None:
        self.chosen = number
        self.say("")
        await self.items[number].action()
