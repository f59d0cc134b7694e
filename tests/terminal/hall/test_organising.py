"""Founding and running a league from the screens."""

import re

from msgspec.structs import replace

from atoll.games.sinkem.options import PRESETS, Options
from atoll.games.square import Square
from atoll.hall.actors import OPERATOR
from atoll.terminal.line_mode.leagues import luck_reply, recap_reply, seasons_reply
from atoll.terminal.sinkem.visit import LeagueVisit
from tests.support.leagues import FLEET
from tests.terminal.hall.test_screens import evening as evening

PRESS_BUTTON = "PGDN", "ENTER"


def options_of(hall):
    return hall.do(hall.hall.leagues.queries.listing(OPERATOR))[-1].summary.options


def at_the_panel(hall, **options):
    league = hall.do(hall.hall.leagues.create(hall.player("Ann"), "crew", Options(**options))).id
    screen = hall.visit("Ann", "sinkem")
    screen.press("2", "o")
    screen.see("Invite players")
    return league, screen


def test_a_league_is_founded_as_a_team_and_its_code_lets_a_friend_in(evening):
    evening.do(evening.hall.settings.set_link("https://example.org/games/"))
    ann = evening.visit("Ann", "sinkem")
    ann.press("f", "MAIN", "ENTER")
    ann.see("Unlike the original")
    ann.press("ENTER", "RIGHT", "ENTER", "europe/oslo", "ENTER", "ENTER")
    ann.see("There is already a league 'MAIN'")
    ann.press("DOWN", " crew", *PRESS_BUTTON)
    ann.see("Invite players to MAIN crew")
    assert options_of(evening) == replace(PRESETS["team"], timezone="Europe/Oslo", invite_only=True)
    code = re.search(r"https://example.org/games/l/2#(\S+)", ann.text)[1]
    bob = evening.visit("Bob", "sinkem")
    bob.press("i", code, "ENTER")
    bob.see("Ship Entry", "MAIN crew")
    assert "run the league" not in bob.text


def test_saving_options_keeps_what_was_changed_elsewhere_meanwhile(evening):
    league, screen = at_the_panel(evening, zone_cap=10)
    screen.press("3", "7", "ENTER", "\x15", "ESC")
    screen.see("has not been saved")
    evening.do(evening.hall.leagues.organising.change(OPERATOR, league, {"season_days": 4}))
    screen.press("n", *PRESS_BUTTON)
    screen.see("Options saved.")
    assert options_of(evening) == Options(shots=7, season_days=4)


def test_an_answer_that_comes_after_the_season_has_ended_does_not_end_the_next(evening):
    league, screen = at_the_panel(evening)
    leagues = evening.hall.leagues
    evening.do(leagues.join(evening.player("Bob"), league, FLEET))
    screen.see("1 fleet")
    screen.press("6")
    screen.see("End season 1?")
    evening.do(leagues.organising.end_season(OPERATOR, league))
    evening.do(leagues.join(evening.player("Bob"), league, FLEET))
    screen.press("y")
    screen.see("Season 2 · 1 fleet")
    assert evening.do(leagues.queries.listing(OPERATOR))[-1].summary.season == 2


def test_the_scoreboard_leads_to_the_all_time_standings_and_to_a_recap_with_luck(evening):
    league, _ = at_the_panel(evening)
    leagues, ann, bob = evening.hall.leagues, evening.player("Ann"), evening.player("Bob")
    for player in ann, bob:
        evening.do(leagues.join(player, league, FLEET))
    evening.do(leagues.fire(bob, league, ann.id, Square.parse("A0")))
    evening.do(leagues.organising.end_season(OPERATOR, league))
    visit = evening.do(LeagueVisit.begin(evening.hall, ann, league))
    assert "1. Bob: 1 of 1 season won, 1 point." in evening.do(seasons_reply(visit)).text
    assert "You came 2nd of 2." in evening.do(recap_reply(visit, 1)).text
    assert "Bob: hits 1 of 1, aim " in evening.do(luck_reply(visit, 1)).text
    evening.do(leagues.join(evening.player("Cy"), league, FLEET))
    screen = evening.visit("Cy", "sinkem")
    screen.press("1")
    screen.see("· Home")
    screen.press("s", "a", "a")
    screen.see("1. Bob", "1 of 1")
    screen.press("q", "DOWN", "ENTER")
    screen.see("Bob won with 1 point", "Luck or aim?", "1 of 1")
