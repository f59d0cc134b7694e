"""The slowest tests run in CI, and elsewhere when asked for."""

import os
import sys

import pytest

# The tests start the program hundreds of times, and each start would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_SLOW = "tests/browser/", "tests/faults/", "tests/permissions/"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help=f"also run {', '.join(_SLOW)}")


def _runs_all(config):
    return config.getoption("slow") or os.environ.get("CI")


def pytest_xdist_auto_num_workers(config):
    """The quick tests often wait for a process, while a browser keeps a core busy."""
    return (os.cpu_count() or 1) + (not _runs_all(config))


def pytest_collection_modifyitems(config, items):
    if not _runs_all(config):
        for item in items:
            if item.nodeid.startswith(_SLOW):
                item.add_marker(pytest.mark.skip(reason="it is slow: add --slow"))
