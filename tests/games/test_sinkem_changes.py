"""Changing a running season alters no day that was played, and leaves a season that can end."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands, events, views
from atoll.games.sinkem.fleet import SQUARES
from atoll.games.sinkem.options import PRESETS, Options
from atoll.games.sinkem.recap import recap
from atoll.games.sinkem.season import Season
from atoll.present.sinkem.today import describe_day
from tests.support.leagues import DAY, FLEET, HOUR
from tests.support.refusals import refused

MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()
ANN, BOB, CY = PLAYERS = 1, 2, 3
TEAM = replace(PRESETS["team"], shots=20, zone_cap=None)


class Running:
    """A season with its log and its clock."""

    def __init__(self, options, players=PLAYERS):
        self.now, self.log = MONDAY, [commands.first_season(options, MONDAY)]
        self.season = self.replayed()
        for player in players:
            self.do(commands.join, player, FLEET)

    def replayed(self):
        season = Season(self.log[0])
        season.names.update({ANN: "Ann", BOB: "Bob", CY: "Cy"})
        season.apply(self.log[1:])
        return season

    def do(self, command, *arguments):
        caused = command(self.season, self.now, *arguments)
        self.log += caused
        self.season.apply(caused)
        return caused

    def change(self, **changes):
        return self.do(commands.change, replace(self.season.options, **changes))

    def miss(self, shooter=ANN, target=BOB):
        self._fire(shooter, target, at_ship=False)

    def sink(self, shooter, target):
        while self.season.captains[target].afloat:
            self._fire(shooter, target, at_ship=True)

    def _fire(self, shooter, target, at_ship):
        taken = {SQUARES[shot.square] for shot in self.season.captains[target].taken}
        free = (s for s in SQUARES if s not in taken and bool(FLEET.ship_at(s)) == at_ship)
        self.do(commands.fire, shooter, target, next(free))

    def day(self, player=ANN):
        return views.day(self.season, self.now, player)

    def wait(self, seconds):
        self.now += seconds


def begun(options=TEAM, players=PLAYERS):
    league = Running(options, players)
    league.miss()
    league.wait(HOUR)
    return league


def test_saving_the_options_keeps_the_day_that_a_pause_gave_back():
    league = begun()
    assert league.day().last_day[:2] == (date(2027, 3, 12), "Last day: Friday 12 March")
    league.do(commands.pause)
    assert league.day().last_day is None
    league.wait(HOUR)
    league.do(commands.resume)
    league.wait(HOUR)
    for changes in {}, {"shots": 6}, {"timezone": "Europe/Oslo"}:
        league.change(**changes)
        assert league.day().last_day.day == date(2027, 3, 15)


def test_a_pause_that_ends_at_midnight_takes_nothing_from_the_new_day():
    league = begun()
    league.do(commands.pause)
    league.wait(11 * HOUR)
    league.do(commands.resume)
    assert league.day().last_day.day == date(2027, 3, 15)


@pytest.mark.parametrize("changes", [{"weekdays": (1, 2, 3, 4)}, {"start": date(2027, 3, 2)}])
def test_a_day_that_has_seen_a_shot_is_played_out_and_counts(changes):
    league = begun()
    league.change(**changes)
    league.miss(BOB, ANN)
    assert (league.day().season_day, league.day().first_day) == (1, None)
    league.wait(DAY)
    assert league.day().season_day == 2


def test_a_day_with_no_shot_yet_can_be_made_a_day_off():
    league = begun()
    league.wait(DAY)
    league.change(weekdays=(0, 2, 3, 4))
    assert league.day().closed.code == "day_off"
    league.wait(DAY)
    assert league.day().season_day == 2


def test_a_time_zone_further_west_plays_no_date_twice():
    league = begun()
    league.wait(13 * HOUR)  # Tuesday 02:00, which is Monday evening in Chicago.
    league.miss()
    league.change(timezone="America/Chicago")
    league.wait(16 * HOUR)
    day = league.day()
    assert (day.season_day, day.shots_left, day.last_day.day) == (2, 19, date(2027, 3, 12))


@pytest.mark.parametrize("changes", [{"weekdays": tuple(range(7))}, {"day_minutes": 1}])
def test_more_or_shorter_days_do_not_make_the_past_idle(changes):
    league = begun(Options(weekdays=(0,)))
    league.wait(21 * DAY)  # Two idle Mondays are over.
    league.change(**changes)
    length = 60 if "day_minutes" in changes else DAY
    assert league.season.deadline() == (league.day().ends + 11 * length, "idle")


def test_a_refit_that_is_due_stays_due_and_none_comes_on_the_day_of_the_sinking():
    league = begun(replace(TEAM, day_minutes=5, season_days=100))
    league.sink(ANN, BOB)
    league.wait(600)
    league.sink(ANN, CY)
    league.change(day_minutes=None)
    assert (league.day(BOB).may_refit, league.day(CY).refit_at) == (True, league.day().ends)


def test_refits_are_not_switched_off_with_one_fleet_afloat():
    league = begun(players=(ANN, BOB))
    league.sink(ANN, BOB)
    with refused("bad_option", "too few fleets afloat"):
        league.change(refit=False, season_days=None)
    league.wait(DAY)
    league.do(commands.join, BOB, FLEET)
    league.change(refit=False, season_days=None)
    league.sink(BOB, ANN)
    assert league.season.ended.why == "last_afloat"


def test_a_stored_season_that_was_left_with_one_fleet_and_no_refits_ends():
    league = begun(players=(ANN, BOB))
    league.sink(ANN, BOB)
    league.season.apply([events.Changed(league.now, Options())])
    assert league.do(commands.lapse) == [events.Ended(league.now, "last_afloat")]


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"season_days": None, "end": date(2027, 3, 7)}, "Last day: Friday 5 March"),
        ({"end": date(2027, 3, 31)}, "Last day: Friday 12 March"),
        ({"season_days": None, "end": date(2028, 3, 1)}, "Last day: 1 March 2028"),
        ({"day_minutes": 5}, "Ends: Monday 1 March, 12:50"),
    ],
)
def test_the_last_day_is_a_playing_day(changes, text):
    league = Running(replace(TEAM, **changes))
    league.miss()
    assert league.day().last_day.text == text


def test_before_the_first_shot_an_end_date_only_bounds_a_length():
    assert Running(TEAM).day().last_day is None
    bounded = Running(replace(TEAM, end=date(2027, 3, 31)))
    assert bounded.day().last_day.text == "Ends by Wednesday 31 March"


def test_fixing_a_clock_forgets_the_days_that_a_change_under_it_counted():
    league = begun()
    league.wait(7 * DAY)
    league.change(weekdays=tuple(range(7)))
    league.wait(3 * DAY)
    league.change(shots=6)
    league.wait(-3 * DAY + HOUR)
    league.season.apply([events.Rewound(league.now)])
    assert (league.day().season_day, league.day().last_day.day) == (6, date(2027, 3, 12))


def random_changes(rng, now):
    today = datetime.fromtimestamp(now, UTC).date()
    choices = {
        "timezone": ["UTC", "America/Havana", "Pacific/Kiritimati", "Pacific/Pago_Pago"],
        "weekdays": [tuple(sorted(rng.sample(range(7), rng.randint(1, 7))))],
        "day_minutes": [None, None, 100, 1440],
        "season_days": [None, rng.randint(1, 40)],
        "start": [None, today + timedelta(rng.randint(-2, 2))],
        "end": [None, today + timedelta(rng.randint(0, 40))],
        "refit": [False, True],
        "shots": [20, 40],
    }
    return {key: rng.choice(choices[key]) for key in rng.sample(list(choices), rng.randint(0, 2))}


def past(league):
    """What no change may alter."""
    season, now = league.season, league.now
    fired = [season.fired_today(player, now) for player in PLAYERS]
    return season.days_over(now), fired, views.scoreboard(season)


def outlook(league):
    days = [league.day(player) for player in PLAYERS]
    return league.season.deadline(), [(d.season_day, d.last_day, d.may_refit) for d in days]


def check_change(league, changes):
    season, now = league.season, league.now
    before, expected, old = past(league), outlook(league), season.options
    rested = [p for p in PLAYERS if league.day(p).may_refit]
    was_played = not league.day().closed and any(before[1])
    league.change(**changes)
    assert past(league) == before
    assert not commands.lapse(season, now)
    assert all(league.day(p).may_refit for p in rested) or not season.options.refit
    assert not (was_played and league.day().closed)
    if season.options == old:
        assert outlook(league) == expected
    undone = league.replayed()
    undone.apply([events.Changed(now, old)])
    if not changes.keys() & {"timezone", "day_minutes"}:  # Those may have made today longer.
        assert undone.deadline() == expected[0]


def check_it_can_end(league):
    season = league.replayed()
    assert season.deadline() == league.season.deadline()
    assert season.options.refit or sum(one.afloat for one in season.captains.values()) > 1
    if season.paused:
        season.apply(commands.resume(season, league.now))
    assert not season.shots or season.deadline()[0] < inf


def play_at_random(rng, seen):
    league = Running(replace(TEAM, season_days=30, refit=rng.random() < 0.7))
    season, played_until, paused_today = league.season, None, False
    for _ in range(50):
        one, other = rng.sample(PLAYERS, 2)
        step = rng.choice(["wait"] * 4 + ["change"] * 4 + ["miss"] * 3 + ["sink", "refit", "pause"])
        step = "resume" if season.paused and rng.random() < 0.5 else step
        with suppress(Refusal):
            if step == "change":
                check_change(league, random_changes(rng, league.now))
                played_until = played_until and season.day_end
            elif step in ("miss", "sink"):
                try:
                    getattr(league, step)(one, other)
                finally:
                    if season.shots and season.shots[-1].at == league.now:
                        played_until = season.day_end
            elif step == "refit":
                league.do(commands.join, one, FLEET)
            elif step == "wait":
                over, today_ends = season.days_over(league.now), league.day().ends
                if played_until and not paused_today:
                    assert season.days_over(played_until) == over + 1
                    seen["counted"] += 1
                if season.paused:
                    assert season.days_over(today_ends + 9 * DAY) == over
                league.wait(rng.choice([60, 5 * HOUR, DAY, 3 * DAY, today_ends - league.now]))
                if league.now >= today_ends:
                    played_until, paused_today = None, season.paused
                assert season.days_over(league.now) >= over
            else:
                league.do(getattr(commands, step))
                paused_today = True
            seen[step] += 1
        if season.ended or league.do(commands.lapse):
            break
    else:
        check_it_can_end(league)


def test_no_sequence_of_changes_alters_the_past_or_leaves_a_season_that_cannot_end():
    seen = Counter()
    for seed in range(100):
        play_at_random(Random(seed), seen)
    assert min(seen[step] for step in ("change", "sink", "refit", "resume", "counted")) > 3


@pytest.mark.parametrize("changes", [{}, {"weekdays": (0, 1, 2, 3, 4, 5)}])
def test_a_time_zone_that_was_left_before_the_first_shot_lengthens_no_day(changes):
    league = Running(Options(timezone="Pacific/Chatham", season_days=4))
    league.change(timezone="America/Los_Angeles")
    league.miss()
    league.change(**changes)
    assert league.day().last_day.day == date(2027, 3, 4)


def test_saving_the_options_keeps_a_day_that_reaches_into_a_day_off():
    league = begun(Options(weekdays=(0, 2, 3), day_minutes=100, season_days=20))
    league.wait(11 * HOUR + 60)
    ends = league.day().season_ends
    for changes in {}, {"shots": 6}:
        league.change(**changes)
        assert league.day().season_ends == ends


def test_a_new_time_zone_leaves_the_dates_that_were_played():
    league = begun()
    for _ in range(3):
        league.wait(DAY)
        league.miss()
    league.change(timezone="Pacific/Auckland")
    league.do(commands.end)
    told = recap(league.season)
    assert [step.day.day for step in told.race.steps] == [1, 2, 3, 4]
    assert (told.result.first_day.day, told.result.last_day.day) == (1, 4)


def test_moving_east_and_back_plays_no_date_twice():
    league = begun(replace(TEAM, timezone="America/Chicago"))
    league.wait(6 * DAY + 12 * HOUR)  # Sunday evening in Chicago, and Monday in UTC.
    league.change(timezone="UTC")
    league.miss()
    league.change(timezone="America/Chicago")
    league.wait(16 * HOUR)
    assert (league.day().now.date(), league.day().season_day) == (date(2027, 3, 8), 6)


def test_the_last_day_is_never_before_one_that_was_played():
    league = begun(replace(TEAM, season_days=None, end=date(2027, 3, 5)))
    league.wait(2 * DAY)
    league.miss()
    league.wait(DAY)
    league.change(weekdays=(0,))
    assert league.day().last_day.day == date(2027, 3, 3)


def test_shots_that_are_left_on_a_friday_are_said_to_last_until_midnight():
    league = begun()
    league.wait(4 * DAY)
    assert "Today ends in 11 hours 0 minutes." in describe_day(league.day())
