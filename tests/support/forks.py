"""The command in a process of its own, forked from one that has done the slow imports already."""

import multiprocessing
import os
import sys
from functools import cache
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

_IMPORTED = [
    "pytest",  # multiprocessing imports the main script again in each child.
    "atoll.cli",
    "atoll.commands.dispatch",
    "atoll.store.backups",
    "atoll.store.migrations",
    "sqlalchemy.dialects.sqlite",
    "tests.support.forks",
]


def run_forked(arguments, typed):
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        for path, text in zip(streams, (typed, "", ""), strict=True):
            path.write_text(text, "utf-8")
        process = _forks().Process(target=_main, args=(arguments, dict(os.environ), streams))
        process.start()
        process.join(120)
        if process.is_alive():
            process.kill()
            raise TimeoutError(arguments)
        printed = (path.read_text("utf-8") for path in streams[1:])
        return CompletedProcess(arguments, process.exitcode, *printed)


@cache
def _forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTED)
    return context


def _main(arguments, environment, streams):
    from atoll.cli import main

    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY if number else os.O_RDONLY), number)
    sys.stdin = open(0, encoding="utf-8")  # noqa: SIM115 - multiprocessing has closed it
    sys.argv = ["atoll", *arguments]
    main()
