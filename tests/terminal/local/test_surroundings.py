"""The real program among a shell's jobs, locales and keyboard layouts."""

import json
import os
import re
import shlex
import signal

import pytest

from tests.support.programs import ATOLL, run

ENTERED, LEFT = b"\x1b[?1049h", b"\x1b[?1049l"


@pytest.mark.parametrize("stop", ["ctrl-z", "SIGTSTP", "SIGSTOP"])
def test_a_stopped_screen_is_alive_after_fg(terminal, stop):
    shell = terminal(program=["bash", "--norc"], env={"PS1": "shell> ", "HISTFILE": ""})
    shell.see("shell>")
    shell.press(shlex.join([*map(str, ATOLL), "atoms", "-L"]), "ENTER")
    shell.see("Red to move")
    if stop == "ctrl-z":
        shell.press("\x1a")
    else:
        os.killpg(os.tcgetpgrp(shell.master), getattr(signal, stop))
    shell.until(lambda: b"Stopped" in shell.raw)
    assert (LEFT in shell.raw) == (stop != "SIGSTOP")
    shell.press("clear; fg", "ENTER")
    shell.until(lambda: b"Red to move" in shell.raw.partition(b"Stopped")[2].partition(ENTERED)[2])
    shell.press("SPACE")
    shell.see("Red played")
    shell.raw = b""
    shell.press("q")
    shell.until(lambda: LEFT in shell.raw)


def test_ctrl_z_with_no_shell_to_return_to_goes_on(terminal):
    screen = terminal("atoms", "-L")
    screen.see("Red to move")
    screen.press("\x1a")
    screen.until(lambda: screen.raw.count(ENTERED) > 1)
    screen.press("SPACE")
    screen.see("Red played")


def test_in_the_c_locale_screens_are_ascii_and_json_is_json(terminal):
    env = {"LC_ALL": "C", "PYTHONUTF8": "", "TERM": "xterm-256color"}
    run("admin", "league", "create", "Zoë🩷")
    listing = terminal("admin", "league", "list", "--json", env=env)
    listing.finish()
    assert "Zoë🩷" in [league["name"] for league in json.loads(listing.raw)["leagues"]]
    screen = terminal("atoms", "-L", env=env)
    screen.see("Red to move")
    assert (listing.raw + screen.raw).isascii()


def test_a_cyrillic_layout_gives_commands_and_still_types_names(terminal):
    screen = terminal()
    screen.see("Enter the hall")
    screen.press("7", "Йорик плох", "\x1b\x7f", "ENTER")
    screen.see("Welcome, Йорик!")
    screen.press("ф")
    screen.see("one-time code")


def test_a_local_player_is_told_of_a_restore(terminal, tmp_path):
    screen = terminal()
    screen.see("Enter the hall")
    screen.press("7", "Ann", "ENTER")
    screen.see("Welcome, Ann!")
    for command in "backup", "restore":
        assert run("admin", command, tmp_path / "copy").returncode == 0
    screen.see("Enter the hall", "restored from a backup")


def test_the_first_screen_loads_no_unicode_tables(terminal):
    screen = terminal(env={"PYTHONPROFILEIMPORTTIME": "1", "TERM": "xterm-256color"})
    screen.see("Enter the hall")
    imported = set(re.findall(rb"\| +(\w+)\r", screen.raw))
    assert b"click" in imported
    assert not imported & {b"wcwidth", b"regex", b"confusable_homoglyphs"}
