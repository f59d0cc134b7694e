"""Handing the Sink'em screens this computer's database and player."""

import asyncio
from functools import partial
from random import SystemRandom

from atoll.cli.computer import Computer
from atoll.terminal.dialogs import Backdrop, ask_name
from atoll.terminal.menu import Item, Menu
from atoll.terminal.session import Session


class SinkemScreens:
    def __init__(self, session: Session, computer: Computer) -> None:
        self._session, self._computer = session, computer

    def home_items(self) -> list[Item]:
        return [Item("5", "Play in a league", "five shots a day", self._choose_league, "Sink'em")]

    async def league(self, league: str, name: str | None) -> None:
        session, computer = self._session, self._computer
        why, asking = "Your fleet and your score go by this name.", Backdrop(session, "Sink'em")
        if name := name or await session.waiting(
            asking, ask_name(session, why, computer.last_name)
        ):
            opening = Backdrop(session, "Sink'em", "Opening the league...")
            visit = await session.waiting(opening, asyncio.to_thread(computer.visit, league, name))
            computer.settings.name = visit.player.name
            from atoll.terminal.sinkem.tour import tour

            await tour(session, visit, SystemRandom())

    async def _choose_league(self) -> None:
        def names() -> list[str]:
            from atoll.hall.league import league_names

            return league_names(self._computer.database())

        opening = Backdrop(self._session, "Sink'em", "Opening the leagues...")
        leagues = await self._session.waiting(opening, asyncio.to_thread(names))
        if len(leagues) == 1:
            await self.league(leagues[0], None)
        else:
            items = [Item("", name, "", partial(self.league, name, None)) for name in leagues]
            await self._session.show(Menu(self._session, "Sink'em · Leagues", items))
