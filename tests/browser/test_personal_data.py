"""Exporting and deleting, on the account page and the operator's."""

import json

from playwright.sync_api import expect

from atoll.store import roles
from tests.browser.pages import PHONE, REFUSED, assert_accessible, call


def exported(page):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Export data").click()
    (account,) = json.loads(saving.value.path().read_text())["accounts"]["account"]
    return saving.value.suggested_filename, account["name"]


def test_a_player_and_then_the_operator_export_and_delete(visitors, hall, bob):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    page.goto("account")
    assert exported(page) == ("atoll-Ann.json", "Ann")
    assert_accessible(page)
    page.get_by_role("button", name="Delete account").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Delete account").click()
    page.get_by_role("button", name="Delete for good").dblclick()
    expect(page.locator("#stranger")).to_be_visible()
    expect(page.locator("#toasts")).to_contain_text("The account is deleted.")
    expect(page.locator("body")).not_to_contain_text("Ann")

    olga = call(page, hall.url, "players", {"name": "Olga", "password": "a fine secret"})
    with hall.database.write() as connection:
        roles.put(connection, olga["me"]["id"], "operator")
    page.goto("operator#players")
    page.get_by_label("Search by name").fill("Bob")
    expect(page.locator("#players > li")).to_have_count(1)
    page.locator("summary", has_text="Bob").click()
    assert exported(page) == ("atoll-Bob.json", "Bob")
    page.get_by_role("button", name="Delete account").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Nobody has such a name.")).to_be_visible()
    assert bob.ask("GET", "/me/export")["error"] == "signed_out"
