"""What the API says as seasons turn, days are off, and players are removed."""

import pytest

from tests.support.leagues import EMPTY_SQUARES, SHIP_SQUARES
from tests.web.api.test_leagues import berths, fire, league_of


def card(player, league):
    return next(one for one in player.get("/leagues") if one["id"] == league)


def ids(player, league, field):
    return [one["id"] for one in player.get(f"/leagues/{league}")[field]]


def test_a_command_meant_for_another_season_does_nothing(ann, bob):
    league = league_of(ann, bob)
    for _ in range(2):
        ann.do("end_season", league=league, season=1, id="once")
    for player in ann, bob:
        player.do("join", league=league, berths=berths(), season=2)
    before = ann.get(f"/leagues/{league}")
    commands = {
        "fire": {"target": bob.id, "square": "A0"},
        "join": {"berths": berths()},
        "remove_fleet": {"player": bob.id},
        "change": {"options": {"shots": 9}},
    } | {key: {} for key in ["end_season", "pause", "resume", "add_bot"]}
    for do, fields in commands.items():
        assert ann.refusal(do, league=league, season=1, **fields) == "stale", do
    assert ann.get(f"/leagues/{league}") | {"next_day": 0} == before | {"next_day": 0}
    assert ann.refusal("end_day", league=ann.do("practice")["league"], season=2) == "stale"


def test_a_removal_ends_a_season_only_where_the_organiser_allows_it(hall, ann, bob):
    cy = hall.client("Cy")
    league = league_of(ann, bob, cy, shots=20)
    assert ann.get(f"/leagues/{league}")["removal_ends_season"] == []
    fire(ann, league, cy, *SHIP_SQUARES)
    assert ann.get(f"/leagues/{league}")["removal_ends_season"] == [ann.id, bob.id]
    assert bob.get(f"/leagues/{league}")["removal_ends_season"] == []
    removal = {"league": league, "player": bob.id}
    assert ann.refusal("remove_fleet", may_end_season=False, **removal) == "would_end_season"
    ann.do("remove_fleet", **removal)
    assert ann.get(f"/leagues/{league}")["season"] == 2


def test_the_news_counts_every_unread_shot_at_the_caller(ann, bob):
    league = league_of(ann, bob, shots=60)
    fire(ann, league, bob, *SHIP_SQUARES[-5:], *EMPTY_SQUARES[:55])
    news = bob.get(f"/leagues/{league}/news?at_me=true")
    assert len(news["shots"]) == 50
    assert news["at_me"] == {
        "shots": 60,
        "hits": 5,
        "sunk": [one["name"] for one in ann.get(f"/leagues/{league}")["ships"][-2:]],
        "by": [{"id": ann.id, "name": "Ann"}],
    }
    assert ann.get(f"/leagues/{league}/news")["at_me"]["shots"] == 0


def test_a_card_knows_of_rivals_and_of_earlier_seasons(hall, ann, bob):
    league, cy = league_of(ann, zone_cap=1), hall.client("Cy")
    assert not card(ann, league)["has_target"]
    bob.do("join", league=league, berths=berths())
    assert card(ann, league)["has_target"]
    fire(ann, league, bob, "A0")
    assert not card(ann, league)["has_target"]
    assert not card(bob, league)["played_before"]
    for _ in range(2):
        ann.do("end_season", league=league)
        ann.do("join", league=league, berths=berths())
    assert [card(one, league)["played_before"] for one in (ann, bob, cy)] == [False, True, False]
    assert card(bob, league)["next_day"] == pytest.approx(
        bob.get(f"/leagues/{league}")["next_day"], abs=1
    )


def test_a_league_names_its_first_real_playing_date(ann):
    league = league_of(ann, start="2100-01-02", weekdays=[0, 1, 2, 3, 4])  # A Saturday.
    seen = ann.get(f"/leagues/{league}")
    assert (seen["state"], seen["first_day"]) == ("not started", "2100-01-04")
    assert seen["zones"][0]["shots_left"] == 0


def test_recovery_is_offered_exactly_where_it_works(hall, ann):
    played, invited, practised, elsewhere, removed, stranger = guests = [
        hall.client(name) for name in ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")
    ]
    league = league_of(ann, played, practised, elsewhere, removed)
    other = league_of(stranger, elsewhere, name="Other")
    stranger.do("end_season", league=other)
    practised.do("join", league=practised.do("practice")["league"], berths=berths())
    ann.do("end_season", league=league)
    invited.do("accept_invitation", league=league, code=ann.get(f"/leagues/{league}")["invitation"])
    removed.do("join", league=league, berths=berths())
    ann.do("remove_fleet", league=league, player=removed.id)
    assert ids(played, league, "recoverable") == []
    assert ids(ann, league, "recoverable") == [played.id, invited.id, practised.id]
    answers = [ann.attempt("recover", league=league, player=one.id).get("error") for one in guests]
    assert answers == [None, None, None, "not_allowed", "unknown_player", "unknown_player"]


def test_a_player_put_out_of_an_invite_only_league_is_told_and_can_be_let_back(ann, bob):
    league = league_of(ann, bob)
    ann.do("change", league=league, options={"invite_only": True})
    ann.do("remove_fleet", league=league, player=bob.id)
    code = ann.get(f"/leagues/{league}")["invitation"]
    for told in (
        bob.ask("GET", f"/leagues/{league}"),
        bob.attempt("accept_invitation", league=league, code=code),
    ):
        assert told["error"] == "not_invited"
        assert "organiser removed you" in told["message"]
        assert "once season 1 is over" in told["message"]
    assert ids(ann, league, "removed") == [bob.id]
    ann.do("readmit", league=league, player=bob.id)
    assert ids(ann, league, "removed") == []
    assert "play in the next" in bob.get(f"/leagues/{league}")["no_joining"]["message"]
    wall = bob.socket()
    wall.do("watch", league=league)
    (notice,) = wall.next("messages")["messages"]
    assert (notice["player"], notice["text"]) == (None, "The organiser removed Bob from season 1.")
    ann.do("end_season", league=league)
    bob.do("join", league=league, berths=berths())


def test_somebody_who_lost_only_an_invitation_may_enter_as_soon_as_they_are_let_back(ann, bob):
    league = ann.do("create_league", name="Cabal", options={"invite_only": True})["league"]
    assert ann.refusal("readmit", league=league, player=bob.id) == "unknown_player"
    bob.do("accept_invitation", league=league, code=ann.get(f"/leagues/{league}")["invitation"])
    ann.do("remove_fleet", league=league, player=bob.id)
    ann.do("readmit", league=league, player=bob.id)
    bob.do("join", league=league, berths=berths())
    assert ids(ann, league, "invited") == []
