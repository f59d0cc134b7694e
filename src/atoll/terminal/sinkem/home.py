"""Home: the player's own ships, and what happened while they were away."""

from collections.abc import Callable

from atoll.games.sinkem.fleet import Fleet
from atoll.games.square import Square
from atoll.games.words import count
from atoll.hall.actors import at_this_computer
from atoll.hall.leagues.views import News
from atoll.terminal.account.pin import change_pin
from atoll.terminal.sinkem import words
from atoll.terminal.sinkem.follower import LeagueFollower, LeagueScreen, draw_ships, shot_style
from atoll.terminal.sinkem.organiser.panel import run_league
from atoll.terminal.sinkem.scores import show_scores
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_hint, paragraph
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, SAND, TEXT
from atoll.terminal.ui.text import clip

_JOINING_HALL = "Rivals appear here as they join."
_JOINING_HERE = "Rivals join by running 'atoll sinkem' here."


class LeagueHome(LeagueScreen[str]):
    """Closes with `players`, `enter` (a fleet), `practice`, `afresh` or `leave`."""

    def __init__(self, follower: LeagueFollower, news: News | None) -> None:
        super().__init__(follower)
        self._told: News | None = None
        self._news, self._fresh = "", frozenset[Square]()
        if news:
            self._tell(news, words.tell_news)

    def draw(self, canvas: Canvas) -> None:
        view, practice, in_hall = self.follower.view, self.follower.practice, self.follower.wall
        leaving = "leave" if in_hall else "quit"
        if practice and practice.news and practice.news is not self._told:
            self._tell(practice.news, words.tell_night)
        own, day, board = view.own, view.day, view.scoreboard
        art, x, y, left, wide = self.lay_out(canvas)
        marks, chart = (own.marks, own.chart) if own else (Fleet().chart, None)
        art.draw(canvas, x, y, marks, chart, self._fresh)
        self.draw_day(canvas, left, y + 1, wide)
        key_hint(canvas, left, y + 4, "1", "View an enemy zone")
        key_hint(canvas, left, y + 5, "2", leaving.capitalize())
        row, end = y + 7, y + art.height
        if day.may_refit:
            key_hint(canvas, left, y + 3, "F", "Hide a new fleet")
        if view.organises:
            key_hint(canvas, left, y + 6, "O", "Run the league")
            row += 1
        if own:
            me = board.standing(own.player)
            text = f"{count(me.score, 'point')}, place {me.place} of {len(board.players)}"
            canvas.put(left, row, text, BRIGHT | BOLD)
            draw_ships(canvas, left, row + 1, own)
            row += 7
        elif day.no_joining:
            row = paragraph(canvas, left, row, wide, day.no_joining.message) + 1
        else:
            key_hint(canvas, left, row - 1, "F", "Enter a fleet")
            row += 1
        if view.alone:
            text = f"You are the only player so far. {_JOINING_HALL if in_hall else _JOINING_HERE}"
            row = paragraph(canvas, left, row, wide, text, TEXT) + 1
            key_hint(canvas, left, row, "P", "Practise against bots")
            row += 2
        elif self._news:
            row = paragraph(canvas, left, row, wide, clip(self._news, 5 * (wide - 6)), SAND) + 1
        self._draw_latest(canvas, left, row, wide, end)
        keys = [("S", "scoreboard"), ("N", "news"), ("H", "history"), ("L", "league log")]
        if practice:
            keys = [("S", "scoreboard"), ("H", "history"), ("L", "log"), ("R", "start afresh")]
        elif in_hall:
            keys[3:] = ("L", "log"), ("W", "wall")
        elif at_this_computer(self.follower.visit.actor):
            keys.append(("K", "PIN"))
        self.draw_frame(canvas, "Home", [*keys, ("?", "rules"), ("Q", leaving)])

    async def act(self, key: str) -> None:
        key, follower = key.lower(), self.follower
        if key in ("1", "enter"):
            self.close("players")
        elif key in ("2", "q", "esc"):
            self.close("leave")
        elif key == "f" and not follower.view.day.no_joining:
            self.close("enter")
        elif key == "o" and follower.view.organises:
            await run_league(self.session, follower.visit)
        elif key == "p" and not follower.practice:
            self.close("practice")
        elif key == "t" and follower.practice and follower.view.own:
            await follower.practice.end_day(follower.season)
        elif key == "r" and follower.practice:
            if await follower.practice.start_afresh():
                self.close("afresh")
        elif key == "w" and follower.wall and not follower.practice:
            await follower.wall(follower.visit.league)
        elif key == "k" and at_this_computer(follower.visit.actor):
            self.say(
                await change_pin(self.session, follower.visit.hall, follower.visit.actor), GOOD
            )
        elif key == "s":
            await show_scores(follower)
        elif key == "n":
            news = await follower.visit.news()
            shots = [*news.finished_shots, *news.shots] if news.finished_shots else news.shots
            await self.show_shots("Since your last visit", shots)
        elif key == "h" and follower.view.own:
            await self.show_shots("Shots at your zone", follower.view.own.shots)
        elif key == "l":
            await self.show_shots("Every shot this season", await follower.visit.log())

    def _tell(self, news: News, tell: Callable[[News, int], str]) -> None:
        me, own = self.follower.visit.actor.id, self.follower.view.own
        self._told, self._news = news, tell(news, me)
        self._fresh = frozenset(s.square for s in news.shots.at(me) if own and s.fleet == own.fleet)

    def _draw_latest(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        latest, me = self.follower.view.latest, self.follower.visit.actor.id
        if latest and y + 1 < end:
            canvas.put(x, y, "Latest shots", DIM)
            for row, number in zip(range(y + 1, end), range(len(latest)), strict=False):
                shot, room = latest[-1 - number], (wide - 12) // 2
                who = f"{clip(shot.shooter, room)} → {clip(shot.target, room)}"
                canvas.put(x, row, f"{shot.square} {shot.result:4} {who}", shot_style(shot, me))
