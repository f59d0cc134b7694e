"""Every way that a game can end, and every reader of that, tell one story."""

import re
from pathlib import Path
from typing import get_args

import pytest

import atoll
from atoll.games.atoms.history import WhyLeft
from atoll.games.atoms.online.outcome import ENDING_BY_LEAVING, HAS_RESULT, Ending
from atoll.games.atoms.record import parse_record
from atoll.games.tournaments.commands import DECIDED_BY
from tests.support.leagues import DAY
from tests.support.servers import eventually
from tests.support.tournaments import Cup

SOURCE = Path(atoll.__file__).parent
OPENING = ["A0", "A1"]

# The moves, what then happens, and what must come of it: the winner, and the tournament's point.
ENDINGS = {
    "on_board": ([*OPENING, "A0"], None, 1, 1),
    "resigned": (OPENING, "resign", 2, 2),
    "timed_out": (OPENING, "wait", 2, 2),
    "dropped": (OPENING, "claim_win", 2, 2),
    "forfeited": (["A0"], "resign", None, 2),
    "stopped": (OPENING, "correct_result", None, 2),
    "called_off": (["A0"], "resign", None, None),
}
READERS = {"atoll.hall.ratings.results", "atoll.hall.tournaments.jobs"}
"""Those that are told when a game finishes. `test_every_reader_agrees` checks each."""


def test_every_ending_is_known_to_every_reader():
    for known in ENDINGS, HAS_RESULT, DECIDED_BY:
        assert set(known) == set(get_args(Ending))
    assert set(ENDING_BY_LEAVING) == set(get_args(WhyLeft))


def test_every_reader_of_finished_games_is_checked_here(hall):
    assert {reader.__module__ for reader in hall.hall.finished._of_tables} == READERS


def test_no_reader_looks_behind_a_cards_outcome():
    stored_form = re.compile(r"card\.(places|rated|called_off|ending)\b")
    found = [path for path in SOURCE.rglob("*.py") if stored_form.search(path.read_text("utf-8"))]
    assert found == []


@pytest.mark.parametrize("how", ENDINGS)
def test_every_reader_agrees(hall, ann, bob, how):
    moves, then, winner, point = ENDINGS[how]
    terms, cup = {"board": "3x3", "clock": None if how == "dropped" else 600}, None
    if how == "called_off":
        table = ann.do("create_table", **terms)["table"]
        bob.do("sit", table=table)
    else:
        cup = Cup(hall, **terms)
        for player in ann, bob:
            player.do("enter_tournament", tournament=cup.code)
        cup.run("start_tournament")
        table = cup.round(1)[0]["table"]
    for player, square in zip([ann, bob, ann], moves, strict=False):
        player.do("place", table=table, square=square)
    if then in ("wait", "claim_win"):
        hall.wait(4 * DAY)
    if then == "correct_result":
        cup.run(then, table=table, winner=bob.id)
    elif then in ("resign", "claim_win"):
        (ann if then == "resign" else bob).do(then, table=table)

    outcome = eventually(lambda: ann.get(f"/tables/{table}")["outcome"])
    assert (outcome["how"], outcome["winner"], outcome["point"]) == (how, winner, point)
    assert ann.get(f"/tables/{table}")["called_off"] == (not winner)
    assert ann.get(f"/tables/{table}/replay")["called_off"] == (not winner)
    record = parse_record(ann.http.get(f"/tables/{table}/record").text)
    assert (record.game.turn, None if record.called_off else record.game.winner) == (None, winner)
    hall.wait(1)
    if cup:
        (match,) = cup.finished()["rounds"][0]
        assert (match["winner"], match["how"]) == (match["players"][point - 1], DECIDED_BY[how])
    for seat, player in enumerate((ann, bob), 1):
        profile, won = player.get(f"/players/{player.id}"), [seat == winner] if winner else []
        assert [game["place"] == 1 for game in profile["history"]] == won
        assert [rating["wins"] == 1 for rating in profile["ratings"]] == won
        assert not any(entry["url"] == f"/t/{table}" for entry in player.get("/me/inbox"))
