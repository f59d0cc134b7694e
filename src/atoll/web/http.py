"""uvicorn's HTTP, which would wait for a request for ever, and has sockets that cost too much."""

import asyncio
from collections import defaultdict
from typing import Any, ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from atoll.hall.runtime.limits import network
from atoll.web.websocket import Unwritten, WebSocket

PATIENCE_SECONDS = 20
"""For a whole request to arrive."""
MOST_SILENT = 500
"""Of one address's connections that have yet to send anything. One more closes the oldest."""


class ImpatientHttp(H11Protocol):
    _silent: ClassVar[dict[str, dict["ImpatientHttp", None]]] = defaultdict(dict)
    _timer: asyncio.TimerHandle | None = None

    def __init__(self, *arguments: Any, unwritten: Unwritten, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unwritten = unwritten

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._address = network(self.client[0]) if self.client else ""
        silent = self._silent[self._address]
        silent[self] = None
        if len(silent) > MOST_SILENT:
            next(iter(silent))._hang_up()
        self._wait_for_request()

    def data_received(self, data: bytes) -> None:
        self._leave_the_silent()
        super().data_received(data)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._wait_for_request()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        self.connections.discard(self)
        socket = WebSocket(
            self.transport, self.server_state, self._unwritten, self.config.ws_max_size
        )
        task = self.loop.create_task(self._shake_hands(event, socket))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _shake_hands(self, event: h11.Request, socket: WebSocket) -> None:
        """The application is asked as ASGI has it. Once it accepts, it uses `scope["socket"]`."""
        handshake = ServerProtocol()
        handshake.parser.close()  # It refers to its owner, which would wait for the collector.
        response, accepted = _response_to(event, handshake), False

        async def receive() -> Any:
            return {"type": "websocket.connect"}

        async def send(message: Any) -> None:
            nonlocal accepted
            if accepted := message["type"] == "websocket.accept":
                socket.accept(response.serialize())

        try:
            if response.status_code == 101:
                scheme = "wss" if self.scheme == "https" else "ws"
                scope: Any = {**self.scope, "type": "websocket", "scheme": scheme, "socket": socket}
                await self.app(scope, receive, send)
        finally:
            if not (accepted or self.transport.is_closing()):
                refusal = handshake.reject(403, "") if response.status_code == 101 else response
                self.transport.write(refusal.serialize())
                self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._leave_the_silent()
        super().connection_lost(exc)

    def _wait_for_request(self) -> None:
        self._stop_waiting()
        if self in self.connections:
            self._timer = self.loop.call_later(PATIENCE_SECONDS, self._time_is_up)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_is_up(self) -> None:
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._hang_up()

    def _hang_up(self) -> None:
        self._leave_the_silent()
        self.transport.close()

    def _leave_the_silent(self) -> None:
        if silent := self._silent.get(self._address):
            silent.pop(self, None)
            if not silent:
                del self._silent[self._address]


def _response_to(event: h11.Request, handshake: ServerProtocol) -> Response:
    try:
        headers = Headers((name.decode(), value.decode("latin-1")) for name, value in event.headers)
    except InvalidHeaderValue as error:
        return handshake.reject(400, str(error))
    method, version = event.method.decode(), f"HTTP/{event.http_version.decode()}"
    return handshake.accept(Request(event.target.decode(), headers, method, version))
