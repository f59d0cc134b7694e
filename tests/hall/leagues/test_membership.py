"""Who stays in a league through a ban, a removal, or its becoming invite-only."""

import asyncio
from datetime import date

import pytest

from atoll.hall.actors import OPERATOR
from atoll.hall.chat.service import Wall
from atoll.present.sinkem.members import members_without
from atoll.store import players, results
from tests.support.leagues import (
    DAY,
    FLEET,
    SHIP_SQUARES,
    OpenLeague,
    arrive,
    fire,
    league_of,
)
from tests.support.refusals import refused


def ban(league, name):
    asyncio.run(league.hall.accounts.admin.ban(OPERATOR, name))


def unban(league, name):
    asyncio.run(league.hall.accounts.admin.unban(OPERATOR, name))


def scores(visit, season=None):
    return [(one.name, one.score) for one in visit.view(None, season).scoreboard.players]


def wall(league, visit):
    said = asyncio.run(league.hall.chat.latest(visit.player, Wall(league.id)))
    return [one.text for one in said]


def invited(league, organiser):
    seen = asyncio.run(league.hall.leagues.queries.overview(organiser.player, league.id))
    return [one.name for one in seen.for_organiser.invited]


@pytest.fixture
def led_by_ann(database, clock):
    league, ann, bob, cy = league_of(database, clock, "Ann", "Bob", "Cy", shots=20)
    fire(ann, cy, "A0", "A1", "A2")
    fire(bob, ann, "A0", "A1")
    return league, ann, bob, cy


def test_a_banned_player_wins_nothing_and_an_unban_leaves_that_result(
    either_database, database, led_by_ann
):
    league, ann, bob, _ = led_by_ann
    ban(league, "Ann")
    with refused("unknown_player"):
        fire(bob, ann, "A2")
    assert [(one.name, one.score) for one in league.end_season().winners] == [("Bob", 2)]
    unban(league, "Ann")
    hall = league.hall
    asyncio.run(hall.leagues.seasons.tell_of_finished())
    table = asyncio.run(hall.recaps.table(bob.player, league.id))
    recap = asyncio.run(hall.recaps.season(bob.player, league.id, 1)).recap
    assert [(table.names[one.player], one.wins) for one in table.careers] == [("Bob", 1), ("Cy", 0)]
    assert [one.player for one in recap.result.winners] == [bob.player.id]
    with database.read() as connection:
        assert not results.ratings_of(connection, ann.player.id)
        assert results.ratings_of(connection, bob.player.id)["sinkem"].wins == 1
    ann.join(FLEET)


def test_an_unban_in_the_same_season_brings_back_the_fleet_and_the_score(led_by_ann):
    league, ann, bob, _ = led_by_ann
    league.change({"invite_only": True})
    ban(league, "Ann")
    assert scores(bob) == [("Bob", 2), ("Cy", 0)]
    unban(league, "Ann")
    assert scores(ann) == [("Ann", 3), ("Bob", 2), ("Cy", 0)]
    assert (ann.view().own.marks[:3], ann.view().day.shots_left) == ("xx1", 17)
    assert wall(league, bob) == [
        "Ann can no longer play in this hall, and is out of season 1.",
        "Ann is back in season 1, with the same fleet and score.",
    ]


def test_points_that_were_voided_during_a_ban_do_not_come_back(led_by_ann):
    league, ann, *_ = led_by_ann
    ban(league, "Ann")
    league.remove_fleet("Cy", void_points=True)
    unban(league, "Ann")
    assert scores(ann) == [("Ann", 0), ("Bob", 2)]


def test_the_operator_can_void_the_points_on_a_banned_players_fleet(led_by_ann):
    league, ann, *_ = led_by_ann
    ban(league, "Cy")
    found = asyncio.run(league.hall.leagues.queries.player_named(OPERATOR, league.id, "Cy", True))
    league.remove_player(found.id, True)
    unban(league, "Cy")
    assert scores(ann) == [("Ann", 0), ("Bob", 2)]


def test_a_ban_that_leaves_one_fleet_afloat_ends_the_season(led_by_ann):
    league, ann, bob, cy = led_by_ann
    fire(ann, cy, *SHIP_SQUARES[3:])
    ban(league, "Ann")
    board = bob.view(None, 1).scoreboard
    assert (board.ending, [one.name for one in board.winners]) == ("last_afloat", ["Bob"])


def test_a_ban_that_no_league_was_told_of_still_counts(database, clock, led_by_ann):
    """As after a restore, or in a database that an earlier release wrote."""
    _, ann, bob, _ = led_by_ann
    with database.write() as connection:
        players.set_banned(connection, ann.player.id, True)
    clock.now += 20 * DAY
    later = arrive(OpenLeague(database, "test", clock), "Bob")
    assert scores(later, 1) == scores(bob, 1) == [("Bob", 2), ("Cy", 0)]


def test_a_ban_leaves_finished_seasons_as_they_were(led_by_ann):
    league, _, bob, _ = led_by_ann
    league.end_season()
    ban(league, "Ann")
    assert scores(bob, 1) == [("Ann", 3), ("Bob", 2), ("Cy", 0)]


def test_going_invite_only_between_seasons_keeps_the_last_seasons_players(led_by_ann):
    league, ann, bob, cy = led_by_ann
    league.set_organiser("Ann")
    league.remove_fleet("Cy")
    league.end_season()
    league.change({"invite_only": True})
    assert invited(league, ann) == ["Bob"]
    bob.join(FLEET)
    with refused("not_invited"):
        cy.join(FLEET)


def test_saving_invite_only_again_lets_nobody_back(led_by_ann):
    league, ann, bob, _ = led_by_ann
    league.set_organiser("Ann")
    league.end_season()
    league.change({"invite_only": True})
    league.remove_player(bob.player.id, False)
    for invite_only in True, False, True:
        league.change({"invite_only": invite_only})
    assert invited(league, ann) == ["Cy"]


def test_an_organiser_who_removed_her_own_fleet_plays_in_the_next_season(led_by_ann):
    league, ann, *_ = led_by_ann
    league.set_organiser("Ann")
    league.change({"invite_only": True})
    league.remove_fleet("Ann")
    with refused("removed", "play in the next"):
        ann.join(FLEET)
    league.end_season()
    assert ann.view().returning
    ann.join(FLEET)


def test_the_walls_notices_follow_a_rename(led_by_ann):
    league, ann, *_ = led_by_ann
    league.remove_fleet("Cy")
    asyncio.run(league.hall.accounts.admin.rename(OPERATOR, "Cy", "Pupil 7"))
    told = ["The organiser removed Pupil 7 from season 1."]
    assert wall(league, ann) == told
    assert [one.text for one in asyncio.run(league.hall.chat.latest_anywhere(OPERATOR, 5))] == told


def test_no_season_opens_that_its_end_date_leaves_no_day(database, clock):
    options = {"weekdays": (0, 1, 2, 3, 4), "season_days": 10, "end": date(2027, 3, 14)}
    _, ann, bob = league_of(database, clock, "Ann", "Bob", **options)
    fire(ann, bob, "A0")
    clock.set("2027-03-13T10:00+00:00")
    bob.join(FLEET)
    clock.set("2027-03-15T09:00+00:00")
    assert (bob.view().scoreboard.season, bob.view().day.has_fleet) == (2, True)


def test_going_invite_only_looks_past_a_season_without_a_shot(led_by_ann):
    league, ann, bob, _ = led_by_ann
    league.set_organiser("Ann")
    league.end_season()
    bob.join(FLEET)
    league.end_season()
    league.change({"invite_only": True})
    assert invited(league, ann) == ["Bob", "Cy"]


@pytest.mark.parametrize("invite_only", [False, True])
def test_an_organisers_lists_have_no_deleted_player(led_by_ann, invite_only):
    league, ann, _, _ = led_by_ann
    league.set_organiser("Ann")
    league.end_season()
    asyncio.run(league.hall.personal_data.delete_for(OPERATOR, "Cy"))
    league.change({"invite_only": invite_only})
    seen = asyncio.run(league.hall.leagues.queries.overview(ann.player, league.id))
    assert [one.name for one in members_without(seen, seen.for_organiser)] == ["Bob"]
