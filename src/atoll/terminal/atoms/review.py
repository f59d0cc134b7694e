"""Reviewing a game: a graph of winning chances, the turning points, and other moves tried."""

from dataclasses import replace

from atoll.bots.atoms.review import Chances, Comment, Trial, turning_points
from atoll.games.atoms.history import History, Step
from atoll.games.square import Square
from atoll.language import gettext
from atoll.present.atoms.replay import screen_actions, tell_place
from atoll.present.atoms.review import (
    no_turning_point,
    percent,
    percents,
    reader_seat,
    tell_comment,
    tell_trial,
    warming_up,
)
from atoll.present.atoms.words import colour_name, name_at
from atoll.present.parts import Action
from atoll.tasks import detached
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.ui.actions import MORE, action_keys, press_action
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, GOOD, LINE, SAND, TEXT
from atoll.terminal.ui.text import clip

_LEVEL_TO_PLAY_ON = 5


class ReviewScreen(ReplayScreen):
    """Each position is shown with the comment on the move that came next."""

    def __init__(self, session: Session, tools: AtomsTools, whole: History) -> None:
        super().__init__(session, tools, whole, "")
        self.play_on: History | None = None
        """The game that the player chose to go on with, if any."""
        self.comments: dict[int, Comment] = {}
        self._turns: list[int] = []
        """How many moves came before each turning point."""
        self.own_seats = list(whole.people)
        self.seat = (whole.people or [1])[0]
        self._review = tools.coach.begin_review(whole)
        self._trial: Trial | None = None
        """A line that is on the board in place of the game."""
        self._analysed = False
        self._graph: tuple[object, list[str]] = None, []
        self._columns = 1

    @property
    def reviewable(self) -> History | None:
        return None

    @property
    def marked_step(self) -> Step | None:
        if self._trial:
            return self._trial.steps[-1]
        return next(iter(self.whole.steps[self._at :]), None)

    @property
    def _at(self) -> int:
        """How many of the game's own steps are on the board."""
        return len(self.history.steps) - (len(self._trial.steps) if self._trial else 0)

    def go(self, moves: int) -> None:
        if self._trial:
            self.history, self._trial = self.whole.until(self._at), None
        super().go(moves)

    def draw(self, canvas: Canvas) -> None:
        rows = min(
            6 if canvas.height < 36 else 8, canvas.height - 8 - self.whole.game.board.size.rows
        )
        self.advice = None if self._trial else self._better_move
        self.draw_game(canvas, {}, [], spare=rows + 2)
        canvas.spots.clear()
        self._draw_graph(canvas, canvas.height - rows - 3, rows)
        keys = [
            ("←→", gettext("step")),
            ("N", gettext("next !")),
            ("Tab", gettext("player")),
            ("Q", gettext("quit")),
        ]
        if self._trial:
            keys = [("Enter", gettext("back to the game"))]
        # Keys that can't be used just now keep their place, and say why when pressed.
        shown = [replace(one, unavailable="") for one in self._actions()]
        keys = list(action_keys(shown, keys, canvas.width))
        frame(
            canvas,
            self,
            gettext("Review"),
            keys,
            tell_place(self.whole.until(self._at), self.whole),
        )

    @property
    def _better_move(self) -> Square | None:
        comment = self.comments.get(self._at)
        return comment.best if comment and comment.best != comment.played else None

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        at, room = self._at, (end - y + 2) * (wide - 4)
        you = reader_seat(self.whole, self.own_seats, at + 1)
        if trial := self._trial:
            line = " ".join(str(step.move) for step in trial.steps)
            canvas.put(x, y, clip(gettext("What if {line}", line=line), wide), DIM)
            text = clip(tell_trial(trial, you), room)
            paragraph(canvas, x, y + 1, wide, text, SAND if trial.verdict == "worse" else GOOD)
        elif comment := self.comments.get(at):
            turning = at in self._turns
            move, heading = self.history.moves + 1, gettext("Next")
            if turning:
                heading = gettext(
                    "Turning point {number}: move {move}",
                    number=self._turns.index(at) + 1,
                    move=move,
                )
            elif comment.best:
                heading = gettext("Next: move {move}", move=move)
            canvas.put(x, y, clip(heading, wide), ALERT | BOLD if turning else DIM)
            text = clip(tell_comment(self.whole, comment, you), room)
            paragraph(canvas, x, y + 1, wide, text, SAND if turning else TEXT)

    async def press(self, key: str) -> None:
        at, game = self._at, self.history.game
        if self._trial and key not in ("+", "=", "-", "_", "?"):
            if self.cascade.skip():
                return
            self.go(at)
            if key.lower() not in ("b", "t", "n", "p", MORE):
                return
        if key.lower() == "p":
            self._playing = False
        if key.lower() == "n" and self._turns:
            self.go(next((turn for turn in self._turns if turn > at), self._turns[0]))
        elif key == "tab":
            self.seat = self.seat % game.players + 1
        elif not await press_action(self, key.lower(), self._actions, self._run):
            await super().press(key)

    @property
    def _level(self) -> int:
        return max(self.whole.bots, default=0) or _LEVEL_TO_PLAY_ON

    def _actions(self) -> tuple[Action, ...]:
        return screen_actions(self.history.game, self.seat, self._level, self._analysed)

    async def _run(self, action: Action) -> None:
        if action.name == "play_on":
            self.play_on = self.history.played_on(self._level, self.seat)
            self.close()
        else:
            await self._try_a_move(best=action.name == "better_line")

    async def _try_a_move(self, best: bool) -> None:
        start = self.history

        async def legal(name: str) -> str:
            start.game.place(Square.parse(name))
            return name

        self._playing, square = False, self.comments[self._at].best if best else None
        if not square:
            text = gettext(
                "Which square should {colour} play, such as B2?",
                colour=colour_name(start.game.turn or 1),
            )
            if not (
                name := await self.session.show(Prompt(self.session, gettext("Try"), text, legal))
            ):
                return
            square = Square.parse(name)
        trial = await self.answer(len(start.steps) + 1, square)
        for step in trial.steps:
            start = start.play(step.move)
        self.history, self._trial = start, trial
        self.cascade.play(trial.steps)

    async def answer(self, number: int, square: Square) -> Trial:
        return await detached(lambda: self._review.try_move(number, square))

    async def point(self, square: Square, click: bool) -> None:
        if click:
            self.go(self._move_at(square.column))

    async def analyse(self) -> None:
        """Fill in the comments."""
        while not self._review.done:
            progress = gettext(
                "Reviewing: {place}",
                place=tell_place(self.whole.until(len(self.comments)), self.whole),
            )
            self.say(progress if self.tools.coach.warm else warming_up(), SAND)
            self.session.refresh()
            await detached(self._review.advance)
            self.comments = {number - 1: one for number, one in self._review.comments.items()}

    async def live(self) -> None:
        await self.analyse()
        self._analysed = True
        self._turns = [turn.number - 1 for turn in turning_points(list(self.comments.values()))]
        self.say("" if self._turns else no_turning_point())
        if self._turns and not self.history.steps:
            self.go(self._turns[0])
        self.session.refresh()
        await super().live()

    def _move_at(self, column: int) -> int:
        return round(column * len(self.whole.steps) / max(1, self._columns - 1))

    def _column_of(self, moves: int) -> int:
        return round(moves * (self._columns - 1) / max(1, len(self.whole.steps)))

    def _chances(self, moves: int) -> Chances:
        if comment := self.comments.get(moves):
            return comment.before
        last = self.comments.get(moves - 1)
        return last.after if last else ()

    def _draw_graph(self, canvas: Canvas, y: int, rows: int) -> None:
        self._columns = min(canvas.width - 9, 130)
        x, at = (canvas.width - self._columns + 5) // 2, self._at
        shape, colour = badge(self.seat)
        title = gettext("{name}'s chances", name=clip(name_at(self.whole, self.seat), 30))
        if chances := self._chances(at):
            title += f": {percents(chances)[self.seat - 1]}"
        canvas.put(x, y - 1, f"{shape} {title}", colour | BOLD)
        if self._graph[0] != (state := (len(self.comments), self.seat, self._columns, rows)):
            self._graph = state, self._bars(rows)
        here = self._column_of(at)
        for row, bars in enumerate(self._graph[1]):
            canvas.put(x, y + row, bars, colour)
            canvas.put(x + here, y + row, bars[here].strip("· ") or "│", BRIGHT)
        for row, label in (0, 100), (rows // 2, 50), (rows - 1, 0):
            canvas.right(x - 1, y + row, percent(label), DIM)
        canvas.put(x, y + rows, "─" * self._columns, LINE)
        for turn in self._turns:
            canvas.put(x + self._column_of(turn), y + rows, "!", ALERT | BOLD)
        canvas.spots.append(Spot(x, y, self._columns, rows + 1))

    def _bars(self, rows: int) -> list[str]:
        chances = [self._chances(self._move_at(column)) for column in range(self._columns)]
        halves = [round(each[self.seat - 1] * rows * 2) if each else 0 for each in chances]
        lines = []
        for row in range(rows):
            floor, gap = 2 * (rows - 1 - row), "·" if row == rows // 2 else " "
            lines.append("".join((gap + "▄█")[max(0, min(2, top - floor))] for top in halves))
        return lines
