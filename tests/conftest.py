import asyncio
import sys

import pytest
from hypothesis import settings

from atoll.store.sqlite import SQLite
from tests.emulator import Caller, Terminal
from tests.leagues import Clock
from tests.programs import Program
from tests.servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ATOLL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("ATOLL_DB", raising=False)
    return tmp_path / "home"


@pytest.fixture
def database(home):
    home.mkdir(exist_ok=True)
    database = SQLite(home / "atoll.db")
    yield database
    database.close()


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
def serve():
    """Makes servers on the test's database: `serve("--url", ...)`."""
    yield from _closing(Server)


@pytest.fixture
def server(serve):
    return serve()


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
