"""A screen of labelled lines to type and choices to make, sent with a button."""

from collections.abc import Awaitable, Callable, Sequence

from atoll.language import gettext
from atoll.present.parts import Option
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.dialogs import confirm
from atoll.terminal.ui.field import Field
from atoll.terminal.ui.menu import WIDTH
from atoll.terminal.ui.session import Result, Screen, Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, LINE, SAND, TEXT, filled, on
from atoll.terminal.ui.text import clip, pad, width

_NOTE_ROWS = 3
_STEPS = {"up": -1, "backtab": -1, "down": 1, "tab": 1, "enter": 1}


class TextRow:
    """Text to type. The `note` shows while it has the cursor."""

    def __init__(self, label: str, text: str = "", note: str = "", most: int = 100) -> None:
        self.label, self.note, self.field = label, note, Field(text, most)

    @property
    def value(self) -> str:
        return self.field.typed.strip()

    def draw(self, canvas: Canvas, x: int, y: int, wide: int, chosen: bool) -> None:
        if chosen:
            self.field.draw(canvas, x, y, wide)
        else:
            canvas.put(x + 2, y, clip(self.value, wide - 2) or "-", BRIGHT if self.value else DIM)

    def press(self, key: str) -> None:
        self.field.press(key)


class Pick:
    """One of a few `options`. The first is the default."""

    def __init__(self, label: str, options: Sequence[Option], value: str = "") -> None:
        self.label, self._options = label, options
        self._at = [one.value for one in options].index(value) if value else 0

    @property
    def value(self) -> str:
        return self._options[self._at].value

    @property
    def note(self) -> str:
        return self._options[self._at].note

    def draw(self, canvas: Canvas, x: int, y: int, wide: int, chosen: bool) -> None:
        label = clip(self._options[self._at].label, wide - 4)
        if not chosen:
            canvas.put(x + 2, y, label, BRIGHT)
        elif sum(width(one.label) + 3 for one in self._options) >= wide:
            end = canvas.put(x, y, f"« {label} »", filled(LAGOON))
            canvas.spots += Spot(x, y, 2, 1, "left"), Spot(x + 2, y, end - x - 2, 1, "right")
        else:
            x += 1
            for at, one in enumerate(self._options):
                end = canvas.put(x, y, f" {one.label} ", filled(LAGOON) if at == self._at else DIM)
                canvas.spots.append(Spot(x, y, end - x, 1, f"choice{at}"))
                x = end + 1

    def press(self, key: str) -> None:
        """A letter or digit goes to the next option that begins with it."""
        count = len(self._options)
        later = [(self._at + step) % count for step in range(1, count + 1)]
        if key == "left":
            self._at = (self._at - 1) % count
        elif key in ("right", " "):
            self._at = later[0]
        elif key.startswith("choice"):
            self._at = int(key.removeprefix("choice"))
        elif len(key) == 1:
            fitting = (at for at in later if self._options[at].label[:1].lower() == key.lower())
            self._at = next(fitting, self._at)


class Form(Screen[Result]):
    """Closes with what `accept` returns, and stays open, saying why, for as long as it refuses.

    `accept` reads each row's `value`. The smallest terminal has room for 12 rows.
    """

    takes_text = True

    def __init__(
        self,
        session: Session,
        title: str,
        rows: Sequence[TextRow | Pick],
        button: str,
        accept: Callable[[], Awaitable[Result]],
        text: str = "",
    ) -> None:
        super().__init__(session)
        self._title, self._rows, self._button, self._accept = title, rows, button, accept
        self._text, self._chosen, self._first = text, 0, [row.value for row in rows]

    @property
    def _row(self) -> TextRow | Pick | None:
        """None on the button."""
        return self._rows[self._chosen] if self._chosen < len(self._rows) else None

    def draw(self, canvas: Canvas) -> None:
        rows, row, left = self._rows, self._row, (canvas.width - WIDTH) // 2
        top = max(2, (canvas.height - len(rows) - _NOTE_ROWS - 7) // 2)
        if self._text:
            top = paragraph(canvas, left, top, WIDTH, self._text, DIM) + 1
        indent = max(width(one.label) for one in rows) + 2
        for y, one in enumerate(rows, top):
            canvas.put(left, y, one.label, SAND | BOLD if one is row else TEXT)
            one.draw(canvas, left + indent, y, WIDTH - indent, one is row)
            canvas.spots.append(Spot(left, y, WIDTH, 1, f"row{y - top}"))
        x, y, wide = left + indent + 1, top + len(rows) + 1, width(self._button) + 4
        style = BRIGHT | on(LINE) if row else filled(LAGOON)
        canvas.put(x, y, pad(f"[ {self._button} ]", wide), style)
        canvas.spots.append(Spot(x, y, wide, 1, "button"))
        if row:
            paragraph(canvas, left, y + 2, WIDTH, clip(row.note, _NOTE_ROWS * (WIDTH - 5)), SAND)
        keys = [("Enter", gettext("next") if row else self._button), ("↑↓", gettext("move"))]
        keys += [("←→", gettext("change"))] * isinstance(row, Pick)
        keys += [("Ctrl-U", gettext("clear"))] * isinstance(row, TextRow)
        keys += [("PgDn", gettext("to the button"))] * bool(row)
        frame(canvas, self, self._title, [*keys, ("Esc", gettext("back"))])

    def paste(self, text: str) -> None:
        if isinstance(self._row, TextRow):
            self._row.field.paste(text)

    async def press(self, key: str) -> None:
        row = self._row
        if key == "button" or (row is None and key in ("enter", " ")):
            self.close(await self._accept())
        elif key == "esc":
            changed = self._first != [one.value for one in self._rows]
            text = gettext("What you changed here has not been saved.")
            if not changed or await confirm(
                self.session, gettext("Leave this form?"), text, gettext("Leave it")
            ):
                self.close()
        elif key in _STEPS:
            self._chosen = (self._chosen + _STEPS[key]) % (len(self._rows) + 1)
        elif key in ("pgup", "pgdn"):
            self._chosen = len(self._rows) * (key == "pgdn")
        elif key.startswith("row"):
            self._chosen = int(key.removeprefix("row"))
        elif row:
            self.say("")
            row.press(key)
