"""What every Atoms screen shares: the board, the players beside it, and cascades."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from atoll.bots.atoms.coach import Coach
from atoll.games.atoms.history import History, Step, bot_name
from atoll.games.square import Square
from atoll.language import gettext, ngettext
from atoll.present.atoms import words
from atoll.terminal.atoms.board_art import BoardArt, badge
from atoll.terminal.atoms.cascade import Cascade
from atoll.terminal.rules_pages import atoms_rules, atoms_screen
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import paragraph
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Screen, Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, LAGOON, LINE, filled
from atoll.terminal.ui.text import clip, pad, width

_HEADLINE_WIDTH = 22

SaveRecord = Callable[[str, History], Awaitable[str]]
"""Stores a record under a name that the player typed, and returns where it went."""


@dataclass
class AtomsTools:
    """What one player's Atoms screens are handed."""

    pace: str = "normal"
    save_record: SaveRecord | None = None
    """None where the player may not write files."""
    review: Callable[[History], Awaitable[None]] | None = None
    coach: Coach = field(default_factory=Coach)


def fitted(headline: words.Headline) -> str:
    """It is the name that gives way."""
    room = max(4, _HEADLINE_WIDTH - width(headline.before + headline.after))
    return f"{headline.before}{clip(headline.name, room)}{headline.after}"


class BoardScreen(Screen[None]):
    def __init__(self, session: Session, tools: AtomsTools, history: History) -> None:
        super().__init__(session)
        self.tools, self.history = tools, history
        self.cascade = Cascade(tools.pace, session.refresh)
        self.advice: Square | None = None
        """A square that the engine recommends."""
        self._art: BoardArt | None = None

    def follow(self, history: History, queue: bool = False) -> None:
        """Show a newer state of the game, with the cascades that led to it."""
        old, self.history = self.history.steps, history
        self.advice = None
        continues = len(history.steps) > len(old) and (
            not old or history.steps[len(old) - 1] is old[-1]
        )
        self.cascade.play(history.steps[len(old) :][-2:] if continues else (), queue)

    def headline(self) -> str:
        game = self.history.game
        if self.history.called_off:
            return str(words.no_result_headline("stopped" if self.history.stop else "called_off"))
        seat = game.turn or game.winner or 0
        earlier = len(self.history.steps) < self._opening
        name = words.colour_name(seat) if earlier else words.name_at(self.history, seat)
        return fitted(words.headline(seat, name, won=not game.turn))

    def subline(self) -> tuple[str, int] | None:
        """Text and style for a row under the headline."""
        return None

    @property
    def _opening(self) -> int:
        return self.history.opening

    @property
    def reviewable(self) -> History | None:
        return None if self.history.game.turn else self.history

    @property
    def marked_step(self) -> Step | None:
        return self.history.steps[-1] if self.history.steps else None

    def remark(self, seat: int) -> str:
        level = self.history.level(seat)
        # A record may give a bot a name of its own.
        unnamed_bot = level > 0 and self.history.name(seat) != bot_name(level)
        return gettext("out") if self._is_out(seat) else bot_name(level) if unnamed_bot else ""

    def _is_out(self, seat: int) -> bool:
        return seat in self.history.game.out and not self.cascade.frame

    def draw_game(
        self,
        canvas: Canvas,
        cursors: dict[int, Square],
        hints: Sequence[tuple[str, str]],
        spare: int = 0,
    ) -> None:
        """`spare` is how many rows to leave free below."""
        game, frame = self.history.game, self.cascade.frame
        panel = 25 if canvas.width < 100 else 32
        room = canvas.width - panel - 3, canvas.height - 3 - spare
        if self._art is None or (self._art.size, self._art.room) != (game.board.size, room):
            self._art = BoardArt(game.board.size, room)
        art = self._art
        gap = min(5, room[0] - art.width + 1)
        x, y = (canvas.width - art.width - gap - panel + 1) // 2, 1 + (room[1] - art.height) // 2
        art.draw(canvas, x, y, frame.board if frame else game.board, frame.burst if frame else ())
        if not frame:
            canvas.pointers.append(partial(self._draw_marks, art, cursors))
        height = min(room[1], max(art.height - 1, 20))
        top = min(y + 1, 1 + (room[1] - height + 1) // 2)
        self._draw_panel(canvas, x + art.width + gap, top, panel, top + height, hints)

    async def press_shared(self, key: str) -> None:
        """The keys that mean the same on every board."""
        if key == "?":
            await read_page(self.session, gettext("Atoms rules"), atoms_rules() + atoms_screen())
        elif key in ("+", "=", "-", "_"):
            self.cascade.change_pace(faster=key in "+=")
            self.tools.pace = self.cascade.pace
            paces = {
                "slow": gettext("slow"),
                "normal": gettext("normal"),
                "fast": gettext("fast"),
                "off": gettext("off"),
            }
            self.say(
                gettext(
                    "Cascades: {pace}. + is faster, - is slower.", pace=paces[self.cascade.pace]
                )
            )
        elif key == "v" and self.tools.review and self.reviewable:
            await self.tools.review(self.reviewable)
        elif key == "r" and (save := self.tools.save_record):
            history, suggestion = (
                self.reviewable or self.history,
                time.strftime("atoms-%Y%m%d-%H%M%S.txt"),
            )
            text = gettext("Save the moves so far as a record, which 'atoll replay' steps through.")
            prompt = Prompt(
                self.session, gettext("Save"), text, lambda name: save(name, history), suggestion
            )
            if saved := await self.session.show(prompt):
                self.say(gettext("Saved as {path}", path=saved), GOOD)

    def _draw_marks(self, art: BoardArt, cursors: dict[int, Square], canvas: Canvas) -> None:
        game = self.history.game
        for seat in sorted(cursors, key=lambda seat: seat == game.turn) if game.turn else ():
            if seat not in game.out:
                art.cursor(canvas, cursors[seat], seat, seat == game.turn)
        if (last := self.marked_step) and isinstance(last.move, Square):
            art.mark_last(canvas, last.move, last.seat)
        if self.advice:
            art.mark_advice(canvas, self.advice)

    def _draw_panel(
        self, canvas: Canvas, x: int, y: int, wide: int, end: int, hints: Sequence[tuple[str, str]]
    ) -> None:
        history, frame = self.history, self.cascade.frame
        game = history.game
        shape, colour = badge(frame.seat if frame else game.turn or game.winner or 0)
        if history.called_off and not frame:
            shape, colour = " ", DIM
        headline = gettext("Wave {number}", number=frame.wave) if frame else self.headline()
        canvas.put(x, y, pad(clip(f" {shape} {headline}", wide), wide), filled(colour))
        if subline := self.subline():
            y += 1
            canvas.put(x + 3, y, *subline)
        board = frame.board if frame else game.board
        atoms = [board.atoms(seat) for seat in range(1, game.players + 1)]
        names = words.names_in(history)
        with_bars = end - y >= 2 * game.players + len(hints) + 8
        y += 2
        for seat in range(1, game.players + 1):
            (shape, colour), remark, name = badge(seat), self.remark(seat), names[seat - 1]
            to_move = seat == game.turn and not frame
            canvas.put(x, y, "»" if to_move else "", colour | BOLD)
            canvas.put(x + 1, y, shape, colour)
            style = BRIGHT | BOLD if to_move else DIM if self._is_out(seat) else colour
            after = canvas.put(x + 3, y, clip(name, wide - 8 - width(remark)), style)
            canvas.put(after + 1, y, remark, DIM)
            canvas.right(x + wide, y, str(atoms[seat - 1]), style)
            if with_bars:
                share = -(-atoms[seat - 1] * (wide - 3) // max(1, sum(atoms)))
                after = canvas.put(x + 3, y + 1, "━" * share, colour)
                canvas.put(after, y + 1, "─" * (wide - 3 - share), LINE)
            y += 1 + with_bars
        end -= len(hints)
        for row, (label, text) in enumerate(hints, end):
            canvas.put(canvas.put(x, row, label, LAGOON) + bool(label), row, text, DIM)
        self.draw_notes(canvas, x, y + 1, wide, end - 1)

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        steps = self.history.steps
        if not steps or self.cascade.frame:
            return
        moves, placed = self.history.moves, isinstance(steps[-1].move, Square)
        heading = (
            gettext("Move {number}", number=moves)
            if placed
            else ngettext("After {count} move", "After {count} moves", moves)
        )
        canvas.put(x, y, heading, DIM)
        told = clip(
            words.tell_step(self.history, len(steps) - 1), (end - y - 2) * (wide - 5) + wide
        )
        y = paragraph(canvas, x, y + 1, wide, told) + 1
        moves -= placed
        for row, step in zip(range(y, end), reversed(steps[:-1]), strict=False):
            if isinstance(step.move, Square):
                canvas.put(x, row, f"{moves:3}", DIM)
                text, moves = str(step.move), moves - 1
            else:
                text = words.leaving_note(step.move.why)
            canvas.put(x + 4, row, *badge(step.seat))
            canvas.put(x + 6, row, f"{text:4}{'✸' * min(len(step.waves), wide - 11)}", DIM)
