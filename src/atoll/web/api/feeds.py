"""What a socket is sent about each thing that it watches."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from msgspec import json

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.hall.harbour import Mooring
from atoll.hall.room import Update
from atoll.store import leagues, messages, nodes, tables
from atoll.store.players import Player
from atoll.web.api import atoms_views, shapes, sinkem_views
from atoll.web.api.requests import Watch

_MISSED_SHOTS = 200
_LOBBY_REST = 0.5
_LONGEST_WAIT = 600


@dataclass(frozen=True)
class Feeds:
    hall: Hall
    player: Player | None
    payer: Hashable
    send: Callable[[bytes], None]

    def tell(self, frame: shapes.Frame) -> None:
        self.send(json.encode(frame))

    @asynccontextmanager
    async def follow(self, asked: Watch) -> AsyncIterator[None]:
        with ExitStack() as stack:

            def keep_up(work: Coroutine[Any, Any, Any]) -> None:
                stack.callback(asyncio.create_task(work).cancel)

            if asked.table is not None:
                async with self.hall.tables.room(asked.table) as room:
                    if asked.since and asked.since < room.table.n:
                        self.hall.limits.replays.take(self.payer)
                    await room.watch(self._tell_update, asked.since)
                    stack.callback(room.unwatch, self._tell_update)
                    if asked.present:
                        if self.player:
                            stack.enter_context(self.hall.presence.at(room.id, self.player.id))
                        keep_up(self._presence(room.id))
                        keep_up(self._messages(tables.topic(room.id), room.id, None))
                    yield
            elif asked.league is not None:
                seen = await self.hall.run(self._shots_seen, asked.league, asked)
                keep_up(self._league(asked.league, *seen))
                yield
            else:
                keep_up(self._lobby())
                yield

    def _tell_update(self, update: Update) -> None:
        self.send(atoms_views.frame(update))

    async def _lobby(self) -> None:
        async def look() -> None:
            self.tell({"type": "changed", "league": None})

        await self.hall.signals.follow(tables.LOBBY, look, _LOBBY_REST)

    async def _presence(self, table: str) -> None:
        async def look() -> None:
            here = (await self.hall.presence.here(table)).items()
            people: list[shapes.Person] = [{"id": id, "name": name} for id, name in here]
            self.tell({"type": "presence", "table": table, "here": people})

        await self.hall.signals.follow(nodes.presence_topic(table), look)

    async def _messages(self, place: str, table: str | None, league: int | None) -> None:
        async def look() -> None:
            said = [_message(one) for one in await self.hall.chat.latest(place)]
            self.tell({"type": "messages", "table": table, "league": league, "messages": said})

        await self.hall.signals.follow(messages.topic(place), look)

    def _shots_seen(self, league: int, asked: Watch) -> tuple[int, int]:
        with self.hall.harbour.enter(league, self.player).league.running() as season:
            if asked.season and asked.since is not None and asked.season <= season.number:
                return asked.season, asked.since
            return season.number, len(season.shots)

    async def _league(self, league: int, number: int, seen: int) -> None:
        hall = self.hall

        def read() -> tuple[Mooring, list[shapes.Shot], float]:
            nonlocal number, seen
            mooring, missed = hall.harbour.enter(league, self.player), []
            with mooring.league.running() as season:
                if number == season.number - 1:
                    with mooring.league.season(number) as past:
                        missed = sinkem_views.shots(past, seen, _MISSED_SHOTS + 1)
                missed += sinkem_views.shots(
                    season, seen if number == season.number else 0, _MISSED_SHOTS + 1
                )
                number, seen, now = season.number, len(season.shots), hall.clock()
                return mooring, missed, season.calendar.day_end(season.clock(now)) - now

        async def look() -> float:
            mooring, missed, until_tomorrow = await hall.run(read)
            for shot in missed if len(missed) <= _MISSED_SHOTS else ():
                self.tell({"type": "shot", "league": league, "shot": shot})
            self.tell({"type": "changed", "league": league})
            hall.stoke(mooring)
            return min(until_tomorrow, _LONGEST_WAIT)

        wall = asyncio.create_task(self._messages(leagues.topic(league), None, league))
        try:
            with suppress(Refusal):
                await hall.signals.follow(leagues.topic(league), look)
            # The watcher has been shut out, and learns why by asking.
            self.tell({"type": "changed", "league": league})
        finally:
            wall.cancel()


def _message(one: messages.Message) -> shapes.Message:
    by: shapes.Person | None = {"id": one.player, "name": one.name or ""} if one.player else None
    return {"id": one.id, "at": one.at, "player": by, "text": one.text}
