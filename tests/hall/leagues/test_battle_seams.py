"""A battle that gathers, and its rematch, where they meet the rest of the hall."""

import asyncio

import pytest

from atoll.games.sinkem.battle import GATHERING_SECONDS
from atoll.hall.leagues.battles import MOST_GATHERING
from tests.hall.leagues.test_battles import (
    SEA,
    SHIPS,
    begin,
    fire,
    gather,
    inbox,
    look,
    places,
    sink,
)
from tests.hall.test_moderation import olga as olga
from tests.support.accounts import as_operator, new_accounts
from tests.support.classes import operate
from tests.support.servers import eventually
from tests.web.api.test_tables import game


def sail(league, *players, season=None):
    for one in players:
        one.do("join", league=league, random=True, season=season)


def fought(ann, bob):
    league = begin(ann, bob)
    bob.do("leave_battle", league=league)
    return league


def test_a_restore_brings_back_no_bots_fleet_that_a_rematch_has_shown(restores, ann):
    def rematch():
        sail(league, ann, season=2)
        ann.do("leave_battle", league=league)
        (bot,) = (one for one in look(ann, league, 2)["zones"] if one["level"])
        return bot["chart"]

    league = gather(ann, seconds=600)
    ann.do("add_bot", league=league, level=1)
    ann.do("start_battle", league=league)
    ann.do("leave_battle", league=league)
    backup, shown = restores.take(), rematch()
    restores.restore(backup)
    assert rematch() not in (None, shown)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_restore_calls_off_a_challenge_and_a_new_one_works(restores, ann, bob, withdrawn):
    league, backup = ann.do("challenge_battle", player=bob.id)["league"], restores.take()
    if withdrawn:
        ann.do("leave_battle", league=league)
    restores.restore(backup)
    assert (inbox(bob), restores.carried.removed_leagues) == ([], [])
    sail(league := ann.do("challenge_battle", player=bob.id)["league"], ann, bob)
    assert look(ann, league)["battle"]["round"] == 1


@pytest.mark.parametrize("how", ["ban", "deletion", "sign-out"])
def test_a_host_who_is_gone_for_good_hands_on(hall, ann, bob, how):
    league = gather(ann, bob)
    if how == "ban":
        as_operator(hall.database, "ban", "Ann")
    else:
        ann.ok("DELETE", "/me" if how == "deletion" else "/session?for_good=true")
    seen = look(bob, league)
    assert (seen["host"]["name"], bool(seen["invitation"])) == ("Bob", True)


def test_a_block_of_a_banned_host_keeps_nobody_from_the_rematch(hall, ann, bob):
    league = begin(ann, bob, cy := hall.client("Cy"))
    bob.do("block", player=ann.id)
    as_operator(hall.database, "ban", "Ann")
    cy.do("leave_battle", league=league)
    sail(league, bob, cy, season=2)
    seen = look(bob, league, 2)
    assert (set(places(seen)), seen["host"]["name"]) == ({"Bob", "Cy"}, "Bob")


def test_the_operators_league_commands_leave_a_battle_alone(olga, ann, bob):
    league = begin(ann, bob)
    for act in "pause", "end_season", "change", "remove", "fix_clock":
        assert olga.refusal("operate_league", act=act, league=league) == "not_allowed"


def test_an_outage_calls_off_no_battle_that_gathers(hall, ann, bob):
    league = gather(ann, bob)
    hall.kill()
    hall.clock.ahead += GATHERING_SECONDS + 100
    hall.start()
    hall.wait(0)
    assert ann.refusal("start_battle", league=league) is None


def test_a_seek_stands_while_a_page_is_open(hall, ann, bob):
    league = ann.do("seek_battle")["league"]
    ann.socket()
    eventually(lambda: bob.get("/online")["online"])
    hall.wait(GATHERING_SECONDS + 1)
    assert bob.do("seek_battle")["league"] == league


def test_a_seeker_who_was_away_asks_again_and_the_two_have_it_to_themselves(hall, ann, bob):
    own = ann.do("seek_battle")["league"]
    hall.wait(31)
    league = bob.do("seek_battle")["league"]
    assert league != own
    assert [one.do("seek_battle")["league"] for one in (ann, bob, ann)] == [league] * 3
    assert bob.refusal("add_bot", league=league, level=1) == "too_many"
    sail(league, ann, bob)
    assert look(ann, league)["battle"]["round"] == 1


def test_a_challenger_cant_start_without_a_fleet(ann, bob):
    sail(league := ann.do("challenge_battle", player=bob.id)["league"], bob)
    ann.do("add_bot", league=league, level=1)
    assert ann.refusal("start_battle", league=league) == "too_few"


def test_a_seek_and_a_challenge_lapse_unread_when_another_game_begins(hall, ann, bob):
    cy = hall.client("Cy")
    sought, asked = ann.do("seek_battle"), ann.do("challenge_battle", player=cy.id)
    sail(asked["league"], ann)
    fought(ann, bob)
    assert inbox(cy) == []
    assert cy.do("seek_battle")["league"] != sought["league"]


def test_a_rematch_that_went_unanswered_can_be_asked_for_again(hall, ann, bob):
    sail(league := fought(ann, bob), ann, season=2)
    hall.wait(GATHERING_SECONDS + 1)
    assert inbox(bob) == []
    sail(league, ann, season=2)
    assert inbox(bob) == [("rematch", league)]
    sail(league, bob, season=2)
    assert look(ann, league, 2)["battle"]["round"] == 1


def test_an_older_result_offers_the_next_rematch_and_its_code_still_works(hall, ann, bob):
    sail(league := fought(ann, bob), ann, bob, season=2)
    bob.do("leave_battle", league=league)
    ((cy, _),) = new_accounts(hall.database, ["Cy"])
    accepting = hall.hall.leagues.accept_invitation(cy, None, look(ann, league)["invitation"])
    assert asyncio.run_coroutine_threadsafe(accepting, hall.loop).result() == league
    rematch, *_ = ann.get(f"/leagues/{league}/page?season=1")["page"]["battle"]["actions"]
    assert ann.attempt(**rematch["command"])["ok"]


def test_a_sinking_ends_it_though_a_third_player_gave_up_earlier(hall, ann, bob):
    league = begin(ann, bob, cy := hall.client("Cy"))
    cy.do("leave_battle", league=league)
    sink(league, ann, bob)
    fire(league, bob, ann, SEA[15:20])
    hall.wait(46)
    assert eventually(lambda: look(ann, league)["ending"]) == "last_afloat"


def test_after_an_unban_a_player_is_told_that_the_battle_has_begun(hall, ann, bob):
    league = begin(ann, bob, cy := hall.client("Cy"))
    for act in "ban", "unban":
        as_operator(hall.database, act, "Cy")
    assert cy.refusal("join", league=league, random=True) == "already_started"


def test_a_banned_hosts_link_lets_nobody_into_a_private_hall(hall, ann, bob):
    league = gather(ann, bob)
    operate(hall, "admission", "set_registration", "invite")
    code = ann.get(f"/leagues/{league}/link")["link"].partition("invite=")[2].partition("#")[0]
    hall.client().ok("POST", "/players", name="Cy", invitation=code)
    as_operator(hall.database, "ban", "Ann")
    again = hall.client().ask("POST", "/players", name="Ann again", invitation=code)
    assert again["error"] == "not_invited"


def test_a_seeker_who_adds_a_bot_stops_seeking(ann, bob):
    league = ann.do("seek_battle")["league"]
    ann.do("add_bot", league=league, level=1)
    assert bob.do("seek_battle")["league"] != league
    sail(league, ann)


def test_seeks_that_lapse_fill_no_limit(ann, bob):
    for _ in range(MOST_GATHERING + 1):
        assert ann.refusal("seek_battle") is None
        ann.do("resign", table=game(ann, bob, clock=30))


def test_two_sink_each_other_after_a_third_gave_up(hall, ann, bob):
    league = begin(ann, bob, cy := hall.client("Cy"))
    cy.do("leave_battle", league=league)
    sink(league, ann, bob, SHIPS)
    fire(league, bob, ann, SHIPS[15:])
    hall.wait(46)
    eventually(lambda: look(ann, league)["ending"])
    told = ann.get(f"/leagues/{league}/page?season=1")["page"]["battle"]["status"]
    assert told == "The last fleets went down in the same round."
