"""What a league's page, its screens and line mode all say and offer."""

import asyncio
from random import Random

import pytest

from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.views import Scoreboard, Shot
from atoll.games.square import Square
from atoll.hall.actors import Stranger
from atoll.present.sinkem.page import league_page
from atoll.present.sinkem.words import describe_result, describe_shot, isolated
from tests.support.leagues import fire, league_of


def page_for(league, viewer, season=None, id=None):
    shown = asyncio.run(league.hall.leagues.queries.overview(viewer, id or league.id, season))
    return league_page(shown, viewer)


@pytest.mark.parametrize(
    ("viewer", "told"),
    [
        (1, "You sank Bob's Destroyer at E1!"),
        (2, "Ann sank your Destroyer at E1!"),
        (None, "Ann sank Bob's Destroyer at E1!"),
    ],
)
def test_a_sinking_differs_only_in_who_is_you(viewer, told):
    shot = Shot(1, 0, "Ann", "Bob", Square.parse("E1"), "sunk", "Destroyer", 3, 1, 2)
    assert describe_shot(shot, viewer) == told


def test_only_a_right_to_left_name_is_isolated():
    assert [isolated(name) for name in ("Zoë", "דן")] == ["Zoë", "\u2068דן\u2069"]


def test_a_withdrawn_season_was_the_operators_doing():
    told = describe_result(Scoreboard(2, (), (), "withdrawn", "too_few_fleets"))
    assert told == "Season 2 is over. No result. The operator withdrew the season."


def test_a_season_without_a_shot_has_no_result_on_page_or_screen(database, clock):
    league, ann, _ = league_of(database, clock, "Ann", "Bob")
    league.end_season()
    result = page_for(league, ann.player, 1).result
    assert (result.title, result.verdict) == ("No result", "")
    assert "No result. The organiser" in describe_result(ann.view(None, 1).scoreboard)


def test_nobody_is_offered_a_fleet_that_would_be_refused(database, clock):
    league, ann, bob, _ = league_of(database, clock, "Ann", "Bob", "Cy")
    league.remove_fleet("Bob")
    assert page_for(league, bob.player).enter is None
    assert "removed you" in page_for(league, bob.player).today.status
    assert page_for(league, Stranger(banned="You are banned.")).enter is None
    assert page_for(league, Stranger()).enter

    def offers():
        return [action.name for action in page_for(league, ann.player, 1).result.actions]

    league.end_season()
    assert "sail_again" in offers()
    ann.join(Fleet.random(Random(1)))
    league.remove_fleet("Ann")
    assert offers() == ["onward", "recap"]


def test_a_practice_that_was_given_up_is_won_by_nobody(database, clock):
    league, ann = league_of(database, clock, "Ann")
    leagues = league.hall.leagues
    practice = asyncio.run(leagues.practice.open(ann.player, 1))
    asyncio.run(leagues.join(ann.player, practice, Fleet.random(Random(1))))
    bot = asyncio.run(leagues.queries.view(ann.player, practice)).scoreboard.players[0]
    asyncio.run(leagues.fire(ann.player, practice, bot.player, Square.parse("A0")))
    asyncio.run(leagues.practice.open(ann.player, afresh=True))
    result = page_for(league, ann.player, 1, practice).result
    assert (result.title, result.verdict) == ("No result", "")
    assert result.detail.startswith("The game was given up.")


def test_the_latest_shots_are_told_again_once_their_points_are_taken_back(database, clock):
    league, ann, bob, _ = league_of(database, clock, "Ann", "Bob", "Cy")

    def look(known=""):
        return asyncio.run(league.hall.leagues.queries.overview(ann.player, league.id, 1, known))

    fire(ann, bob, "A0")
    known = look().version
    assert look(known).latest is None
    league.remove_fleet("Bob", void_points=True)
    assert [one.shot.points for one in look(known).latest] == [0]
