"""A list to choose from, by key, arrows or mouse."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from atoll.games.square import Square
from atoll.terminal.canvas import Canvas, Spot
from atoll.terminal.chrome import frame
from atoll.terminal.ink import BOLD, BRIGHT, DIM, LAGOON, SAND, filled
from atoll.terminal.reader import scrolled
from atoll.terminal.session import Screen, Session
from atoll.terminal.text import clip, pad

WIDTH = 69


class Item(NamedTuple):
    key: str
    label: str
    note: str
    action: Callable[[], Awaitable[object]]
    heading: str = ""
    """Shown beside the first item of a group."""


class Menu(Screen[None]):
    """Runs the chosen item, and comes back."""

    def __init__(self, session: Session, title: str, items: Sequence[Item]) -> None:
        super().__init__(session)
        self.title, self.items, self.chosen = title, items, 0
        self._rows: list[int | None] = []
        """The item drawn on each row."""

    def draw(self, canvas: Canvas) -> None:
        self.draw_items(canvas, max(2, (canvas.height - len(self.items)) // 2 - 1))
        frame(canvas, self, self.title, [("↑↓", "choose"), ("Enter", "go"), ("Esc", "back")])

    def draw_items(self, canvas: Canvas, top: int) -> None:
        left = (canvas.width - WIDTH) // 2
        indent = 10 if any(item.heading for item in self.items) else 0
        self._rows = []
        room = canvas.height - top - 3
        first = max(0, self.chosen - room + 1)
        for number, item in enumerate(self.items[first : first + room], first):
            self._rows += [None, number] if number and item.heading else [number]
            x, y = left + indent, top + len(self._rows) - 1
            canvas.put(left, y, item.heading, SAND | BOLD)
            label, note = pad(item.label, 24), clip(item.note, WIDTH - indent - 30)
            if number == self.chosen:
                row = pad(f" {item.key.upper():1}  {label} {note}", WIDTH - indent)
                canvas.put(x, y, row, filled(LAGOON))
            else:
                canvas.put(x + 1, y, item.key.upper(), LAGOON | BOLD)
                canvas.put(canvas.put(x + 4, y, label, BRIGHT) + 1, y, note, DIM)
        canvas.spots.append(Spot(left, top, WIDTH, len(self._rows), cell_width=WIDTH))

    async def press(self, key: str) -> None:
        keys = [item.key for item in self.items]
        if key.lower() in keys:
            await self._run(keys.index(key.lower()))
        elif key in ("enter", " "):
            await self._run(self.chosen)
        elif key.lower() in ("esc", "q"):
            self.close()
        else:
            self.chosen = scrolled(key, self.chosen, len(keys), len(keys) - 1)

    async def point(self, square: Square, click: bool) -> None:
        number = self._rows[square.row]
        if number is not None and number < len(self.items):
            self.chosen = number
            if click:
                await self._run(number)

    async def _run(self, number: int) -> None:
        self.chosen = number
        self.say("")
        await self.items[number].action()
