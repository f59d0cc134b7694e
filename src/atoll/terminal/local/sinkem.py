"""Sink'em's screens, for a player who gives their name at this computer."""

from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING, Any

from atoll.language import gettext
from atoll.local.data import LocalData
from atoll.tasks import until_one_ends
from atoll.terminal.local.entering import enter_on_screen
from atoll.terminal.local.hall import open_hall
from atoll.terminal.ui.dialogs import Backdrop, ask_name
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.session import Session

if TYPE_CHECKING:
    from atoll.hall.actors import Actor
    from atoll.hall.hall import Hall


class SinkemScreens:
    def __init__(self, session: Session, local_data: LocalData) -> None:
        self._session, self._local_data = session, local_data

    def home_items(self) -> list[Item]:
        return [
            Item(
                "5",
                gettext("Play in a league"),
                gettext("five shots a day"),
                self._choose_league,
                "Sink'em",
            ),
            Item("6", gettext("Practice"), gettext("against bots, at your pace"), self.practice),
        ]

    async def league(self, league: str, name: str | None) -> None:
        session = self._session
        opening = Backdrop(session, "Sink'em", gettext("Opening the league..."))

        async def play(hall: "Hall", actor: "Actor") -> None:
            from atoll.terminal.sinkem.flow import play_league
            from atoll.terminal.sinkem.visit import LeagueVisit

            found = await hall.leagues.queries.find(actor, league)
            visit = await session.waiting(opening, LeagueVisit.begin(hall, actor, found.id))
            await play_league(session, visit, SystemRandom())

        await self._as_player(name, opening, play)

    async def practice(self, name: str | None = None, level: int | None = None) -> None:
        async def play(hall: "Hall", actor: "Actor") -> None:
            from atoll.terminal.sinkem.flow import play_practice

            await play_practice(self._session, hall, actor, SystemRandom(), level)

        opening = Backdrop(self._session, "Sink'em", gettext("Opening your practice..."))
        await self._as_player(name, opening, play)

    async def _as_player(
        self,
        name: str | None,
        opening: Backdrop,
        play: Callable[["Hall", "Actor"], Coroutine[Any, Any, None]],
    ) -> None:
        async def arrive(name: str) -> tuple["Hall", "Actor | None"]:
            hall = await stack.enter_async_context(open_hall(self._local_data))
            return hall, await enter_on_screen(self._session, hall, name)

        if name := name or await self._ask_name():
            async with AsyncExitStack() as stack:
                hall, actor = await self._session.waiting(opening, arrive(name))
                if not actor:
                    return
                self._local_data.settings.name = actor.name
                await until_one_ends(play(hall, actor), hall.feed.guard(actor))

    async def _ask_name(self) -> str | None:
        session, why = self._session, gettext("Your fleet and your score go by this name.")
        asking = ask_name(session, why, self._local_data.last_name)
        return await session.waiting(Backdrop(session, "Sink'em"), asking)

    async def _choose_league(self) -> None:
        async def names() -> list[str]:
            async with open_hall(self._local_data) as hall:
                return await hall.leagues.queries.names()

        opening = Backdrop(self._session, "Sink'em", gettext("Opening the leagues..."))
        leagues = await self._session.waiting(opening, names())
        if len(leagues) == 1:
            await self.league(leagues[0], None)
        else:
            items = [Item("", name, "", partial(self.league, name, None)) for name in leagues]
            await self._session.show(Menu(self._session, gettext("Sink'em · Leagues"), items))
