"""The scoreboard of any season, with the chosen player's zone beside it."""

import asyncio

from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.leagues.views import PlayerView
from atoll.language import gettext, pgettext
from atoll.present.sinkem.words import describe_result
from atoll.terminal.sinkem.follower import LeagueFollower, draw_ships, player_label
from atoll.terminal.sinkem.seasons import show_recap, show_seasons
from atoll.terminal.sinkem.zone_art import ZoneArt
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, LAGOON, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad

_LIST_WIDTH = 42
_RETRY_SECONDS = 1
_LONGEST_WAIT = 600


async def show_scores(follower: LeagueFollower, season: int | None = None) -> None:
    screen = _Scores(follower)
    await screen.load(season or follower.view.scoreboard.season)
    await follower.session.show(screen)


class _Scores(Screen[None]):
    def __init__(self, follower: LeagueFollower) -> None:
        super().__init__(follower.session)
        self._visit = follower.visit
        self._view: PlayerView = follower.view
        self._chosen, self._top, self._page = 0, 0, 16
        self._fleets_back = 0
        """How many refits before the chosen player's present fleet."""
        self._art = ZoneArt((0, 0))
        self._turn = asyncio.Lock()

    async def load(self, season: int, player: int | None = None) -> None:
        """The choice is a player, wherever their score puts them. The default is the leader."""
        view = await self._visit.view(player, season)
        if view.enemy is None and view.scoreboard.ranking:
            view = await self._visit.view(view.scoreboard.ranking[0].player, season)
        chosen, ranking = view.enemy and view.enemy.player, view.scoreboard.ranking
        before = self._view.scoreboard.season, self._view.enemy and self._view.enemy.player
        if before != (season, chosen):
            self._fleets_back = 0
        self._view = view
        self._chosen = next((n for n, one in enumerate(ranking) if one.player == chosen), 0)
        self.session.refresh()

    async def _choose(self, row: int) -> None:
        board = self._view.scoreboard
        if row != self._chosen and 0 <= row < len(board.ranking):
            await self.load(board.season, board.ranking[row].player)

    def draw(self, canvas: Canvas) -> None:
        board, zone = self._view.scoreboard, self._view.enemy
        room = canvas.width - _LIST_WIDTH - 5, canvas.height - 13
        if self._art.room != room:
            self._art = ZoneArt(room)
        wide = _LIST_WIDTH + 3 + self._art.width
        x, y = (canvas.width - wide) // 2, 5
        heading = (
            describe_result(board, self._visit.actor.id)
            if board.ending
            else gettext("Season {number}, so far", number=board.season)
        )
        paragraph(canvas, x + 1, 2, wide - 1, clip(heading, 2 * wide - 10), SAND | BOLD)
        self._page = canvas.height - y - 3
        self._top = max(min(self._top, self._chosen), self._chosen - self._page + 1)
        canvas.put(x + 6, y, gettext("Player"), DIM)
        canvas.right(x + _LIST_WIDTH - 1, y, f"{gettext('Ships')} {gettext('Score')}", DIM)
        shown = board.ranking[self._top : self._top + self._page]
        for number, standing in enumerate(shown, self._top):
            mine = standing.player == self._visit.actor.id
            name = pad(player_label(standing, self._visit.actor.id, 23), 23)
            ships = standing.ships_left or clip(pgettext("short", "sunk"), 6)
            text = f"{standing.place:4}  {name}{ships:>6}{standing.score:6} "
            style = BRIGHT | BOLD if mine else TEXT if standing.ships_left else DIM
            style = filled(LAGOON) if number == self._chosen else style
            canvas.put(x, y + 1 + number - self._top, text, style)
        if zone:
            left = x + _LIST_WIDTH + 3
            fleet = zone.fleet - self._fleets_back
            drawn = zone.of_fleet(fleet)
            if zone.former:
                canvas.put(
                    left + 2,
                    y - 1,
                    gettext("Fleet {number} of {fleets}", number=fleet, fleets=zone.fleet),
                    DIM,
                )
            self._art.draw(canvas, left, y, drawn.marks, drawn.chart)
            draw_ships(canvas, left + 2, y + self._art.height + 1, drawn)
        else:
            canvas.put(x + 6, y + 1, gettext("Nobody has entered a fleet."), DIM)
        canvas.spots[:] = [Spot(x, y + 1, _LIST_WIDTH, len(shown), cell_width=_LIST_WIDTH)]
        keys = [("↑↓", gettext("choose a player"))]
        if zone and zone.former:
            keys = [("↑↓", gettext("player")), ("F", gettext("fleets"))]
        keys += [("P", gettext("previous"))] if board.season > 1 else []
        keys += [("N", gettext("next")), ("R", gettext("recap"))] if board.ending else []
        keys += [("A", gettext("all seasons"))] if board.ending or board.season > 1 else []
        frame(
            canvas,
            self,
            gettext("Sink'em · Scoreboard"),
            [*keys, ("Esc", gettext("go on"))],
            gettext("season {number}", number=board.season),
        )

    async def press(self, key: str) -> None:
        key, shown = key.lower(), self._view.scoreboard
        if key == "a":
            await show_seasons(self.session, self._visit)
        elif key == "r" and shown.ending:
            await show_recap(self.session, self._visit, shown.season)
        else:
            await self._move(key)

    async def _move(self, key: str) -> None:
        async with self._turn:
            board = self._view.scoreboard
            if key in ("esc", "q", "s", "enter"):
                self.close()
            elif key == "f" and self._view.enemy:
                self._fleets_back = (self._fleets_back + 1) % self._view.enemy.fleet
            elif key in ("p", "left") and board.season > 1:
                await self.load(board.season - 1)
            elif key in ("n", "right") and board.ending:
                await self.load(board.season + 1)
            else:
                await self._choose(scrolled(key, self._chosen, self._page, len(board.ranking) - 1))

    async def point(self, square: Square, click: bool) -> None:
        async with self._turn:
            await self._choose(self._top + square.row)

    async def live(self) -> None:
        async def look() -> float:
            async with self._turn:
                try:
                    zone = self._view.enemy
                    await self.load(self._view.scoreboard.season, zone.player if zone else None)
                except Refusal as refusal:
                    if refusal.code == "restored":
                        raise
                    return _RETRY_SECONDS  # The screen below reports trouble with the database.
            return _LONGEST_WAIT

        await self._visit.follow(look)
