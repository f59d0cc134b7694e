"""Where a tournament meets its tables, the ratings, bans, outages and the operator."""

import json

import pytest

from atoll.games.atoms.record import parse_record
from atoll.hall.tables import stored
from atoll.present.atoms.words import tell_stop
from tests.support.leagues import DAY
from tests.support.programs import run
from tests.support.servers import eventually
from tests.support.ssh import OpenSSH
from tests.support.tournaments import Cup

pytestmark = pytest.mark.usefixtures("either_database")
HOUR = 3600


def admin(*words):
    done = run("admin", *words)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def in_mid_game(hall, *names, **plan):
    """A tournament, its top game with a move from each seat, and that game's two players."""
    cup = Cup(hall, *names, **plan)
    cup.run("start_tournament")
    match = cup.round(1)[0]
    first, second = (cup.players[id] for id in match["players"])
    first.do("place", table=match["table"], square="A0")
    second.do("place", table=match["table"], square="A1")
    return cup, match["table"], first, second


def outcome(client, table):
    return client.get(f"/tables/{table}")["outcome"]


def assert_counts_for_nothing(hall, table, *players):
    hall.wait(1)
    for player in players:
        profile = player.get(f"/players/{player.id}")
        assert (profile["history"], profile["ratings"]) == ([], [])
        assert not any(entry["url"] == f"/t/{table}" for entry in player.get("/me/inbox"))


@pytest.mark.parametrize(
    ("decision", "point", "why"),
    [
        ("end_tournament", None, " by ending the tournament. It counts for nobody."),
        ("correct_result", 2, ", and gave the point to Cy. It is unrated."),
        ("remove_entrant", 2, " by removing Ann from the tournament. It is unrated."),
    ],
)
def test_a_decision_stops_the_game_that_it_settles(hall, open_hall, decision, point, why):
    cup, table, ann, cy = in_mid_game(hall, "Ann", "Bob", "Cy", "Di", rounds=2)
    watcher = open_hall().client().socket()
    watcher.do("watch", table=table)
    about = {
        "correct_result": {"table": table, "winner": cy.id},
        "remove_entrant": {"player": ann.id},
    }
    cup.run(decision, **about.get(decision, {}))
    assert ann.refusal("place", table=table, square="A0") == "game_over"
    seen = watcher.next("table", lambda frame: frame["did"] == "stopped")["table"]
    text = f"Olga stopped the game{why}"
    assert seen["outcome"] == {
        "how": "stopped",
        "has_result": False,
        "winner": None,
        "point": point,
        "text": text,
    }
    assert (seen["left"], seen["position"]["winner"], seen["deadline"]) == ([], None, None)
    assert cup.points()["Cy"] == bool(point)
    assert_counts_for_nothing(hall, table, ann, cy)
    record = parse_record(ann.http.get(f"/tables/{table}/record").text)
    assert (record.game.turn, record.game.winner, tell_stop(record.stop, record.names)) == (
        None,
        None,
        text,
    )
    assert len(ann.get(f"/tables/{table}/review")) == 2


def test_line_mode_says_who_stopped_the_game_and_why(hall, ssh_hall, tmp_path):
    cup, table, _, _ = in_mid_game(hall, "Ann", "Bob")
    cup.run("end_tournament")
    words = "Olga stopped the game by ending the tournament."
    computer = OpenSSH(tmp_path / "zed", ssh_hall.ssh_port)
    reply = json.loads(computer.run("Zed", "atoms", table, "--json", typed="look\n").stdout)
    assert (reply["winner"], reply["called_off"]) == (None, True)
    assert reply["outcome"]["text"].startswith(words)
    assert words in computer.run("Zed", "atoms", table, "--text", typed="look\n").stdout


def test_a_result_that_is_set_again_changes_what_the_table_says(hall):
    cup, table, ann, bob = in_mid_game(hall, "Ann", "Bob")
    for winner, words in (bob.id, "to Bob"), (None, "to neither player"), (ann.id, "to Ann"):
        cup.run("correct_result", table=table, winner=winner)
        assert words in outcome(ann, table)["text"]
    assert cup.points() == {"Ann": 1, "Bob": 0}
    assert_counts_for_nothing(hall, table, ann, bob)


def test_an_organiser_gains_no_rating_by_removing_their_opponent(hall):
    cup = Cup(hall, "Ann")
    (ann,), olga = cup.players.values(), cup.organiser
    cup.run("enter_tournament")
    cup.run("start_tournament")
    table = cup.round(1)[0]["table"]
    ann.do("place", table=table, square="A0")
    olga.do("place", table=table, square="A1")
    cup.run("remove_entrant", player=ann.id)
    assert_counts_for_nothing(hall, table, ann, olga)


def test_withdrawing_resigns_at_once_and_is_rated(hall):
    cup, table, ann, bob = in_mid_game(hall, "Ann", "Bob")
    ann.do("withdraw", tournament=cup.code)
    assert outcome(ann, table)["text"] == "Ann resigned. Bob wins."
    assert eventually(lambda: bob.get(f"/players/{bob.id}")["ratings"])[0]["wins"] == 1


@pytest.mark.parametrize("decision", ["end_tournament", "remove_entrant"])
def test_a_game_that_was_won_just_before_a_decision_stands(hall, monkeypatch, decision):
    cup, table, ann, cy = in_mid_game(hall, "Ann", "Bob", "Cy", "Di")
    with monkeypatch.context() as held_up:
        held_up.setattr(hall.hall.finished, "tell_of_tables", lambda *_: None)
        ann.do("place", table=table, square="A0")
        cup.run(decision, **({"player": cy.id} if decision == "remove_entrant" else {}))
    assert (outcome(ann, table)["how"], cup.round(1)[0]["how"]) == ("on_board", "played")
    assert cup.points()["Ann"] == 1
    assert eventually(lambda: ann.get(f"/players/{ann.id}")["ratings"])[0]["wins"] == 1


def test_a_decision_that_fails_midway_stops_no_game(hall, monkeypatch):
    cup, table, ann, _ = in_mid_game(hall, "Ann", "Bob", "Cy", "Di")
    change = stored.change

    def fail_after_the_first(connection, id, command):
        if id != table:
            raise hall.database._unavailable("the disk is full")
        change(connection, id, command)

    monkeypatch.setattr(stored, "change", fail_after_the_first)
    assert cup.organiser.refusal("end_tournament", tournament=cup.code) == "unavailable"
    assert (cup.view()["state"], outcome(ann, table)) == ("playing", None)


@pytest.mark.parametrize("comes_by", ["watch", "get", "sit", None])
def test_the_second_seat_gets_a_forfeits_point_only_if_they_came(hall, comes_by):
    cup = Cup(hall, "Ann", "Bob", clock=DAY)
    cup.run("start_tournament")
    (match,) = cup.round(1)
    table, bob = match["table"], cup.players[match["players"][1]]
    assert [entry["url"] for entry in bob.get("/me/inbox")] == [f"/t/{table}"]
    cup.organiser.get(f"/tables/{table}")
    if comes_by == "get":
        bob.get(f"/tables/{table}")
    elif comes_by:
        bob.socket().do(comes_by, table=table)
    assert bool(bob.get("/me/inbox")) == (not comes_by)
    hall.wait(DAY + 1)
    (match,) = cup.finished()["rounds"][0]
    assert (match["how"], match["winner"]) == ("forfeit", bob.id if comes_by else None)
    assert (outcome(bob, table)["how"], outcome(bob, table)["point"]) == (
        "forfeited",
        comes_by and 2,
    )
    assert cup.points() == {"Ann": 0, "Bob": bool(comes_by)}
    assert len(bob.get(f"/players/{bob.id}")["tournaments"]) == bool(comes_by)


def test_five_players_ended_in_the_first_round_have_no_winner(hall):
    cup, *_ = in_mid_game(hall, "Ann", "Bob", "Cy", "Di", "Ed")
    cup.run("end_tournament")
    assert list(cup.points().values()) == [0] * 5
    for id, player in cup.players.items():
        assert (player.get(f"/players/{id}")["tournaments"], player.get("/me/inbox")) == ([], [])


def test_a_round_pairs_players_despite_a_block_and_their_short_offers_lapse(hall):
    cup = Cup(hall, "Ann", "Bob")
    (ann, bob), zed = cup.players.values(), hall.client("Zed")
    ann.do("block", player=bob.id)
    ann.do("seek", clock=60)
    challenge = zed.do("challenge", player=bob.id, clock=60)["table"]
    cup.run("start_tournament")
    assert set(cup.round(1)[0]["players"]) == {ann.id, bob.id}
    assert ann.get("/online")["seeking"] is None
    assert zed.get(f"/tables/{challenge}")["state"] == "closed"


def test_somebody_in_a_quick_game_misses_the_round_and_is_told(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", rounds=2)
    ann = next(iter(cup.players.values()))
    hall.client("Zed").do("sit", table=ann.do("create_table", clock=60)["table"])
    cup.run("start_tournament")
    assert [ann.id in match["players"] for match in cup.view()["rounds"][0]] == [False]
    assert "You were in another game" in ann.get(f"/tournaments/{cup.code}/page")["own"]["title"]


def test_an_outage_is_given_back_to_the_pause_and_to_the_time_to_show_up(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", rounds=2, clock=DAY, pause=2 * HOUR)

    def outage():
        hall.wait(HOUR)
        hall.kill()
        hall.clock.ahead += 20 * HOUR
        hall.start()
        hall.wait(0)

    cup.run("start_tournament")
    for match in cup.round(1):
        cup.play(match)
    eventually(lambda: cup.view()["next_round"])
    outage()
    assert cup.view()["next_round"] - hall.clock() == pytest.approx(HOUR, abs=60)
    hall.wait(HOUR + 60)
    path = f"/tables/{cup.round(2)[0]['table']}"
    outage()
    eventually(lambda: cup.organiser.get(path)["n"] > 1)
    assert cup.organiser.get(path)["deadline"] - hall.clock() == pytest.approx(23 * HOUR, abs=60)


def test_a_banned_organisers_tournaments_end(hall):
    cup, table, ann, _ = in_mid_game(hall, "Ann", "Bob", rounds=3, public=True)
    cup.run("pause_tournament")
    waiting = Cup(hall, organiser=cup.organiser, public=True)
    admin("player", "ban", "Olga")
    for code in cup.code, waiting.code:
        assert ann.get(f"/tournaments/{code}")["over"] == "organiser_gone"
    assert hall.client().get("/tournaments")["open"] == []
    assert outcome(ann, table)["text"].startswith("The operator stopped the game")
    assert "is over" in admin("tournament", "end", cup.code)


def test_a_restore_does_not_revive_a_banned_organisers_tournament(hall, tmp_path):
    cup, table, ann, _ = in_mid_game(hall, "Ann", "Bob", public=True)
    admin("backup", tmp_path / "backup.db")
    admin("player", "ban", "Olga")
    hall.kill()
    admin("restore", tmp_path / "backup.db")
    hall.start()
    assert eventually(lambda: ann.get(f"/tournaments/{cup.code}")["over"]) == "organiser_gone"
    assert outcome(ann, table)["how"] == "stopped"


def test_a_banned_entrant_loses_their_game_and_their_place(hall):
    cup, table, ann, cy = in_mid_game(hall, "Ann", "Bob", "Cy", "Di")
    admin("player", "ban", "Ann")
    assert outcome(cy, table)["text"] == "Ann was banned from the hall. Cy wins."
    assert cup.points() == {"Cy": 1, "Bob": 0, "Di": 0}
    readmit = {"tournament": cup.code, "player": ann.id}
    assert cup.organiser.refusal("readmit_entrant", **readmit) == "not_allowed"


def test_the_operator_lists_ends_and_removes_tournaments(hall):
    cup, table, ann, bob = in_mid_game(hall, "Ann", "Bob", public=True)
    code = cup.code.upper()
    about = "2 players, organised by Olga\n"
    assert admin("tournament", "list") == f"{code}  Class 7B: round 1 of 1, listed, {about}"
    assert admin("tournament", "end", code) == "The tournament 'Class 7B' is over.\n"
    assert (cup.view()["over"], outcome(ann, table)["how"]) == ("operator", "stopped")
    cup.run("correct_result", table=table, winner=bob.id)
    assert bob.get("/me/inbox")
    admin("tournament", "remove", code)
    assert (bob.get("/me/inbox"), bob.get(f"/players/{bob.id}")["tournaments"]) == ([], [])
    assert bob.refusal("enter_tournament", tournament=code) == "unknown_tournament"
    done = run("admin", "tournament", "end", code)
    assert (done.returncode, done.stderr.count("\n"), code in done.stderr) == (1, 1, True)


def test_a_removed_tournament_stays_removed_after_a_restore(hall, tmp_path):
    cup, table, ann, _ = in_mid_game(hall, "Ann", "Bob")
    admin("backup", tmp_path / "backup.db")
    admin("tournament", "remove", cup.code)
    hall.kill()
    admin("restore", tmp_path / "backup.db")
    hall.start()
    eventually(lambda: ann.get("/tournaments")["mine"] == [])
    assert outcome(ann, table)["how"] == "stopped"


def shown_to(client, cup):
    return client.get(f"/tournaments/{cup.code}/page")


def test_a_banned_organiser_who_plays_loses_their_game_and_their_place(hall):
    cup = Cup(hall, "Ann", rounds=1)
    (ann,), olga = cup.players.values(), cup.organiser
    cup.run("enter_tournament")
    cup.run("start_tournament")
    (match,) = cup.round(1)
    for id, square in zip(match["players"], ("A0", "C2"), strict=True):
        (ann if id == ann.id else olga).do("place", table=match["table"], square=square)
    admin("player", "ban", "Olga")
    assert outcome(ann, match["table"])["how"] == "dropped"
    assert [step["names"] for step in shown_to(ann, cup)["podium"]] == [["Ann"]]


@pytest.mark.parametrize("how", ["resigned", "dropped"])
def test_a_game_that_is_lost_by_leaving_was_played(hall, how):
    names = "Ann", "Bob", "Cy"
    cup, table, first, second = in_mid_game(hall, *names, format="round_robin", pause=600)
    if how == "resigned":
        first.do("withdraw", tournament=cup.code)
    else:
        admin("player", "ban", first.get("/session")["me"]["name"])
    (row,) = (one for one in shown_to(second, cup)["round"]["games"] if one["table"] == table)
    assert (outcome(second, table)["how"], cup.round(1)[0]["how"]) == (how, "played")
    assert (row["note"], cup.points()[second.get("/session")["me"]["name"]]) == ("", 1)


def test_a_game_with_an_earlier_leaver_is_not_one_of_a_players_own(hall):
    def give(match, winner):
        cup.run("correct_result", table=match["table"], winner=winner)

    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", "Ed", "Flo", format="round_robin")
    cup.run("start_tournament")
    top, second, third = cup.round(1)
    for id in *second["players"], third["players"][0]:
        cup.players[id].do("withdraw", tournament=cup.code)
    give(top, None)
    (next_game,) = cup.round(2)
    (best,) = set(next_game["players"]) & set(top["players"])
    for match in top, next_game:
        give(match, best)
    (last,) = cup.round(3)
    cup.players[best].do("withdraw", tournament=cup.code)
    give(last, last["players"][0])
    first = cup.finished()["standings"][0]
    assert (first["player"]["id"], first["points"]) == (best, 2)


def test_a_place_that_is_shared_with_a_bot_is_joint_in_the_inbox_too(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", rounds=1)
    cup.run("enter_bot", level=1)
    cup.run("start_tournament")
    winners = [min(match["players"]) for match in cup.round(1)]
    for match, winner in zip(cup.round(1), winners, strict=True):
        cup.run("correct_result", table=match["table"], winner=winner)
    (entry,) = cup.players[max(winners)].get("/me/inbox")
    assert entry["text"] == "Class 7B is over. You came joint 1st of 4"


def test_a_paused_round_robin_with_one_player_left_can_be_resumed(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", format="round_robin")
    cup.run("start_tournament")
    cup.run("pause_tournament")
    for id in cup.round(1)[0]["players"]:
        cup.players[id].do("withdraw", tournament=cup.code)
    assert shown_to(cup.organiser, cup)["organiser"]["actions"][0]["name"] == "resume"


def test_a_round_robin_of_two_ends_with_its_game_even_if_that_is_forfeited(hall):
    cup = Cup(hall, "Ann", "Bob", format="round_robin", pause=HOUR)
    cup.run("start_tournament")
    next(iter(cup.players.values())).do("withdraw", tournament=cup.code)
    assert (cup.view()["state"], cup.points()) == ("over", {"Bob": 1, "Ann": 0})


def test_a_stopped_tables_watchers_hear_the_organisers_new_name(hall):
    cup, table, ann, _ = in_mid_game(hall, "Ann", "Bob")
    cup.run("end_tournament")
    (socket := ann.socket()).do("watch", table=table, page=True)
    assert "Olga" in socket.next("table")["page"]["commentary"]
    admin("player", "rename", "Olga", "Zoe")
    assert socket.next("table", lambda frame: "Zoe" in frame["page"]["commentary"])
