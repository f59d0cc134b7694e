"""Challenges, seeks and tournaments in line mode."""

import json
from contextlib import AsyncExitStack

import pytest

from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.terminal.line_mode.hall import in_hall
from tests.support.programs import replies
from tests.terminal.hall.test_screens import evening as evening


@pytest.fixture
def arrive(evening):
    stack = AsyncExitStack()

    def arrive(name):
        lines = evening.do(stack.enter_async_context(in_hall(evening.hall, evening.player(name))))

        def send(line):
            word, _, rest = line.partition(" ")
            reply = evening.do(lines.answer(word, rest))
            json.dumps(reply.fields)
            return reply

        return send

    yield arrive
    evening.do(stack.aclose())


def test_a_challenge_is_told_declined_accepted_and_blocked(arrive):
    ann, bob = arrive("Ann"), arrive("Bob Quick")
    assert ann("challenge bob quick").fields["state"] == "waiting"
    assert "Ann challenges you: 5x5" in bob("who").text
    assert bob("open 1").fields["place"] == "hall"
    bob("decline")
    assert ann("wait").fields["state"] == "closed"
    ann("back")
    ann("challenge Bob Quick days")
    with pytest.raises(Refusal, match="No such challenge"):
        bob("accept")  # He has not heard of it yet.
    assert "1 day a move. Type accept 2" in bob("wait").text
    assert bob("accept 2").fields["state"] == "playing"
    bob("back")
    assert "with Ann" in bob("tables").text
    bob("block Ann")
    ann("back")
    with pytest.raises(Refusal, match="not taking games with you"):
        ann("challenge Bob Quick")


def test_a_profile_tells_ratings_and_results(arrive, evening):
    ann, bob = arrive("Ann"), arrive("Bob")
    ann("challenge Bob days")
    bob("inbox")
    bob("accept")
    first, second = (ann, bob) if ann("look").fields["seat"] == 1 else (bob, ann)
    first("A0")
    second("C2")
    bob("resign")
    evening.do(evening.hall.scheduler.run_once())
    ann("back")
    own, other = ann("profile"), ann("profile bob")
    assert own.fields["ratings"]["atoms"] > other.fields["ratings"]["atoms"]
    assert other.text.splitlines() == [
        "Bob",
        f"Atoms: {other.fields['ratings']['atoms']}. Provisional. Won 0 of 1 rated.",
        "Sink'em: Not rated yet.",
        "Against Ann: Lost.",
    ]
    with pytest.raises(Refusal, match="Cy"):
        ann("profile Cy")


def test_a_tournament_is_founded_entered_played_and_corrected(arrive, evening):
    olga, ann, bob = arrive("Olga"), arrive("Ann"), arrive("Bob")
    code = olga("found Class 7B, days public").fields["tournament"]["id"]
    with pytest.raises(Refusal):
        olga("start")
    assert "enter: Join the tournament" in ann(f"tournament {code.upper()}").text
    assert "1: Class 7B" in bob("tournaments").text
    bob("open 1")
    for player in ann, bob:
        assert "You're in" in player("enter").text
    olga("start")
    assert ann("wait").fields["table"] == bob("game").fields["table"]
    bob("resign")
    evening.do(evening.hall.scheduler.run_once())
    ann("look")
    assert "You won!" in ann("wait").text
    assert "1st: Ann, 1 point." in ann("standings").text
    with pytest.raises(Refusal, match="Only the tournament's organiser"):
        ann("result 1 neither")
    olga("result 1 neither")
    assert "set by the organiser" in olga("games").text


def test_the_hall_of_this_computer_keeps_a_challenge_between_visits():
    def visit(name, lines):
        return replies("hall", "--name", name, typed=lines)

    visit("Bob", "")
    (sent,) = visit("Ann", "challenge Bob days\n")
    _, accepted = visit("Bob", "inbox\naccept\n")
    assert (accepted["table"], accepted["state"]) == (sent["table"], "playing")


def test_the_way_to_a_league_names_it(arrive, evening):
    hall, ann = evening.hall, evening.player("Ann")
    evening.do(hall.leagues.create(ann, "Büro Nord", Options()))
    lines, advice = arrive("Ann"), "sinkem --text --league 'Büro Nord'"
    assert lines("inbox").text.endswith(advice)
    with pytest.raises(Refusal, match=advice):
        lines("open 1")
