"""What a socket is sent about each thing that it watches."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import json

from atoll.commands.answer import PersonJson, shot
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Stranger, Viewer, signed_in
from atoll.hall.chat.service import ChatPlace, Message, TableChat, Wall
from atoll.hall.hall import Hall
from atoll.hall.leagues.views import Bookmark
from atoll.hall.notifications.inbox import InboxEntry
from atoll.hall.runtime.signals import TEMPORARY
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext
from atoll.web.api.accounts.shapes import me
from atoll.web.api.chat.shapes import MessageJson
from atoll.web.api.notifications.shapes import inbox
from atoll.web.api.socket.shapes import AnyFrame, Watch
from atoll.web.api.tables import encode as tables
from atoll.web.api.tournaments.watch import follow_tournament
from atoll.web.site import Site

MOST_WATCHES = 64
_MISSED_SHOTS = 200
_LONGEST_WAIT = 600

_Stop = Callable[[], object]
Outcome = TypeVar("Outcome")


class Watches:
    """All of one socket's."""

    def __init__(
        self, hall: Hall, site: Site, viewer: Viewer, send: Callable[[bytes], None]
    ) -> None:
        self.hall, self.site, self.viewer, self.send = hall, site, viewer, send
        self._stops: dict[Hashable, list[_Stop]] = {}

    def tell(self, frame: AnyFrame) -> None:
        self.send(json.encode(frame))

    async def change(self, asked: Watch) -> None:
        """Watching a thing again begins it afresh."""
        _stop(self._stops.pop(asked.subject, []))
        if asked.do == "unwatch":
            return
        if len(self._stops) >= MOST_WATCHES:
            why = gettext("One socket watches up to {most} things.", most=MOST_WATCHES)
            raise Refusal("too_many", why)
        self._stops[asked.subject] = await self._start_if_let(asked)

    def close(self) -> None:
        while self._stops:
            _stop(self._stops.popitem()[1])

    async def _start_if_let(self, asked: Watch) -> list[_Stop]:
        """A stranger's watch ends when the hall turns private. That of `hall` names nobody."""
        viewer, admission = self.viewer, self.hall.admission
        named = asked.table, asked.league, asked.tournament
        if isinstance(viewer, Actor) or (
            asked.hall and named == (None, None, None) and not asked.online
        ):
            return await self._start(asked, viewer)
        # A table comes before a league, and that before a tournament, if several are named.
        subject = asked.tournament if asked.league is None else None, asked.table
        stops = await self._start(asked, await admission.let_look(viewer, *subject))

        async def guard() -> None:
            await _until_refused(admission.guard, viewer, *subject)
            self.tell({"type": "hall"})
            _stop(stops)

        stops.append(_keep_up(guard))
        return stops

    async def _start(self, asked: Watch, viewer: Viewer) -> list[_Stop]:
        hall = self.hall
        if (table := asked.table) is not None:
            moved = partial(self._moved, asked.page)
            watch = await hall.tables.queries.watch(
                viewer, table, moved, asked.since, asked.present
            )
            if not asked.present or (isinstance(viewer, Stranger) and viewer.let_look):
                return [watch.close]
            here = _keep_up(self._presence, table)
            return [watch.close, here, _keep_up(self._messages, TableChat(table), table, None)]
        if (league := asked.league) is not None:
            _, seen, _ = await hall.leagues.queries.new_shots(viewer, league, None, 0)
            if asked.season and asked.since is not None:
                seen = Bookmark(asked.season, asked.since)
            shots = _keep_up(self._league, league, seen)
            return [shots, _keep_up(self._messages, Wall(league), None, league)]
        if (code := asked.tournament) is not None:
            await hall.tournaments.get(viewer, code)
            return [_keep_up(follow_tournament, hall, viewer, asked, self.tell)]
        if asked.online:
            return [_keep_up(self._online)]
        if asked.hall:
            return [_keep_up(hall.feed.follow_hall, self._hall_changed)]
        if asked.results:
            return [_keep_up(self._results)]
        if asked.inbox:
            return [_keep_up(self._inbox, signed_in(viewer))]
        if asked.feed:
            return [_keep_up(self._feed, signed_in(viewer))]
        return [_keep_up(self._lobby)]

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
            here = (await self.hall.tables.queries.present(self.viewer, table)).items()
            people: list[PersonJson] = [{"id": id, "name": name} for id, name in here]
            self.tell({"type": "presence", "table": table, "here": people})

        await self.hall.tables.queries.follow_presence(table, look)

    async def _messages(self, place: ChatPlace, table: str | None, league: int | None) -> None:
        async def look() -> None:
            said = [_message(one) for one in await self.hall.chat.latest(self.viewer, place)]
            self.tell({"type": "messages", "table": table, "league": league, "messages": said})

        await self.hall.chat.follow(self.viewer, place, _even_if_shut_out(look))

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

        # A watcher who is shut out learns why by asking.
        changed = partial(self.tell, {"type": "changed", "league": league})
        await queries.follow(league, _even_if_shut_out(look, changed))


def _even_if_shut_out(
    look: Callable[[], Awaitable[Outcome]], tell: Callable[[], None] = lambda: None
) -> Callable[[], Awaitable[Outcome | None]]:
    """A watcher who is refused is told once, and then nothing until they are let back in."""
    told = False

    async def try_look() -> Outcome | None:
        nonlocal told
        try:
            outcome, told = await look(), False
        except Refusal as refusal:
            if refusal.code in TEMPORARY:
                raise
            if not told:
                tell()
            outcome, told = None, True
        return outcome

    return try_look


def _keep_up(work: Callable[..., Awaitable[None]], *arguments: object) -> _Stop:
    return asyncio.create_task(_until_refused(work, *arguments)).cancel


def _stop(stops: list[_Stop]) -> None:
    while stops:
        stops.pop()()


async def _until_refused(work: Callable[..., Awaitable[None]], *arguments: object) -> None:
    with suppress(Refusal):
        await work(*arguments)


def _message(one: Message) -> MessageJson:
    by: PersonJson | None = {"id": one.player, "name": one.name or ""} if one.player else None
    return {"id": one.id, "at": one.at, "player": by, "text": one.text}
