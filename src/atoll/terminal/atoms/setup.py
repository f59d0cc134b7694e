"""Choosing the players and the board for a new game."""

from collections.abc import Container

from atoll.bots.atoms.bot import LEVELS
from atoll.games.atoms.board import MOST_SQUARES, SIDES, Size
from atoll.games.atoms.game import PLAYERS
from atoll.games.atoms.history import History
from atoll.language import gettext, pgettext
from atoll.present.terms import bot_manners
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import key_bar
from atoll.terminal.ui.dialogs import Dialog
from atoll.terminal.ui.session import Result, Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, LAGOON, PANEL, SAND, filled, on
from atoll.terminal.ui.text import width


def _labels() -> dict[str, str]:
    return {
        "players": gettext("Players"),
        "bots": gettext("Bots"),
        "level": gettext("Level"),
        "seat": gettext("Your seat"),
        "rows": gettext("Rows"),
        "columns": gettext("Columns"),
        "clock": gettext("Clock"),
        "private": gettext("Open to"),
    }


class OptionsForm(Dialog[Result]):
    """Numbers to turn up and down. `players`, `rows` and `columns` are always among them."""

    def __init__(self, session: Session, title: str, values: dict[str, int]) -> None:
        super().__init__(
            session, title, gettext("The original is two players on 8 rows by 8 columns.")
        )
        self.values, self._chosen = values, 0

    @property
    def size(self) -> Size:
        return Size(self.values["rows"], self.values["columns"])

    def outcome(self) -> Result:
        raise NotImplementedError

    def allowed(self, name: str) -> Container[int]:
        return {"level": range(1, len(LEVELS) + 1), "players": PLAYERS}.get(name, SIDES)

    def reading(self, name: str) -> str:
        return f"{self.values[name]:2}"

    def note(self, name: str) -> str:
        return bot_manners()[self.values[name] - 1] if name == "level" else ""

    def draw(self, canvas: Canvas) -> None:
        x, top = self.draw_box(canvas, len(self.values))
        wide = max(len(self.reading(name)) for name in self.values)
        labels = _labels()
        left = x + max(10, *(width(labels[name]) + 1 for name in self.values))
        for number, name in enumerate(self.values):
            y = top + number
            canvas.put(x, y, labels[name], BRIGHT | on(PANEL))
            style = filled(LAGOON) if number == self._chosen else BRIGHT | BOLD | on(PANEL)
            end = canvas.put(left, y, f" « {self.reading(name):^{wide}} » ", style)
            canvas.spots += (
                Spot(left, y, 4, 1, f"{number}left"),
                Spot(end - 4, y, 4, 1, f"{number}right"),
            )
            canvas.put(end + 3, y, self.note(name), SAND | on(PANEL))
            for seat in range(1, self.values[name] + 1) if name == "players" else ():
                shape, colour = badge(seat)
                canvas.put(end + 1 + 2 * seat, y, shape, colour | on(PANEL))
        key_bar(
            canvas,
            [
                ("Enter", pgettext("start a game", "play")),
                ("↑↓", gettext("choose")),
                ("←→", gettext("change")),
                ("Esc", gettext("back")),
            ],
        )

    async def press(self, key: str) -> None:
        values = self.values
        if key[1:] in ("left", "right"):
            self._chosen, key = int(key[0]), key[1:]
        if key in ("enter", " "):
            self.close(self.outcome())
        elif key == "esc":
            self.close()
        elif key in ("up", "down", "tab"):
            self._chosen = (self._chosen + (-1 if key == "up" else 1)) % len(values)
        elif key in ("left", "right"):
            self._set(list(values.values())[self._chosen] + (1 if key == "right" else -1))
        elif key.isdecimal():
            self._set(int(key))

    def _set(self, value: int) -> None:
        values = self.values
        name = list(values)[self._chosen]
        if value in self.allowed(name):
            values[name] = value
            if other := {"rows": "columns", "columns": "rows"}.get(name):
                values[other] = min(values[other], MOST_SQUARES // value)
            for other in values:  # Those that count seats shrink with the table.
                while values[other] not in self.allowed(other):
                    values[other] -= 1


class Setup(OptionsForm[History]):
    """For a game at one keyboard."""

    def __init__(self, session: Session, against_bots: bool) -> None:
        bots = {"level": 2, "seat": 1} if against_bots else {}
        super().__init__(
            session, gettext("New game"), {**bots, "players": 2, "rows": 8, "columns": 8}
        )

    def allowed(self, name: str) -> Container[int]:
        seats = range(1, self.values["players"] + 1)
        return seats if name == "seat" else super().allowed(name)

    def outcome(self) -> History:
        values, game = self.values, History.new(self.values["players"], self.size)
        return game.against(values["level"], values["seat"]) if "level" in values else game
