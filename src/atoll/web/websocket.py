"""A WebSocket on a connection that began as HTTP. The websockets library does the protocol.

Through ASGI each frame would pass two queues, a task and a system call of its own, which together
cost more than the move that it tells of.
"""

import asyncio
from typing import Any, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

LARGEST_BACKLOG = 2 * 1024 * 1024
"""Of what has been sent and not yet taken."""
TOO_SLOW = 4408
PING_SECONDS = 20
"""So long a silence gets a ping, and as long again ends the socket. Proxies drop it after 60."""
_CLOSING_SECONDS = 10
_MOST_UNREAD = 16
_DATA = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class Unwritten:
    """A server's sockets that have frames to write. A socket's frames share one system call."""

    def __init__(self) -> None:
        self._sockets: dict[WebSocket, None] = {}
        self._due = False

    def add(self, socket: "WebSocket") -> None:
        self._sockets[socket] = None
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._write_the_rest)

    def write(self) -> None:
        sockets, self._sockets = self._sockets, {}
        for socket in sockets:
            socket.write()

    def _write_the_rest(self) -> None:
        self._due = False
        self.write()


class WebSocket(asyncio.Protocol):
    """It takes the transport over at once. Nothing is read until it is accepted."""

    def __init__(
        self, transport: asyncio.Transport, server: ServerState, unwritten: Unwritten, largest: int
    ) -> None:
        self._transport, self._unwritten = transport, unwritten
        self._connections = cast(set[Any], server.connections)
        self._frames = Protocol(SERVER, max_size=largest)
        self._loop = asyncio.get_running_loop()
        self._message = b""
        """As far as it has come."""
        self._unread: list[bytes] = []
        self._reader: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._open = self._paused = self._heard = self._pinged = False
        self.too_slow = False
        self._connections.add(self)
        transport.set_protocol(self)

    def accept(self, response: bytes) -> None:
        if not self._transport.is_closing():
            self._open = self._heard = True
            self._transport.write(response)
            self._keep_alive()

    async def receive(self) -> bytes | None:
        """The next message, or None once there will be no more."""
        while not self._unread:
            if not self._open:
                return None
            self._resume_reading()
            self._reader = self._loop.create_future()
            await self._reader
        return self._unread.pop(0)

    def send(self, text: bytes) -> None:
        """`text` is UTF-8. It is written in the loop's next pass, or by `flush`."""
        if self._open:
            self._frames.send_text(text)
            self._unwritten.add(self)

    def flush(self) -> None:
        """Write now what this and all the server's other sockets have been sent."""
        self._unwritten.write()

    def close(self, code: int, why: str = "") -> None:
        """What has been sent is still written. What has not been received yet is dropped."""
        self._unread.clear()
        if self._open:
            self._frames.send_close(code, why)
            self._end()
            self.write()
            self._resume_reading()  # For the other side's closing frame.

    def write(self) -> None:
        parts, transport = self._frames.data_to_send(), self._transport
        if not parts or transport.is_closing():
            return
        behind = transport.get_write_buffer_size() > LARGEST_BACKLOG
        transport.write(b"".join(parts))
        if not parts[-1]:  # The protocol's way to say that it is over.
            transport.close()
        elif behind and self._open:
            self.too_slow = True
            self.close(TOO_SLOW, "too_slow")

    def data_received(self, data: bytes) -> None:
        if not self._timer:  # A client must wait for the handshake's answer.
            self._transport.abort()
            return
        self._heard = True
        self._frames.receive_data(data)
        for frame in cast(list[Any], self._frames.events_received()):
            if frame.opcode not in _DATA:
                self._unwritten.add(self)  # The protocol has answered a ping.
            elif self._open:
                self._message += frame.data
                if frame.fin:
                    self._unread.append(self._message)
                    self._message = b""
        if self._frames.state is not OPEN:
            self._end()
            self.write()
        elif len(self._unread) > _MOST_UNREAD and not self._paused:
            self._paused = True
            self._transport.pause_reading()
        self._wake_reader()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = self._paused = False
        self._connections.discard(self)
        if self._timer:
            self._timer.cancel()
        self._frames.parser.close()  # It refers to its owner, which would wait for the collector.
        self._wake_reader()

    def shutdown(self) -> None:
        """uvicorn calls this as it stops."""
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    def _end(self) -> None:
        if self._open and self._timer:
            self._open = False
            self._timer.cancel()
            # A reader that has stalled won't take the closing frame either.
            self._timer = self._loop.call_later(_CLOSING_SECONDS, self._transport.abort)
            self._wake_reader()

    def _keep_alive(self) -> None:
        self._heard |= self._paused  # Its pong may be waiting behind its requests.
        if self._pinged and not self._heard:
            self.close(CloseCode.INTERNAL_ERROR, "no_pong")
            return
        self._pinged, self._heard = not self._heard, False
        self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)
        if self._pinged:
            self._frames.send_ping(b"")
            self.write()

    def _resume_reading(self) -> None:
        if self._paused and not self._transport.is_closing():
            self._paused = False
            self._transport.resume_reading()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)
