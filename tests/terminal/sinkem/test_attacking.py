"""Choosing a zone, and firing one shot after another."""

from tests.support.emulator import mouse
from tests.support.leagues import fire, league_of


def test_the_prompt_stays_open_and_the_menus_keys_still_work(caller, database, clock):
    _, ann, *_ = league_of(database, clock, "Ann", "Bob", "Cy")
    screen = caller(ann.play)
    screen.press("1b", "1A0", "G3", "ENTER", "G3")
    screen.see("already shot", "Attack! Row (A-J)?")
    screen.press("h2", "1J9", "2c", "1F1")
    screen.see("Enemy: Cy", "No shots left", "1 Attack")
    screen.press("G3")
    screen.see("Enemy: Cy", "no shots left")
    screen.press("3")
    screen.see("· Home")
    assert [str(shot.square) for shot in ann.log()] == ["A0", "G3", "H2", "J9", "F1"]


def test_the_list_shows_who_is_wounded_and_who_is_capped(caller, database, clock):
    _, ann, bob, cy, di = league_of(database, clock, "Ann", "Bob", "Cy", "Di", zone_cap=2)
    fire(ann, bob, "E0", "E1")  # A sunk ship is no wound.
    fire(ann, cy, "A0")
    fire(bob, di, "A0", "J9")
    screen = caller(ann.play)
    screen.press("1")
    screen.see("has a wounded ship", "capped")
    marks = {row.split()[1]: row.split()[2] for row in screen.rows if "■" in row}
    assert marks == {"Ann": "(you)", "Bob": "=", "Cy": "x", "Di": "x="}
    screen.press("ENTER")
    screen.see("Enemy: Cy")


def test_a_large_terminal_shows_ones_own_zone_where_a_click_fires_nothing(caller, database, clock):
    _, ann, _ = league_of(database, clock, "Ann", "Bob")
    screen = caller(ann.play, size=(120, 30))
    screen.press("1b")
    screen.see("Your fleet", "Bob's fleet")
    screen.press(mouse(*screen.find("2  2  2  2")) * 2, "1J9")
    screen.see("You missed Bob at J9.")
    assert len(ann.log()) == 1
