"""Handing the Sink'em screens this computer's database and player."""

import asyncio
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING

from atoll.cli.computer import Computer
from atoll.terminal.dialogs import Backdrop, ask_name
from atoll.terminal.menu import Item, Menu
from atoll.terminal.session import Session

if TYPE_CHECKING:
    from atoll.store.database import Database
    from atoll.store.players import Player


class SinkemScreens:
    def __init__(self, session: Session, computer: Computer) -> None:
        self._session, self._computer = session, computer

    def home_items(self) -> list[Item]:
        return [
            Item("5", "Play in a league", "five shots a day", self._choose_league, "Sink'em"),
            Item("6", "Practice", "against bots, at your pace", self.practice),
        ]

    async def league(self, league: str, name: str | None) -> None:
        session, computer = self._session, self._computer
        if name := name or await self._ask_name():
            opening = Backdrop(session, "Sink'em", "Opening the league...")
            visit = await session.waiting(opening, asyncio.to_thread(computer.visit, league, name))
            computer.settings.name = visit.player.name
            from atoll.terminal.sinkem.tour import tour

            await tour(session, visit, SystemRandom())

    async def practice(self, name: str | None = None, level: int | None = None) -> None:
        session, computer = self._session, self._computer

        def arrive(name: str) -> "tuple[Database, Player]":
            from atoll.hall.players import local_player

            database = computer.database()
            return database, local_player(database, name)

        if name := name or await self._ask_name():
            opening = Backdrop(session, "Sink'em", "Opening your practice...")
            database, player = await session.waiting(opening, asyncio.to_thread(arrive, name))
            computer.settings.name = player.name
            from atoll.terminal.sinkem.tour import practise

            await practise(session, database, player, SystemRandom(), level)

    async def _ask_name(self) -> str | None:
        session, why = self._session, "Your fleet and your score go by this name."
        asking = ask_name(session, why, self._computer.last_name)
        return await session.waiting(Backdrop(session, "Sink'em"), asking)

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
