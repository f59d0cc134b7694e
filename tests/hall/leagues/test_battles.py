"""Battles through the API, and what the rest of the hall does to one."""

import pytest

from atoll.games.sinkem import battle
from atoll.games.sinkem.fleet import SQUARES
from tests.support.accounts import as_operator
from tests.support.leagues import FLEET
from tests.support.servers import eventually
from tests.web.api.test_leagues import berths

SHIPS = [str(SQUARES[at]) for at, mark in enumerate(FLEET.chart) if mark != "."]
SEA = [str(SQUARES[at]) for at, mark in enumerate(FLEET.chart) if mark == "."]


def gather(host, *others, **terms):
    league = host.do("create_battle", **terms)["league"]
    code = host.get(f"/leagues/{league}")["invitation"]
    for one in others:
        one.do("accept_invitation", league=league, code=code)
    for one in host, *others:
        one.do("join", league=league, berths=berths())
    return league


def begin(host, *others, **terms):
    league = gather(host, *others, **terms)
    host.do("start_battle", league=league)
    return league


def fire(league, shooter, target, squares):
    return [shooter.do("fire", league=league, target=target.id, square=one) for one in squares]


def look(who, league, season=1):
    return who.get(f"/leagues/{league}?season={season}")


def places(seen):
    return {zone["player"]["name"]: zone["place"] for zone in seen["zones"]}


def inbox(who):
    return [(one["kind"], one["league"]) for one in who.get("/me/inbox")]


def sink(league, winner, loser, shots_back=SEA):
    """In four rounds, of which the loser is left to fire the last."""
    for at in range(0, 20, 5):
        fire(league, winner, loser, SHIPS[at : at + 5])
        if at < 15:
            fire(league, loser, winner, shots_back[at : at + 5])


@pytest.mark.usefixtures("either_database")
def test_a_battle_is_fought_rated_and_fought_again(hall, ann, bob):
    cy, league = hall.client("Cy"), gather(ann, bob)
    cy.do("accept_invitation", league=league, code=look(ann, league)["invitation"])
    assert ann.refusal("fire", league=league, target=bob.id, square="A0") == "not_started"
    assert bob.refusal("start_battle", league=league) == "not_host"
    ann.do("start_battle", league=league)
    assert cy.refusal("join", league=league, berths=berths()) == "already_started"
    assert [one["name"] for one in ann.get("/leagues")] == ["main"]

    sink(league, ann, bob)
    seen = look(cy, league)
    assert (seen["ending"], seen["battle"]["round"]) == (None, 4)
    assert [one["name"] for one in seen["battle"]["waiting_for"]] == ["Bob"]
    assert [zone["chart"] for zone in seen["zones"]] == [None, None]
    fire(league, bob, ann, SHIPS[:5])
    seen = look(cy, league)
    assert (seen["ending"], places(seen)) == ("last_afloat", {"Ann": 1, "Bob": 2})
    assert all(zone["chart"] for zone in seen["zones"])
    hall.wait(0)
    assert [one["game"] for one in ann.get(f"/players/{ann.id}")["ratings"]] == ["battle"]
    assert [one["player"]["name"] for one in ann.get("/leaderboards/battle")] == ["Ann", "Bob"]
    assert ann.get("/leaderboards/sinkem") == inbox(bob) == []

    ann.do("join", league=league, random=True, season=2)
    assert inbox(bob) == [("rematch", league)]
    assert bob.get(f"/leagues/{league}/page?season=1")["page"]["battle"]["notice"].startswith("Ann")
    bob.do("join", league=league, random=True, season=2)
    assert look(ann, league, 2)["battle"]["round"] == 1


def test_fleets_sunk_in_the_same_round_share_the_win(ann, bob):
    league = begin(ann, bob)
    sink(league, ann, bob, SHIPS)
    fire(league, bob, ann, SHIPS[15:])
    assert places(look(ann, league)) == {"Ann": 1, "Bob": 1}


def test_three_rounds_let_pass_put_even_the_leader_out_and_last(hall, ann, bob):
    cy = hall.client("Cy")
    league = begin(ann, bob, cy, seconds=20)
    fire(league, cy, ann, SHIPS[:5])
    for number in range(1, 5):
        assert look(ann, league)["battle"]["out"] == []
        fire(league, ann, bob, [SEA[number]])
        fire(league, bob, ann, [SEA[number]])
        hall.wait(21)
        eventually(lambda n=number: look(ann, league)["battle"]["round"] > n)
    assert places(look(ann, league)) == {"Ann": 1, "Bob": 1, "Cy": 3}
    assert cy.refusal("fire", league=league, target=ann.id, square="J9") == "you_are_out"
    fire(league, ann, bob, SEA[10:15])
    fire(league, bob, cy, SEA[10:15])
    assert look(ann, league)["battle"]["round"] == 6
    bob.do("leave_battle", league=league)
    assert look(ann, league)["ending"] == "walked_out"


def test_bots_fire_at_a_pace_unwatched_and_hold_up_no_round(hall, ann):
    league = gather(ann, seconds=600)
    ann.do("add_bot", league=league, level=1)
    ann.do("start_battle", league=league)
    hall.wait(battle.BOT_SECONDS)
    eventually(lambda: look(ann, league)["shots"])
    bot = look(ann, league)["zones"][1]
    assert bot["shots_left"] > 0
    for square in SEA[:5]:
        ann.do("fire", league=league, target=bot["player"]["id"], square=square)
    eventually(lambda: look(ann, league)["battle"]["round"] == 2)


def test_a_host_who_walks_away_holds_nobody_up_and_is_no_organiser(hall, ann, bob):
    league = gather(ann, bob)
    for refused in "pause", "end_season":
        assert ann.refusal(refused, league=league) == "not_allowed"
    assert ann.refusal("recover", league=league, player=bob.id) == "not_allowed"
    hall.wait(battle.HOST_SECONDS)
    bob.do("start_battle", league=league)
    assert ann.refusal("remove_fleet", league=league, player=bob.id) == "already_started"


def test_a_host_who_leaves_hands_on_and_one_that_never_starts_goes_away(hall, ann, bob):
    league = gather(ann, bob)
    ann.do("leave_battle", league=league)
    assert look(bob, league)["host"]["name"] == "Bob"
    hall.wait(battle.GATHERING_SECONDS)
    assert bob.refusal("start_battle", league=league) == "unknown_league"


def test_a_battle_takes_ten_fleets_and_rounds_of_a_sensible_length(ann):
    assert ann.refusal("create_battle", seconds=0) == "bad_option"
    league = gather(ann)
    assert ann.refusal("start_battle", league=league) == "too_few"
    for _ in range(9):
        ann.do("add_bot", league=league, level=1)
    assert ann.refusal("add_bot", league=league, level=1) == "too_many"


def test_a_challenge_starts_by_itself_and_is_the_one_short_clock_game(hall, ann, bob):
    cy = hall.client("Cy")
    other = gather(cy, bob)
    league = ann.do("challenge_battle", player="Bob")["league"]
    assert ann.do("challenge_battle", player=bob.id)["league"] == league
    assert inbox(bob) == [("challenge", league)]
    ann.do("seek", clock=30)
    for one in ann, bob:
        one.do("join", league=league, random=True)
    assert [one["begun"] for one in bob.get("/me/inbox")] == [True]
    assert ann.get("/online")["seeking"] is None
    assert places(look(cy, other)) == {"Cy": 1}
    assert bob.refusal("join", league=other, random=True) == "already_playing"
    assert cy.refusal("challenge", player=ann.id, clock=30) == "already_playing"


def test_seekers_are_matched_once_and_never_across_a_block(hall, ann, bob):
    cy, league = hall.client("Cy"), ann.do("seek_battle")["league"]
    assert ann.do("seek_battle")["league"] == league
    cy.do("block", player=ann.id)
    assert cy.do("seek_battle")["league"] != league
    assert bob.do("seek_battle")["league"] == league
    assert hall.client("Di").do("seek_battle")["league"] != league


def test_a_block_parts_those_who_gather_but_stops_no_battle(hall, ann, bob):
    cy = hall.client("Cy")
    league = gather(ann, bob, cy)
    ann.do("block", player=cy.id)
    ann.do("start_battle", league=league)
    bob.do("block", player=ann.id)
    assert places(look(ann, league)) == {"Ann": 1, "Bob": 1}
    assert look(ann, league)["ending"] is None


@pytest.mark.parametrize("how", ["ban", "deletion", "sign-out"])
def test_a_player_who_is_gone_for_good_holds_up_no_round(hall, ann, bob, how):
    cy = hall.client("Cy")
    league = begin(ann, bob, cy)
    fire(league, bob, cy, SEA[:5])
    fire(league, cy, bob, SEA[:5])
    if how == "ban":
        as_operator(hall.database, "ban", "Ann")
    else:
        ann.ok("DELETE", "/me" if how == "deletion" else "/session?for_good=true")
    assert look(bob, league)["battle"]["round"] == 2


def test_a_restart_gives_the_round_its_time_again_and_no_extra_shot(hall, ann, bob):
    league = begin(ann, bob)
    fire(league, ann, bob, SEA[:2])
    hall.kill()
    hall.clock.ahead += 3600
    hall.start()
    hall.wait(0)
    seen = look(ann, league)
    assert (seen["battle"]["round"], seen["shots_left"]) == (1, 3)
    assert seen["day_ends"] > hall.clock() + 30


def test_a_restore_calls_off_a_battle_whose_fleets_may_have_been_shown(hall, ann, bob, restores):
    league = begin(ann, bob)
    fire(league, ann, bob, SHIPS[:2])
    restores.restore(restores.take())
    assert look(ann, league)["ending"] == "given_up"
    hall.wait(0)
    assert ann.get(f"/players/{ann.id}")["history"] == []


def test_a_restore_brings_back_no_fleet_of_a_battle_that_was_gathering(hall, ann, bob, restores):
    league = gather(ann, bob)
    restores.restore(restores.take())
    assert look(ann, league)["zones"] == []
    assert ann.refusal("start_battle", league=league) == "too_few"
    for one in ann, bob:
        one.do("join", league=league, random=True)
    ann.do("start_battle", league=league)
    assert look(bob, league)["battle"]["round"] == 1


def test_two_tabs_on_two_nodes_share_one_allowance(open_hall, hall, ann, bob):
    league, tab = begin(ann, bob), open_hall().client(token=ann.token)
    fire(league, ann, bob, SEA[:3])
    fire(league, tab, bob, SEA[3:5])
    assert ann.refusal("fire", league=league, target=bob.id, square=SEA[5]) == "no_shots"


def test_the_others_have_their_rematch_after_the_host_is_banned(hall, ann, bob):
    cy = hall.client("Cy")
    league = begin(ann, bob, cy)
    as_operator(hall.database, "ban", "Ann")
    cy.do("leave_battle", league=league)
    for one in bob, cy:
        one.do("join", league=league, berths=berths())
    assert look(bob, league, 2)["battle"]["round"] == 1


def test_a_round_that_begins_with_a_players_own_shot_is_news_in_their_inbox(ann, bob):
    league, socket = begin(ann, bob), bob.socket()
    fire(league, ann, bob, SEA[:5])
    fire(league, bob, ann, SEA[:4])
    socket.do("watch", inbox=True)
    before = socket.next("inbox")
    fire(league, bob, ann, SEA[4:5])
    assert socket.next("inbox") == before
    assert inbox(bob) == [("your_turn", league)]
