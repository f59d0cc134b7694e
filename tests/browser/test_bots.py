"""The ladder, take-backs, and a player's own bots."""

from playwright.sync_api import expect

from atoll.bots.atoms.coach import Coach
from tests.browser.atoms import headline, open_table, square
from tests.browser.pages import PHONE, assert_accessible


def move_and_be_answered(page, name, answer):
    """The bot's turn is too short to be sure of seeing it."""
    expect(headline(page)).to_have_text("Your turn")
    square(page, name).click()
    expect(page.locator("#commentary")).to_contain_text(f"played {answer}")


def test_a_move_is_taken_back_and_a_clean_win_climbs_the_ladder(visitors, hall, monkeypatch):
    monkeypatch.setattr(Coach, "move", lambda self, game, *_: game.legal_squares()[0])
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    open_table(page, hall.url, ["me", 1], board="8x8")
    move_and_be_answered(page, "D3", "A0")
    page.get_by_role("button", name="Take back").click()
    expect(square(page, "D3")).to_have_accessible_name("D3, empty")
    move_and_be_answered(page, "E4", "A0")

    open_table(page, hall.url, ["me", 1], board="8x8")
    move_and_be_answered(page, "A0", "A1")
    square(page, "A0").click()
    expect(page.locator("#notice")).to_have_text("You beat level 1 with no help.")
    assert_accessible(page)
    page.get_by_role("button", name="Try level 2").click()
    expect(headline(page)).to_have_text("Your turn")
    page.goto("atoms")
    expect(page.get_by_role("radio", name="Level 1 beaten")).to_be_visible()
    expect(page.get_by_text("Next on your ladder: level 2.")).to_be_visible()


def test_a_bot_account_is_made_challenged_and_deleted(visitors, hall):
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    page.goto("account")
    page.get_by_label("The bot's name").fill("<b>Nibbler")
    page.get_by_role("button", name="Make a bot").click()
    assert "atoll bot" in page.get_by_role("textbox", name="Command").input_value()
    assert_accessible(page)
    page.get_by_role("link", name="BOT <b>Nibbler").click()
    expect(page.locator("#ownership")).to_contain_text("A program, run byAnn")
    expect(page.get_by_role("button", name="Challenge")).to_be_visible()
    page.goto("account")
    page.get_by_role("button", name="Delete: BOT").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#bots")).to_be_hidden()
