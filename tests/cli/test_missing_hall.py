"""A mistyped data folder or database is never taken for an empty hall."""

from contextlib import closing

import click
import pytest
from click.testing import CliRunner

from atoll import Refusal
from atoll.cli.admin import admin
from atoll.local.data import LocalData
from tests.support.programs import run
from tests.support.servers import Server

SETTING_UP = [
    "hall --name Dock",
    "league create Club",
    "ntfy https://ntfy.example.org",
    "player add Ann",
    "registration close",
]


def command_lines(group=admin, path=()):
    """Each command, with a value for every argument that it needs."""
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from command_lines(command, (*path, name))
        else:
            needed = [one for one in command.params if one.required]
            yield " ".join([*path, name, *(getattr(p.type, "choices", "1")[0] for p in needed)])


def invoke(line):
    return CliRunner().invoke(admin, line.split(), obj=LocalData())


def test_every_other_command_refuses_and_makes_nothing(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    setting_up = "league create", "player add", "registration", "restore"
    lines = [line for line in command_lines() if not line.startswith(setting_up)]
    assert {"backup 1", "hall", "ntfy", "league list", "player ban 1", "copy 1"} <= set(lines)
    for line in lines:
        refusal = invoke(line).exception
        assert isinstance(refusal, Refusal), line
        assert (refusal.code, str(home / "atoll.db") in refusal.message) == ("no_hall", True), line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("line", SETTING_UP)
def test_a_command_that_sets_a_hall_up_says_where_it_made_one(home, line):
    notice = f"There was no hall at '{home / 'atoll.db'}', so a new one was made."
    assert [notice in invoke(line).stderr, notice in invoke("player add Bob").stderr] == [
        True,
        False,
    ]


def test_a_refused_command_still_says_that_it_made_a_hall():
    assert "a new one was made" in invoke("league create Club --shots 0").exception.message


def test_the_server_says_that_it_made_a_hall(home):
    with closing(Server()) as server:
        assert f"There was no hall at '{home / 'atoll.db'}'" in server.log()


def test_an_empty_database_is_no_hall_to_back_up(either_database, tmp_path):
    for _ in range(2):
        done = run("admin", "backup", tmp_path / "hall.db")
        assert (done.returncode, "There is no hall at '" in done.stderr) == (1, True)
    assert not (tmp_path / "hall.db").exists()


def test_a_bad_backup_makes_no_hall(home, tmp_path):
    assert invoke(f"restore {tmp_path / 'missing.db'}").exception.code == "bad_backup"
    assert not (home / "atoll.db").exists()
