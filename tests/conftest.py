import asyncio
import gc
import os
import re
import sys
from contextlib import closing
from functools import partial

import pytest
from hypothesis import settings

from atoll.hall.notifications.reminders import push
from atoll.local.data import LocalData
from tests.support.emulator import Caller, Terminal
from tests.support.halls import Inside, ShiftedClock
from tests.support.leagues import Clock
from tests.support.postgres import Cluster, find_programs
from tests.support.programs import Program
from tests.support.receivers import Receiver
from tests.support.restores import Restores
from tests.support.servers import Server
from tests.support.shortcuts import shortcuts
from tests.support.ssh import InsideWithSSH

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def quick_process():
    with shortcuts():
        gc.freeze()  # Or each full collection would look through every module and test.
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ATOLL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("ATOLL_DB", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def cluster():
    if not find_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with closing(Cluster()) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def either_database(request, home, monkeypatch):
    """Runs a test twice: the second time, all that it opens and starts is on PostgreSQL."""
    if request.param == "postgresql":
        monkeypatch.setenv("ATOLL_DB", request.getfixturevalue("cluster").new_database())


@pytest.fixture
def database(home):
    with closing(LocalData().database()) as database:
        yield database


@pytest.fixture
def clock():
    return Clock()


def _closing(make):
    made = []
    yield lambda *arguments, **options: made.append(make(*arguments, **options)) or made[-1]
    for one in made:
        one.close()


@pytest.fixture
def program():
    yield from _closing(Program)


@pytest.fixture
def serve(home):
    """Makes servers on the test's database: `serve("--url", ...)`."""

    def start(*arguments, **options):
        if not (os.environ.get("ATOLL_DB") or home.exists()):
            LocalData().database().close()  # The server would take a second to make it.
        return Server(*arguments, **options)

    yield from _closing(start)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def open_hall(caplog):
    """As `serve`, but inside this process. All that it makes share one clock."""
    yield from _closing(partial(Inside, ShiftedClock()))
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def restores(hall, tmp_path):
    return Restores(hall, tmp_path)


@pytest.fixture
def open_ssh_hall(hall):
    yield from _closing(partial(InsideWithSSH, hall))


@pytest.fixture
def ssh_hall(open_ssh_hall):
    return open_ssh_hall()


@pytest.fixture
def receiver(monkeypatch):
    """A push service and an ntfy server in one. Halls in this process take it for a browser's."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with closing(Receiver()) as made:
        known = f"{push.ENDPOINT.pattern}|{re.escape(made.url)}/.+"
        monkeypatch.setattr(push, "ENDPOINT", re.compile(known))
        yield made


@pytest.fixture
def ann(hall):
    return hall.client("Ann")


@pytest.fixture
def bob(hall):
    return hall.client("Bob")


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of the kind that the emulator needs")
    yield from _closing(Terminal)


@pytest.fixture
def caller():
    loop = asyncio.new_event_loop()
    yield from _closing(lambda *arguments, **options: Caller(loop, *arguments, **options))
    loop.run_until_complete(loop.shutdown_default_executor())
    loop.close()
