"""The inbox and reminders on the screens."""

import pytest
import segno

from atoll.hall.actors import OPERATOR
from atoll.terminal.ui.console import capabilities_of
from atoll.terminal.ui.painter import Capabilities
from tests.support.leagues import FLEET, OpenLeague, arrive
from tests.terminal.hall.test_screens import evening as evening


def bells(screen):
    return screen.raw.count(b"\a")


@pytest.mark.parametrize("term", ["linux", "vt100", "ansi", "syncterm", "unknown"])
def test_no_title_goes_to_a_terminal_that_might_print_it(term):
    assert not capabilities_of({"TERM": term}).titled


def test_an_entry_has_a_key_and_rings_unless_its_game_is_on_the_screen(evening):
    first = evening.table("Ann", "Bob")
    ann = evening.visit("Ann", capabilities=Capabilities(titled=True))
    ann.see("Your turn against Bob")
    assert ann.screen.title == "(1) Atoll"
    ann.press(ann.key_for("Your turn against Bob").lower())
    ann.see(f"Table {first}")
    ann.press("ENTER")
    ann.until(lambda: ann.screen.title == "Atoll")
    evening.place("Bob", first, "C2")
    ann.until(lambda: ann.screen.title == "(1) Atoll")
    ann.listen(0.5)
    assert bells(ann) == 0 and "Inbox" not in ann.text

    second = evening.table("Cy", "Ann")
    evening.place("Cy", second, "A0")
    ann.until(lambda: bells(ann))
    assert (ann.screen.title, "Inbox 1" in ann.rows[0]) == ("(2) Atoll", True)
    ann.press("q")
    ann.see("Your turn against Bob", "Your turn against Cy")
    key = ann.key_for("Your turn against Cy")
    evening.place("Ann", first, "A1")
    ann.until(lambda: "against Bob" not in ann.text)
    assert (ann.key_for("Your turn against Cy"), bells(ann)) == (key, 1)


def test_a_long_inbox_leaves_room_for_the_menu_and_a_newcomer_takes_no_enter(evening):
    ann = evening.visit("Ann")
    for number in range(7):
        evening.table("Ann", f"Rival {number}")
    ann.see("and 3 more", "Your account")
    ann.press("ENTER")
    ann.see("Atoms · Lobby")
    ann.press("qi")
    ann.see(*(f"against Rival {number}" for number in range(7)))
    assert b"\x1b]" not in ann.raw


def test_shots_to_fire_lead_to_their_league(evening):
    league = OpenLeague(evening.database, clock=evening.hall.clock)
    for name in "Ann", "Bob":
        arrive(league, name).join(FLEET)
    ann = evening.visit("Ann")
    ann.see("5 shots to fire in main")
    ann.press("b")
    ann.see("· Home")
    assert "Inbox" not in ann.rows[0]


def test_a_terminal_player_sets_up_tests_and_removes_reminders(evening, receiver):
    reminders, actor = evening.hall.reminders, evening.player("Ann")
    ann = evening.visit("Ann")
    ann.press("ar")
    ann.see("this hall has no ntfy")
    evening.do(reminders.set_ntfy_server(OPERATOR, receiver.url))
    ann.press("ESC", "r")
    ann.see("Get an ntfy topic")
    ann.press("n")
    ann.see("Scan this")
    (topic,) = evening.do(reminders.settings(actor)).devices
    assert topic.url.rpartition("/")[2] in ann.text
    wanted = [list(row) for row in segno.make(topic.url, micro=False).matrix]
    x, y = ann.find("█▀▀▀▀▀█")
    drawn = [
        [int(cell in ("█▀", "█▄")[row % 2]) for cell in ann.rows[y + row // 2][x : x + len(wanted)]]
        for row in range(len(wanted))
    ]
    assert drawn == wanted
    ann.press("t")
    ann.see("Sent. It should show")
    assert [topic.url.endswith(post["topic"]) for post in receiver.ntfy()] == [True]
    ann.press("ENTER", "2h", "9-25", "ENTER")
    ann.see("from 0 to 23")
    ann.press("\x15", "23:00 to 7", "ENTER", "z", "Asia/Tokyo", "ENTER")
    ann.until(lambda: evening.do(reminders.settings(actor)).choices.timezone == "Asia/Tokyo")
    ann.see("23:00 to 07:00")
    ann.press("xy")
    ann.see("Get an ntfy topic")
    choices, devices, _ = evening.do(reminders.settings(actor))
    assert (choices.kinds, devices) == (("turn", "losses", "season"), [])
