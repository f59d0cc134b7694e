"""Running the real command."""

import json
import subprocess
import sys

from tests.support.forks import run_forked

ATOLL = [sys.executable, "-m", "atoll"]


def run(*arguments, typed="", **options):
    """The options are those of `subprocess.run`. With none, it is spared most of its imports."""
    if not options and sys.platform == "linux":
        return run_forked([*map(str, arguments)], typed)
    return subprocess.run(
        [*ATOLL, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


def replies(*arguments, typed):
    done = run(*arguments, "--json", typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


class Program:
    """A process in JSON line mode."""

    def __init__(self, *arguments, **options):
        self.process = subprocess.Popen(
            [*ATOLL, *map(str, arguments), "--json"],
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
