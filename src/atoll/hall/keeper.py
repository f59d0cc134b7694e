"""The timekeeper: clocks, overdue bots, and counting finished games.

Every process runs one. What is due is in the database, and each deed is a write that only one of
them can win, so it is done once by whichever is up.
"""

import asyncio
import secrets
from contextlib import suppress
from math import inf

from atoll.games.atoms.online.commands import LONGEST_GRACE, Uptime
from atoll.games.atoms.online.table import DAY
from atoll.games.refusal import Refusal
from atoll.hall import ratings
from atoll.hall.harbour import Harbour
from atoll.hall.node import Node, log
from atoll.hall.presence import Presence
from atoll.hall.tables import Tables
from atoll.store import hall_settings, nodes, receipts, tables
from atoll.store.database import Connection

_TICK_SECONDS = 0.25
_BEAT_SECONDS = 2
_SILENT_SECONDS = 5
_AT_ONCE = 500
_BACK = "back"


class Keeper:
    def __init__(self, node: Node, at_tables: Tables, harbour: Harbour, server: bool) -> None:
        self._node, self._tables, self._harbour, self._server = node, at_tables, harbour, server
        self._name = secrets.token_hex(8)
        self.presence = Presence(node, self._name)
        self.restored = asyncio.Event()
        """Set when the database was restored under this hall, which must then be opened anew."""
        self.trouble = False
        """Whether the database is failing."""
        self._beaten = self._swept = -inf
        self._cut_off = True
        """Whether players may have been unable to reach this process since its last beat."""

    async def keep(self) -> None:
        while True:
            try:
                await self.tick()
                if self.trouble:
                    log.info("The database is back.", extra={"event": "database_up"})
                self.trouble = False
            except Refusal as refusal:
                if refusal.code == "restored":
                    self.restored.set()
                    return
                if not self.trouble:
                    event = {"event": "database_down"}
                    log.warning("%s Play resumes by itself.", refusal, extra=event)
                self.trouble = self._cut_off = True
            except Exception:
                log.exception("The timekeeper failed, and goes on.")
                await asyncio.sleep(_BEAT_SECONDS)
            await asyncio.sleep(_TICK_SECONDS)

    def check(self) -> None:
        if self.trouble:
            raise Refusal("unavailable", "The database is failing.")

    async def tick(self) -> None:
        node, now = self._node, self._node.clock()
        due = await node.read(tables.due, now, _AT_ONCE)
        open_ = [card for _, card in due if not card.finished]
        # Time is called only straight after a beat, which is what finds an outage.
        if open_ or self._cut_off or not 0 <= now - self._beaten < _BEAT_SECONDS:
            up = await self._beat()
            for card in open_:
                self._tables.attend(card.id, up)
        await self.presence.publish()
        if finished := [(number, card) for number, card in due if card.finished]:
            await node.write(ratings.count_tables, finished)
        if not 0 <= now - self._swept < _BEAT_SECONDS:
            self._swept = now
            await node.run(self._harbour.count_seasons)

    async def leave(self) -> None:
        """A server's row stays, so that its going is noticed as an outage."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(2):
                leave = nodes.clear_presence if self._server else nodes.remove
                await self._node.write(leave, self._name)

    async def _beat(self) -> Uptime | None:
        """None tells a door to leave calling time to the server."""
        up, fresh, forgotten = await self._node.write(self._record_beat)
        self._beaten, self._cut_off = self._node.clock(), False
        if forgotten:
            self.presence.republish()
        if fresh and up:
            for _, card in await self._node.read(tables.due, up.since + LONGEST_GRACE, 100_000):
                if card.clock and not card.finished:
                    self._tables.attend(card.id, up)
        return up

    def _record_beat(self, connection: Connection) -> tuple[Uptime | None, bool, bool]:
        now, known = self._node.clock(), nodes.every(connection)
        silent = [one for one in known if now - one.seen > _SILENT_SECONDS]
        outage = self._server and (self._cut_off or any(one.server for one in silent))
        for one in silent:
            if one.id != self._name:
                keep_row = one.server and not self._server
                (nodes.clear_presence if keep_row else nodes.remove)(connection, one.id)
        if outage:
            hall_settings.put(connection, _BACK, repr(now))
        nodes.put(connection, nodes.Node(self._name, self._server, now))
        receipts.forget_old(connection, now)
        others = [one for one in known if one.id != self._name]
        forgotten = len(others) == len(known) or any(
            one.id == self._name and others for one in silent
        )
        if not self._server and any(one.server and now - one.seen < DAY for one in known):
            return None, False, forgotten
        # A server that has not been heard from since a deadline may have died with the move.
        until = min([now, *(one.seen for one in others if one.server and one not in silent)])
        return Uptime(float(hall_settings.get(connection, _BACK) or -inf), until), outage, forgotten
