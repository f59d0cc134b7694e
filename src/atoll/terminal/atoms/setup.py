"""Choosing the players and the board for a game at one keyboard."""

from atoll.bots.atoms.bot import LEVELS
from atoll.games.atoms.board import MOST_SQUARES, SIDES, Size
from atoll.games.atoms.game import PLAYERS
from atoll.games.atoms.history import History
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.canvas import Canvas, Spot
from atoll.terminal.chrome import key_bar
from atoll.terminal.dialogs import Dialog
from atoll.terminal.ink import BOLD, BRIGHT, LAGOON, PANEL, SAND, filled, on
from atoll.terminal.session import Session


class Setup(Dialog[History]):
    def __init__(self, session: Session, against_bots: bool) -> None:
        super().__init__(session, "New game", "The original is two players on 8 rows by 8 columns.")
        self._values = {"Players": 2, "Rows": 8, "Columns": 8}
        if against_bots:
            self._values = {"Level": 2, "Your seat": 1, **self._values}
        self._chosen = 0

    def draw(self, canvas: Canvas) -> None:
        x, top = self.draw_box(canvas, len(self._values))
        for number, (name, value) in enumerate(self._values.items()):
            y = top + number
            canvas.put(x, y, name, BRIGHT | on(PANEL))
            style = filled(LAGOON) if number == self._chosen else BRIGHT | BOLD | on(PANEL)
            canvas.put(x + 10, y, f" « {value:2} » ", style)
            canvas.spots += (
                Spot(x + 10, y, 4, 1, f"{number}left"),
                Spot(x + 14, y, 4, 1, f"{number}right"),
            )
        canvas.put(x + 21, top, LEVELS.get(self._values.get("Level", 0), ""), SAND | on(PANEL))
        for seat in range(1, self._values["Players"] + 1):
            shape, colour = badge(seat)
            canvas.put(x + 19 + 2 * seat, top + len(self._values) - 3, shape, colour | on(PANEL))
        key_bar(canvas, [("Enter", "play"), ("↑↓", "choose"), ("←→", "change"), ("Esc", "back")])

    async def press(self, key: str) -> None:
        values = self._values
        if key[1:] in ("left", "right"):
            self._chosen, key = int(key[0]), key[1:]
        if key in ("enter", " "):
            game = History.new(values["Players"], Size(values["Rows"], values["Columns"]))
            self.close(
                game.against(values["Level"], values["Your seat"]) if "Level" in values else game
            )
        elif key == "esc":
            self.close()
        elif key in ("up", "down", "tab"):
            self._chosen = (self._chosen + (-1 if key == "up" else 1)) % len(values)
        elif key in ("left", "right"):
            self._set(list(values.values())[self._chosen] + (1 if key == "right" else -1))
        elif key.isdecimal():
            self._set(int(key))

    def _set(self, value: int) -> None:
        name = list(self._values)[self._chosen]
        seats = range(1, self._values["Players"] + 1)
        allowed = {"Level": range(1, len(LEVELS) + 1), "Your seat": seats, "Players": PLAYERS}
        if value in allowed.get(name, SIDES):
            self._values[name] = value
            if name == "Players" and self._values.get("Your seat", 0) > value:
                self._values["Your seat"] = value
            if other := {"Rows": "Columns", "Columns": "Rows"}.get(name):
                self._values[other] = min(self._values[other], MOST_SQUARES // value)
