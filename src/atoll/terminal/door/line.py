"""The line to the caller: standard input and output, or a socket.

The BBS shares the line and goes on using it afterwards. So it is never shut down, and it stays
blocking or not as it came, which is why threads wait on it and not the event loop.
"""

import os
import select
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote_path, reason
from atoll.language import gettext

_STDIN, _STDOUT, _STDERR = range(3)


class Line(NamedTuple):
    """Both methods block."""

    incoming: int
    outgoing: int
    receive: Callable[[int], bytes]
    send: Callable[[bytes], int]

    def read(self) -> bytes:
        """Nothing means that the caller has gone."""
        while True:
            try:
                return self.receive(4096)
            except BlockingIOError:
                select.select([self.incoming], [], [])
            except OSError:
                return b""

    def write(self, data: bytes) -> bool:
        """Say whether the caller is still there."""
        while data:
            try:
                data = data[self.send(data) :]
            except BlockingIOError:
                select.select([], [self.outgoing], [])
            except OSError:
                return False
        return True


def usable_socket(named: int | None) -> int | None:
    """The socket that a drop file names, if it is to be believed. Several BBSes make one up."""
    if named is None or named <= _STDERR or _stdin_is_terminal():
        return None
    try:
        socket.socket(fileno=named).detach()
    except (OSError, OverflowError):
        return None
    return named


@contextmanager
def stdio() -> Iterator[Line]:
    with _raw_terminal():
        yield Line(_STDIN, _STDOUT, partial(os.read, _STDIN), partial(os.write, _STDOUT))


@contextmanager
def inherited(descriptor: int) -> Iterator[Line]:
    try:
        shared = socket.socket(fileno=descriptor)
    except (OSError, OverflowError, ValueError) as error:
        why = gettext(
            "The BBS passed no socket '{descriptor}': {error}.",
            descriptor=descriptor,
            error=reason(error),
        )
        raise Refusal("no_line", why) from None
    try:
        yield _line_on(shared)
    finally:
        shared.detach()


@contextmanager
def dialled(listener: str) -> Iterator[Line]:
    """To a BBS that listens on this computer, on a port or at the path of a Unix socket."""
    try:
        if listener.isdecimal() or sys.platform == "win32":
            own = socket.socket()
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            own.connect(("127.0.0.1", int(listener)))
        else:
            own = socket.socket(socket.AF_UNIX)
            own.connect(listener)
    except (OSError, OverflowError, ValueError) as error:
        why = gettext(
            "Can't connect to the BBS at {listener}: {error}.",
            listener=quote_path(listener),
            error=reason(error),
        )
        raise Refusal("no_line", why) from None
    with own:
        yield _line_on(own)


def _line_on(link: socket.socket) -> Line:
    return Line(link.fileno(), link.fileno(), link.recv, link.send)


if sys.platform == "win32":

    def _stdin_is_terminal() -> bool:
        """A console here is the sysop's window, and never the caller."""
        return False

    @contextmanager
    def _raw_terminal() -> Iterator[None]:
        yield

else:
    import termios
    import tty

    def _stdin_is_terminal() -> bool:
        return os.isatty(_STDIN)

    @contextmanager
    def _raw_terminal() -> Iterator[None]:
        """Most BBSes hand over a terminal that echoes and waits for Enter."""
        before = None
        with suppress(termios.error):
            before = termios.tcgetattr(_STDIN)
            tty.setraw(_STDIN, termios.TCSANOW)
        try:
            yield
        finally:
            if before:
                with suppress(termios.error):
                    termios.tcsetattr(_STDIN, termios.TCSANOW, before)
