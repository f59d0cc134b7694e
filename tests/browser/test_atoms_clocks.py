"""Banks at a table, and what a tournament's table adds."""

import re

from playwright.sync_api import expect

from tests.browser.atoms import headline, move
from tests.browser.pages import PHONE, assert_accessible, command
from tests.support.tournaments import Cup


def test_only_the_movers_bank_runs_and_it_warns_when_low(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    page.goto("atoms")
    page.get_by_role("button", name="Set up a table").click()
    page.get_by_label("Board").select_option("5x5")
    page.get_by_label("Clock").select_option(label="5 mins each + 3 secs a move")
    expect(page.locator("#length")).to_have_text("A game for two takes about 3 minutes.")
    page.get_by_role("button", name="Open the table").click()
    expect(headline(page)).to_have_text("Waiting for 1 more player")
    bob.do("sit", table=page.url.split("/")[-1])
    own, other = page.locator("#bank-1"), page.locator("#bank-2")
    expect(own).to_be_in_viewport()
    hall.wait(272)
    page.reload()
    expect(own).to_have_class(re.compile("hurry"))
    expect(other).to_have_text("5:00")
    assert_accessible(page)
    move(page, "A0")
    expect(other).to_have_text(re.compile("4:5"))
    expect(own).to_have_text(re.compile("^0:"))


def test_a_tournaments_table_leads_back_and_has_no_rematch_or_chat(visitors, hall):
    cup, page = Cup(hall, "Bob", chat=False), visitors.new(hall.url, "Ann")
    page.context.route("**/c/*", lambda route: route.fulfill(body="The tournament"))
    command(page, hall.url, "enter_tournament", tournament=cup.code)
    page.goto("")
    cup.run("start_tournament")
    expect(page.locator("#tournament")).to_contain_text(re.compile(r"Class 7B\s+Round 1"))
    expect(page.locator("#chat-card")).to_be_hidden()
    assert_accessible(page)
    command(page, hall.url, "resign", table=page.url.split("/")[-1])
    expect(page.get_by_role("button", name="Stay here")).to_be_in_viewport()
    expect(page.locator("#afterwards > :visible")).to_have_text(
        ["Back to the tournament", "Review"]
    )
    expect(page).to_have_url(f"{hall.url}/c/{cup.code}")
