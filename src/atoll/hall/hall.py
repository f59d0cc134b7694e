"""A running hall, as one process sees it. Servers and doors all go through one of these."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import SystemRandom

from atoll.games.refusal import Refusal
from atoll.hall.bot_captains import take_turns
from atoll.hall.chat import Chat
from atoll.hall.engines import Engines
from atoll.hall.gate import Gate
from atoll.hall.harbour import Harbour, Mooring
from atoll.hall.herald import Herald
from atoll.hall.keeper import Keeper
from atoll.hall.league import MAIN, Clock, League
from atoll.hall.node import Node
from atoll.hall.ratings import rating_model
from atoll.hall.tables import Tables
from atoll.store import hall_settings, leagues
from atoll.store.database import Database


class Hall(Node):
    id = ""
    """The same in every process of one hall."""

    def __init__(self, database: Database, clock: Clock, server: bool) -> None:
        super().__init__(database, clock)
        self.gate, self.chat, self.engines = Gate(self), Chat(self), Engines(self)
        self.tables = Tables(self, self.engines)
        self.harbour = Harbour(database, clock)
        self.keeper = Keeper(self, self.tables, self.harbour, server)
        self.presence = self.keeper.presence
        self.captains = self.workers("captains", 2, 100)
        """Runs whatever makes Sink'em's bots think."""
        self._stoked: set[int] = set()

    @classmethod
    @asynccontextmanager
    async def open(
        cls, database: Database, clock: Clock = time.time, server: bool = False
    ) -> AsyncIterator["Hall"]:
        """Players depend on a `server` being up, so clocks make up for its absence."""
        hall = cls(database, clock, server)
        try:
            hall.id = await hall.write(hall_settings.setdefault, "id", secrets.token_hex(4))
            if not await hall.read(leagues.find, MAIN):
                await hall.run(League.open, database, MAIN, clock)
            if server:
                rating_model()
            hall.signals.start(database, hall.stopping)
            Herald(database, clock).start(hall.stopping)
            hall.spawn(hall._follow_names())
            keeping = hall.spawn(hall.keeper.keep())
            try:
                yield hall
            finally:
                keeping.cancel()
                await hall.keeper.leave()
        finally:
            await hall.close()

    def stoke(self, mooring: Mooring) -> None:
        """Have a league's bots take today's shots, in the background. In practice they wait."""
        league = mooring.league

        async def stoke() -> None:
            try:
                with suppress(Refusal):
                    await self.captains(take_turns, league, SystemRandom(), self.stopping)
            finally:
                self._stoked.discard(league.id)

        if league.id not in self._stoked and mooring.charter.practice_of is None:
            self._stoked.add(league.id)
            self.spawn(stoke())

    async def _follow_names(self) -> None:
        await self.signals.follow("names", lambda: self.run(self.harbour.reread_names))
