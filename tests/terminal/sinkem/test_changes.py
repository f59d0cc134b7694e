"""The league's screens and lines while players, seasons and the database change under them."""

import os
import time
from datetime import date

import pytest

from atoll.games.refusal import Refusal
from tests.support.leagues import FLEET, SHIP_SQUARES, arrive, fire, league_of
from tests.support.programs import replies, run


def test_a_removal_or_a_newcomer_moves_nobodys_letter_or_choice(caller, database, clock):
    league, ann, *_ = league_of(database, clock, "Ann", "Bob", "Cy", "Di")
    screen = caller(ann.play)
    screen.press("1", "DOWN")
    screen.see("4 players")
    league.remove_fleet("Bob")
    screen.see("removed", "3 players")
    arrive(league, "Abe").join(FLEET)
    screen.see("E  Abe")
    screen.press("b")
    screen.see("Bob was removed from this season.")
    screen.press("ENTER")
    screen.see("Enemy: Cy")
    screen.press("2", "d")
    screen.see("Enemy: Di")
    league.remove_fleet("Di")
    screen.see("Di was removed from this season.")
    screen.press("UP", "ENTER", "3")
    screen.see("Home", "5 shots left")


def test_the_home_screen_gives_the_seasons_last_day(caller, database, clock):
    league, ann = league_of(database, clock, "Ann", end=date(2090, 6, 30))
    screen = caller(ann.play)
    screen.see("Last day: 30 June 2090")
    league.change({"end": date(2090, 6, 20)})
    screen.see("Last day: 20 June 2090")


def test_the_scoreboards_choice_follows_its_player(caller, database, clock):
    _, ann, bob, cy = league_of(database, clock, "Ann", "Bob", "Cy")
    screen = caller(ann.play)
    screen.press("s")
    screen.see("Player", "1  1  1  1  1")  # Only Ann's own zone shows its ships.
    fire(cy, bob, "A0")
    screen.see("1  Cy", "2  Ann", "1  1  1  1  1")


def test_placed_ships_outlast_a_look_around_and_the_seasons_end(caller, database, clock):
    league, _ = league_of(database, clock, "Bob")
    ann = arrive(league, "Ann")
    screen = caller(ann.play)
    screen.press("1A0E", "2B0E", "l")
    screen.see("Home")
    screen.press("f", "3C0E")
    screen.see("» 4 Submarine")
    league.end_season()
    screen.see("The season is over!")
    screen.press("ENTER")
    screen.see("No result")
    screen.press("ESC", "4D0E", "5E0E", "ENTER", "y")
    screen.see("Home", "season 2")
    assert ann.view().own.chart == FLEET.chart


def test_a_shot_aimed_in_one_season_is_not_fired_in_the_next(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    league.end_season()
    for visit in ann, bob:
        visit.join(FLEET)
    with pytest.raises(Refusal, match="meant for season 1"):
        ann.fire(bob.player.id, fire(bob, ann, "A0").shot.square, 1)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("keys", "title"), [("", "Ship Entry"), ("ls", "Scoreboard")])
def test_a_local_screen_says_that_the_hall_was_restored_and_leaves(terminal, tmp_path, keys, title):
    screen = terminal("sinkem", "--name", "Ann")
    screen.see("Ship Entry")
    screen.press(*keys)
    screen.see(title)
    for command in "backup", "restore":
        assert run("admin", command, tmp_path / "copy.db", typed="y\n").returncode == 0
    assert screen.finish() == 1
    assert b"restored from a backup" in screen.raw.split(b"\x1b[?1049l")[-1]


def test_the_operator_and_the_removed_are_told_what_a_removal_did(database):
    _, ann, _, cy, _ = league_of(database, time.time, "Ann", "Bob", "Cy", "Di", shots=20)
    fire(ann, cy, *SHIP_SQUARES)
    assert run("admin", "league", "remove-fleet", "test", "Di").stdout == "Removed Di from test.\n"
    visit = "sinkem", "--league=test", "--name=Di"
    look, shot = replies(*visit, typed="look\nfire A0 Ann\n")
    assert (look["shots_left"], shot["error"]) == (0, "no_fleet")
    assert "removed you from this season" in shot["message"]
    said = run("admin", "league", "remove-fleet", "test", "Bob").stdout
    assert "That ended the season.\nSeason 1 is over" in said


@pytest.mark.skipif(os.name == "nt", reason="TZ is a POSIX variable")
@pytest.mark.parametrize(
    ("zone", "command", "league"),
    [
        ("JST-9", "sinkem --json", "main"),
        ("JST-9", "admin league list", "main"),
        ("JST-9", "admin league create crew", "crew"),
        ("JST-9", "admin league create crew --timezone UTC", None),
        ("Asia/Tokyo", "admin league create crew", None),
        ("UTC0", "sinkem --text", None),
    ],
)
def test_a_league_that_took_utc_for_want_of_a_name_says_so(database, zone, command, league):
    done = run(*command.split(), env=os.environ | {"TZ": zone})
    said = done.stdout + done.stderr
    assert (done.returncode, said.count("took UTC")) == (0, bool(league))
    assert not league or f"atoll admin league set {league} --timezone" in said
