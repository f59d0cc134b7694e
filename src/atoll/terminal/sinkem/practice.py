"""The slow parts of practice, done beside the screens: the bots' turn, and the odds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from atoll.games.refusal import Refusal
from atoll.games.sinkem.views import Zone
from atoll.hall.leagues.views import News
from atoll.language import gettext
from atoll.present.sinkem.play import PracticePart, practice_levels
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.dialogs import Choice
from atoll.terminal.ui.session import Session

_MOMENT = 0.4
"""Keys typed ahead wait this long for the next day, rather than be refused by the last."""


class PracticeControls:
    def __init__(
        self, session: Session, visit: LeagueVisit, refresh: Callable[[], Awaitable[None]]
    ) -> None:
        self._session, self._visit, self._refresh = session, visit, refresh
        self._service, self._actor, self._league = (
            visit.hall.leagues.practice,
            visit.actor,
            visit.league.id,
        )
        self.show_odds = False
        self.news: News | None = None
        """What the bots did when the last day ended."""
        self.trouble = ""
        self._ending: asyncio.Task[None] | None = None
        self._weighing: asyncio.Task[None] | None = None
        self._odds: tuple[Zone, list[float]] | None = None
        self._warming = asyncio.create_task(self._warm_up())

    @property
    def ending_day(self) -> bool:
        return self._ending is not None and not self._ending.done()

    async def end_day(self, season: int) -> None:
        if not self.ending_day:
            self._ending = asyncio.create_task(self._end_day(season))
            await asyncio.wait([self._ending], timeout=_MOMENT)

    def odds(self, zone: Zone) -> list[float] | None:
        """The latest worked out for this zone. Newer ones are then on their way, if needed."""
        if not (self.show_odds and zone.afloat):
            return None
        known, odds = self._odds or (None, None)
        if known != zone and (self._weighing is None or self._weighing.done()):
            self._weighing = asyncio.create_task(self._weigh(zone))
        return odds if known and known.player == zone.player else None

    async def start_afresh(self, part: PracticePart) -> bool:
        text = gettext("This ends the game in progress. Choose your next rivals.")
        if chosen := await choose_level(self._session, part.afresh.label, text, part.level):
            await self._service.open(self._actor, chosen, afresh=True)
        return chosen is not None

    def close(self) -> None:
        for task in filter(None, (self._ending, self._weighing, self._warming)):
            task.cancel()

    async def _level(self) -> int:
        return (await self._visit.view()).day.options.practice or 1

    async def _warm_up(self) -> None:
        """A first compile can go on while the player enters a fleet."""
        await asyncio.sleep(_MOMENT)
        with suppress(Refusal):
            await self._service.warm_up(await self._level())

    async def _end_day(self, season: int) -> None:
        try:
            self.news = await self._service.end_day(self._actor, self._league, season=season)
            self.trouble = ""
        except Refusal as refusal:
            self.trouble = self._session.explain(refusal)
        await self._redraw()

    async def _weigh(self, zone: Zone) -> None:
        try:
            self._odds = zone, await self._service.odds(self._actor, self._league, zone.player)
        except Refusal as refusal:
            self.show_odds, self.trouble = False, self._session.explain(refusal)
        await self._redraw()

    async def _redraw(self) -> None:
        with suppress(Refusal):  # The screen's own look will meet it too.
            await self._refresh()


async def choose_level(session: Session, title: str, text: str, usual: int) -> int | None:
    levels = [(one.value, f"{one.label}: {one.note}") for one in practice_levels()]
    chosen = await session.show(Choice(session, title, text, levels, str(usual)))
    return int(chosen) if chosen else None
