import os

import pytest

from tests.support.programs import run


@pytest.mark.skipif(os.name == "nt", reason="TZ is a POSIX variable")
@pytest.mark.parametrize(
    ("command", "times"), [("pause main", 1), ("set main --timezone Asia/Tokyo", 0)]
)
def test_the_admin_command_that_makes_main_says_if_it_took_utc(database, command, times):
    done = run("admin", "league", *command.split(), env=os.environ | {"TZ": "JST-9"})
    assert (done.returncode, done.stderr.count("took UTC")) == (0, times)
