"""What a Monday-to-Friday league says of its calendar. 1 March 2027 is a Monday."""

from datetime import UTC, date, datetime
from math import inf

import pytest
from msgspec.structs import replace

from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands, events, views
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from tests.support.leagues import DAY, FLEET

OFFICE = Options(weekdays=(0, 1, 2, 3, 4))
SATURDAY, SUNDAY = date(2027, 3, 6), date(2027, 3, 7)


def noon(day):
    return datetime(2027, 3, day, 12, tzinfo=UTC).timestamp()


def stored(**options):
    season = Season(events.SeasonOpened(noon(1), 1, replace(OFFICE, **options)))
    season.names.update({1: "Ann", 2: "Bob"})
    season.apply(events.Joined(noon(1), player, FLEET.chart) for player in (1, 2))
    return season


def test_no_day_is_promised_past_the_seasons_end():
    season = stored(end=SUNDAY)
    assert [views.day(season, noon(n), 1).next_day for n in (4, 5, 7)] == [DAY / 2, inf, inf]
    assert views.day(season, noon(7), 1).no_shooting.message == (
        "No playing day is left in this season, which ends on 7 March 2027."
    )
    going_on = stored()
    going_on.apply([events.Fired(noon(1), 1, 2, 0, True, 0)])
    assert "resumes on Monday" in views.day(going_on, noon(7), 1).no_shooting.message


@pytest.mark.parametrize("today", [1, 6])
def test_the_start_that_is_named_is_a_playing_day(today):
    day = views.day(stored(start=SATURDAY), noon(today), 1)
    assert day.first_day == date(2027, 3, 8)
    assert day.no_shooting.message == "Shooting starts on 8 March 2027."
    assert views.day(stored(start=SATURDAY), noon(8), 1).first_day is None


def test_a_season_with_no_playing_day_is_refused_but_a_stored_one_opens():
    weekend = replace(OFFICE, start=SATURDAY, end=SUNDAY)
    with pytest.raises(Refusal, match="no playing day"):
        commands.first_season(weekend, noon(1))
    with pytest.raises(Refusal, match="no playing day"):
        commands.first_season(replace(OFFICE, end=SUNDAY), noon(6))
    with pytest.raises(Refusal, match="no playing day"):
        commands.change(stored(), noon(1), weekend)
    season = stored(start=SATURDAY, end=SUNDAY)
    assert "No playing day" in views.day(season, noon(1), 1).no_shooting.message
    assert commands.change(season, noon(1), replace(weekend, shots=6))


def test_a_season_that_has_been_played_can_be_set_to_end_on_its_weekend():
    season = stored()
    season.apply([events.Fired(noon(1), 1, 2, 0, True, 0)])
    assert commands.change(season, noon(6), replace(OFFICE, end=SUNDAY))


def test_nobody_has_shots_on_a_day_off_or_in_a_pause():
    season = stored()

    def shots(day):
        return views.zone_summary(
            season, noon(day), 1, views.scoreboard(season).players[1]
        ).shots_left

    assert (shots(5), shots(6)) == (5, 0)
    season.apply(commands.pause(season, noon(8)))
    assert shots(8) == 0
