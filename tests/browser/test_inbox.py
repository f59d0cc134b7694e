"""The inbox on the front page, and its count on every page."""

import re

from playwright.sync_api import expect

from tests.browser.atoms import headline
from tests.browser.pages import PHONE, SIGN_IN_ENDED, assert_accessible, command

NOTE_BADGE = "navigator.setAppBadge = async (count) => { window.badge = count }"


def test_the_count_is_live_on_every_page_and_leads_to_the_game(visitors, hall, bob):
    visitors.allow(SIGN_IN_ENDED)
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    page.add_init_script(NOTE_BADGE)
    count, icon = page.locator("#inbox-count"), page.locator("#tab-icon")
    first, second = (bob.do("create_table")["table"] for _ in range(2))
    for table in first, second:
        command(page, hall.url, "sit", table=table)
    page.goto("leaders")
    page.wait_for_function("() => window.badge === 0")
    expect(count).to_be_hidden()
    for table in first, second:
        bob.do("place", table=table, square="A0")
    expect(count).to_have_attribute("data-count", "2")
    expect(count).to_be_in_viewport()
    expect(page).to_have_title(re.compile(r"^\(2\) Leaders"))
    expect(icon).to_have_attribute("href", re.compile("^data:.*%3E2%3C"))
    assert page.evaluate("badge") == 2

    page.get_by_role("link", name="2 waiting for you").click()
    entries = page.get_by_role("region", name="Waiting for you").get_by_role("link", name="Bob")
    expect(entries).to_have_text(["Your turn against Bob"] * 2)
    assert_accessible(page)
    command(page, hall.url, "place", table=first, square="C3")
    expect(entries).to_have_count(1)
    entries.click()
    expect(headline(page)).to_have_text("Your turn")
    assert page.url.endswith(second)
    expect(page).to_have_title(re.compile(r"^\(1\) Your turn"))

    page.goto("account")
    expect(count).to_have_attribute("data-count", "1")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign out for good").click()
    expect(count).to_be_hidden()
    expect(page).to_have_title("Account · Atoll")
    expect(icon).to_have_attribute("href", re.compile("logo.svg$"))
    assert page.evaluate("badge") == 0
