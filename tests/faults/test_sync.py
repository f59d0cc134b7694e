"""A move is synced to disk before it is shown, by the order of the system calls.

Killing a process can't show this, since what it wrote survives in the kernel.
"""

import os
import re
import shutil
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.faults import planted
from tests.support.programs import ATOLL
from tests.support.servers import Server, eventually
from tests.web.api.test_leagues import fire, league_of
from tests.web.api.test_tables import game

_CALLS = "trace=write,writev,pwrite64,sendto,sendmsg,fsync,fdatasync"


@pytest.fixture
def traced(tmp_path):
    """The command that runs Atoll, with a fault or None, and the file that gets its calls."""
    if not shutil.which("strace"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("strace is not installed")
    trace = tmp_path / "trace"
    strace = ["strace", "-f", "--seccomp-bpf", "-y", "-s", "5000", "-e", _CALLS, "-o", trace]
    return lambda fault: [*strace, *(planted.command(fault) if fault else ATOLL)], trace


def synced_before_shown(trace, file, stored, shown):
    """Whether a sync of the file began after `stored` was written, and ended before `shown`."""
    written, syncing, safe = False, set(), False
    for line in trace.replace("\\", "").splitlines():
        thread, call = line.split(maxsplit=1)
        if re.match(r"\w*(write|send)", call):
            if file in call.partition(",")[0]:
                written |= bool(re.search(stored, call))
            elif re.search(shown, call):
                return safe
        elif "sync(" in call and file in call and written:
            syncing.add(thread)
        safe |= thread in syncing and bool(re.match(r"(<\.\.\. )?f\w*sync.*= 0$", call))
    raise AssertionError(f"{shown} was never shown")


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (None, [True, True]),
        pytest.param("no_sync", [False, False], marks=pytest.mark.slow),
        pytest.param("show_before_store", [False, True], marks=pytest.mark.slow),
    ],
)
def test_a_hall_syncs_a_move_and_a_shot_first(traced, fault, expected):
    command, trace = traced
    with closing(Server(command=command(fault))) as server:
        (atoll,) = (one for one in psutil.Process(server.process.pid).children())
        try:
            ann, bob = server.client("Ann"), server.client("Bob")
            league, table, watcher = league_of(ann, bob), game(ann, bob), bob.socket()
            watcher.do("watch", table=table)
            ann.do("place", table=table, square="C2")
            fire(ann, league, bob, "J9")
            eventually(lambda: "J9" in trace.read_text())
        finally:
            atoll.kill()
    calls = trace.read_text()
    move = synced_before_shown(calls, "-wal>", r'\["placed"', '"last":"C2"')
    assert [move, synced_before_shown(calls, "-wal>", r'\["fired"', '"square":"J9"')] == expected


@pytest.mark.parametrize("fault", [None, "no_sync"])
def test_a_shared_file_is_synced_first(traced, tmp_path, fault):
    command, trace = traced
    arguments = "atoms", tmp_path / "game.atoms", "--name", "Ann", "--bot", "1", "--text"
    subprocess.run([*command(fault), *arguments], input=b"start\nC2\n", check=True, timeout=60)
    synced = synced_before_shown(trace.read_text(), "game.atoms>", '"C2"', "Ann played C2")
    assert synced == (not fault)
