"""The leaderboards."""

from atoll.hall.actors import Person
from atoll.hall.ratings.service import Game, Rating
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, TEXT, filled
from atoll.terminal.ui.text import pad

_WIDTH = 60
_GAMES: dict[Game, str] = {"atoms": "Atoms", "sinkem": "Sink'em"}


async def show_leaders(context: HallContext, game: Game = "atoms") -> None:
    ratings, boards = context.hall.ratings, {}
    for one, title in _GAMES.items():
        boards[title] = await ratings.leaders(one)
        if bots := await ratings.leaders(one, bots=True):
            boards[f"{title} bots"] = bots
    own = {_GAMES[one]: rating for one, rating in (await ratings.own(context.actor)).items()}
    await context.session.show(_Leaders(context, boards, own, _GAMES[game]))


class _Leaders(Screen[None]):
    """The boards go by their titles."""

    def __init__(
        self,
        context: HallContext,
        boards: dict[str, list[Rating]],
        own: dict[str, Rating],
        game: str,
    ) -> None:
        super().__init__(context.session)
        self._player, self._boards, self._own, self._game = context.actor, boards, own, game
        self._context, self._top, self._page, self._chosen = context, 0, 15, 0

    def draw(self, canvas: Canvas) -> None:
        left, board = (canvas.width - _WIDTH) // 2, self._boards[self._game]
        x, self._page = left, canvas.height - 9
        for title in self._boards:
            x = canvas.put(x, 2, f"  {title}  ", filled(LAGOON) if title == self._game else DIM) + 1
        canvas.put(left, 4, f"{'':6}{'Player':31}{'Rating':>7}{'Games':>8}{'Wins':>7}", DIM)
        self._top = max(min(self._top, self._chosen), self._chosen - self._page + 1)
        for at, rating in enumerate(board[self._top : self._top + self._page], self._top):
            self._draw_row(canvas, left, 5 + at - self._top, at + 1, rating)
        if not board:
            canvas.put(left + 6, 6, "Nobody yet. Only games between people are rated.", DIM)
        own = self._own.get(self._game)
        if any(one.provisional for one in [*board, own] if one):
            canvas.put(left + 6, canvas.height - 4, "? Provisional: too few opponents so far", DIM)
        if own and own not in board:
            self._draw_row(canvas, left, canvas.height - 3, None, own)
        keys = [("Tab", "other game"), ("↑↓", "choose"), ("Enter", "challenge"), ("Esc", "back")]
        frame(canvas, self, "Leaderboards", keys, self._player.name)

    async def press(self, key: str) -> None:
        board = self._boards[self._game]
        self.say("")
        if key.lower() in ("esc", "q"):
            self.close()
        elif key == "enter" and board:
            other = Person(board[self._chosen].player, board[self._chosen].name)
            if table := await ask_about(self._context, self, other):
                await visit_table(self._context, table)
        elif key in ("tab", "left", "right"):
            titles = list(self._boards)
            at = titles.index(self._game) + (-1 if key == "left" else 1)
            self._game, self._chosen = titles[at % len(titles)], 0
        else:
            self._chosen = scrolled(key, self._chosen, self._page, max(0, len(board) - 1))

    def _draw_row(self, canvas: Canvas, x: int, y: int, place: int | None, one: Rating) -> None:
        mine = one.player == self._player.id
        text = f"{place or '':>4} {'»' if mine else ' '}{pad(one.name, 31)}"
        text += f"{one.rating:7}{'?' if one.provisional else ' '}{one.games:7}{one.wins:7}"
        style = BRIGHT | BOLD if mine else TEXT
        canvas.put(x, y, text, filled(LAGOON) if place == self._chosen + 1 else style)
