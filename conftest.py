"""Which tests run. Browsers, PostgreSQL and what is marked `slow` wait for CI, or for `--slow`."""

import os
import sys

# The tests start the program hundreds of times, and each start would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Whatever this machine's locale, the programs that tests start speak English. Its encoding stays.
os.environ.pop("ATOLL_LANG", None)
for name in {"LC_ALL", "LC_MESSAGES", "LANG"} & os.environ.keys():
    os.environ[name] = "C.UTF-8" if "utf" in os.environ[name].lower() else "C"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run all the tests, as CI does")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only in CI, or with --slow")


def pytest_xdist_auto_num_workers(config):
    """The quick tests often wait for a process, while a browser keeps a core busy."""
    return (os.cpu_count() or 1) * (1 if _runs_all(config) else 2)


def pytest_collection_modifyitems(config, items):
    if not _runs_all(config):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_terminal_summary(terminalreporter, config):
    if not _runs_all(config):
        terminalreporter.write_line("--slow adds browsers, PostgreSQL and the longest tests.")


def _runs_all(config):
    return config.getoption("slow") or os.environ.get("CI")


def _is_slow(item):
    needs_postgresql = "cluster" in getattr(item, "fixturenames", ())
    in_browser = item.nodeid.startswith("tests/browser/")
    return needs_postgresql or in_browser or item.get_closest_marker("slow")
