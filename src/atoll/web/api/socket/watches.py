"""What a socket is sent about each thing that it watches."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from msgspec import json

from atoll.commands.answer import PersonJson, shot
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Stranger, Viewer, signed_in
from atoll.hall.chat.service import ChatPlace, Message, TableChat, Wall
from atoll.hall.hall import Hall
from atoll.hall.leagues.views import Bookmark
from atoll.hall.notifications.inbox import InboxEntry
from atoll.hall.tables.live_table import TableUpdate
from atoll.web.api.accounts.shapes import me
from atoll.web.api.chat.shapes import MessageJson
from atoll.web.api.notifications.shapes import inbox
from atoll.web.api.socket.shapes import AnyFrame, Watch
from atoll.web.api.tables import encode as tables
from atoll.web.api.tournaments.watch import follow_tournament
from atoll.web.site import Site

_MISSED_SHOTS = 200
_LONGEST_WAIT = 600


@dataclass(frozen=True)
class Watches:
    hall: Hall
    site: Site
    viewer: Viewer
    send: Callable[[bytes], None]

    def tell(self, frame: AnyFrame) -> None:
        self.send(json.encode(frame))

    @asynccontextmanager
    async def follow(self, asked: Watch) -> AsyncIterator[None]:
        """A stranger's watch ends when the hall turns private. That of `hall` names nobody."""
        viewer, admission = self.viewer, self.hall.admission
        named = asked.table, asked.league, asked.tournament
        if isinstance(viewer, Actor) or (
            asked.hall and named == (None, None, None) and not asked.online
        ):
            async with self._follow(asked, viewer):
                yield
            return
        # A table comes before a league, and that before a tournament, if several are named.
        subject = asked.tournament if asked.league is None else None, asked.table

        async def guard() -> None:
            await _until_refused(admission.guard, viewer, *subject)
            self.tell({"type": "hall"})
            await watch.aclose()

        async with AsyncExitStack() as watch:
            await watch.enter_async_context(
                self._follow(asked, await admission.let_look(viewer, *subject))
            )
            guarding = asyncio.create_task(guard())
            try:
                yield
            finally:
                guarding.cancel()

    @asynccontextmanager
    async def _follow(self, asked: Watch, viewer: Viewer) -> AsyncIterator[None]:
        hall = self.hall
        async with AsyncExitStack() as stack:

            def keep_up(work: Callable[..., Awaitable[None]], *arguments: object) -> None:
                stack.callback(asyncio.create_task(_until_refused(work, *arguments)).cancel)

            if (table := asked.table) is not None:
                await stack.enter_async_context(
                    hall.tables.queries.watch(
                        viewer, table, partial(self._moved, asked.page), asked.since, asked.present
                    )
                )
                if asked.present and not (isinstance(viewer, Stranger) and viewer.let_look):
                    keep_up(self._presence, table)
                    keep_up(self._messages, TableChat(table), table, None)
            elif (league := asked.league) is not None:
                _, seen, _ = await hall.leagues.queries.new_shots(viewer, league, None, 0)
                if asked.season and asked.since is not None:
                    seen = Bookmark(asked.season, asked.since)
                keep_up(self._league, league, seen)
                keep_up(self._messages, Wall(league), None, league)
            elif (code := asked.tournament) is not None:
                await hall.tournaments.get(viewer, code)
                keep_up(follow_tournament, hall, viewer, asked, self.tell)
            elif asked.online:
                keep_up(self._online)
            elif asked.hall:
                keep_up(hall.feed.follow_hall, self._hall_changed)
            elif asked.results:
                keep_up(self._results)
            elif asked.inbox:
                keep_up(self._inbox, signed_in(viewer))
            elif asked.feed:
                keep_up(self._feed, signed_in(viewer))
            else:
                keep_up(self._lobby)
            yield

    def _moved(self, with_page: bool, update: TableUpdate) -> None:
        self.send(tables.frame(update, with_page))

    def _hall_changed(self, only_names: bool) -> None:
        self.tell({"type": "hall", "renamed": True} if only_names else {"type": "hall"})

    async def _lobby(self) -> None:
        async def look() -> None:
            self.tell({"type": "changed", "league": None})

        await self.hall.tables.queries.follow_lobby(look)

    async def _online(self) -> None:
        async def look() -> None:
            self.tell({"type": "online"})

        await self.hall.pairing.follow(look)

    async def _results(self) -> None:
        async def look() -> None:
            self.tell({"type": "results"})

        await self.hall.ratings.follow(look)

    async def _feed(self, actor: Actor) -> None:
        async def look() -> None:
            account = await self.hall.accounts.account(actor)
            sought = await self.hall.pairing.seeking(actor)
            seeking = tables.terms(sought) if sought else None
            self.tell({"type": "feed", "me": me(account), "seeking": seeking})

        await self.hall.feed.follow(actor, look)

    async def _inbox(self, actor: Actor) -> None:
        def show(entries: list[InboxEntry]) -> None:
            self.tell({"type": "inbox", "entries": inbox(entries, self.site)})

        await self.hall.inbox.follow(actor, show)

    async def _presence(self, table: str) -> None:
        async def look() -> None:
            here = (await self.hall.tables.queries.present(table)).items()
            people: list[PersonJson] = [{"id": id, "name": name} for id, name in here]
            self.tell({"type": "presence", "table": table, "here": people})

        await self.hall.tables.queries.follow_presence(table, look)

    async def _messages(self, place: ChatPlace, table: str | None, league: int | None) -> None:
        async def look() -> None:
            said = [_message(one) for one in await self.hall.chat.latest(self.viewer, place)]
            self.tell({"type": "messages", "table": table, "league": league, "messages": said})

        await self.hall.chat.follow(place, look)

    async def _league(self, league: int, seen: Bookmark) -> None:
        queries = self.hall.leagues.queries

        async def look() -> float:
            nonlocal seen
            missed, seen, day_ends = await queries.new_shots(
                self.viewer, league, seen, _MISSED_SHOTS
            )
            for one in missed:
                self.tell({"type": "shot", "league": league, "shot": shot(*one, self.viewer.id)})
            self.tell({"type": "changed", "league": league})
            return min(day_ends, _LONGEST_WAIT)

        await _until_refused(queries.follow, league, look)
        # The watcher has been shut out, and learns why by asking.
        self.tell({"type": "changed", "league": league})


async def _until_refused(work: Callable[..., Awaitable[None]], *arguments: object) -> None:
    with suppress(Refusal):
        await work(*arguments)


def _message(one: Message) -> MessageJson:
    by: PersonJson | None = {"id": one.player, "name": one.name or ""} if one.player else None
    return {"id": one.id, "at": one.at, "player": by, "text": one.text}
