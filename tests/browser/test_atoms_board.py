"""One person, or two at one device, at the board."""

from pathlib import Path

from playwright.sync_api import expect

from atoll.games.atoms.record import parse_record
from tests.browser.atoms import LOADED, headline, move, open_table, square
from tests.browser.pages import HEAVIEST_PAGE, assert_accessible, page_weight, pick_name


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(30):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_two_people_play_a_whole_game_by_keyboard_alone(visitors, hall):
    page = visitors.new(hall.url)
    page.goto("atoms")
    tab_to(page, page.get_by_role("button", name="Two on this device"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ann\n")
    for mover, keys in ("Ann", "ArrowUp Enter"), ("Ann 2", "d Space"), ("Ann", "ArrowLeft Enter"):
        expect(headline(page)).to_have_text(f"{mover} to move")
        for key in keys.split():
            page.keyboard.press(key)
    expect(page.locator("#announcements")).to_contain_text(
        "Ann played A0: 1 explosion in 1 wave. Ann 2 is out. Ann wins!"
    )
    tab_to(page, page.get_by_role("button", name="Rematch"))


def test_a_click_or_key_during_a_cascade_skips_it_and_makes_no_move(visitors, hall):
    page = visitors.new(hall.url, "Ann", reduced_motion="no-preference")
    page.clock.install()
    legal = square(page, "A0")
    for skip in lambda: legal.click(force=True), lambda: legal.press("Enter"):
        table = open_table(page, hall.url, ["me", "me"], board="4x4", opening=LOADED)
        expect(headline(page)).to_have_text("Ann to move")
        # With time stopped, only a skip can end the cascade.
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
        square(page, "B3").click(force=True)
        expect(page.get_by_role("grid")).to_have_attribute("aria-busy", "true")
        page.clock.run_for(250)
        skip()
        expect(headline(page)).to_have_text("Ann 2 to move")
        expect(page.locator(".flying-atom, .bursting, .sent")).to_have_count(0)
        square(page, "C0").click(force=True)
        expect(page.locator(".last")).to_have_attribute("value", "C0")
        steps = hall.client().get(f"/tables/{table}/replay")["steps"]
        assert [step["square"] for step in steps[len(LOADED) :]] == ["B3", "C0"]
        page.clock.resume()


def test_the_final_board_stays_with_its_overfull_squares(visitors, hall):
    page = visitors.new(hall.url, "Ann", reduced_motion="no-preference")
    open_table(page, hall.url, ["me", 1], board="4x4", opening=LOADED)
    move(page, "D1")
    expect(headline(page)).to_have_text("You win!")
    final = parse_record(f"board: 4x4\n{' '.join(LOADED)} D1").game.board
    expect(page.locator(".square .atom")).to_have_count(sum(final.masses))
    expect(page.get_by_role("button", name="overfull").first).to_be_visible()


def test_a_full_table_is_light_and_every_player_has_a_shape(visitors, hall):
    page = visitors.new(hall.url, "W" * 30)
    opening = [f"B{column}" for column in range(6)]
    open_table(page, hall.url, ["me", 1, 1, 2, 2, 3], board="5x12", clock=86400, opening=opening)
    expect(headline(page)).to_have_text("Your turn")
    shapes = page.locator(".square .atom").evaluate_all(
        "(atoms) => atoms.map((atom) => getComputedStyle(atom).maskImage)"
    )
    assert len(set(shapes)) == 6
    assert page.evaluate("document.getAnimations().length") == 0
    assert page_weight(page) < HEAVIEST_PAGE
    square(page, "B1").click()
    expect(page.locator(".toast")).to_contain_text("B1")
    assert_accessible(page)


def test_a_review_shows_the_better_move_and_plays_on_from_there(visitors, server):
    page = visitors.new(server.url, "Ann")
    open_table(page, server.url, ["me", "me"], board="4x4", opening=LOADED)
    square(page, "D1").click()
    page.get_by_role("link", name="Review").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Record").click()
    assert parse_record(Path(download.value.path()).read_text()).game.winner == 1

    page.get_by_role("button", name="To the end").click()
    expect(headline(page)).to_have_text("Ann wins!")
    # The first review of a run may have to compile the engine.
    expect(page.get_by_role("heading", name="Turning points")).to_be_visible(timeout=120_000)
    page.locator("#turning-points button").last.click()
    expect(page.locator("#verdict")).to_contain_text("chose")
    atoms = page.locator(".square .atom").count()
    page.get_by_role("button", name="Better line").click()
    expect(headline(page)).to_contain_text("What if")
    expect(page.locator("#commentary")).to_contain_text("The line:")
    page.get_by_role("button", name="Back to the game").click()
    expect(page.get_by_role("button", name="suggested")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Play on from here").click()
    expect(headline(page)).to_have_text("Your turn")
    expect(page.locator(".square .atom")).to_have_count(atoms)
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_role("button", name="suggested")).to_be_focused()


def test_the_lesson_leads_to_a_first_game(visitors, hall):
    page = visitors.new(hall.url)
    page.goto("learn/atoms")
    for step, name in enumerate(["C2", "A0", "B1", "A0"], 1):
        expect(page.get_by_text(f"Step {step} of 5")).to_be_visible()
        square(page, name).click()
        page.get_by_role("button", name="Next").click()
    expect(headline(page)).to_have_text("Win the game")
    assert_accessible(page)
    square(page, "A1").click()
    expect(page.get_by_text("That square is Blue's")).to_be_visible()
    square(page, "A0").click()
    page.get_by_role("button", name="Try again").click()
    expect(square(page, "A0")).to_have_accessible_name("A0, empty")
    square(page, "D1").click()
    page.get_by_role("button", name="Play a bot").click()
    pick_name(page, "Ann")
    square(page, "D3").click()
    expect(page.locator("#commentary")).to_contain_text("Bot level 1 played")
