"""Stepping through a record."""

import asyncio

from atoll.games.atoms.history import History
from atoll.language import gettext
from atoll.present.atoms.replay import tell_place
from atoll.terminal.atoms.board_screen import AtomsTools, BoardScreen
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Session

_SECONDS_A_MOVE = 0.5


class ReplayScreen(BoardScreen):
    def __init__(self, session: Session, tools: AtomsTools, whole: History, title: str) -> None:
        super().__init__(session, tools, whole.until(0))
        self.whole, self._title, self._playing = whole, title, False

    @property
    def reviewable(self) -> History | None:
        return self.whole

    @property
    def _opening(self) -> int:
        return self.whole.opening

    def draw(self, canvas: Canvas) -> None:
        self.draw_game(
            canvas,
            {},
            [(gettext("Home End"), gettext("first, last")), ("PgUp PgDn", gettext("ten moves"))],
        )
        keys = [
            ("←→", gettext("step")),
            ("Space", gettext("pause") if self._playing else gettext("play")),
            ("+/-", gettext("pace")),
        ]
        keys += [("V", gettext("review"))] if self.tools.review else []
        keys += [("R", gettext("save"))] if self.tools.save_record else []
        keys += ("?", gettext("rules")), ("Q", gettext("quit"))
        place = tell_place(self.history, self.whole)
        frame(canvas, self, gettext("Replay of {game}", game=self._title), keys, place)

    async def press(self, key: str) -> None:
        key, at = key.lower(), len(self.history.steps)
        self.cascade.skip()
        self.say("")
        if key in ("q", "esc"):
            self.close()
        elif key == " ":
            self._playing = not self._playing
            if self._playing and at == len(self.whole.steps):
                self.go(0)
        else:
            key = {"left": "up", "right": "down", "enter": "down"}.get(key, key)
            if (to := scrolled(key, at, 10, len(self.whole.steps))) != at:
                self._playing = False
                self.go(to)
            await self.press_shared(key)

    async def live(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_A_MOVE)
            if self._playing and not self.cascade.frame:
                self.go(len(self.history.steps) + 1)
                self._playing = len(self.history.steps) < len(self.whole.steps)

    def go(self, moves: int) -> None:
        jump = moves != len(self.history.steps) + 1
        self.follow(self.whole.until(moves))
        if jump:
            self.cascade.skip()
