import os
import re
import signal
import sys
from contextlib import suppress

import pytest

from atoll.terminal.door.telnet import Telnet
from atoll.terminal.door.time_limit import TimeLimit
from tests.support.accounts import as_operator
from tests.support.doors import Door
from tests.support.drop_files import PASSWORD, REAL_NAME, changed, door32, door_sys, write
from tests.support.leagues import FLEET, OpenLeague, arrive
from tests.support.programs import run

if sys.platform == "win32":
    pytest.skip("the tests hand over lines as a BBS on Unix does", allow_module_level=True)

import termios

QUIETLY = 0, ""
ANSI_BBS = re.compile(rb"\x1b\[(\d+;\d+H|2J|0(;1)?(;3[0-7];4[0-7])?m)")


@pytest.fixture
def door(tmp_path, database):
    doors = []

    def door(*flags, drop=None, name="DOOR32.SYS", **options):
        def drop_file(socket):
            return write(tmp_path / f"node{len(doors)}", name, drop or door32(link=(2, socket)))

        doors.append(Door(drop_file, *flags, **options))
        return doors[-1]

    yield door
    for one in doors:
        one.close()


def enter_fleet(caller):
    caller.see("main")
    caller.press("1")
    caller.see("Ship Entry")
    caller.press("r", "ENTER", "y")


def test_a_caller_plays_in_cp437_and_ansi_bbs_and_no_secret_gets_out(door, database, home):
    bob = arrive(OpenLeague(database), "Bob")
    bob.join(FLEET)
    caller = door("--game", "sinkem", drop=door_sys(alias="Zoë"), name="DOOR.SYS")
    caller.see("Welcome, Zoë!", "90 min left")
    enter_fleet(caller)
    caller.press("1", "a", "1", "A0")
    caller.see("You hit", "min left")
    caller.hang_up()
    assert caller.finish() == QUIETLY
    assert [(shot.shooter, shot.result) for shot in bob.log()] == [("Zoë", "hit")]
    assert not set(ANSI_BBS.sub(b"", caller.bytes)) & {*range(32), 127, 255}
    assert {row[79] for row in caller.rows} == {" "}
    for data in caller.bytes, *(path.read_bytes() for path in home.iterdir()):
        assert REAL_NAME.encode() not in data
        assert PASSWORD.encode() not in data


@pytest.mark.parametrize(("charset", "shown"), [("utf-8", "Zoë"), ("ascii", "Zoe")])
def test_other_character_sets_are_by_option(door, charset, shown):
    caller = door("--charset", charset, drop=door32(alias="Zoë"), charset=charset)
    caller.see(f"Welcome, {shown}!")
    assert caller.text.count("?") == 1


def test_leaving_puts_the_terminal_back(door):
    caller = door()
    caller.see("Welcome")
    assert not termios.tcgetattr(caller.shared)[3] & (termios.ECHO | termios.ICANON)
    caller.press("q")
    assert caller.finish() == QUIETLY
    assert caller.rows[0].startswith("Goodbye.")
    assert termios.tcgetattr(caller.shared)[3] & termios.ECHO


def test_the_callers_own_socket_speaks_telnet_and_is_left_open_for_the_bbs(door):
    caller = door("--game", "atoms", line="socket")
    caller.see("Lobby")
    # The window's width, 113, is a `q`. A second Enter would start a game.
    caller.send(b"\xff\xfa\x1f\x00\x71\x00\x18\xff\xf0\xff\xfdq")
    for enter in b"\r\n", b"\r\x00", b"\n":
        caller.send(enter)
        caller.see("Esc back")
        caller.send(b"\x1b")
        caller.until(lambda: "Esc back" not in caller.text)
        caller.see("Lobby")
    caller.press("q")
    assert caller.finish() == QUIETLY
    assert not os.get_blocking(caller.shared)
    os.write(caller.shared, b"Back at the BBS")
    caller.see("Back at the BBS")


@pytest.mark.parametrize("line", ["pipe", "socket", "connect"])
def test_a_line_that_closes_is_a_quiet_exit(door, home, line):
    caller = door(line=line)
    caller.see("Welcome, Captain Nemo!")
    caller.hang_up()
    assert caller.finish() == QUIETLY
    assert (home / "door.log").read_text() == ""


@pytest.mark.parametrize(
    ("hang_up", "screen"), [(signal.SIGHUP, "Welcome"), (signal.SIGTERM, "Captain Nemo")]
)
def test_a_signal_is_a_quiet_exit(door, hang_up, screen):
    caller = door(drop=door32(link=(2, 99)), line="pipe")
    caller.see(screen)
    caller.process.send_signal(hang_up)
    assert caller.finish() == QUIETLY
    assert b"Goodbye" not in caller.bytes


def test_a_caller_who_stops_reading_does_not_hold_the_door_open(door):
    caller = door(line="socket")
    caller.see("Welcome")
    with suppress(BlockingIOError):
        while True:
            os.write(caller.shared, b" " * 1024)
    caller.press("1")
    caller.process.terminate()
    assert caller.process.wait(60) == 0


@pytest.mark.parametrize(
    ("flags", "left", "why"),
    [
        (["--minutes", 0.02], 90, "Your time is up."),
        ([], 0, "Your time is up."),
        (["--idle", 0.02], 90, "No key was pressed"),
    ],
)
def test_time_left_and_the_idle_limit_are_honoured(door, flags, left, why):
    caller = door(*flags, drop=door32(left=left))
    assert caller.finish() == QUIETLY
    assert why in caller.text


def test_a_caller_is_warned_first():
    allowance = TimeLimit(0, 900, 600)
    assert allowance.at(1) == ("15 min left", False, "")
    assert allowance.at(555) == ("Idle: press a key (45 s)", True, "")
    allowance.note_key(556)
    assert allowance.at(700) == ("4 min left", False, "")
    assert allowance.at(870) == ("Only 30 s left", True, "")
    assert TimeLimit(0, None, 0).at(1e9) == ("", False, "")


def test_telnet_commands_are_dropped_wherever_the_reads_divide_them():
    sent = b"a\xff\xfb\x01b\xff\xfa\x18\x00x\xff\xffy\xff\xf0c\xff\xf1d\xff\xffe\xfff"
    for cut in range(len(sent)):
        telnet = Telnet()
        assert telnet.keys(sent[:cut]) + telnet.keys(sent[cut:]) == b"abcdef"


def test_a_caller_without_ansi_is_asked_in_plain_text(door):
    declines, tries = (door(drop=changed(door32(), 10, 0)) for _ in range(2))
    for caller, key in (declines, "n"), (tries, "y"):
        caller.see("Ahoy, Captain Nemo!", "go back")
        caller.press(key)
    tries.see("Welcome")
    assert declines.finish() == QUIETLY
    assert b"\x1b" not in declines.bytes


def test_two_nodes_with_no_server_see_each_others_moves_and_namesakes_are_kept_apart(door):
    first = door("--game", "atoms")
    first.see("Welcome, Captain Nemo!")
    second = door("--game", "atoms", drop=door32(user=8))
    second.see("Welcome, Captain Nemo 2!", "relink")
    first.press("2", "ENTER")
    second.see("1 open seat")
    second.press("END", "ENTER")
    first.see("Your turn")
    first.press("ENTER")
    second.see("Your turn")


def test_a_ban_ends_the_call(door, database):
    caller = door()
    caller.see("Welcome")
    as_operator(database, "ban", "Captain Nemo")
    assert caller.finish() == QUIETLY
    assert "banned" in caller.text


def test_the_sysops_troubles_go_to_the_log_and_not_to_the_caller(door, home, tmp_path):
    caller = door("--db", tmp_path / "private" / "atoll.db")
    assert caller.finish() == (1, "")
    assert "tell your sysop" in caller.text
    assert b"private" not in caller.bytes
    assert "private" in (home / "door.log").read_text()


def test_a_bad_drop_file_or_line_is_one_line_of_error_and_is_logged(tmp_path, home):
    cut, whole = (
        write(tmp_path, "DOOR.SYS", door_sys()[:15]),
        write(tmp_path, "door32.sys", door32()),
    )
    for arguments, words in (
        ([cut], "DOOR.SYS', line 16: "),
        ([whole, "--socket", 99], "no socket '99'"),
        ([whole, "--connect", tmp_path / "nobody"], "Can't connect"),
    ):
        done = run("door", *arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert words in done.stderr
        assert words in (home / "door.log").read_text()


def test_two_callers_fight_a_battle_with_no_server_each_in_their_own_language(door, monkeypatch):
    ann = door("--game", "sinkem", drop=door32(alias="Ann"))
    ann.see("Start a battle")
    ann.press("b")
    ann.see("Hide your fleet")
    ann.press("r")
    ann.see("Ann (you)")
    ann.press("i")
    _, y = ann.find("type this code")
    ann.until(lambda: re.search(r"\b\S{16}\b", "\n".join(ann.rows[y + 1 :])))
    code = re.search(r"\S{16}", "\n".join(ann.rows[y + 1 :]))[0]
    ann.press("ESC")

    monkeypatch.setenv("ATOLL_LANG", "pl")
    ola = door("--game", "sinkem", drop=door32(alias="Ola", user=77))
    ola.see("Uzyj zaproszenia")
    ola.press("i")
    ola.see("kod")
    ola.press(code, "ENTER")
    ola.see("Ukryj flote")
    ola.press("r")
    ann.see("Start the battle", "Ola")
    ann.press("s")
    for caller, first in (ann, "Round 1"), (ola, "Runda 1"):
        caller.see(first)
        caller.press("A0", "B1", "C2", "D3", "E4")
    ann.see("Round 2")
    ola.see("Runda 2")
