import asyncio
from datetime import date

import pytest

from atoll.games.sinkem import events, views
from atoll.games.sinkem.options import PRESETS
from atoll.store import results
from tests.support.leagues import (
    DAY,
    EMPTY_SQUARES,
    FLEET,
    HOUR,
    OpenLeague,
    arrive,
    fire,
    league_of,
)
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("either_database")


def season(visit):
    return visit.view().scoreboard.season


def test_five_shots_a_day_over_any_visits_and_none_carry_over(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, *EMPTY_SQUARES[:3])
    fire(arrive(OpenLeague(database, "TEST", clock), "ann"), bob, *EMPTY_SQUARES[3:5])
    with refused("no_shots"):
        fire(ann, bob, "A0")
    newcomer = arrive(league, "Cy")
    newcomer.join(FLEET)
    assert newcomer.view().day.shots_left == 5
    clock.now += 3 * DAY
    assert ann.view().day.shots_left == 5


@pytest.mark.parametrize(
    ("zone", "midnight", "hours"),
    [
        ("Europe/Oslo", "2027-03-28T00:00+01:00", 23),
        ("Europe/Oslo", "2027-10-31T00:00+02:00", 25),
        ("Asia/Kathmandu", "2027-06-01T00:00+05:45", 24),
        ("America/Havana", "2027-03-13T00:00-05:00", 24),  # The next midnight is skipped.
        ("America/Havana", "2027-11-07T00:00-04:00", 25),  # This midnight comes twice.
    ],
)
def test_the_day_turns_at_the_leagues_midnight(database, clock, zone, midnight, hours):
    clock.set(midnight)
    _, ann, bob = league_of(database, clock, "Ann", "Bob", timezone=zone)
    fire(ann, bob, "J0")
    assert ann.view().day.next_day == hours * HOUR
    clock.now += hours * HOUR - 1
    assert ann.view().day.shots_left == 4
    clock.now += 1
    assert ann.view().day.shots_left == 5


def test_a_clock_set_back_gives_no_extra_shots(database, clock):
    _, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, *EMPTY_SQUARES[:5])
    for step in -DAY, -400 * DAY, 401 * DAY:
        clock.now += step
        with refused("no_shots"):
            fire(ann, bob, "A0")


def test_changing_the_time_zone_gives_no_extra_shots(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, *EMPTY_SQUARES[:5])
    league.change({"timezone": "Pacific/Kiritimati"})
    assert ann.view().day.shots_left == 0


def test_the_host_undoes_a_clock_set_ahead(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    with refused("clock_is_right"):
        league.fix_clock()
    clock.now += 365 * DAY
    fire(ann, bob, *EMPTY_SQUARES[:5])
    clock.now -= 365 * DAY
    assert ann.view().day.clock_behind == 365 * DAY
    assert not OpenLeague(database, "test", clock).fix_clock()
    assert ann.view().day.shots_left == 0
    clock.now += DAY
    assert fire(ann, bob, "A0").shots_left == 4


def test_the_host_reopens_a_season_that_a_wrong_clock_ended(database, clock):
    _, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, "A0")
    clock.now += 365 * DAY
    ann.join(FLEET)
    clock.now -= 365 * DAY
    assert season(ann) == 2
    assert OpenLeague(database, "test", clock).fix_clock()
    assert (season(ann), fire(ann, bob, "A1").shots_left) == (1, 3)
    assert ann.view(bob.player.id).enemy.chart is None
    clock.now += 15 * DAY
    assert (season(ann), ann.view().own) == (2, None)


def test_a_withdrawn_season_shows_no_fleet(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    with league.hall.leagues.access.load(league.id).season() as withdrawn:
        withdrawn.apply([events.Ended(clock(), "withdrawn")])
        assert views.zone(withdrawn, clock(), ann.player.id, bob.player.id).chart is None


def test_a_reopened_season_is_rated_once(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")

    def rating():
        asyncio.run(league.hall.leagues.seasons.tell_of_finished())
        with database.read() as connection:
            return results.ratings_of(connection, ann.player.id)["sinkem"]

    fire(ann, bob, "A0")
    clock.now += 365 * DAY
    ann.join(FLEET)
    first = rating()
    clock.now -= 365 * DAY
    assert league.fix_clock()
    league.end_season()
    assert rating() == first


def test_a_season_ends_after_14_idle_days_but_never_before_the_first_shot(database, clock):
    _, ann, bob = league_of(database, clock, "Ann", "Bob")
    clock.now += 100 * DAY
    fire(ann, bob, "A0")
    clock.now += 14 * DAY
    assert season(ann) == 1
    clock.now += DAY
    with refused("no_fleet"):
        fire(ann, bob, "A1")
    clock.now -= 10 * DAY
    assert ann.view(None, 1).scoreboard.ending == "idle"


def test_the_office_preset_rests_at_weekends_which_are_not_idle_days(database, clock):
    office = PRESETS["office"]
    _, ann, bob = league_of(database, clock, "Ann", "Bob", weekdays=office.weekdays)
    fire(ann, bob, "A0")
    clock.set("2027-03-06T12:00+00:00")
    with refused("day_off", "Monday"):
        fire(ann, bob, "A1")
    assert ann.view().day.next_day == 36 * HOUR
    clock.set("2027-03-19T23:59+00:00")
    assert season(ann) == 1
    clock.now += 60
    assert (season(ann), office.zone_cap) == (2, 10)


def test_a_pause_stops_shots_and_the_idle_count(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, "A0")
    clock.now += 5 * DAY
    league.pause()
    clock.now += 100 * DAY
    with refused("paused"):
        fire(ann, bob, "A1")
    league.resume()
    clock.now += 10 * DAY
    assert season(ann) == 1
    clock.now += DAY
    assert season(ann) == 2


def test_a_day_can_be_minutes_long(database, clock):
    _, ann, bob = league_of(database, clock, "Ann", "Bob", day_minutes=2, shots=1)
    fire(ann, bob, "A0")
    clock.now += 119
    assert (ann.view().day.shots_left, ann.view().day.next_day) == (0, 1)
    clock.now += 1
    assert ann.view().day.shots_left == 1


def test_fleets_enter_before_the_start_and_the_season_ends_after_the_end(database, clock):
    dates = {"start": date(2027, 3, 3), "end": date(2027, 3, 4)}
    _, ann, bob = league_of(database, clock, "Ann", "Bob", **dates)
    with refused("not_started", "3 March 2027"):
        fire(ann, bob, "A0")
    clock.set("2027-03-04T23:59+00:00")
    fire(ann, bob, "A0")
    clock.now += 60
    assert (season(ann), ann.view().day.options.end) == (2, None)
    assert ann.view(None, 1).scoreboard.ending == "end_date"
