"""Each process records that it is up. That is how an outage is noticed, its own or another's."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from msgspec import json

from atoll.games.atoms.online.absence import Downtime
from atoll.games.atoms.online.commands import Uptime
from atoll.games.atoms.online.terms import DAY
from atoll.games.refusal import Refusal
from atoll.hall.runtime.runtime import Runtime, log
from atoll.language import gettext
from atoll.store import hall_settings, nodes, receipts
from atoll.store.database import Connection
from atoll.store.nodes import Node

_BEAT_SECONDS = 2
_SILENT_SECONDS = 5
_BACK, _OUTAGES = "back", "outages"
_SETTLING_SECONDS = 60
_MOST_OUTAGES, _LATEST_OUTAGES = 200, 20
"""Past the first number, the shortest outage that is not among the latest is forgotten."""


class Beat(NamedTuple):
    uptime: Uptime | None
    """None tells a door to leave calling time to the server."""
    after_outage: bool
    was_cleared: bool
    """Whether another process may have taken this one for dead, and cleared its rows."""
    downtime: Downtime
    """It includes an outage that is still going on, which only a door can see."""


class Heartbeat:
    def __init__(self, runtime: Runtime, server: bool) -> None:
        self._runtime, self._server = runtime, server
        self.process = secrets.token_hex(8)
        """This process's name in the database."""
        self.restored = asyncio.Event()
        """Set when the database was restored under this hall, which must then be opened anew."""
        self.failing = False
        """Whether the database is."""
        self.downtime = Downtime()
        """As of the latest beat."""
        self._listeners: list[Callable[[Beat], Awaitable[None]]] = []
        self._turn = asyncio.Lock()
        self._latest = -inf
        self._cut_off = True
        """Whether players may have been unable to reach this process since its last beat."""

    def on_beat(self, listener: Callable[[Beat], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    def check(self) -> None:
        if self.failing:
            raise Refusal("unavailable", gettext("The database is failing."))

    def report(self, refusal: Refusal) -> None:
        """A job could not use the database. It counts as failing until the next beat is stored."""
        if refusal.code == "restored":
            self.restored.set()
            return
        if not self.failing:
            log.warning("%s Play resumes by itself.", refusal, extra={"event": "database_down"})
        self.failing = self._cut_off = True

    async def beat_if_due(self) -> None:
        if self._cut_off or not 0 <= self._runtime.clock() - self._latest < _BEAT_SECONDS:
            await self.beat()

    async def beat(self) -> Beat:
        async with self._turn:
            beat = await self._runtime.write(self._record)
            self.downtime = beat.downtime
            if self.failing:
                log.info("The database is back.", extra={"event": "database_up"})
            self._latest, self._cut_off, self.failing = self._runtime.clock(), False, False
            for listener in self._listeners:
                await listener(beat)
        return beat

    async def leave(self) -> None:
        """A server's row stays, so that its going is noticed as an outage."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(2):
                leave = nodes.clear_presence if self._server else nodes.remove
                await self._runtime.write(leave, self.process)

    def _record(self, connection: Connection) -> Beat:
        now, known = self._runtime.clock(), nodes.every(connection)
        # A row from the future was written before the clock was set back.
        silent = [one for one in known if abs(now - one.seen) > _SILENT_SECONDS]
        since = float(hall_settings.get(connection, _BACK) or -inf)
        set_back = since > now + _SILENT_SECONDS or self._latest > now + _SILENT_SECONDS
        outage = set_back or (self._server and (self._cut_off or any(n.server for n in silent)))
        downtime = self._downtime(connection, now, known)
        self._clear_away(connection, silent, now)
        if outage:
            since = now
            hall_settings.put(connection, _BACK, repr(now))
        nodes.put(connection, Node(self.process, self._server, now))
        if now - since > _SETTLING_SECONDS:  # Until then, the clock may only be wrongly ahead.
            receipts.forget_old(connection, now)
        others = [one for one in known if one.id != self.process]
        cleared = len(others) == len(known) or any(
            one.id == self.process and others for one in silent
        )
        if not self._server and any(one.server and now - one.seen < DAY for one in known):
            return Beat(None, False, cleared, downtime)
        # A server that has not been heard from since a deadline may have died with the move.
        until = min([now, *(one.seen for one in others if one.server and one not in silent)])
        return Beat(Uptime(since, until, downtime), outage, cleared, downtime)

    def _downtime(self, connection: Connection, now: float, known: list[Node]) -> Downtime:
        text = hall_settings.get(connection, _OUTAGES) or "[]"
        stored = json.decode(text, type=list[tuple[float, float]])
        # One that ends in the future was no outage, but a clock set ahead and since put right.
        outages = [one for one in stored if one[1] <= now + _SILENT_SECONDS]
        last_up = max((one.seen for one in known if one.server), default=now)
        # After a day with no server, the hall is taken to be one of doors alone.
        end = now if self._server else min(now, last_up + DAY)
        if end - last_up > _SILENT_SECONDS:
            outages.append((last_up, end))
        if len(outages) > _MOST_OUTAGES:
            outages.remove(min(outages[:-_LATEST_OUTAGES], key=lambda one: one[1] - one[0]))
        if self._server and outages != stored:
            hall_settings.put(connection, _OUTAGES, json.encode(outages).decode())
        return Downtime(tuple(outages))

    def _clear_away(self, connection: Connection, silent: list[Node], now: float) -> None:
        """A door leaves a dead server's row, which tells the next server of the outage."""
        for one in silent:
            if one.id != self.process:
                keep_row = one.server and not self._server and one.seen < now
                (nodes.clear_presence if keep_row else nodes.remove)(connection, one.id)
