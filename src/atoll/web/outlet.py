"""uvicorn's WebSocket, with a way to send that needs no task."""

from collections.abc import Mapping
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

_EXTENSION = "atoll.outlet"


class Outlet(WebSocketsSansIOProtocol):
    """ASGI's `send` must be awaited, which would cost each socket a queue and a task."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._held: list[bytes] = []
        self.backlog = 0
        """How many bytes are held until the reader catches up."""

    @staticmethod
    def of(scope: Mapping[str, Any]) -> "Outlet":
        return cast(Outlet, scope["extensions"][_EXTENSION]["outlet"])

    def send_text(self, text: bytes) -> None:
        """Send UTF-8, in order, on an accepted socket. Once it is closing, this does nothing."""
        if self._held or not self.writable.is_set():
            self._held.append(text)
            self.backlog += len(text)
        else:
            self._write(text)

    def drop_backlog(self) -> None:
        self._held, self.backlog = [], 0

    def resume_writing(self) -> None:
        super().resume_writing()
        self.loop.call_soon(self._write_held)  # A transport may be in the middle of a write.

    async def run_asgi(self) -> None:
        extensions = self.scope["extensions"]
        extensions[_EXTENSION] = {"outlet": self}
        try:
            await super().run_asgi()
        finally:
            del extensions[_EXTENSION]  # Or this would wait for the garbage collector.

    def _write_held(self) -> None:
        while self._held and self.writable.is_set():
            text = self._held.pop(0)
            self.backlog -= len(text)
            self._write(text)

    def _write(self, text: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(text)
            self.transport.writelines(self.conn.data_to_send())
