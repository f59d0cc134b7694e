"""The terminal that this process was started in. All that differs by system is here."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from atoll.games.refusal import Refusal
from atoll.terminal.ui.encodings import terminal_encoding
from atoll.terminal.ui.painter import Capabilities
from atoll.terminal.ui.session import SMALLEST, Session
from atoll.terminal.ui.title import has_title

# The other screen, no cursor, no wrapping, mouse clicks and moves, and marked pastes.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"

_BACKGROUND_SECONDS = 0.2

Write = Callable[[str], None]


def capabilities_of(environment: Mapping[str, str]) -> Capabilities:
    term, encoding = environment.get("TERM", ""), terminal_encoding(environment)
    modern = "256" in term or "COLORTERM" in environment or (sys.platform == "win32" and not term)
    modern = modern or any(name in term for name in ("kitty", "alacritty", "foot", "direct"))
    colours = 0 if environment.get("NO_COLOR") else 256 if modern else 16
    # The old Windows console has the colours, but its fonts lack the shapes.
    shapes = modern and (bool(term) or "WT_SESSION" in environment)
    rich = shapes and encoding == "utf-8"
    return Capabilities(colours, rich, encoding, has_title(environment))


def run_on_console(flow: Callable[[Session], Awaitable[object]]) -> None:
    """Run screens here, and put the terminal back however they end."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise Refusal(
            "no_terminal",
            "The screens need a terminal. Add --text or --json to 'atoll atoms', "  # untranslated
            "'atoll sinkem' or 'atoll replay' for line mode.",
        )
    asyncio.run(_run(flow))


async def _run(flow: Callable[[Session], Awaitable[object]]) -> None:
    write = _writer()
    session = Session(write, _size(), capabilities_of(os.environ))
    with _attached(session, write):
        await session.run(flow)


def _size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        return SMALLEST
    return (columns, rows) if columns and rows else SMALLEST


if sys.platform == "win32":

    def _writer() -> Write:
        from prompt_toolkit.output import create_output

        output = create_output()

        def write(text: str) -> None:
            output.write_raw(text)
            output.flush()

        return write

    @contextmanager
    def _attached(session: Session, write: Write) -> Iterator[None]:
        from prompt_toolkit.input import create_input
        from prompt_toolkit.keys import Keys

        console, loop = create_input(), asyncio.get_running_loop()

        def read() -> None:
            # A console delivers a sequence whole, so there is no need to wait after an escape.
            for key in (*console.read_keys(), *console.flush_keys()):
                pasted = key.key == Keys.BracketedPaste
                session.feed(f"\x1b[200~{key.data}\x1b[201~" if pasted else key.data)

        async def follow_size() -> None:
            size = _size()
            while True:
                await asyncio.sleep(0.2)
                if size != (size := _size()):
                    session.resize(size)

        following = loop.create_task(follow_size())
        try:
            with console.raw_mode(), console.attach(read):
                write(ENTER)
                try:
                    yield
                finally:
                    with suppress(OSError):
                        write(session.give_title_back() + LEAVE)
        finally:
            following.cancel()

else:
    import codecs
    import termios
    import tty

    def _writer() -> Write:
        def write(text: str) -> None:
            sys.stdout.write(text)
            sys.stdout.flush()

        return write

    @contextmanager
    def _attached(session: Session, write: Write) -> Iterator[None]:
        loop, terminal = asyncio.get_running_loop(), _SharedTerminal(session, write)
        for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            loop.add_signal_handler(ending, session.quit)
        loop.add_signal_handler(signal.SIGWINCH, lambda: session.resize(_size()))
        loop.add_signal_handler(signal.SIGTSTP, terminal.suspend, os.getpid())
        loop.add_signal_handler(signal.SIGCONT, terminal.take)
        # As the terminal itself would, stop the whole job: the shell may be waiting for `uv run`.
        session.suspend = lambda: terminal.suspend(0)
        terminal.take()
        try:
            yield
        finally:
            for job_control in signal.SIGTSTP, signal.SIGCONT:
                loop.remove_signal_handler(job_control)
            terminal.give_back()

    class _SharedTerminal:
        """The terminal is ours in the foreground, and the shell's at any other time."""

        def __init__(self, session: Session, write: Write) -> None:
            self._session, self._write = session, write
            self._loop, self._descriptor = asyncio.get_running_loop(), sys.stdin.fileno()
            self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
            self._modes: list[Any] | None = None
            """The shell's, for as long as it is owed them."""
            self._waiting: asyncio.TimerHandle | None = None

        def take(self) -> None:
            """Also after SIGSTOP, which gives no chance to give the terminal back."""
            self._stop_using()
            if not self._in_foreground():
                # A shell sends no signal when it brings a running job forward.
                self._waiting = self._loop.call_later(_BACKGROUND_SECONDS, self.take)
                return
            try:
                self._modes = self._modes or termios.tcgetattr(self._descriptor)
                tty.setraw(self._descriptor, termios.TCSANOW)
                self._write(ENTER)
            except (OSError, termios.error):  # It has hung up.
                self._session.quit()
                return
            self._loop.add_reader(self._descriptor, self._read)
            self._session.resize(_size())
            self._session.hold(False)

        def give_back(self) -> None:
            self._stop_using()
            modes, self._modes = self._modes, None
            if modes and self._in_foreground():
                with suppress(OSError):
                    self._write(self._session.give_title_back() + LEAVE)
                with suppress(termios.error):
                    # Flushing drops the mouse reports that would otherwise land at the prompt.
                    termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, modes)

        def suspend(self, process: int) -> None:
            """Stop this process, or with 0 its whole group. Where no shell could wake it, go on."""
            self.give_back()
            self._loop.remove_signal_handler(signal.SIGTSTP)
            os.kill(process, signal.SIGTSTP)
            self._loop.add_signal_handler(signal.SIGTSTP, self.suspend, os.getpid())
            self.take()

        def _stop_using(self) -> None:
            self._session.hold(True)
            self._loop.remove_reader(self._descriptor)
            if self._waiting:
                self._waiting.cancel()

        def _in_foreground(self) -> bool:
            try:
                return os.tcgetpgrp(self._descriptor) == os.getpgrp()
            except OSError:  # No shell controls jobs on it.
                return True

        def _read(self) -> None:
            try:
                data = os.read(self._descriptor, 4096)
            except OSError:
                data = b""
            if data:
                self._session.feed(self._decoder.decode(data))
            else:
                self._loop.remove_reader(self._descriptor)
                self._session.quit()
