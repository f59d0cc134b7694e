"""One WebSocket: requests in, and replies and events out."""

import asyncio
from collections.abc import Hashable
from contextlib import AsyncExitStack, suppress
from itertools import count
from typing import Any

from msgspec import DecodeError, Struct, json
from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from atoll.commands.dispatch import AnyCommand
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Viewer, limit_key, signed_in
from atoll.hall.runtime.runtime import log
from atoll.hall.runtime.signals import TEMPORARY
from atoll.language import current_reader, gettext
from atoll.web.api import caller
from atoll.web.api.commands import carry_out
from atoll.web.api.socket.shapes import Ping, SocketRequest, Watch
from atoll.web.api.socket.watches import Watches
from atoll.web.metrics import DROPPED, REFUSALS
from atoll.web.problems import malformed, problem

LARGEST_BACKLOG = 2 * 1024 * 1024
MOST_WATCHES = 64

_REQUEST = TypeAdapter[Any](SocketRequest).validator
_SIGNED_OUT, _TOO_SLOW, _TOO_MANY, _TRY_LATER = 4401, 4408, 4429, 1013


class _WithId(Struct):
    id: str | None = None


async def serve(socket: WebSocket) -> None:
    limits = caller.hall_of(socket).limits
    await socket.accept()
    try:
        viewer = await caller.identify(socket)
        with (limits.connections if viewer.id else limits.strangers).hold(limit_key(viewer)):
            code, why = await _SocketConnection(socket, viewer).run()
    except Refusal as refusal:
        passing, why = refusal.code in TEMPORARY, refusal.code
        code = _TRY_LATER if passing else _TOO_MANY if why == "too_many" else _SIGNED_OUT
    # A reader that has stalled won't take the closing frame either.
    with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
        async with asyncio.timeout(1):
            await socket.close(code, why)


class _SocketConnection:
    def __init__(self, socket: WebSocket, viewer: Viewer) -> None:
        self._socket, self._viewer, self._hall = socket, viewer, caller.hall_of(socket)
        self._watching = Watches(self._hall, caller.site_of(socket), viewer, self._send)
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue()
        self._backlog = 0
        """How many bytes those are."""
        self._ended: asyncio.Future[tuple[int, str]] = asyncio.get_running_loop().create_future()
        self._watches: dict[Hashable, AsyncExitStack] = {}
        self._ending_day: asyncio.Task[None] | None = None

    async def run(self) -> tuple[int, str]:
        """Return the code and the reason to close with."""
        actor = self._viewer if isinstance(self._viewer, Actor) else None
        me: Any = actor and {"id": actor.id, "name": actor.name}
        now, epoch = self._hall.clock(), self._hall.epoch
        self._watching.tell({"type": "hello", "now": now, "me": me, "epoch": epoch})
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        if actor:
            tasks.append(asyncio.create_task(self._guard(actor)))
        for task in tasks:
            task.add_done_callback(self._finished)
        try:
            return await self._ended
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for watch in self._watches.values():
                await watch.aclose()
            del self._watching  # It refers back to this, which would then wait for the collector.

    def _end(self, code: int, why: str) -> None:
        if not self._ended.done():
            self._ended.set_result((code, why))

    def _finished(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, WebSocketDisconnect):
            log.error("A socket failed.", exc_info=error)
        self._end(1011 if error else 1000, "")

    def _send(self, text: bytes) -> None:
        if self._backlog <= LARGEST_BACKLOG:
            self._backlog += len(text)
            self._unsent.put_nowait(text)
        elif not self._ended.done():
            DROPPED.inc()
            self._end(_TOO_SLOW, "too_slow")

    async def _write(self) -> None:
        # A RuntimeError says that the socket has closed.
        with suppress(RuntimeError):
            while True:
                text = await self._unsent.get()
                await self._socket.send_text(text.decode())
                self._backlog -= len(text)

    async def _guard(self, actor: Actor) -> None:
        try:
            await self._hall.feed.guard(actor)
        except Refusal as refusal:
            self._end(_SIGNED_OUT, refusal.code)

    async def _read(self) -> None:
        requests_read = count(1)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            data = message.get("text") or message.get("bytes") or ""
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
                await self._watch(asked)
            elif asked.do == "ping":
                self._hall.heartbeat.check()
            else:
                answer = await carry_out(self._hall, signed_in(self._viewer), asked)
        except Refusal as refusal:
            REFUSALS.labels(refusal.code).inc()
            answer = problem(refusal)
        self._reply(asked.id, answer)

    def _reply(self, id: str | None, answer: Any) -> None:
        self._send(json.encode({"type": "reply", "id": id, **answer}))

    async def _watch(self, asked: Watch) -> None:
        if old := self._watches.pop(asked.subject, None):
            await old.aclose()
        if asked.do == "watch":
            if len(self._watches) >= MOST_WATCHES:
                why = gettext("One socket watches up to {most} things.", most=MOST_WATCHES)
                raise Refusal("too_many", why)
            watch = AsyncExitStack()
            await watch.enter_async_context(self._watching.follow(asked))
            self._watches[asked.subject] = watch


def _id_in(data: str | bytes) -> str | None:
    """So that even a malformed request is answered by its id, if it has one."""
    try:
        return json.decode(data, type=_WithId).id
    except (DecodeError, UnicodeError, RecursionError):
        return None
