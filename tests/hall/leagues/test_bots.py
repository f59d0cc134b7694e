"""Bot captains in a league."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from atoll import Square
from atoll.bots.sinkem import captain
from tests.support.leagues import DAY, FLEET, OpenLeague, arrive, fire, league_of
from tests.support.programs import replies, run
from tests.support.refusals import refused


def fired(visit):
    return Counter(shot.shooter for shot in visit.log())


def test_bots_take_a_days_shots_once_however_many_drive_them(database, clock):
    league, ann = league_of(database, clock, "Ann")
    league.add_bots(1, 2)
    with ThreadPoolExecutor(4) as pool:
        opened = [OpenLeague(database, "test", clock) for _ in range(4)]
        list(pool.map(OpenLeague.let_bots_fire, opened, range(4)))
    assert fired(ann) == {"Robo-Ahab": 5, "Robo-Nemo": 5}


def test_bots_do_not_make_up_missed_days(database, clock):
    league, ann = league_of(database, clock, "Ann")
    league.add_bots(2)
    clock.now += 5 * DAY
    league.let_bots_fire()
    assert fired(ann) == {"Robo-Ahab": 5}


def test_bots_hold_their_fire_until_a_person_joins_and_while_paused(database, clock):
    (league,) = league_of(database, clock)
    league.add_bots(1, 2)
    league.let_bots_fire()
    ann = arrive(league, "Ann")
    league.pause()
    ann.join(FLEET)
    league.let_bots_fire()
    assert not fired(ann)


@pytest.mark.parametrize("level", captain.LEVELS)
def test_bots_keep_to_the_zone_cap(database, clock, level):
    league, ann = league_of(database, clock, "Ann", zone_cap=2)
    league.add_bots(level, 2)
    league.let_bots_fire()
    assert max(Counter(shot.target for shot in ann.log()).values()) == 2


def test_a_person_can_fire_while_a_bot_thinks_and_the_bot_thinks_again(
    database, clock, monkeypatch
):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", shots=1)
    league.add_bots(1)
    seen = []

    def choose(zones, *_):
        seen.append(len(zones[bob.player.id]))
        if len(seen) == 1:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(fire, ann, bob, "J9").result(30)
        return bob.player.id, Square(0, 0)

    monkeypatch.setattr(captain, "choose", choose)
    league.let_bots_fire()
    assert (seen, fired(ann)) == ([0, 1], {"Ann": 1, "Robo-Ahab": 1})


def test_bots_shots_do_not_keep_an_idle_season_alive(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", shots=1)
    league.add_bots(1)
    fire(ann, bob, "J9")
    for _ in range(15):
        clock.now += DAY
        league.let_bots_fire()
    assert ann.view(None, 1).scoreboard.ending == "idle"


def test_bots_come_back_with_new_fleets_until_taken_out(database, clock):
    league, ann = league_of(database, clock, "Ann")
    league.add_bots(2, 2)
    assert "'Ann' is not a bot" in run("admin", "league", "remove-bot", "test", "Ann").stderr
    league.remove_fleet("robo-ahab")
    league.end_season()
    assert [(s.name, s.level) for s in ann.view().scoreboard.players] == [("Robo-Nemo", 2)]
    league.end_season()
    assert len({z.chart for n in (1, 2) for z in ann.fleets(n) if z.level}) == 2


def test_nobody_can_play_as_a_bot_and_no_bot_takes_a_persons_name(database, clock):
    league, _ = league_of(database, clock, "Robo-Ahab")
    assert league.add_bots(1) == ["Robo-Nemo"]
    with refused("name_taken", "a bot"):
        arrive(league, "ROBO-NEMO")


@pytest.mark.parametrize("option", ["--level=4", "--count=0", "--count=51"])
def test_a_bad_level_or_count_is_one_line(database, option):
    done = run("admin", "league", "add-bot", "main", option)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"'{option.split('=')[1]}'" in done.stderr


def test_the_shortest_visit_in_line_mode_leaves_the_bots_shots_taken(database):
    assert "Robo-Ahab" in run("admin", "league", "add-bot", "main", "--level", 1).stdout
    replies("sinkem", "--name", "Ann", typed="random\nready\n")
    log, scores = replies("sinkem", "--name", "Ann", typed="log\nscores\n")
    assert {shot["shooter"] for shot in log["shots"]} == {"Robo-Ahab"}
    assert [s["name"] for s in scores["scores"] if s.get("bot")] == ["Robo-Ahab"]


def test_an_open_screen_drives_the_bots_and_marks_them(caller, database, clock):
    league, ann = league_of(database, clock, "Ann")
    league.add_bots(1)
    screen = caller(ann.play)
    screen.until(lambda: len(ann.log()) == 5)
    screen.press("1")
    screen.see("Robo-Ahab (level 1 bot)")
    assert fired(ann) == {"Robo-Ahab": 5}


@pytest.mark.parametrize("options", [[], ["--practice", "--level=2"]])
def test_only_the_top_level_imports_numpy_or_numba(options):
    command = [sys.executable, "-X", "importtime", "-m", "atoll", "sinkem", "--json", *options]
    done = subprocess.run(command, input="random\nready\nend\n", capture_output=True, text=True)
    assert done.returncode == 0
    assert "numpy" not in done.stderr
    assert "numba" not in done.stderr
