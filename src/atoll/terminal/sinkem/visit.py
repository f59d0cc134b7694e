"""One player's visit to a league, which remembers how far they have read."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from atoll.games.refusal import Refusal
from atoll.games.sinkem.views import Shots
from atoll.games.square import Square
from atoll.hall.actors import Actor, at_this_computer
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import MAIN, timezone_notice
from atoll.hall.leagues.views import Bookmark, Firing, News, PlayerView
from atoll.language import gettext
from atoll.tasks import until_one_ends
from atoll.terminal.hall.pacing import wait_to_redraw

_REST_SECONDS = 0.25
_LOCAL_SECONDS = 2
"""A restore may send no signal, and a local visit has no heartbeat to notice it."""


class LeagueVisit:
    def __init__(self, hall: Hall, actor: Actor, first: PlayerView, last: Bookmark | None) -> None:
        self.hall, self.actor, self.league, self.first_view = hall, actor, first.league, first
        self._queries, self._last_visit, self._seen = hall.leagues.queries, last, first.seen

    @classmethod
    async def begin(cls, hall: Hall, actor: Actor, league: int) -> "LeagueVisit":
        first = await hall.leagues.queries.view(actor, league)
        return cls(hall, actor, first, await hall.leagues.queries.bookmark(actor, league))

    @property
    def first_time(self) -> bool:
        return self._last_visit is None

    @property
    def notice(self) -> str | None:
        """For whoever first opens `main` on the hall's own computer, and may have made it."""
        if self.first_time and self.league.name == MAIN and at_this_computer(self.actor):
            return timezone_notice(MAIN, self.first_view.day.options.timezone)
        return None

    async def view(
        self, enemy: int | None = None, season: int | None = None, with_states: bool = False
    ) -> PlayerView:
        view = await self._queries.view(self.actor, self.league.id, enemy, season, with_states)
        self._seen = max(self._seen, view.seen)
        return view

    async def fire(self, target: int, square: Square, season: int | None = None) -> Firing:
        firing = await self.hall.leagues.fire(
            self.actor, self.league.id, target, square, season=season
        )
        self._seen = Bookmark(firing.shot.season, firing.number)
        return firing

    async def log(self) -> Shots:
        shots = await self._queries.log(self.actor, self.league.id)
        self._seen = Bookmark(shots.season, len(shots))
        return shots

    async def news(self) -> News:
        news = await self._queries.news(self.actor, self.league.id, self._last_visit)
        self._seen = news.seen
        return news

    async def follow(self, look: Callable[[], Awaitable[float]]) -> NoReturn:
        """Call `look` when the league may have changed, or the seconds that it returned are up.

        It ends with a refusal after a restore, which no amount of trying again would cure.
        """
        restored = asyncio.Event()

        async def look_in_turn() -> float:
            await wait_to_redraw(self.hall)
            try:
                seconds = await look()
            except Refusal as refusal:
                if refusal.code == "restored":
                    restored.set()
                raise
            return min(seconds, _LOCAL_SECONDS) if at_this_computer(self.actor) else seconds

        following = self._queries.follow(self.league.id, look_in_turn, _REST_SECONDS)
        await until_one_ends(following, restored.wait())
        raise Refusal(
            "restored", gettext("The hall was restored from a backup. Open the league again.")
        )

    async def leave(self) -> None:
        """If the bookmark can't be stored, the player only sees some news twice."""
        if self._seen != self._last_visit:
            with suppress(Refusal):
                await self.hall.leagues.mark_read(self.actor, self.league.id, self._seen)
