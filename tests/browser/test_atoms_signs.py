"""A tap does what the person meant, or the page says why it did nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.atoms import LOADED, headline, move, open_table, player, square
from tests.browser.pages import PHONE, SERVER_DOWN, assert_accessible, command


def squares_played(hall, table):
    return [step["square"] for step in hall.client().get(f"/tables/{table}/replay")["steps"]]


def test_a_double_tap_on_a_bursting_square_plays_one_move(visitors, hall):
    page = visitors.new(hall.url, "Ann", viewport=PHONE, has_touch=True)
    page.clock.install()
    table = open_table(page, hall.url, ["me", "me"], opening=["A0", "C2"])
    expect(headline(page)).to_have_text("Ann to move")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    square(page, "A0").tap()
    expect(headline(page)).to_have_text("Ann 2 to move")
    square(page, "A0").tap()
    square(page, "B1").tap()
    expect(headline(page)).to_have_text("Ann to move")
    assert squares_played(hall, table)[2:] == ["A0", "B1"]


def test_the_other_person_may_choose_the_square_that_burst_a_moment_later(visitors, hall):
    page = visitors.new(hall.url, "Ann")
    page.clock.install()
    open_table(page, hall.url, ["me", "me"], opening=["A0", "C2"])
    square(page, "A0").click()
    expect(headline(page)).to_have_text("Ann 2 to move")
    page.clock.fast_forward(1000)
    square(page, "A0").click()
    expect(square(page, "A0")).to_have_accessible_name(re.compile("1 Blue atom"))


def test_a_chosen_level_survives_whatever_happens_in_the_waiting_room(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann", viewport=PHONE), hall.client("Bob")
    table = open_table(ann, hall.url, ["me", "open", "open", "open"])
    level = ann.get_by_label("Bot level for seat 3")
    level.select_option("6")
    chosen_from = level.element_handle()
    bob.do("sit", table=table)
    expect(headline(ann)).to_have_text("Waiting for 2 more players")
    assert chosen_from.evaluate("(list) => list.isConnected"), "an open list would have closed"
    bob.do("stand", table=table)
    bob.do("sit", table=table, seat=3)
    expect(level).to_have_count(0)
    bob.do("stand", table=table)
    expect(level).to_have_value("6")
    assert_accessible(ann)
    ann.get_by_role("listitem").filter(has=level).get_by_role("button").click()
    expect(ann.locator("#waiting-seats b").last).to_have_text("Bot level 6")


def test_a_bot_has_the_name_that_the_api_gives_it(visitors, hall):
    page = visitors.new(hall.url, "Ann")
    table = open_table(page, hall.url, ["me", 2])
    name = hall.client().get(f"/tables/{table}")["seats"][1]["name"]
    assert name == "Bot level 2"
    expect(page.locator("#players b").last).to_have_text(name)
    page.goto("atoms")
    expect(page.locator("#mine")).to_contain_text(name)
    page.get_by_role("button", name="Set up a table").click()
    expect(page.get_by_label("Blue seat")).to_contain_text(f"{name}: grabs what it can")


@pytest.mark.parametrize("keys", ["вывфц", "δσδας", "dsdaw"])
def test_letter_keys_move_the_cursor_on_any_layout(visitors, hall, keys):
    page = visitors.new(hall.url, "Ann")
    open_table(page, hall.url, ["me", "me"])
    square(page, "A0").focus()
    for key, place, then in zip(keys, "DSDAW", ["A1", "B1", "B2", "B1", "A1"], strict=True):
        page.locator(":focus").dispatch_event("keydown", {"key": key, "code": f"Key{place}"})
        expect(square(page, then)).to_be_focused()
    # On a French keyboard A is where Q is on others, and goes by its letter.
    page.locator(":focus").dispatch_event("keydown", {"key": "a", "code": "KeyQ"})
    expect(square(page, "A0")).to_be_focused()


@pytest.mark.parametrize("name", ["Christopher Johnson", "W" * 30])
def test_a_long_name_leaves_room_for_the_rest_of_the_headline(visitors, hall, name):
    def assert_shown(words):
        expect(headline(page).locator("span")).to_have_text(words)
        # In one step, since a redraw replaces the span.
        right_edges = "h => [h.querySelector('span'), h].map(e => e.getBoundingClientRect().right)"
        rest, room = headline(page).evaluate(right_edges)
        assert rest <= room + 1 < PHONE["width"]

    page = visitors.new(hall.url, name, viewport=PHONE)
    open_table(page, hall.url, ["me", "me"], clock=300, opening=["A0", "A1"])
    assert_shown("to move")
    square(page, "A0").click()
    assert_shown("wins!")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="To the end").click()
    assert_shown("wins!")


def test_a_tap_that_can_play_nothing_says_why(visitors, hall):
    ann, bob, watcher = visitors.new(hall.url, "Ann"), hall.client("Bob"), visitors.new(hall.url)
    table = open_table(ann, hall.url, ["me", "open"])
    bob.do("sit", table=table)
    watcher.goto(ann.url)
    square(watcher, "B1").click()
    expect(watcher.locator(".toast")).to_have_text("You are watching this game.")
    move(ann, "A0")
    square(ann, "B1").click()
    expect(ann.locator(".toast")).to_have_text("It is Bob's turn.")
    bob.do("place", table=table, square="A1")
    move(ann, "A0")
    square(ann, "B1").click()
    expect(ann.locator(".toast")).to_have_text("This game is over.")
    expect(player(ann, "Ann")).to_contain_text("winner")


def test_a_hint_says_that_it_is_on_its_way(visitors, hall):
    page, held = visitors.new(hall.url, "Ann"), []
    page.route("**/hint", lambda route: held.append(route))
    open_table(page, hall.url, ["me", "me"])
    with page.expect_request("**/hint"):
        page.get_by_role("button", name="Hint").click()
    expect(page.locator("#commentary")).to_contain_text("Thinking about a hint.")
    held[0].fulfill(json={"square": "B1"})
    expect(page.locator("#commentary")).to_have_text("Hint: try B1.")
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_choosing_a_turning_point_on_a_phone_shows_the_board_and_the_verdict(visitors, server):
    page = visitors.new(server.url, "Ann", viewport={"width": 360, "height": 600})
    table = command(page, server.url, "create_table", seats=["me", "me"], board="4x4")["table"]
    for name in *LOADED, "D1":
        command(page, server.url, "place", table=table, square=name)
    page.goto(f"t/{table}/review")
    # The first review of a run may have to compile the engine.
    page.locator("#turning-points button").last.click(timeout=120_000)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=0.99)


def test_playing_on_keeps_your_side_and_waits_for_the_game_to_end(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann"), hall.client("Bob")
    table = bob.do("create_table", board="3x3")["table"]
    command(ann, hall.url, "sit", table=table)
    bob.do("place", table=table, square="A0")
    command(ann, hall.url, "place", table=table, square="C2")
    ann.goto(f"t/{table}/review")
    expect(ann.get_by_text("The review comes once the game is over.")).to_be_visible()
    expect(ann.get_by_role("button", name="Play on")).to_have_count(0)

    bob.do("resign", table=table)
    ann.reload()
    for _ in range(2):
        ann.get_by_role("button", name="Forward a move").click()
    expect(ann.locator("#commentary")).to_contain_text("Ann played C2")
    ann.get_by_role("button", name="Play on from here as Blue").click()
    expect(headline(ann)).to_have_text("Your turn")
    expect(player(ann, "Ann").get_by_role("img")).to_have_accessible_name("Blue")


def test_old_games_against_bots_are_folded_away_below_play(visitors, hall):
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    with_bob = command(page, hall.url, "create_table")["table"]
    hall.client("Bob").do("sit", table=with_bob)
    for level in 1, 1, 2, 3:
        command(page, hall.url, "create_table", seats=["me", level], public=False)
    page.goto("atoms")
    expect(page.locator("#mine li")).to_have_text([re.compile("Bot level 3"), re.compile("Bob")])
    expect(page.get_by_role("button", name="Find an opponent")).to_be_in_viewport()
    page.get_by_text("3 older unfinished games").click()
    expect(page.locator("#older").get_by_role("link", name="Your turn")).to_have_count(3)
    assert_accessible(page)


def test_the_lesson_keeps_its_rule_through_wrong_taps_and_failed_requests(visitors, hall):
    def fail_once():
        page.route("**/atoms/replay", lambda route: route.abort(), times=1)

    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    fail_once()
    page.goto("learn/atoms")
    page.get_by_role("button", name="Try again").click()
    expect(headline(page)).to_have_text("Place an atom")
    fail_once()
    square(page, "C2").click()
    expect(page.get_by_text("Choose C2 again.")).to_be_visible()
    square(page, "C2").click()
    expect(page.get_by_role("button", name="Next")).to_be_enabled()
    fail_once()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".toast")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(headline(page)).to_have_text("Make it burst")
    square(page, "B1").click()
    expect(page.get_by_text("Not that one: choose A0")).to_be_visible()
    expect(page.get_by_text("A corner bursts at 2 atoms")).to_be_visible()
