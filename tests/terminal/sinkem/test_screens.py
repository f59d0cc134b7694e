import pytest

from atoll.terminal.ui.painter import Capabilities
from tests.support.emulator import mouse
from tests.support.leagues import DAY, FLEET, arrive, fire, league_of


@pytest.fixture
def visit(caller):
    def start(league, name, **options):
        arrived = arrive(league, name)
        screen = caller(arrived.play, **options)
        screen.see("season")
        screen.visit = arrived
        return screen

    return start


def at(screen, square):
    """Where a square of the zone is drawn."""
    labels = next(row for row in screen.rows if " 0 " in row and " 9 " in row)
    return labels.index(square[1]), next(
        y for y, row in enumerate(screen.rows) if row.strip().startswith(square[0] + " ")
    )


def test_ship_entry_takes_the_manuals_keys_with_or_without_enter(visit, database, clock):
    (league,) = league_of(database, clock)
    screen = visit(league, "Ann")
    screen.press("1a4w", "2", "ENTER", "B", "ENTER", "0", "ENTER", "E", "ENTER", "3A0S")
    screen.see("would overlap the Carrier")
    screen.press("3J9E")
    screen.see("would leave the zone")
    screen.press("3F5N", "E5X", "3z")
    screen.see("'Z' doesn't go in the Row box")
    screen.press("C0E", "4H0E", "4D0E", "5E0E", "ENTER")
    screen.see("Fix this fleet")
    assert screen.visit.view().own is None
    screen.press("y")
    screen.see("Home")
    assert screen.visit.view().own.chart == FLEET.chart


def test_ships_are_placed_by_cursor_and_mouse(visit, database, clock):
    (league,) = league_of(database, clock)
    screen = visit(league, "Ann")
    screen.press("ENTER", "ENTER", mouse(*at(screen, "J9"), 35))
    screen.see(" ! ")
    screen.press(mouse(0, 0, 2), "t", mouse(*at(screen, "J9")), "t")
    screen.press(mouse(*at(screen, "F5")), "RIGHT", "SPACE", "ENTER", "ENTER")
    screen.see("Home")
    chart = screen.visit.view().own.chart
    assert (chart[:5], chart[10:14], chart[97:], chart[35:56:10]) == ("11111", "2222", "333", "444")


def test_esc_in_the_ship_box_leaves_without_playing(visit, database, clock):
    (league,) = league_of(database, clock)
    screen = visit(league, "Ann")
    screen.press("r", "1A", "ESC")
    assert not screen.task.done()
    screen.press("ESC")
    screen.finish()
    assert screen.visit.view().scoreboard.players == ()


def test_the_menus_have_the_manuals_keys(visit, database, clock):
    league, *_ = league_of(database, clock, "Ann", "Bob", "Cy")
    screen = visit(league, "Ann")
    screen.press("1", "b", "1", "e", "ENTER", "0", "ENTER")
    screen.see("You hit Bob at E0. 1 point.", "4 shots left")
    screen.press("1E1")
    screen.see("You sank Bob's Destroyer", "3 shots left")
    screen.press("1E1")
    screen.see("already shot", "3 shots left")
    screen.press("2", "C")
    screen.see("Enemy: Cy")
    screen.press("3")
    screen.see("Home", "4 points")
    screen.press("2")
    screen.finish()


def test_a_double_click_fires_once_and_a_paste_not_at_all(visit, database, clock):
    league, ann, _ = league_of(database, clock, "Ann", "Bob")
    screen = visit(league, "Ann")
    screen.press("1")
    screen.see("Whose zone?")
    screen.press(mouse(*screen.find("Bob")) * 2, "\x1b[200~1A0\r1A1\r\x1b[201~")
    screen.see("Enemy: Bob")
    screen.press(mouse(*at(screen, "J9"), 35), mouse(*at(screen, "J9")) * 2)
    screen.see("You missed Bob at J9.")
    screen.press("UP", "ENTER", "ENTER", "h")
    screen.see("Shots at Bob")
    assert [str(shot.square) for shot in ann.log()] == ["J9", "I9"]


def test_the_list_pages_and_searches_past_26_players(visit, database, clock):
    league, *_ = league_of(database, clock, *(f"Player {n}" for n in range(1, 60)), "Zoë")
    screen = visit(league, "Player 1")
    screen.press("1")
    screen.see("Z  Player 26", "page 1 of 3")
    screen.press("PGDN", "b")
    screen.see("Enemy: Player 28")
    screen.press("2", "/", "ZOË", "ENTER")
    screen.see("Enemy: Zoë")


def test_arrival_shows_news_shots_and_time_and_later_shots_appear_live(visit, database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    ann.leave()
    fire(bob, ann, "E0", "E1", "J9")
    screen = visit(league, "Ann")
    screen.see("3 shots since your last visit", "Destroyer", "5 shots left", "Today ends in 12h 0m")
    fire(bob, ann, "A0")
    screen.see("■■■■x")
    screen.press("n")
    screen.see("Bob sank your Destroyer at E1!")


def test_a_season_that_ends_shows_its_fleets_and_opens_the_next(visit, database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(bob, ann, "A0")
    screen = visit(league, "Ann")
    league.end_season()
    screen.see("The season is over!")
    screen.press("ENTER")
    screen.see("Bob won with 1 point", "1  1  1  1  1")
    screen.press("ESC")
    screen.see("Ship Entry", "season 2")


def test_a_player_without_shots_is_told_when_more_come(visit, database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", shots=1)
    fire(ann, bob, "A0")
    screen = visit(league, "Ann")
    screen.press("1b1")
    screen.see("0 shots left. The next day begins in 12 hours")
    clock.now += DAY
    screen.see("1 shot left")


@pytest.mark.parametrize("size", [(79, 24), (130, 45)], ids=str)
def test_every_screen_keeps_to_cp437_and_hides_enemy_ships(visit, database, clock, size):
    league, ann, bob = league_of(database, clock, "W" * 30, "李" * 30)
    fire(bob, ann, "E0", "E1", "J9")
    screen = visit(league, "Cy", size=size, capabilities=Capabilities(16, False, "cp437"))
    for keys, text in [
        ("?", "Carrier (5"), ("qr\r", "Fix this"), ("y", "Home"), ("l", "sank"),
        ("qs", "Scoreboard"), ("q1", "Whose"), ("a1A0", "You hit"), ("l", "Shots at"),
        ("q", "Enemy"),
    ]:  # fmt: skip
        screen.press(keys)
        screen.see(text)
    enemy = screen.rows[screen.find(" 0   1 ")[1]].rindex(" 0   1 ")  # One's own may be beside it.
    assert not any(" 2   2 " in row[enemy:] for row in screen.rows)
    screen.raw.decode().encode("cp437")
