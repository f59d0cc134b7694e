"""Home: the player's own ships, and what happened while they were away."""

from collections.abc import Callable

from atoll.games.sinkem.fleet import Fleet
from atoll.games.square import Square
from atoll.hall.actors import at_this_computer
from atoll.hall.leagues.views import News
from atoll.language import gettext
from atoll.present.sinkem import play
from atoll.present.sinkem.news import describe_bots_turn, describe_news
from atoll.present.sinkem.words import count_points
from atoll.terminal.account.pin import change_pin
from atoll.terminal.sinkem.follower import (
    LeagueFollower,
    LeagueScreen,
    draw_action,
    draw_ships,
    outcome,
    shot_style,
)
from atoll.terminal.sinkem.organiser.panel import run_league
from atoll.terminal.sinkem.scores import show_scores
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_hint, paragraph
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, SAND, TEXT
from atoll.terminal.ui.text import clip


class LeagueHome(LeagueScreen[str]):
    """Closes with `players`, `enter` (a fleet), `practice`, `afresh` or `leave`."""

    def __init__(self, follower: LeagueFollower, news: News | None) -> None:
        super().__init__(follower)
        self._told: News | None = None
        self._news, self._fresh = "", frozenset[Square]()
        if news:
            self._tell(news, describe_news)

    def draw(self, canvas: Canvas) -> None:
        view, practice, in_hall = self.follower.view, self.follower.practice, self.follower.wall
        leaving = gettext("leave") if in_hall else gettext("quit")
        if practice and practice.news and practice.news is not self._told:
            self._tell(practice.news, describe_bots_turn)
        own, day, board = view.own, view.day, view.scoreboard
        art, x, y, left, wide = self.lay_out(canvas)
        marks, chart = (own.marks, own.chart) if own else (Fleet().chart, None)
        art.draw(canvas, x, y, marks, chart, self._fresh)
        self.draw_day(canvas, left, y + 1, wide)
        key_hint(canvas, left, y + 4, "1", gettext("View an enemy zone"))
        key_hint(canvas, left, y + 5, "2", gettext("Leave") if in_hall else gettext("Quit"))
        row, end = y + 7, y + art.height
        if (enter := self.follower.enter_action) and own:
            draw_action(canvas, left, y + 3, enter)
        if view.organises:
            key_hint(canvas, left, y + 6, "O", gettext("Run the league"))
            row += 1
        if own:
            me = board.standing(own.player)
            text = gettext(
                "{points}, place {place} of {players}",
                points=count_points(me.score),
                place=me.place,
                players=len(board.players),
            )
            canvas.put(left, row, text, BRIGHT | BOLD)
            draw_ships(canvas, left, row + 1, own)
            row += 7
        elif day.no_joining:
            row = paragraph(canvas, left, row, wide, day.no_joining.message) + 1
        elif enter:
            draw_action(canvas, left, row - 1, enter)
            row += 1
        if view.alone:
            how = (
                gettext("Rivals appear here as they join.")
                if in_hall
                else gettext("Rivals join by running 'atoll sinkem' here.")
            )
            row = paragraph(canvas, left, row, wide, f"{play.only_player()} {how}", TEXT) + 1
            draw_action(canvas, left, row, play.practise_action())
            row += 2
        elif self._news:
            row = paragraph(canvas, left, row, wide, clip(self._news, 5 * (wide - 6)), SAND) + 1
        self._draw_latest(canvas, left, row, wide, end)
        keys = [
            ("S", gettext("scoreboard")),
            ("N", gettext("news")),
            ("H", gettext("history")),
            ("L", gettext("league log")),
        ]
        if practice:
            keys = [
                ("S", gettext("scoreboard")),
                ("H", gettext("history")),
                ("L", gettext("log")),
                ("R", gettext("start afresh")),
            ]
        elif in_hall:
            keys[3:] = ("L", gettext("log")), ("W", gettext("wall"))
        elif at_this_computer(self.follower.visit.actor):
            keys.append(("K", gettext("PIN")))
        self.draw_frame(canvas, gettext("Home"), [*keys, ("?", gettext("rules")), ("Q", leaving)])

    async def act(self, key: str) -> None:
        key, follower = key.lower(), self.follower
        if key in ("1", "enter"):
            self.close("players")
        elif key in ("2", "q", "esc"):
            self.close("leave")
        elif key == "f" and follower.enter_action:
            self.close("enter")
        elif key == "o" and follower.view.organises:
            await run_league(self.session, follower.visit)
        elif key == "p" and not follower.practice:
            self.close("practice")
        elif key == "t":
            await self.end_day()
        elif key == "r" and follower.practice and (part := follower.practice_part):
            if await follower.practice.start_afresh(part):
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
            await self.show_shots(gettext("Since your last visit"), shots)
        elif key == "h" and follower.view.own:
            await self.show_shots(gettext("Shots at your zone"), follower.view.own.shots)
        elif key == "l":
            await self.show_shots(gettext("Every shot this season"), await follower.visit.log())

    def _tell(self, news: News, tell: Callable[[News, int], str]) -> None:
        me, own = self.follower.visit.actor.id, self.follower.view.own
        self._told, self._news = news, tell(news, me)
        self._fresh = frozenset(s.square for s in news.shots.at(me) if own and s.fleet == own.fleet)

    def _draw_latest(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        latest, me = self.follower.view.latest, self.follower.visit.actor.id
        if latest and y + 1 < end:
            canvas.put(x, y, gettext("Latest shots"), DIM)
            for row, number in zip(range(y + 1, end), range(len(latest)), strict=False):
                shot, room = latest[-1 - number], (wide - 12) // 2
                who = f"{clip(shot.shooter, room)} → {clip(shot.target, room)}"
                canvas.put(
                    x,
                    row,
                    clip(f"{shot.square} {outcome(shot):4} {who}", wide),
                    shot_style(shot, me),
                )
