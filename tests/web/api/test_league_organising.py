"""What the list of leagues, an organiser's page and a recap say and offer."""

import pytest

from atoll.hall.notifications.webhooks import WebhookStatus
from atoll.present.sinkem.channel import league_channel
from tests.support.leagues import SHIP_SQUARES
from tests.web.api.test_leagues import berths


@pytest.fixture
def battle(hall):
    players = [hall.client(name) for name in ("Ann", "Bo", "Cy")]
    league = players[0].do("create_league", name="Lunch", options={"shots": 30})["league"]
    for one in players:
        one.do("join", league=league, berths=berths("A"))
    return league, *players


def action_for(organiser, league, player, name):
    page = organiser.get(f"/leagues/{league}/organiser")
    (member,) = (one for one in page["fleets"] if one["id"] == player.id)
    return next(one for one in member["actions"] if one["name"] == name)


def test_a_removed_player_is_not_offered_join(battle, hall):
    league, ann, bo, _ = battle
    ann.do("remove_fleet", league=league, player=bo.id)
    for player, offer in (bo, "look"), (hall.client("Di"), "join"):
        rows = {one["id"]: one for one in player.get("/league-list")["others"]}
        assert rows[league]["action"]["name"] == offer


def test_recover_says_why_it_cannot_be_done(battle):
    league, ann, bo, cy = battle
    cy.do("create_league", name="Tea")
    assert not action_for(ann, league, bo, "recover")["unavailable"]
    assert "Cy is an organiser too" in action_for(ann, league, cy, "recover")["unavailable"]


def test_only_a_removal_that_warns_may_end_the_season(battle):
    league, ann, bo, cy = battle
    for warned in False, True:
        remove = action_for(ann, league, bo, "remove")
        assert ("This ends season 1" in remove["question"]["detail"]) is warned
        assert {one["command"]["may_end_season"] for one in remove["choices"]} == {warned}
        for square in () if warned else SHIP_SQUARES:
            bo.do("fire", league=league, target=cy.id, square=square)


@pytest.mark.parametrize("day", ["20277-01-01", "3000-01-01", "2027-02-30"])
def test_a_day_that_is_no_date_is_refused_in_plain_words(battle, day):
    league, ann, *_ = battle
    reply = ann.attempt("change", league=league, options={"end": day})
    assert reply["message"] == f"'{day}' is not a date like 2027-03-01, between 1991 and 2999."


def test_honours_and_luck_count_the_same_shots_after_points_are_taken_back(battle):
    league, ann, bo, cy = battle
    for target, squares in (cy, ["A0"]), (bo, SHIP_SQUARES[:10]):
        for square in squares:
            ann.do("fire", league=league, target=target.id, square=square)
    ann.do("remove_fleet", league=league, player=cy.id, void_points=True)
    ann.do("end_season", league=league)
    page = ann.get(f"/leagues/{league}/seasons/1")["page"]
    assert page["facts"].endswith("11 shots · 1 at a removed fleet doesn't count")
    assert page["honours"][0]["feats"][0]["text"] == "100%: 10 hits in 10 shots"
    assert ann.get(f"/leagues/{league}/seasons/1/luck")[0]["figures"][0] == "10 of 10"


def test_a_channel_says_how_its_last_post_went_and_the_operators_stays():
    hook = WebhookStatus("Lunch", "slack", None, True, 100, "it answered HTTP 404", 2)
    channel = league_channel(hook, now=100 + 7300)
    assert channel.last_post == (
        "The last post, 2 hours ago, failed: it answered HTTP 404. 2 posts waiting to be sent."
    )
    assert [one.name for one in channel.actions] == ["test"]
