"""A door process, started as a BBS would start it."""

import codecs
import os
import select
import socket
import subprocess
import tempfile

from tests.support import programs
from tests.support.emulator import Display


class Door(Display):
    """On a line that is a `pty`, a `pipe`, a `socket` or a listener to `connect` to.

    `drop` is given the inherited socket's descriptor, or -1, and returns the drop file's path.
    """

    def __init__(self, drop, *flags, line="pty", charset="cp437"):
        super().__init__((80, 24))
        self._decoder, self._charset = codecs.getincrementaldecoder(charset)(), charset
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - until `close`
        self.bytes = b""

        def start(descriptor=-1, *more, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL):
            self.process = programs.start(
                [*programs.ATOLL, "door", drop(descriptor), *flags, *more],
                stdin=stdin,
                stdout=stdout,
                stderr=self._errors,
                **({"pass_fds": [descriptor]} if descriptor > 0 else {}),
            )

        if line == "pty":
            self._in, self.shared = os.openpty()
            self._out = os.dup(self._in)
            start(stdin=self.shared, stdout=self.shared)
        elif line == "pipe":
            (self.shared, self._out), (self._in, output) = os.pipe(), os.pipe()
            start(stdin=self.shared, stdout=output)
            os.close(output)
        elif line == "socket":
            self._in, self.shared = (end.detach() for end in socket.socketpair())
            self._out = os.dup(self._in)
            os.set_blocking(self.shared, False)
            start(self.shared)
        else:
            with socket.create_server(("127.0.0.1", 0)) as listener:
                listener.settimeout(60)
                start(-1, "--connect", listener.getsockname()[1])
                self._in = listener.accept()[0].detach()
            self._out, self.shared = os.dup(self._in), os.open(os.devnull, os.O_RDONLY)
        self._open = [self._in, self._out]

    def send(self, keys):
        os.write(self._out, keys if isinstance(keys, bytes) else keys.encode(self._charset))

    def poll(self, seconds):
        if not select.select(self._open[:1], [], [], seconds)[0]:
            return False
        data = os.read(self._in, 1 << 16)
        self.bytes += data
        self.receive(self._decoder.decode(data).encode())
        return bool(data)

    def hang_up(self):
        while self._open:
            os.close(self._open.pop())

    def finish(self):
        """Wait for the door to end. Return its status, and what it wrote to standard error."""
        self.until(lambda: self.process.poll() is not None)
        self._errors.seek(0)
        return self.process.returncode, self._errors.read().decode()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.shared)
        self._errors.close()
