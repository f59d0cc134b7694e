"""Profiles, leaderboards and bot accounts on a terminal."""

import re

import pytest

from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import OPERATOR
from tests.terminal.hall.test_screens import evening as evening


def test_a_leaderboard_follows_the_hall_and_leads_to_profiles(evening):
    hall, ann, bob = evening.hall, evening.player("Ann"), evening.player("Bob")
    cy = evening.visit("Cy")
    cy.press("l")
    cy.see("Nobody is rated yet")
    table = evening.table("Ann", None)
    evening.do(hall.tables.sit(bob, table))
    for player, name in (ann, "A0"), (bob, "A1"), (ann, "A0"):
        evening.do(hall.tables.place(player, table, Square.parse(name)))
    evening.do(hall.scheduler.run_once())
    cy.see("1  Ann", "2  Bob")
    cy.press("p")
    cy.see("Won 1 of 1 rated", "Against Bob", "Challenge")
    evening.do(hall.accounts.admin.ban(OPERATOR, "Ann"))
    cy.see("This account is banned")
    cy.until(lambda: "Challenge" not in cy.text)


def test_a_bot_account_is_made_given_a_new_token_and_deleted(evening):
    def token():
        ann.see("ATOLL_TOKEN=")
        secret = re.search(r"ATOLL_TOKEN=(\S+)", ann.text)[1]
        ann.press("ENTER")
        ann.see("Make a bot", "BOT Nibbler")
        return secret

    def holder(secret):
        return evening.do(evening.hall.accounts.identify(secret, "token"))

    ann = evening.visit("Ann")
    ann.press("a")
    ann.see("Your bots")
    ann.press("b", "n", "Nibbler", "ENTER")
    first = token()
    assert holder(first).name == "BOT Nibbler"
    ann.press("1", "t", "y")
    second = token()
    assert holder(second)
    assert not holder(first)
    ann.press("1", "x", "y")
    ann.until(lambda: "Nibbler" not in ann.text)
    assert not holder(second)


def test_a_player_exports_their_data_and_deletes_their_account(evening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ann = evening.visit("Ann")
    ann.press("a")
    ann.see("Your data")
    ann.press("d", "e")
    ann.see("Saved as")
    (saved,) = tmp_path.glob("atoll-export-*.json")
    assert '"name": "Ann"' in saved.read_text(encoding="utf-8")
    ann.press("d", "x")
    ann.see("Delete Ann?")
    with pytest.raises(Refusal, match="The account is deleted"):
        ann.press("y")
        ann.see("what the ended screens never draw")
    assert not evening.do(evening.hall.accounts.holder_of("Ann"))
