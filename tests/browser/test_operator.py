"""A teacher runs the hall from her phone."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, REFUSED, assert_accessible
from tests.hall.test_moderation import PASSWORD, new_link
from tests.web.api.test_leagues import berths


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).last.click()


def test_a_teacher_becomes_the_operator_and_deals_with_what_is_reported(visitors, hall, bob):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url, viewport=PHONE)
    page.goto(f"operator#claim={new_link(hall)}")
    page.get_by_label("Your name").fill("Olga")
    page.get_by_label("New password").fill(PASSWORD)
    tap(page, "Become the operator")
    expect(page.locator("#health")).to_contain_text("Version")
    assert "claim" not in page.url

    table = bob.do("create_table", seats=["me", "open"])["table"]
    bob.do("say", table=table, text="You are all hopeless")
    bob.do("join", league=1, berths=berths())
    bob.do("create_tournament", name="Cup")
    pupil = visitors.new(hall.url, "Ann", viewport=PHONE)
    pupil.goto(f"t/{table}")
    tap(pupil, "Report the message from Bob")
    tap(pupil, "Report")
    expect(pupil.locator("#toasts")).to_contain_text("Reported")
    pupil.goto(f"p/{bob.id}")
    tap(pupil, "Report the name")

    expect(page.locator("#waiting > li")).to_have_count(2)
    expect(page.locator("#inbox-count")).to_have_attribute("data-count", "1")
    assert_accessible(page)
    tap(page, "Remove")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    tap(page, "Rename")
    page.get_by_label("New name").fill("Robert")
    page.keyboard.press("Enter")
    expect(page.locator("#reports")).to_have_count(0)

    page.locator("#sections").get_by_role("link", name="Players").click()
    page.get_by_label("Search by name").fill("ann")
    expect(page.locator("#players > li")).to_have_count(1)
    page.locator("#players summary").click()
    tap(page, "Change role")
    tap(page, "Moderator")
    pupil.goto("operator")
    expect(pupil.locator("#sections").get_by_role("link", name="Messages")).to_be_visible()
    expect(pupil.get_by_role("link", name="Leagues")).to_have_count(0)

    page.goto("operator#leagues/1")
    tap(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert_accessible(page)
    page.goto("operator#tournaments")
    expect(page.locator("#tournaments")).to_contain_text("run by Robert")
    page.goto("operator#hall")
    page.get_by_label("Name", exact=True).fill("Room 4")
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_have_text("Saved.")
    page.goto("operator#backups")
    tap(page, "Download")
    page.get_by_label("Your password").fill(PASSWORD)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    page.goto("operator#record")
    expect(page.locator("#acts")).to_contain_text("Renamed Robert, who was “Bob”.")
