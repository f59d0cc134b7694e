"""The puzzles' screen."""

from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.terminal.atoms.board_screen import AtomsTools, BoardScreen
from atoll.terminal.puzzles.solving import Solving
from atoll.terminal.rules_pages import atoms_puzzles, atoms_rules
from atoll.terminal.ui.actions import action_keys, press_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, BOLD, DIM, GOOD, TEXT


async def play_puzzles(session: Session, hall: Hall, actor: Actor, tools: AtomsTools) -> None:
    solving = Solving(hall, actor)
    await solving.begin()
    await session.show(_PuzzleScreen(session, tools, solving, actor.name))


class _PuzzleScreen(BoardScreen):
    def __init__(self, session: Session, tools: AtomsTools, solving: Solving, name: str) -> None:
        super().__init__(session, tools, solving.history)
        self._solving, self._name, self._cursor = solving, name, Square(0, 0)

    @property
    def _open(self) -> bool:
        """To a move."""
        return self._solving.stage in ("open", "right")

    def headline(self) -> str:
        return self._solving.words.headline

    def remark(self, seat: int) -> str:
        return gettext("(you)") if seat == 1 else ""

    def draw(self, canvas: Canvas) -> None:
        solving = self._solving
        way_on = gettext("the next puzzle") if solving.finished else gettext("try again")
        hint = (gettext("Arrows"), gettext("and Enter")) if self._open else ("Enter", way_on)
        self.draw_game(canvas, {1: self._cursor} if self._open else {}, [hint])
        keys = [("+/-", gettext("pace")), ("?", gettext("rules")), ("Esc", gettext("back"))]
        frame(
            canvas,
            self,
            f"Atoms · {solving.title}",
            action_keys(self._actions(), keys, canvas.width),
            self._name,
        )

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        if not self.cascade.frame:
            solving = self._solving
            style = {"wrong": ALERT | BOLD, "solved": GOOD | BOLD}.get(solving.stage, TEXT)
            y = paragraph(canvas, x, y, wide, solving.words.text, style)
            for line in solving.score.splitlines():
                y = paragraph(canvas, x, y + 1, wide, line, DIM) - 1

    async def press(self, key: str) -> None:
        key, skipped = key.lower(), self.cascade.skip()
        self.say("")
        if key == "q" or (key == "esc" and not skipped):
            self.close()
        elif key in ARROWS:
            size = self.history.game.board.size
            self._cursor = moved(self._cursor, key, size.rows, size.columns)
        elif key in ("enter", " ") and not skipped:
            await self._go_on()
        elif key == "?":
            await read_page(self.session, gettext("Puzzles"), atoms_puzzles() + atoms_rules())
        elif key in ("+", "=", "-", "_"):
            await self.press_shared(key)
        else:
            await press_action(self, key, self._actions, self._run)

    def _actions(self) -> list[Action]:
        """Enter does those that have no key."""
        page = self._solving.page
        return [one for one in (*page.actions[self._solving.stage], page.other) if one.key]

    async def _run(self, action: Action) -> None:
        if action.name != "solution":
            await self._begin(daily=action.name == "daily")
            return
        await self._solving.show_solution()
        self.history = self._solving.history
        self.cascade.play(self.history.steps)

    async def point(self, square: Square, click: bool) -> None:
        if not (click and self.cascade.skip()) and square in self.history.game.board.size:
            self._cursor = square
            if click:
                self.say("")
                await self._go_on()

    async def _go_on(self) -> None:
        solving = self._solving
        if solving.finished:
            await self._begin(daily=False)
        elif not self._open:
            solving.take_back()
            self.history = solving.history
        else:
            seen = len(self.history.steps)
            await solving.play(self._cursor)
            self.history = solving.history
            self.cascade.play(self.history.steps[seen:])

    async def _begin(self, daily: bool) -> None:
        await self._solving.begin(daily)
        self.history, self._cursor = self._solving.history, Square(0, 0)
