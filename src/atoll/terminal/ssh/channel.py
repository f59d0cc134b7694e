"""One SSH session's input and output, at a pace that one client can't force."""

import asyncio
import codecs
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property

import asyncssh

from atoll.terminal.ui.encodings import READABLE, terminal_encoding
from atoll.terminal.ui.session import SMALLEST

_CHUNK = 2048
_BACKLOG = 16 * 1024


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, on_start: Callable[[], None]) -> None:
        self._on_start = on_start
        self.on_resize: Callable[[], None] = lambda: None
        self.on_flow: Callable[[], None] = lambda: None
        """Called when `writable` changes."""
        self.gone, self.writable = asyncio.Event(), asyncio.Event()
        self.writable.set()
        self._received, self._ended = b"", False
        self._readable = asyncio.Event()

    @property
    def command(self) -> str:
        return self._channel.get_command() or ""

    @property
    def has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    @property
    def environment(self) -> Mapping[str, str]:
        sent = self._channel.get_environment_bytes().items()
        found = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent}
        return {**found, "TERM": self._channel.get_terminal_type() or "unknown"}

    @cached_property
    def encoding(self) -> str:
        return terminal_encoding(self.environment)

    def decoder(self, errors: str) -> codecs.IncrementalDecoder:
        """For what the client sends. UTF-8 includes ASCII."""
        from_bbs = self.has_terminal and self.encoding == "cp437"
        return codecs.getincrementaldecoder("cp437" if from_bbs else "utf-8-sig")(errors)

    @property
    def size(self) -> tuple[int, int]:
        columns, rows, *_ = self._channel.get_terminal_size()
        return (columns, rows) if columns and rows else SMALLEST

    async def read(self) -> bytes:
        """A little at a time, and nothing at the end. What is unread holds the client back."""
        while not (self._received or self._ended):
            self._readable.clear()
            # Not at once: a backlog of tiny packets would then be read without a break.
            asyncio.get_running_loop().call_soon(self._channel.resume_reading)
            await self._readable.wait()
        data, self._received = self._received[:_CHUNK], self._received[_CHUNK:]
        return data

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def say(self, text: str, error: bool = False) -> None:
        """Write a line. A terminal needs CR before LF, and has no second stream for errors."""
        data = f"{text}\n".encode(self.encoding, READABLE)
        if self.has_terminal:
            self.write(data.replace(b"\n", b"\r\n"))
        elif error:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(data)
        else:
            self.write(data)

    def exit(self, status: int) -> None:
        self._channel.exit(status)

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel
        channel.set_write_buffer_limits(_BACKLOG)

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._on_start()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._received += data
        self._channel.pause_reading()
        self._readable.set()

    def eof_received(self) -> bool:
        self._ended = True
        self._readable.set()
        return True  # Answers may still be owed.

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.on_resize()

    def pause_writing(self) -> None:
        self.writable.clear()
        self.on_flow()

    def resume_writing(self) -> None:
        self.writable.set()
        self.on_flow()
