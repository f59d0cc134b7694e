"""The home screen."""

from collections.abc import Sequence

from atoll.language import gettext
from atoll.terminal.rules_pages import atoms_rules, sinkem_rules
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.languages import LANGUAGE_KEY, all_names, pick_language
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, RIPPLE, SAND, SEATS, SHALLOWS
from atoll.terminal.ui.text import width, wrap

_LOGO = (
    (" ▄████▄  ████████ ", " ▄██████▄ ", " ██      ██     "),
    ("██▀  ▀██    ██    ", "██▀    ▀██", " ██      ██     "),
    ("████████    ██    ", "██▄    ▄██", " ██      ██     "),
    ("██    ██    ██    ", " ▀██████▀ ", " ███████ ███████"),
)


def wrap_welcome(welcome: str) -> tuple[str, ...]:
    return wrap(welcome, 75) if welcome else ()


class HomeMenu(Menu):
    def __init__(self, session: Session, items: Sequence[Item], greeting: str = "") -> None:
        super().__init__(session, "", items)
        self._greeting = greeting

    def nameplate(self) -> tuple[str, str]:
        """The hall's own name and welcome."""
        return "", ""

    def draw(self, canvas: Canvas) -> None:
        name, welcome = self.nameplate()
        said = wrap_welcome(welcome)
        rows = len(self.items) + 10 + 2 * bool(self._greeting) + len(said)
        top = max(1, (canvas.height - rows) // 2)
        left = (canvas.width - 44) // 2
        for y, (before, ring, after) in enumerate(_LOGO, top):
            x = canvas.put(canvas.put(left, y, before, LAGOON), y, ring, SAND)
            canvas.put(x, y, after, LAGOON)
        canvas.put(left + 21, top + 1, "● ▲", SEATS[0])
        canvas.put(left + 23, top + 1, "▲", SEATS[1])
        canvas.put(left + 21, top + 2, "≈≈≈≈", RIPPLE)
        canvas.centre(top + 4, "~  ~ ≈~" + "≈≈~" * 14 + "≈ ~  ~ ", SHALLOWS)
        if name:
            canvas.centre(top + 5, name, BRIGHT | BOLD)
        else:
            canvas.centre(top + 5, gettext("a game hall for Atoms and Sink'em"), DIM)
        for y, line in enumerate(said, top + 6):
            canvas.centre(y, line)
        top += len(said)
        canvas.centre(top + 7, self._greeting, SAND | BOLD)
        self.draw_items(canvas, top + (9 if self._greeting else 7))
        frame(
            canvas,
            self,
            "",
            [
                ("↑↓", gettext("choose")),
                ("Enter", gettext("go")),
                ("?", gettext("rules")),
                ("Q", gettext("quit")),
            ],
            offer := f"{LANGUAGE_KEY}  {all_names()}",
        )
        canvas.spots.append(Spot(canvas.width - width(offer), 0, width(offer), 1, LANGUAGE_KEY))

    def reword(self) -> None:
        """The reader has picked another language."""

    async def press(self, key: str) -> None:
        if key == "?":
            await read_page(self.session, gettext("Rules"), atoms_rules() + sinkem_rules())
        elif key == LANGUAGE_KEY:
            if await pick_language(self.session):
                self.say("")
                self.reword()
        elif key != "esc":  # One Esc too many on the way back should not end the program.
            await super().press(key)
