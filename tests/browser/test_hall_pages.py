"""The pages around the games."""

from playwright.sync_api import expect

from tests.browser.atoms import headline, open_table
from tests.browser.pages import REFUSED, assert_accessible, command, pick_name


def test_every_page_is_accessible_and_fits_a_phone(visitors, hall):
    visitors.allow(REFUSED)
    page, bob = visitors.new(hall.url, "W" * 30), hall.client("Bob")
    table = bob.do("create_table", board="3x3")["table"]
    command(page, hall.url, "sit", table=table)
    bob.do("place", table=table, square="A0")
    command(page, hall.url, "place", table=table, square="A1")
    bob.do("place", table=table, square="A0")
    bob.do("say", table=table, text="Good game")
    bob.do("create_table", clock=30)
    bob.do("create_table", seats=["me", 1])
    open_table(page, hall.url, ["me", "open", 2])
    expect(headline(page)).to_have_text("Waiting for 1 more player")
    assert_accessible(page)
    for path, loaded in [
        ("", "Play Atoms"),
        (f"t/{table}", "Good game"),
        (f"p/{bob.id}", "Won 1 of 1"),
        ("leaders", "1 of 1"),
        ("account", "You're a guest"),
        ("recover", "This will sign you out"),
        ("t/mistyped", "No such table"),
        ("no/such/page", "Nothing but open sea"),
        ("atoms", "30 secs a move"),
    ]:
        page.goto(path)
        expect(page.get_by_text(loaded).first).to_be_visible()
        assert_accessible(page)
    page.get_by_role("button", name="Set up a table").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)


def test_an_account_moves_between_browsers_by_code_and_by_password(visitors, hall):
    visitors.allow(REFUSED)
    hall.client("Bob")
    laptop, phone = visitors.new(hall.url), visitors.new(hall.url)
    laptop.goto("account")
    laptop.get_by_role("button", name="Pick a name").click()
    laptop.get_by_label("Your name").fill("BOB")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    assert_accessible(laptop)
    pick_name(laptop, "Ann")

    laptop.get_by_role("button", name="Get a code").click()
    phone.goto(laptop.get_by_label("Sign-in link").input_value())
    expect(phone).to_have_url(f"{hall.url}/recover")
    phone.get_by_role("button", name="Sign in").click()
    expect(headline(phone)).to_have_text("Ann")
    phone.get_by_label("New password").fill("a long way to the reef")
    phone.get_by_role("button", name="Save password").click()
    expect(phone.get_by_text("Password saved.")).to_be_visible()
    phone.get_by_role("button", name="Sign out").click()
    phone.get_by_role("button", name="Sign in").click()
    phone.get_by_label("Your name").fill("Ann")
    phone.get_by_role("dialog").get_by_label("Password").fill("a long way to the reef")
    phone.keyboard.press("Enter")
    expect(headline(phone)).to_have_text("Ann")

    phone.get_by_label("What the token is for").fill("My bot")
    phone.keyboard.press("Enter")
    bot = hall.client(token=phone.get_by_label("Token", exact=True).input_value())
    assert bot.get("/session")["me"]["name"] == "Ann"
    phone.get_by_role("button", name="Revoke My bot").click()
    phone.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(phone.locator("#tokens")).to_be_hidden()
    assert not bot.ask("GET", "/session").get("me")

    phone.get_by_role("button", name="Dark theme").click()
    phone.get_by_role("button", name="Sound").click()
    phone.reload()
    expect(phone.locator("html")).to_have_css("color-scheme", "dark")
    expect(phone.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")


def test_a_browser_must_ask_before_it_reuses_a_script(hall):
    http, address = hall.client().http, f"{hall.url}/static/js/live.js"
    first = http.get(address)
    assert first.headers["content-type"].startswith("text/javascript")
    again = http.get(address, headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.headers["cache-control"]) == (304, "no-cache")
