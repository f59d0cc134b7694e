"""A menu of things that come and go."""

import asyncio
from collections.abc import Hashable, Sequence

from atoll.language import gettext
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.home_menu import wrap_welcome
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import BOLD, BRIGHT, SAND, TEXT


class LiveMenu(Menu):
    """As a visit's first screen it has a `greeting`, and Esc doesn't end the visit."""

    rules = ""

    def __init__(self, context: HallContext, title: str, greeting: str) -> None:
        super().__init__(context.session, title, [])
        self.context, self._greeting = context, greeting
        self.in_view = asyncio.Event()
        """Nothing is read for a menu that another screen covers."""
        self.in_view.set()

    def draw(self, canvas: Canvas) -> None:
        top = 2
        if self._greeting:
            name, welcome = self.context.hall.settings.nameplate
            lines = [(name, BRIGHT | BOLD)] * bool(name)
            lines += [(line, TEXT) for line in wrap_welcome(welcome)]
            for y, line in enumerate([*lines, (self._greeting, SAND | BOLD)], top):
                canvas.centre(y, *line)
            top += len(lines) + 2
        self.draw_items(canvas, top)
        leave = ("Q", gettext("quit")) if self._greeting else ("Esc", gettext("back"))
        keys = [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("?", gettext("rules")), leave]
        frame(canvas, self, self.title, keys, self.context.actor.name)

    async def press(self, key: str) -> None:
        if key == "?":
            await read_page(self.session, gettext("Rules"), self.rules)
        elif not (key == "esc" and self._greeting):
            await super().press(key)

    async def run(self, number: int) -> None:
        self.in_view.clear()
        try:
            await super().run(number)
        finally:
            self.in_view.set()


def grouped(heading: str, named: Sequence[tuple[Hashable, Item]]) -> list[tuple[Hashable, Item]]:
    return [
        (name, item._replace(heading="" if number else heading))
        for number, (name, item) in enumerate(named)
    ]
