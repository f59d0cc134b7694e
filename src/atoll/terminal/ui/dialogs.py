"""Boxes that ask one thing, over the screen below."""

from collections.abc import Awaitable, Callable
from typing import Any

from atoll.games.names import clean_name
from atoll.language import gettext
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import Keys, frame, key_bar, key_hint
from atoll.terminal.ui.field import Field
from atoll.terminal.ui.session import Result, Screen, Session
from atoll.terminal.ui.styles import ALERT, BOLD, DIM, LAGOON, PANEL, SAND, on
from atoll.terminal.ui.text import clip, width, wrap

INSIDE = 56
ON_PANEL = on(PANEL)


class Dialog(Screen[Result]):
    overlay = True

    def __init__(self, session: Session, title: str, text: str) -> None:
        super().__init__(session)
        self.title, self.text = title, text

    def draw_box(self, canvas: Canvas, rows: int) -> tuple[int, int]:
        """Draw the box with its text and message. Return where the caller's own rows begin."""
        message = wrap(self.message, INSIDE)[:4] if self.message else ()
        text = wrap(self.text, INSIDE)[: max(8, canvas.height - rows - len(message) - 8)]
        height = len(text) + rows + len(message) + 5 + bool(message)
        x, y = (canvas.width - INSIDE) // 2, (canvas.height - height) // 2
        canvas.box(x - 3, y, INSIDE + 6, height, LAGOON | ON_PANEL)
        canvas.put(x - 1, y, f" {clip(self.title, INSIDE)} ", SAND | BOLD | ON_PANEL)
        for row, line in enumerate(text, y + 2):
            canvas.put(x, row, line, ON_PANEL)
        for row, line in enumerate(message, y + len(text) + rows + 4):
            canvas.put(x, row, line, ALERT | BOLD | ON_PANEL)
        return x, y + len(text) + 3


class Choice(Dialog[str]):
    """Closes with the chosen key in lower case, or None for Esc."""

    def __init__(
        self, session: Session, title: str, text: str, keys: Keys, enter: str = ""
    ) -> None:
        super().__init__(session, title, text)
        self._keys, self._enter = keys, enter

    def draw(self, canvas: Canvas) -> None:
        x, y = self.draw_box(canvas, len(self._keys))
        for row, (label, deed) in enumerate(self._keys, y):
            key_hint(
                canvas, x + 1, row, label, " " + clip(deed, INSIDE - 3 - width(label)), ON_PANEL
            )
        default = [("Enter", deed) for label, deed in self._keys if label.lower() == self._enter]
        key_bar(canvas, [*default, ("Esc", gettext("back"))])

    async def press(self, key: str) -> None:
        key = self._enter if key == "enter" and self._enter else key.lower()
        if key in (label.lower() for label, _ in self._keys):
            self.close(key)
        elif key == "esc":
            self.close()


async def confirm(session: Session, title: str, text: str, yes: str) -> bool:
    """Enter is no answer here: it is also the key that plays."""
    keys = ("Y", yes), ("N", gettext("No"))
    return await session.show(Choice(session, title, text, keys)) == "y"


class Prompt(Dialog[Result]):
    """A line of text. It stays open, saying why, for as long as `accept` refuses."""

    takes_text = True

    def __init__(
        self,
        session: Session,
        title: str,
        text: str,
        accept: Callable[[str], Awaitable[Result]],
        suggestion: str = "",
        secret: bool = False,
    ) -> None:
        super().__init__(session, title, text)
        self._accept, self._field, self._secret = accept, Field(suggestion, secret=secret), secret

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas, *self.draw_box(canvas, 1), INSIDE)
        key_bar(
            canvas,
            [("Enter", gettext("OK")), ("Ctrl-U", gettext("clear")), ("Esc", gettext("back"))],
        )

    def paste(self, text: str) -> None:
        self._field.paste(text)

    async def press(self, key: str) -> None:
        self.say("")
        self._field.press(key)
        if key == "enter":
            typed = self._field.typed
            if self._secret:  # Nobody can correct what they can't see.
                self._field.typed = ""
            self.close(await self._accept(typed))
        elif key == "esc":
            self.close()


async def ask_name(session: Session, why: str, suggestion: str) -> str | None:
    async def accept(typed: str) -> str:
        return clean_name(typed)

    return await session.show(Prompt(session, gettext("Your name"), why, accept, suggestion))


class Backdrop(Screen[Any]):
    """An empty screen with a title, to wait on or to put dialogs over."""

    def __init__(self, session: Session, title: str, text: str = "", keys: Keys = ()) -> None:
        super().__init__(session)
        self._title, self.text, self._keys = title, text, keys

    def draw(self, canvas: Canvas) -> None:
        for y, line in enumerate(wrap(self.text, 70)[:8], canvas.height // 2 - 1):
            canvas.centre(y, line, DIM)
        frame(canvas, self, self._title, self._keys or [("Ctrl-C", gettext("quit"))])
