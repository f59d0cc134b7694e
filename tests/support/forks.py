"""The command in a process of its own, forked from one that has done the slow imports already."""

import multiprocessing
import os
import subprocess
import sys
import time
from functools import cache
from multiprocessing.reduction import DupFd
from pathlib import Path

_IMPORTED = [
    "pytest",  # multiprocessing imports the main script again in each child.
    "atoll.arena.match",
    "atoll.cli",
    "atoll.server.run",
    "atoll.store.backups",
    "atoll.store.migrations",
    "atoll.terminal.door.answer",
    "atoll.terminal.hall.home",
    "atoll.terminal.line_mode.hall",
    "sqlalchemy.dialects.sqlite",
    "tests.support.forks",
]


def can_fork():
    """Only in tests. A benchmark must pay for the imports."""
    return sys.platform == "linux" and "PYTEST_CURRENT_TEST" in os.environ


class Forked(subprocess.Popen):
    """It takes the command's arguments alone. Its standard streams are always in UTF-8.

    With `start_new_session`, its input must be a terminal, which then controls it.
    """

    def __init__(self, arguments, start_new_session=False, **options):
        self._on_terminal = start_new_session
        super().__init__(arguments, **options)

    def _execute_child(self, arguments, _program, _before, _close, _pass, folder, env, *others):
        pipes = others[3:9]
        ends = pipes[0], pipes[3], pipes[5]
        streams = [_Passed(own if end == -1 else end) for own, end in enumerate(ends)]
        given = arguments, dict(env or os.environ), folder or Path.cwd(), streams, self._on_terminal
        self._child = _forks().Process(target=_main, args=given)
        self._child.start()
        self.pid = self._child.pid
        self._close_pipe_fds(*pipes)

    def poll(self):
        self.returncode = self._child.exitcode
        return self.returncode

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


class _Passed(int):
    """A descriptor, which the child gets a copy of."""

    def __reduce__(self):
        return _detach, (DupFd(int(self)),)


def _detach(copy):
    return copy.detach()


@cache
def _forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTED)
    return context


def _main(arguments, environment, folder, descriptors, on_terminal):
    import fcntl
    import termios

    from atoll.cli import main

    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    os.chdir(folder)
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    if on_terminal:
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    sys.stdin = sys.__stdin__ = _stream(0, "r")
    sys.stdout = sys.__stdout__ = _stream(1, "w")
    sys.stderr = sys.__stderr__ = _stream(2, "w", buffering=1)
    sys.argv = ["atoll", *arguments]
    main()


def _stream(number, mode, **options):
    return open(number, mode, encoding="utf-8", closefd=False, **options)
