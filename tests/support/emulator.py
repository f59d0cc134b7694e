"""Screens seen through a terminal emulator."""

import asyncio
import os
import select
import signal
import subprocess
import time

import pyte

from atoll.terminal.ui.painter import Capabilities
from atoll.terminal.ui.session import Session
from tests.support.forks import Forked, can_fork
from tests.support.programs import ATOLL

KEYS = {
    "UP": "\x1b[A", "DOWN": "\x1b[B", "RIGHT": "\x1b[C", "LEFT": "\x1b[D", "ENTER": "\r",
    "ESC": "\x1b", "TAB": "\t", "SPACE": " ", "PGDN": "\x1b[6~", "PGUP": "\x1b[5~",
    "END": "\x1b[F", "BACKSPACE": "\x7f",
}  # fmt: skip
PATIENCE = int(os.environ.get("ATOLL_TEST_PATIENCE", 120))  # Some screens wait for a first compile.


class Display:
    """What a terminal of this size shows."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""

    def receive(self, data):
        self.raw += data
        self.stream.feed(data)

    @property
    def rows(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.rows)

    def press(self, *keys):
        for key in keys:
            self.send(KEYS.get(key, key))
            if key == "ESC":
                self.listen(0.2)

    def listen(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.poll(left)

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < end, f"Gave up waiting, with this on screen:\n{self.text}"
            self.poll(0.02)
        while self.poll(0):
            pass

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def key_for(self, label):
        """The key of the menu item with this label."""
        x, y = self.find(label)
        return self.rows[y][x - 3]

    def find(self, text):
        """The column and row where this first shows. A screen may arrive in parts, so it waits."""
        self.see(text)
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)


def mouse(x, y, button=0):
    """Button 0 is a click, 2 a right click, and 35 a move."""
    return f"\x1b[<{button};{x + 1};{y + 1}M" + (f"\x1b[<{button};{x + 1};{y + 1}m" * (button < 3))


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Terminal(Display):
    """The real program, on a pseudo-terminal."""

    def __init__(self, *arguments, size=(79, 24), env=None, cwd=None, program=ATOLL):
        import fcntl
        import termios

        super().__init__(size)
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.master, size[::-1])
        self.modes_before = termios.tcgetattr(self.slave)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLORTERM", "NO_COLOR")}
        options = {
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.slave),
            "env": {**inherited, "TERM": "xterm", "PYTHONUTF8": "1", **(env or {})},
            "cwd": cwd,
            "start_new_session": True,
        }
        if program == ATOLL and not env and can_fork():
            self.process = Forked([*map(str, arguments)], **options)
        else:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments)],
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
                **options,
            )

    def send(self, text):
        os.write(self.master, text.encode())

    def poll(self, seconds):
        ready = select.select([self.master], [], [], seconds)[0]
        if ready:
            self.receive(os.read(self.master, 1 << 16))
        return bool(ready)

    def resize(self, size):
        import termios

        self.screen.resize(*size[::-1])
        termios.tcsetwinsize(self.master, size[::-1])

    def finish(self):
        """Wait for the program to end, and return its status."""
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def close(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
            self.process.wait()
        os.close(self.master)
        os.close(self.slave)


class Caller(Display):
    """Screens that are handed their input and output, on a loop that other callers share."""

    def __init__(self, loop, flow, size=(79, 24), capabilities=None):
        super().__init__(size)
        self.loop = loop
        self.session = Session(
            lambda text: self.receive(text.encode()), size, capabilities or Capabilities()
        )
        self.task = loop.create_task(self.session.run(flow))

    def send(self, text):
        self.loop.call_soon(self.session.feed, text)
        self.poll(0.002)

    def poll(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(min(seconds, 0.005)))
        if self.task.done():
            self.task.result()
        return False

    def finish(self):
        self.until(self.task.done)

    def close(self):
        self.session.quit()
        self.finish()
