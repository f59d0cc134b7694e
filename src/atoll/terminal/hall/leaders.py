"""The leaderboards."""

from atoll.hall.actors import Person
from atoll.hall.ratings.service import Game
from atoll.language import gettext
from atoll.present.ratings.leaders import Leaderboard, LeaderRow, leaderboards
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about
from atoll.terminal.hall.profile import show_profile
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, TEXT, filled
from atoll.terminal.ui.text import clip, pad

_WIDTH = 66


async def show_leaders(context: HallContext, game: Game = "atoms") -> None:
    screen = _Leaders(context, game)
    await screen.load()
    await context.session.show(screen)


class _Leaders(Screen[None]):
    _boards: list[Leaderboard]

    def __init__(self, context: HallContext, game: Game) -> None:
        super().__init__(context.session)
        self._context, self._shown = context, (game, False)
        self._chosen: int | None = None
        """A player's id, so that the choice stays on them when the order changes."""
        self._top, self._page = 0, 15

    async def live(self) -> None:
        await self._context.follow(self, self._context.hall.ratings.follow, self.load)

    async def load(self) -> None:
        self._boards = leaderboards(await self._context.hall.ratings.boards(self._context.actor))

    @property
    def _board(self) -> Leaderboard:
        shown = (one for one in self._boards if (one.game, one.bots) == self._shown)
        return next(shown, self._boards[0])

    @property
    def _at(self) -> int:
        return next((at for at, one in enumerate(self._board.rows) if one.id == self._chosen), 0)

    def draw(self, canvas: Canvas) -> None:
        left, board, at = (canvas.width - _WIDTH) // 2, self._board, self._at
        x, self._page = left, canvas.height - 9
        alike = [one for one in self._boards if len(self._boards) < 5 or one.bots == board.bots]
        for one in alike:
            x = canvas.put(x, 2, f"  {one.title}  ", filled(LAGOON) if one is board else DIM) + 1
        _, player, rating, won = board.headings
        canvas.put(
            left, 4, f"{'':6}{pad(player, 30)}{clip(rating, 10):>10} {clip(won, 18):>19}", DIM
        )
        self._top = max(min(self._top, at), at - self._page + 1)
        for y, row in enumerate(board.rows[self._top : self._top + self._page], 5):
            style = BRIGHT | BOLD if row.own else TEXT
            canvas.put(left, y, _line(row), filled(LAGOON) if row is board.rows[at] else style)
            if row is board.rows[at]:
                self._chosen = row.id
        if not board.rows:
            paragraph(canvas, left + 6, 6, _WIDTH - 6, board.empty, DIM)
        if any(row.provisional for row in board.rows):
            note = gettext("Provisional: too few opponents so far")
            canvas.put(left + 6, canvas.height - 4, f"? {note}", DIM)
        for row in board.rows[self._top + self._page :]:
            if row.own:
                canvas.put(left, canvas.height - 3, _line(row), BRIGHT | BOLD)
        keys = [
            ("Tab", gettext("other game")),
            ("↑↓", gettext("choose")),
            ("Enter", gettext("challenge")),
            ("P", gettext("profile")),
            ("Esc", gettext("back")),
        ]
        frame(canvas, self, gettext("Leaderboards"), keys, self._context.actor.name)

    async def press(self, key: str) -> None:
        rows, at = self._board.rows, self._at
        self.say("")
        if key.lower() in ("esc", "q"):
            self.close()
        elif key in ("tab", "left", "right"):
            turned = self._boards.index(self._board) + (-1 if key == "left" else 1)
            board = self._boards[turned % len(self._boards)]
            self._shown, self._chosen = (board.game, board.bots), None
        elif not rows:
            return
        elif key.lower() == "p" or (key == "enter" and rows[at].own):
            await show_profile(self._context, rows[at].id)
        elif key == "enter":
            if table := await ask_about(self._context, self, Person(rows[at].id, rows[at].name)):
                await visit_table(self._context, table)
        else:
            self._chosen = rows[scrolled(key, at, self._page, len(rows) - 1)].id


def _line(row: LeaderRow) -> str:
    name = f"{row.place or '':>4} {'»' if row.own else ' '}{pad(row.name, 30)}"
    return f"{name}{row.rating:10}{'?' if row.provisional else ' '}{row.won:>19}"
