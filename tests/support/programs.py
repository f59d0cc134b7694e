"""Running the real command."""

import json
import subprocess
import sys

from tests.support.forks import Forked, can_fork

ATOLL = [sys.executable, "-m", "atoll"]


_STREAMS = {"stdin", "stdout", "stderr", "encoding", "bufsize"}


def start(command, **options):
    """As `subprocess.Popen`. With no options but streams, Atoll is spared most of its imports."""
    command = [*map(str, command)]
    if command[: len(ATOLL)] == ATOLL and options.keys() <= _STREAMS and can_fork():
        return Forked(command[len(ATOLL) :], **options)
    return subprocess.Popen(command, **options)


def run(*arguments, typed="", **options):
    """The options are those of `subprocess.Popen`."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with start([*ATOLL, *arguments], encoding="utf-8", **pipes, **options) as process:
        try:
            printed = process.communicate(typed, timeout=120)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, *printed)


def replies(*arguments, typed):
    done = run(*arguments, "--json", typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


class Program:
    """A process in JSON line mode."""

    def __init__(self, *arguments, **options):
        self.process = start(
            [*ATOLL, *arguments, "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def read(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, line):
        self.send(line)
        return self.read()

    def quit(self):
        self.send("quit")
        return self.process.wait(60)

    def close(self):
        self.process.kill()
        self.process.communicate()
