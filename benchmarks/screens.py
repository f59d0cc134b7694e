"""The real command on a pseudo-terminal, for timing what a player sees."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

assert sys.platform != "win32", "this benchmark needs a pseudo-terminal"


class Screen:
    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor, self._pid = descriptor, pid

    def press(self, keys: str) -> None:
        os.write(self._descriptor, keys.encode())

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._descriptor], [], [], 30)[0]:
                raise TimeoutError(f"{text!r} never came; the output was {seen!r}")
            seen += os.read(self._descriptor, 1 << 16)

    def drain(self) -> None:
        while select.select([self._descriptor], [], [], 0)[0]:
            os.read(self._descriptor, 1 << 16)

    def peak_megabytes(self) -> float:
        """Linux only. `getrusage` would count the memory of the benchmark that forked it."""
        status = Path(f"/proc/{self._pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def atoll(*arguments: str) -> Iterator[Screen]:
    master, slave = os.openpty()
    command = [sys.executable, "-m", "atoll", *arguments]
    environment = {**os.environ, "TERM": "xterm-256color"}
    process = subprocess.Popen(command, stdin=slave, stdout=slave, env=environment)
    try:
        yield Screen(master, process.pid)
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


def seconds_to(text: str, *arguments: str) -> float:
    start = time.perf_counter()
    with atoll(*arguments) as screen:
        screen.wait_for(text)
        return time.perf_counter() - start
