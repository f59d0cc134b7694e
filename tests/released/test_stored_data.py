"""What each release stored opens whole, and play goes on."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.released.make_data import (
    BERTHS,
    PASSWORD,
    admin,
    host_key,
    messages,
    ssh_client,
    webhook_receiver,
)
from tests.support.halls import Inside, ShiftedClock
from tests.support.programs import replies
from tests.support.servers import eventually
from tests.support.ssh import InsideWithSSH

RELEASES = sorted(path for path in (Path(__file__).parent / "data").iterdir() if path.is_dir())
"""Each folder is named for its release's database version."""


def expected_of(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return expected_of(release)


def released_part(today, released):
    """`today` without the fields that have been added since, and with the released wording.

    A `version` only says whether a copy is still good, and may be worked out in any way.
    """
    if isinstance(today, dict) and isinstance(released, dict):
        return {
            key: value if key in ("message", "version") else released_part(today[key], value)
            for key, value in released.items()
            if key in today
        }
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(released_part, today, released))
    return today


def assert_holds(today, released, what=""):
    assert released_part(today, released) == released, what


@pytest.fixture
def posts_to(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with webhook_receiver(200) as receiver:
        yield receiver


@pytest.fixture(
    params=[
        "in place",
        "restored to sqlite",
        pytest.param("restored to postgresql", marks=pytest.mark.slow),
    ]
)
def old_hall(request, release, expected, home, tmp_path, monkeypatch, posts_to, caplog):
    """The released hall, with its clock set back to when it was stored, so nothing has lapsed."""
    home.mkdir()
    in_place = request.param == "in place"
    copy = home / "atoll.db" if in_place else tmp_path / "backup.db"
    shutil.copyfile(release / copy.name, copy)
    # The stored port may be anybody's by now.
    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("UPDATE webhooks SET url = ?", (posts_to[0],))
        if release.name != "0003":  # This post had failed twice, and so waits for longer.
            connection.execute("UPDATE outbox SET due = ?", (expected["time"],))
    if request.param.endswith("postgresql"):
        monkeypatch.setenv("ATOLL_DB", request.getfixturevalue("cluster").new_database())
    if not in_place:
        admin("restore", copy)
    clock = ShiftedClock()
    clock.ahead = expected["time"] + 90 - time.time()  # The failed post is due after a minute.
    with closing(Inside(clock)) as hall:
        yield hall
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


def test_a_released_hall_opens_whole_and_play_goes_on(old_hall, expected, posts_to, tmp_path):
    players = {name: old_hall.client(token=token) for name, token in expected["tokens"].items()}
    check_views(players, expected)
    for command, answer in expected["commands"]:
        assert_holds(players["Ann"].ok("POST", "/commands", **command), answer, command)
    check_views(players, expected)
    check_ways_in(old_hall, players, expected, tmp_path)
    check_play(players, expected)
    if "tournaments" in expected:
        check_later_features(old_hall, players, expected)
    assert eventually(lambda: posts_to[1])[0] == expected["post"]


def check_views(players, expected):
    for key, released in expected.items():
        name, _, path = key.partition(" ")
        if name not in players:
            continue
        today = players[name].get(path)
        if isinstance(released, dict) and released.get("deadline"):
            # The time that the hall was down is given back, by an event of its own.
            for field in "deadline", "n":
                assert today[field] >= released[field]
                today[field] = released[field]
        if path.startswith("/leaderboards"):  # The releases listed equal ratings in any order.
            released = sorted(released, key=lambda one: (-one["rating"], one["player"]["id"]))
        assert_holds(today, released, key)
    for place, released in expected["messages"]:
        assert_holds(messages(players["Ann"], **place), released, place)


def check_ways_in(hall, players, expected, tmp_path):
    browser = hall.client()
    browser.http.cookies.update(expected["cookies"])
    assert_holds(browser.get("/session"), {"me": {"name": "Ann"}, "registration_open": False})
    assert (
        hall.client().ok("POST", "/session", name="Ann", password=PASSWORD)["me"]["name"] == "Ann"
    )
    assert players["Troll"].refusal("create_table") == "banned"
    with closing(InsideWithSSH(hall)) as with_ssh:
        ssh = ssh_client(tmp_path / "ssh", with_ssh.ssh_port)
        assert (
            json.loads(ssh.run("any", "sinkem", "--json", typed="look\n").stdout)["name"] == "Sam"
        )
    assert host_key(ssh) == expected["host key"]
    assert "main 7 Dora Dorothy" in " ".join(admin("caller", "list").split())


def check_play(players, expected):
    ann, bob, eve, pat = (players[name] for name in ("Ann", "Bob", "Eve", "Pat"))
    tables, league, practice = (expected[key] for key in ("tables", "league", "practice"))
    bob.do("place", table=tables["running"], square="I5", moves=1)
    assert ann.get(f"/tables/{tables['running']}")["moves"] == 2
    bob.do("sit", table=tables["waiting"])
    assert ann.get(f"/tables/{tables['waiting']}")["state"] == "playing"
    fired = bob.do("fire", league=league, target=ann.get("/session")["me"]["id"], square="A0")
    assert_holds(fired, {"shot": {"season": 2, "n": 3, "result": "hit"}})
    assert eve.refusal("join", league=league, berths=BERTHS) in ("removed", "not_invited")
    assert pat.refusal("join", league=league, berths=BERTHS) == "not_invited"
    day = pat.get(f"/leagues/{practice}")["practice"]["day"]
    pat.do("end_day", league=practice)
    assert pat.get(f"/leagues/{practice}")["practice"]["day"] == day + 1


def check_later_features(hall, players, expected):
    ann = players["Ann"]
    assert hall.client(token=expected["bot token"]).get("/session")["me"]["name"].endswith("Deep")
    assert players["Pat"].refusal("challenge", player="Ann") == "blocked"
    assert admin("hall") == "Name: Harbour\nWelcome: Be kind\n"
    table, *tokens = expected["tournament game"]
    first, second = (hall.client(token=token) for token in tokens)
    for player, square in (first, "A0"), (second, "A1"), (first, "A0"):
        player.do("place", table=table, square=square)
    eventually(lambda: ann.get(f"/tournaments/{expected['tournaments'][-1]}")["rounds"][1:])
    ann.do("sit", table=expected["challenge"])
    assert ann.get(f"/tables/{expected['challenge']}")["state"] == "playing"


def test_a_released_shared_file_seats_its_players_and_play_goes_on(
    release, expected, tmp_path, program
):
    shared = shutil.copyfile(release / "shared.atoms", tmp_path / "shared.atoms")
    released = expected["shared file"]
    first = program("atoms", shared, "--name", released["players"][0])
    assert_holds(first.ask("look"), released | {"seat": 1})
    assert first.ask("A0")["mass"][0][:2] == [0, 1]


def test_a_released_saved_game_resumes_against_its_bot(release, expected, home):
    (home / "atoms").mkdir(parents=True)
    shutil.copyfile(release / "saved-game.txt", home / "atoms/2026-12-26-120000-abcd.txt")
    before, after = replies("atoms", "--resume", typed="look\nE3\n")
    assert_holds(before, expected["saved game"])
    atoms = [sum(map(sum, position["mass"])) for position in (before, after)]
    assert (atoms[1] - atoms[0], after["turn"]) == (2, 2)


def test_released_settings_still_give_the_last_name(release, home, tmp_path, terminal):
    home.mkdir()
    shutil.copyfile(release / "settings.json", home / "settings.json")
    terminal("atoms", tmp_path / "new.atoms").see("Zoë")
