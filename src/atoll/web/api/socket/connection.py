"""One WebSocket: requests in, and replies and events out."""

import asyncio
from itertools import count
from typing import Any

from msgspec import DecodeError, Struct, json
from pydantic import TypeAdapter, ValidationError
from starlette.requests import HTTPConnection

from atoll.commands.dispatch import AnyCommand
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Viewer, limit_key, signed_in
from atoll.hall.hall import Hall
from atoll.hall.runtime.signals import TEMPORARY
from atoll.language import current_reader
from atoll.web.api import caller
from atoll.web.api.commands import carry_out
from atoll.web.api.socket.shapes import Ping, SocketRequest, Watch
from atoll.web.api.socket.watches import Watches
from atoll.web.metrics import DROPPED, REFUSALS
from atoll.web.problems import malformed, problem
from atoll.web.site import Site
from atoll.web.websocket import WebSocket

_REQUEST = TypeAdapter[Any](SocketRequest).validator
_FAILED, _SIGNED_OUT, _TOO_MANY, _TRY_LATER = 1011, 4401, 4429, 1013


class _WithId(Struct):
    id: str | None = None


async def begin(request: HTTPConnection, socket: WebSocket) -> None:
    """The socket goes on in the background, so that nothing of its request is kept."""
    try:
        viewer = await caller.identify(request)
    except Refusal as refusal:
        _turn_away(socket, refusal)
    except BaseException:
        socket.close(_FAILED)
        raise
    else:
        hall, site = caller.hall_of(request), caller.site_of(request)
        hall.spawn(_SocketConnection(hall, site, socket, viewer).run(), current_reader())


def _turn_away(socket: WebSocket, refusal: Refusal) -> None:
    if refusal.code in TEMPORARY:
        socket.close(_TRY_LATER, refusal.code)
    else:
        socket.close(_TOO_MANY if refusal.code == "too_many" else _SIGNED_OUT, refusal.code)


class _SocketConnection:
    def __init__(self, hall: Hall, site: Site, socket: WebSocket, viewer: Viewer) -> None:
        self._hall, self._socket, self._viewer = hall, socket, viewer
        self._watches = Watches(hall, site, viewer, socket.send)
        self._ending_day: asyncio.Task[None] | None = None

    async def run(self) -> None:
        hall, viewer = self._hall, self._viewer
        actor, guard = viewer if isinstance(viewer, Actor) else None, None
        me: Any = actor and {"id": actor.id, "name": actor.name}
        limit, now = hall.limits.connections if actor else hall.limits.strangers, hall.clock()
        try:
            with limit.hold(limit_key(viewer)):
                self._watches.tell({"type": "hello", "now": now, "me": me, "epoch": hall.epoch})
                if actor:
                    guard = hall.spawn(self._guard(actor), current_reader())
                await self._read()
        except Refusal as refusal:
            _turn_away(self._socket, refusal)
        finally:
            if guard:
                guard.cancel()
            self._watches.close()
            self._socket.close(_FAILED)  # It is still open only after an error.
            if self._socket.too_slow:
                DROPPED.inc()

    async def _guard(self, actor: Actor) -> None:
        try:
            await self._hall.feed.guard(actor)
        except Refusal as refusal:
            _turn_away(self._socket, refusal)
        finally:
            self._socket.close(_FAILED)

    async def _read(self) -> None:
        requests_read = count(1)
        while (data := await self._socket.receive()) is not None:
            try:
                asked = _REQUEST.validate_json(data)
            except ValidationError as error:
                self._reply(_id_in(data), problem(malformed(error.errors())))
            else:
                if asked.do == "end_day":
                    # The bots may take a while, and pings must be answered meanwhile.
                    if self._ending_day:
                        await self._ending_day
                    self._ending_day = self._hall.spawn(self._answer(asked), current_reader())
                else:
                    await self._answer(asked)
            # A burst that needs no waiting must not keep the loop to itself.
            if not next(requests_read) % 8:
                await asyncio.sleep(0)

    async def _answer(self, asked: AnyCommand | Watch | Ping) -> None:
        answer: Any = {"ok": True}
        try:
            if asked.do == "watch" or asked.do == "unwatch":
                await self._hall.turns.wait("watches")
                await self._watches.change(asked)
            elif asked.do == "ping":
                self._hall.heartbeat.check()
            else:
                answer = await carry_out(self._hall, signed_in(self._viewer), asked)
        except Refusal as refusal:
            REFUSALS.labels(refusal.code).inc()
            answer = problem(refusal)
        self._reply(asked.id, answer)
        if asked.do == "place":
            self._socket.flush()  # The next pass is after all the moves that shared its commit.

    def _reply(self, id: str | None, answer: Any) -> None:
        self._socket.send(json.encode({"type": "reply", "id": id, **answer}))


def _id_in(data: bytes) -> str | None:
    """So that even a malformed request is answered by its id, if it has one."""
    try:
        return json.decode(data, type=_WithId).id
    except (DecodeError, UnicodeError, RecursionError):
        return None
