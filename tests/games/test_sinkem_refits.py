"""Refits, and seasons with a length."""

from datetime import date
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atoll.games.sinkem import commands, views
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.games.sinkem.options import PRESETS, Options
from atoll.games.sinkem.season import Season
from atoll.web.api.leagues import encode
from tests.support.leagues import DAY, FLEET, SHIP_SQUARES, arrive, fire, league_of, rows_fleet
from tests.support.refusals import refused

WEEK = (0, 1, 2, 3, 4)
REFITS = {"shots": 20, "refit": True, "season_days": 10, "weekdays": WEEK}


def today(visit):
    view = visit.view()
    return view.scoreboard.season, view.day.season_day


def test_the_team_preset_is_office_with_refits_and_ten_days():
    assert PRESETS["team"] == Options(weekdays=WEEK, zone_cap=10, refit=True, season_days=10)


@pytest.mark.parametrize("options", [{"refit": True}, {"season_days": 0}, {"season_days": 366}])
def test_refits_need_an_end_and_a_length_has_limits(database, clock, options):
    with refused("bad_option"):
        league_of(database, clock, **options)


def test_a_sunk_player_refits_from_the_next_playing_day_and_keeps_their_score(database, clock):
    clock.now += 4 * DAY  # Friday.
    _, ann, bob = league_of(database, clock, "Ann", "Bob", **REFITS)
    fire(bob, ann, "A0")
    last = fire(ann, bob, *SHIP_SQUARES)
    assert (last.fleet_sunk, last.season_over) == (True, False)
    for _ in "Friday", "Saturday":
        assert "new fleet on Monday" in bob.view().day.no_shooting.message
        with refused("fleet_fixed"):
            bob.join(rows_fleet(5))
        clock.now += DAY
    clock.now += DAY
    assert ann.view(bob.player.id).enemy.chart is None
    with refused("you_are_sunk"):
        fire(bob, ann, "A1")
    bob.join(rows_fleet(5))
    zone, me = ann.view(bob.player.id).enemy, bob.view().scoreboard.standing(bob.player.id)
    assert (zone.marks, zone.chart, zone.shots) == ("." * 100, None, ())
    assert [(old.chart, old.replaced_after) for old in zone.former] == [(FLEET.chart, 18)]
    assert (me.score, me.ships_left, bob.view().day.shots_left) == (1, 5, 20)
    assert [fire(ann, bob, square).shot.result for square in ("A0", "F0")] == ["miss", "hit"]
    with refused("fleet_fixed"):
        bob.join(FLEET)


def test_a_pause_holds_up_a_refit_and_the_last_day_has_none(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", **REFITS | {"season_days": 2})
    clock.now += 60
    fire(ann, bob, *SHIP_SQUARES)
    league.pause()
    clock.now += DAY
    assert "after the pause" in bob.view().day.no_joining.message
    league.resume()
    bob.join(FLEET)
    clock.now += 2 * DAY  # The pause touched two days.
    assert today(bob) == (1, 2)
    fire(bob, ann, *SHIP_SQUARES)
    assert "next season" in ann.view().day.no_joining.message


def test_a_season_lasts_its_playing_days_from_the_first_shot_and_so_does_the_next(database, clock):
    _, ann, bob = league_of(database, clock, "Ann", "Bob", weekdays=WEEK, season_days=3)
    clock.now += 3 * DAY  # Thursday.
    fire(ann, bob, "J9")
    seen = []
    for _ in range(6):
        seen.append(today(ann))
        clock.now += DAY
    assert seen == [(1, 1), (1, 2), (1, 3), (1, 3), (1, 3), (2, 1)]
    assert ann.view(None, 1).scoreboard.ending == "end_date"
    assert ann.view().day.options.season_days == 3


def test_new_options_do_not_count_the_past_again(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", weekdays=WEEK)
    fire(ann, bob, "J9")
    clock.now += 7 * DAY
    fire(ann, bob, "J8")
    with refused("bad_option"):
        league.change({"season_days": 5})
    league.change({"season_days": 7, "weekdays": tuple(range(7)), "day_minutes": 5})
    assert today(ann) == (1, 6)
    clock.now += 300
    assert today(ann) == (1, 7)
    clock.now += 300
    assert today(ann) == (2, 1)


def test_after_its_end_date_a_league_with_refits_gets_a_length(database, clock):
    _, ann = league_of(database, clock, "Ann", refit=True, end=date(2027, 3, 1))
    clock.now += DAY
    assert ann.view().day.options == Options(refit=True, season_days=10)


def test_fixing_a_clock_reopens_a_season_that_seemed_to_have_run_its_length(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", **REFITS)
    fire(ann, bob, "J9")
    clock.now += 15 * DAY
    assert today(ann) == (2, 1)
    clock.now -= 14 * DAY
    assert league.fix_clock()
    assert today(ann) == (1, 2)


def test_a_removal_voids_the_points_on_every_fleet_and_ends_nothing(database, clock):
    league, ann, bob, cy = league_of(database, clock, "Ann", "Bob", "Cy", **REFITS)
    fire(ann, bob, *SHIP_SQUARES)
    clock.now += DAY
    bob.join(FLEET)
    fire(ann, cy, *SHIP_SQUARES)
    league.remove_fleet("Bob", void_points=True)
    board = ann.view().scoreboard
    assert (board.season, board.standing(ann.player.id).score) == (1, 34)
    with refused("removed"):
        bob.join(FLEET)


def test_bots_refit_and_aim_at_a_new_fleet_as_at_a_clean_zone(database, clock):
    league, ann = league_of(database, clock, "Ann", **REFITS | {"shots": 100})
    league.add_bots(2)
    for fleet in 1, 2:
        league.let_bots_fire()
        assert (ann.view().own.fleet, ann.view().own.afloat) == (fleet, ())
        clock.now += DAY
        ann.join(FLEET)
    bot = league.captain("Robo-Ahab").id
    next(square for square in SQUARES if ann.fire(bot, square).fleet_sunk)
    league.let_bots_fire()
    assert arrive(league, "Cy").view(bot).enemy.afloat == ()
    clock.now += DAY
    league.let_bots_fire()
    zone = ann.view(bot).enemy
    assert (zone.fleet, len(zone.afloat)) == (2, 5)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.integers(0, 12))
def test_hidden_ships_stay_hidden_across_a_refit(seed, misses):
    """Two leagues that differ only in Bob's unhit ships, old and new, look the same to others."""
    rng = Random(seed)
    first, *seconds = (Fleet.random(rng) for _ in range(3))
    open_sea = [s for s in SQUARES if not any(fleet.ship_at(s) for fleet in seconds)]
    aimed = rng.sample(open_sea, misses)

    def seen(second):
        season = Season(commands.first_season(Options(shots=100, refit=True, season_days=3), 0))
        season.names.update({1: "Ann", 2: "Bob"})
        season.apply(commands.join(season, 0, 1, FLEET) + commands.join(season, 0, 2, first))
        for square in filter(first.ship_at, SQUARES):
            season.apply(commands.fire(season, 0, 1, 2, square))
        season.apply(commands.join(season, DAY, 2, second))
        for square in aimed:
            season.apply(commands.fire(season, DAY, 1, 2, square))
        assert views.zone(season, DAY, 2, 2).chart == second.chart
        board = views.scoreboard(season)
        return [
            board,
            [encode.shot(*one, None) for one in enumerate(views.Shots(season, season.shots))],
            [list(target.shots) for target in views.targets(season, DAY, 1)],
            repr(views.day(season, DAY, 1)),
            [views.zone(season, DAY, viewer, 2) for viewer in (1, None)],
            [views.zone_summary(season, DAY, viewer, board.standing(2)) for viewer in (1, None)],
        ]

    assert seen(seconds[0]) == seen(seconds[1])
