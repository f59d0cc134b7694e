"""Resigning, claiming and rematches, as each side sees them."""

from playwright.sync_api import expect

from tests.browser.atoms import headline, move, open_table, player
from tests.browser.pages import PHONE, command, go_back


def test_two_on_one_device_say_who_resigns(visitors, hall):
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    open_table(page, hall.url, ["me", "me"])
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Ann 2 resigns").click()
    expect(player(page, "Ann 2")).to_contain_text("resigned")
    expect(headline(page)).to_have_text("Called off")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="To the end").click()
    expect(headline(page)).to_have_text("Called off")


def test_a_win_is_claimed_from_a_player_who_stays_away(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann"), hall.client("Bob")
    table = open_table(ann, hall.url, ["me", "open"])
    bob.do("sit", table=table)
    expect(ann.locator("#absence")).to_contain_text("or your opponent may call the game off")
    move(ann, "A0")
    bob.do("place", table=table, square="C2")
    expect(ann.locator("#absence")).to_contain_text("or your opponent may claim the win")
    move(ann, "B1")
    expect(ann.locator("#absence")).to_contain_text("If Bob hasn't moved by")
    expect(ann.get_by_role("button", name="Claim the win")).to_be_hidden()
    ann.goto("atoms")
    hall.wait(3 * 86400 + 60)
    go_back(ann)
    ann.get_by_role("button", name="Claim the win").click()
    ann.get_by_role("dialog").get_by_role("button", name="Claim the win").click()
    expect(headline(ann)).to_have_text("You win!")
    ann.get_by_role("link", name="Review").click()
    expect(headline(ann)).to_have_text("Move 1 of 3")
    ann.get_by_role("button", name="To the end").click()
    expect(ann.locator("#commentary")).to_contain_text("Bob stayed away")


def test_a_declined_rematch_is_told_and_can_no_longer_be_joined(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann"), visitors.new(hall.url, "Bob")
    bob.goto(f"t/{open_table(ann, hall.url, ['me', 'open'])}")
    bob.get_by_role("button", name="Take a seat").click()
    for page, name in (ann, "A0"), (bob, "A1"), (ann, "A0"):
        move(page, name)
    ann.get_by_role("button", name="Rematch").click()
    expect(ann.get_by_text("invited", exact=True)).to_be_visible()
    bob.get_by_role("button", name="No rematch").click()
    expect(ann.locator("#declined")).to_have_text("Bob won't be playing the rematch.")
    expect(bob.locator("#notice")).to_have_text("The rematch was declined.")
    expect(bob.get_by_role("button", name="Join the rematch")).to_be_hidden()


def double_tap(page, button, answer):
    """With time standing still, the second tap lands on whatever the first has brought."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#commentary")).to_contain_text(answer)
    page.clock.resume()


def test_a_double_tap_takes_back_one_turn_and_accepts_with_no_move(visitors, hall):
    page, bob = visitors.new(hall.url, "Ann", viewport=PHONE, has_touch=True), hall.client("Bob")
    page.clock.install()
    table = open_table(page, hall.url, ["me", "me"])
    for name in "A0", "C2", "B1":
        command(page, hall.url, "place", table=table, square=name)
    expect(page.locator("#commentary")).to_contain_text("B1")
    double_tap(page, page.get_by_role("button", name="Take back"), "The move was taken back.")
    assert bob.get(f"/tables/{table}")["moves"] == 2

    table = bob.do("create_table", seats=["open", "me"])["table"]
    page.goto(f"t/{table}")
    double_tap(page, page.get_by_role("button", name="Take a seat"), "Add atoms")
    assert bob.get(f"/tables/{table}")["moves"] == 0


def test_a_blocked_player_is_told_why_there_is_no_seat(visitors, hall):
    page, bob = visitors.new(hall.url, "Ann"), hall.client("Bob")
    command(page, hall.url, "block", player=bob.id)
    page.goto(f"t/{bob.do('create_table')['table']}")
    expect(page.locator("#waiting")).to_contain_text("You have blocked Bob.")
    expect(page.get_by_role("button", name="Take a seat")).to_have_count(0)
