"""`atoll bot`, and the accounts that it plays under."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from atoll.arena import pace
from tests.arena.test_arena import bot
from tests.support.programs import ATOLL, run
from tests.support.servers import eventually
from tests.web.api.test_leagues import league_of
from tests.web.api.test_pairing import messages

FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""


@contextmanager
def running(server, token, command, *options):
    with subprocess.Popen(
        [*ATOLL, "bot", command, "--hall", server.url, *options],
        env=os.environ | {"ATOLL_TOKEN": token},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert "is playing" in process.stdout.readline(), process.stderr.read()
            yield process
        finally:
            process.kill()


def finish(client, table):
    """Play the first legal square, to the end."""

    def step():
        now = client.get(f"/tables/{table}")
        turn = now["position"]["turn"]
        if turn and now["seats"][turn - 1]["player"] == client.id:
            at = [one in (0, turn) for row in now["position"]["owner"] for one in row][::-1]
            row, column = divmod(8 - at.index(True), 3)
            client.do("place", table=table, square=f"{'ABC'[row]}{column}")
        return now["state"] == "over"

    eventually(step)


@pytest.mark.slow
def test_it_takes_challenges_and_rematches_across_a_restart_until_revoked(server, tmp_path):
    ann, bob = server.client("Ann"), server.client("Bob")
    made = ann.ok("POST", "/me/bots", name="Nibbler")
    with running(server, made["secret"], bot(tmp_path, FIRST_LEGAL)) as process:
        table = ann.do("challenge", player="Nibbler", board="3x3")["table"]
        finish(ann, table)
        server.restart()
        finish(ann, ann.do("rematch", table=table)["table"])
        assert ann.get("/leaderboards/atoms?bots=true") == []
        finish(bob, bob.do("challenge", player=made["bot"]["id"], board="3x3")["table"])
        (rated,) = eventually(lambda: ann.get("/leaderboards/atoms?bots=true"))
        assert (rated["player"]["name"], rated["games"]) == ("BOT Nibbler", 1)
        assert ann.get("/leaderboards/atoms") == []
        ann.ok("POST", f"/me/bots/{made['bot']['id']}/token")
        assert process.wait(60) == 1
        (line,) = process.stderr.read().splitlines()
        assert "revoked" in line


def test_it_declines_what_it_has_no_time_for_and_plays_the_rest(hall, tmp_path):
    people = [hall.client(f"Player {number}") for number in range(8)]
    token = people[0].ok("POST", "/me/bots", name="Nibbler")["secret"]
    terms = {"player": "Nibbler", "board": "3x3", "clock": 600}
    tables = {one.do("challenge", **terms)["table"]: one for one in people}

    def in_state(state):
        return [id for id, one in tables.items() if one.get(f"/tables/{id}")["state"] == state]

    # Half of a move's clock holds two moves of two minutes.
    with running(hall, token, bot(tmp_path, FIRST_LEGAL), "--ms", "120000"):
        eventually(lambda: not in_state("waiting"))
        accepted, declined = in_state("playing"), in_state("closed")
        assert (len(accepted), len(declined)) == (2, 6)
        for id in accepted:
            finish(tables[id], id)
        (said,) = eventually(lambda: messages(people[0], table=declined[0]))
        assert said["text"].startswith("BOT Nibbler declined, having no time for another game.")
        finish(people[0], people[0].do("challenge", **terms)["table"])


def test_a_turn_may_take_half_the_clock_or_a_share_of_the_bank():
    seats = [None, {"player": 7}]
    table = {"seats": seats, "clock": None, "bank": 60, "increment": 2}
    variants = {"clock": 5, "bank": None}, {}, {"banks": [60, 15]}, {"banks": [60, 1]}
    assert [pace.seconds_to_spend(table | one, 7) for one in variants] == [2.5, 3, 1.5, 0.5]


def test_it_plays_a_tournament_and_resigns_where_it_keeps_failing(hall, tmp_path):
    ann = hall.client("Ann")
    plan = {"name": "Cup", "board": "3x3", "clock": 600, "pause": 0, "rounds": 1}
    code = ann.do("create_tournament", **plan)["tournament"]
    ann.do("enter_tournament", tournament=code)
    token = ann.ok("POST", "/me/bots", name="Nibbler")["secret"]
    with running(hall, token, bot(tmp_path, "raise SystemExit('oops')"), "--tournament", code):
        ann.do("start_tournament", tournament=code)
        ((match,),) = eventually(lambda: ann.get(f"/tournaments/{code}")["rounds"])
        finish(ann, match["table"])
    assert [one["why"] for one in ann.get(f"/tables/{match['table']}")["left"]] == ["resigned"]


def test_a_league_is_closed_to_it_until_the_organiser_lets_it_in(hall, tmp_path):
    ann, bob = hall.client("Ann"), hall.client("Bob")
    league, made = league_of(ann, bob), bob.ok("POST", "/me/bots", name="Nibbler")
    own, command = hall.client(token=made["secret"]), bot(tmp_path, FIRST_LEGAL)
    assert own.ask("GET", f"/leagues/{league}")["error"] == "not_invited"
    assert own.ask("POST", "/me/bots", name="Child")["error"] == "not_allowed"
    signed = os.environ | {"ATOLL_TOKEN": made["secret"]}
    shut_out = run("bot", command, "--hall", hall.url, "--league", "crew", env=signed)
    assert "must let it in" in shut_out.stderr
    ann.do("admit_bot", league=league, name="nibbler")
    with running(hall, made["secret"], command, "--league", "crew"):
        eventually(lambda: ann.get(f"/leagues/{league}")["shots"] == 5)


@pytest.mark.parametrize(
    ("token", "path", "cause"),
    [("", "", "ATOLL_TOKEN is not set"), ("guess", "", "mistyped"), ("x", "/t/x", "not as a hall")],
)
def test_a_mistake_is_one_line(hall, token, path, cause):
    done = run("bot", "1", "--hall", hall.url + path, env=os.environ | {"ATOLL_TOKEN": token})
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_it_takes_a_challenge_to_a_battle_and_fires_each_round(hall, ann, bob, tmp_path):
    made = bob.ok("POST", "/me/bots", name="Nibbler")
    own = hall.client(token=made["secret"]).get("/session")["me"]["id"]
    with running(hall, made["secret"], bot(tmp_path, FIRST_LEGAL), "--battles"):
        league = ann.do("challenge_battle", player=own)["league"]
        ann.do("join", league=league, random=True)
        eventually(lambda: ann.get(f"/leagues/{league}")["shots"] == 5)
        for column in range(5):
            ann.do("fire", league=league, target=own, square=f"A{column}")
        eventually(lambda: ann.get(f"/leagues/{league}")["shots"] == 15)
