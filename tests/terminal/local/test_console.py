"""The real program, with real key presses."""

import re
import signal

import pytest

from atoll.store.records import read_record
from tests.support.leagues import SHIP_SQUARES
from tests.support.programs import run


def test_both_games_start_from_the_home_screen_in_16_colours_and_cp437(terminal):
    screen = terminal()
    screen.see("At this keyboard")
    screen.press("2", "RIGHT", "ENTER", "SPACE")
    screen.see("Red played A0", "Yellow")
    screen.press("q")
    screen.see("Continue", "3 players, 8x8, 1 move")
    screen.press(screen.key_for("Play in a league"))
    screen.see("Your name")
    screen.press("Ann", "ENTER", "r", "ENTER", "y")
    screen.see("5 shots left")
    screen.press("2", "q")
    assert screen.finish() == 0
    screen.raw.decode().encode("cp437")
    numbers = {
        int(n) for codes in re.findall(rb"\x1b\[([\d;]*)m", screen.raw) for n in codes.split(b";")
    }
    assert numbers <= {0, 1, *range(30, 38), *range(40, 48)}


def test_a_local_game_survives_a_kill_and_is_saved_as_a_record(terminal, tmp_path):
    first = terminal("atoms", "-L")
    first.see("Red to move")
    first.press("SPACE", *["UP"] * 7, *["LEFT"] * 6, "ENTER")
    first.see("Blue played A1")
    first.process.kill()
    second = terminal("atoms", "-L", cwd=tmp_path)
    second.see("Your last game is still here")
    second.press("ENTER", "SPACE")
    second.see("Red wins!")
    second.press("r", "won.txt", "ENTER")
    second.see("Saved as")
    assert read_record(tmp_path / "won.txt").game.winner == 1


@pytest.mark.parametrize("ending", ["q", "\x03", "SIGTERM", "SIGHUP", "SIGINT"])
def test_the_terminal_is_always_restored(terminal, ending):
    import termios

    screen = terminal("atoms", "-L")
    screen.see("Red to move")
    if ending.startswith("SIG"):
        screen.process.send_signal(getattr(signal, ending))
    else:
        screen.press(ending)
    assert screen.finish() == 0
    assert termios.tcgetattr(screen.slave) == screen.modes_before
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", screen.raw))
    assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}


def test_a_refusal_is_printed_after_the_terminal_is_restored(terminal, tmp_path):
    (tmp_path / "diary").write_text("Dear diary")
    screen = terminal("atoms", tmp_path / "diary")
    assert screen.finish() == 1
    assert b"not an Atoll game file" in screen.raw.split(b"\x1b[?1049l")[-1]


def test_a_resize_redraws_and_a_tiny_window_asks_for_more(terminal):
    screen = terminal("atoms", "-L", env={"TERM": "xterm-256color"})
    screen.see("─┼─────┼─")
    screen.resize((20, 5))
    screen.see("79x24")
    screen.resize((130, 45))
    screen.see("─┼───────┼─", "● Red to move")


def test_no_color_is_honoured(terminal):
    screen = terminal(env={"NO_COLOR": "1", "TERM": "xterm-256color"})
    screen.see("At this keyboard")
    assert set(re.findall(rb"\x1b\[([\d;]*)m", screen.raw)) <= {b"0", b"0;1", b"0;7", b"0;1;7"}


def test_three_terminals_finish_a_game_on_one_file(terminal, tmp_path):
    screens = []
    for name in "Ann", "Bob", "Cy":
        screens.append(terminal("atoms", tmp_path / "game", "--name", name, "--pace", "off"))
        screens[-1].see(f"{name} (you)")
    screens[1].press("ENTER")
    for move, (seat, keys) in enumerate([(0, []), (1, ["RIGHT"]), (2, ["DOWN"]), (0, [])]):
        screens[seat].see("Your turn", f"Move {move}" if move else "")
        screens[seat].press(*keys, "ENTER")
    for screen in screens:
        screen.see("Ann wins!")


def test_three_terminals_finish_a_season(terminal):
    run("admin", "league", "create", "quick", "--shots", 40)
    screens = []
    for name in "Ann", "Bob", "Cy":
        screens.append(terminal("sinkem", "--league", "quick", "--name", name))
        screens[-1].see("Ship Entry")
        screens[-1].press("1A0E2B0E3C0E4D0E5E0E", "ENTER", "y")
        screens[-1].see("Home")
    ann, bob, _ = screens
    ann.see("of 3")
    ann.press("1b", *(f"1{square}" for square in SHIP_SQUARES))
    ann.see("You sank Bob's last ship")
    bob.see("You are sunk")
    ann.press("2c", *(f"1{square}" for square in SHIP_SQUARES))
    for screen in screens:
        screen.see("The season is over!")
        screen.press("ENTER")
        screen.see(f"{'You' if screen is ann else 'Ann'} won with 68 points")
