"""Tournaments, through the API."""

import asyncio
import csv
import io

import pytest

from tests.support.leagues import DAY
from tests.support.servers import eventually
from tests.support.tournaments import Cup

pytestmark = pytest.mark.usefixtures("either_database")


def test_a_round_robin_runs_by_itself_across_nodes_and_a_restart(hall, open_hall):
    cup, other = Cup(hall, "Ann", "Bob", "Cy", format="round_robin"), open_hall()
    watcher = other.client().socket()
    watcher.do("watch", tournament=cup.code)
    watcher.next("tournament")
    cup.run("start_tournament")
    watcher.next("tournament")
    for number in 1, 2, 3:
        (match,) = cup.round(number)
        (entry,) = cup.players[match["players"][1]].get("/me/inbox")
        assert (entry["kind"], entry["url"]) == ("round", f"/t/{match['table']}")
        if number == 2:
            hall.kill()
            hall.clock.ahead += DAY
            hall.start()
        cup.play(match)
    over = cup.finished()
    assert (over["over"], sum(cup.points().values())) == ("finished", 3)
    winner = cup.players[over["standings"][0]["player"]["id"]]
    assert [one["text"] for one in winner.get("/me/inbox")] == [
        "Class 7B is over. You came joint 1st of 3"
    ]
    assert [one["place"] for one in winner.get(f"/players/{winner.id}")["tournaments"]] == [1]
    winner.do("see_result", tournament=cup.code)
    assert winner.get("/me/inbox") == []


def test_a_no_show_forfeits_and_is_left_out_until_they_return(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", rounds=3, pause=100, clock=None, bank=3000)
    cup.run("start_tournament")
    played, missed = cup.round(1)
    cup.play(played)
    cup.players[missed["players"][1]].get(f"/tables/{missed['table']}")
    hall.wait(61)
    eventually(lambda: cup.view()["next_round"])
    absent, late = cup.players[missed["players"][0]], cup.enter("Eve")
    assert {one["player"]["id"] for one in cup.view()["standings"] if one["out"]} == {absent.id}
    hall.wait(101)
    paired = {id for match in cup.round(2) for id in match["players"]}
    assert (absent.id in paired, late.id in paired) == (False, True)
    absent.do("enter_tournament", tournament=cup.code)
    assert not any(one["out"] for one in cup.view()["standings"])


def test_the_organiser_pauses_removes_corrects_and_ends(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", rounds=3, chat=False)
    cup.run("start_tournament")
    cup.run("pause_tournament")
    first, second = cup.round(1)
    rude = cup.players[second["players"][0]]
    assert rude.refusal("say", table=second["table"], text="Boo") == "chat_off"
    cup.play(first)
    cup.run("remove_entrant", player=rude.id)
    assert rude.get(f"/tables/{second['table']}")["state"] == "over"
    assert rude.refusal("enter_tournament", tournament=cup.code) == "removed"
    hall.wait(60)
    assert len(cup.view()["rounds"]) == 1
    cup.run("correct_result", table=first["table"], winner=first["players"][1])
    leaders = {one["player"]["id"] for one in cup.view()["standings"] if one["points"]}
    assert leaders == {first["players"][1], second["players"][1]}
    cup.run("resume_tournament")
    assert set(cup.round(2)[0]["players"]) == leaders
    cup.run("end_tournament")
    assert cup.view()["over"] == "organiser"


def test_it_ends_when_everybody_withdraws(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", rounds=3)
    cup.run("start_tournament")
    for player in cup.players.values():
        player.attempt("withdraw", tournament=cup.code)
    assert cup.finished()["over"] == "too_few"


def test_bots_play_their_games(hall):
    cup = Cup(hall, format="round_robin")
    for _ in range(2):
        cup.run("enter_bot", level=1)
    cup.run("start_tournament")
    hall.wait(4)
    cup.finished()
    assert sorted(cup.points().values()) == [0, 1]


def test_a_name_stays_text_in_a_spreadsheet(hall):
    cup = Cup(hall, "=1+1", "007", 'Zoë, "Z"')
    typed = f"{cup.code[:3]}-{cup.code[3:]}".upper()
    saved = hall.client().http.get(f"/tournaments/{typed}/standings.csv").content
    _, *rows = csv.reader(io.StringIO(saved.decode("utf-8-sig")))
    assert {row[1] for row in rows} == {"'=1+1", "'007", 'Zoë, "Z"'}


def test_the_link_to_join_by_is_one_that_a_phone_can_follow(hall):
    cup = Cup(hall)

    def link(root):
        found = cup.organiser.get(f"/tournaments/{cup.code}/link?root={root}")
        return found["link"].removesuffix(f"c/{cup.code.upper()}"), found["local"]

    assert link("http://localhost:8080/") == ("http://localhost:8080/", True)
    told = hall.hall.settings.set_link("http://192.168.1.5:8080/")
    asyncio.run_coroutine_threadsafe(told, hall.loop).result()
    assert link("http://localhost:8080/") == ("http://192.168.1.5:8080/", False)
    assert link("https://school.test/games/") == ("https://school.test/games/", False)
