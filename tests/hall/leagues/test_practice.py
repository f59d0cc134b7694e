"""A private league against bots."""

import asyncio
import threading
from random import Random

import pytest

from atoll import Square
from atoll.hall.hall import Hall
from atoll.hall.leagues.practice import Practice
from atoll.terminal.sinkem.flow import play_practice
from tests.support.leagues import DAY, FLEET, OpenLeague, Visitor, fire, league_of, local_player
from tests.support.programs import replies, run
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("either_database")


class Practising(Visitor):
    def __init__(self, database, clock, name):
        hall, player = Hall(database, clock), local_player(database, name)
        super().__init__(hall, player, asyncio.run(hall.leagues.practice.open(player, 1)))

    def end_day(self):
        return asyncio.run(self.hall.leagues.practice.end_day(self.player, self.league))


@pytest.fixture
def practice(database, clock):
    opened = Practising(database, clock, "Ann")
    opened.join(FLEET)
    return opened


@pytest.fixture
def screen(caller, database, practice):
    async def play(session):
        async with Hall.open(database, jobs=False) as hall:
            await play_practice(session, hall, practice.player, Random(1))

    opened = caller(play)
    opened.see("End day 1")
    return opened


def test_the_day_ends_only_when_the_player_says(practice, clock):
    practice.fire(practice.view().scoreboard.players[0].player, Square(0, 0))
    clock.now += 100 * DAY
    day = practice.view().day
    assert (day.number, day.shots_left, len(practice.log())) == (1, 4, 1)
    assert len(practice.end_day().shots) == 15
    day = practice.view().day
    assert (day.number, day.shots_left) == (2, 5)


def test_practice_is_hidden_and_each_player_has_their_own(practice, database, clock):
    assert asyncio.run(practice.hall.leagues.queries.names()) == ["main"]
    for name in "practice", f"PRACTICE {practice.player.id}":
        with refused("unknown_league"):
            OpenLeague(database, name)
    other = Practising(database, clock, "Bob")
    assert "Ann" not in [standing.name for standing in other.view().scoreboard.players]


def test_a_sunk_player_does_not_have_to_end_each_remaining_day(practice):
    while not (news := practice.end_day()).finished:
        assert practice.view().own.afloat
    assert news.finished.ending == "last_afloat"
    assert [standing.level for standing in practice.view().scoreboard.players] == [1, 1, 1]


def test_no_amount_of_practice_delays_a_real_result(practice, database, clock):
    for _ in range(25):
        asyncio.run(practice.hall.leagues.practice.open(practice.player, afresh=True))
        practice.join(FLEET)
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, "A0")
    league.end_season()
    asyncio.run(league.hall.leagues.seasons.tell_of_finished())
    profile = asyncio.run(league.hall.ratings.profile(ann.player, ann.player.id, clock.now + 1))
    assert [game.title for game in profile.history] == ["test, season 1"]


def test_line_mode_keeps_the_game_until_it_is_started_afresh():
    start = "sinkem", "--practice", "--name", "Ann"
    early, *_, ended = replies(*start, typed="end\nrandom\nready\nend\n")
    assert (early["error"], ended["day"], len(ended["shots"])) == ("no_fleet", 2, 15)
    typed = "log\nlevel 9\nlevel 1\nrestart\nscores\n"
    log, bad, _, _, scores = replies(*start, typed=typed)
    assert (log["shots"], bad["error"], scores["season"]) == (ended["shots"], "bad_level", 2)
    assert [standing["level"] for standing in scores["scores"]] == [1, 1, 1]


def test_odds_in_line_mode_add_up_to_the_squares_left_to_hit():
    odds, unknown = replies("sinkem", "--practice", typed="odds robo-nemo\nodds Zed\n")
    assert sum(map(sum, odds["odds"])) == pytest.approx(17, abs=0.01)
    assert odds["best"] in ("E4", "E5", "F4", "F5")
    assert unknown["error"] == "unknown_player"


@pytest.mark.parametrize("options", [("--level", 1), ("--practice", "--league", "main")])
def test_options_that_do_not_go_together_are_refused(options):
    done = run("sinkem", "--text", *options)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_a_key_ends_the_day_and_another_starts_afresh(screen, practice):
    screen.press("t")
    screen.see("End day 2", "The bots fired 15 shots")
    screen.press("r", "2")
    screen.see("Ship Entry", "season 2")
    assert practice.view().day.options.practice == 2


def test_the_odds_are_numbers_that_can_be_put_away(screen):
    screen.press("1", "a", "o")
    screen.see("% chance of a hit")
    assert " 21 " in screen.text
    screen.press("o")
    screen.until(lambda: " 21 " not in screen.text)


def test_keys_and_quitting_do_not_wait_for_the_bots(screen, monkeypatch):
    thought = threading.Event()
    monkeypatch.setattr(Practice, "_end_day", lambda *_: thought.wait(60))
    screen.press("t")
    screen.see("The bots are firing")
    screen.press("q")
    screen.finish()
    assert not thought.is_set()
    thought.set()


def test_a_player_alone_in_a_league_is_offered_practice(caller, database, clock):
    _, ann = league_of(database, clock, "Ann")
    screen = caller(ann.play)
    screen.see("Practise against bots")
    screen.press("p", "1")
    screen.see("Ship Entry", "practice")
    assert "--practice" in run("sinkem", "--text", typed="random\nready\n").stdout
