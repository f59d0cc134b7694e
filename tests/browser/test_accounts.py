"""A player keeps their account, and every open page knows who they are."""

from playwright.sync_api import expect

from tests.browser.atoms import headline
from tests.browser.pages import (
    PHONE,
    REFUSED,
    SERVER_DOWN,
    SIGN_IN_ENDED,
    assert_accessible,
    call,
    pick_name,
)
from tests.hall.accounts.test_recovery import NEW, OLD, recovery_code
from tests.support.programs import run
from tests.web.api.test_leagues import berths, league_of


def name_shown(page):
    return page.locator("#account-name")


def test_a_name_picked_in_another_tab_answers_this_ones_question(visitors, hall):
    first = visitors.new(hall.url)
    first.goto("")
    first.get_by_role("button", name="Invite a friend").click()
    second = first.context.new_page()
    second.goto("account")
    second.get_by_role("button", name="Pick a name").click()
    pick_name(second, "Ann")
    first.wait_for_url("**/t/*")
    expect(name_shown(first)).to_have_text("Ann")


def test_a_page_that_missed_the_sign_up_keeps_the_guest(visitors, hall):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url)
    page.goto("account")
    page.get_by_role("button", name="Pick a name").click()
    call(page, hall.url, "players", {"name": "Ann"})
    pick_name(page, "Other")
    expect(headline(page)).to_have_text("Ann")


def test_a_failed_session_request_is_not_taken_for_a_stranger(visitors, hall):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url, "Ann")
    page.route("**/session", lambda route: route.abort())
    page.goto("account")
    expect(page.get_by_text("Can't reach the hall")).to_be_visible()
    expect(page.get_by_role("button", name="Pick a name")).to_be_hidden()
    page.unroute("**/session")
    expect(headline(page)).to_have_text("Ann")


def test_a_rename_and_a_ban_reach_open_pages(visitors, hall):
    visitors.allow(REFUSED)
    front = visitors.new(hall.url, "Ann")
    account = front.context.new_page()
    front.goto("")
    account.goto("account")
    account.get_by_label("New password").fill("half typed")
    run("admin", "player", "rename", "Ann", "Anna")
    expect(name_shown(front)).to_have_text("Anna")
    expect(headline(account)).to_have_text("Anna")
    expect(account.get_by_label("New password")).to_have_value("half typed")
    run("admin", "player", "ban", "Anna")
    for page in front, account:
        expect(page.locator("#hall-notices")).to_contain_text("The operator has banned 'Anna'")
    expect(headline(account)).to_have_text("This account is banned")
    assert_accessible(account)
    expect(front.get_by_role("button", name="Play Atoms")).to_be_disabled()
    front.get_by_role("button", name="Play Atoms").click(force=True)
    expect(front.locator("#toasts")).to_contain_text("banned")
    expect(front.get_by_role("dialog")).to_be_hidden()
    run("admin", "player", "unban", "Anna")
    expect(headline(account)).to_have_text("Anna")
    expect(name_shown(front)).to_have_text("Anna")
    expect(front.locator("#hall-notices")).to_be_empty()


def test_a_recovery_link_leads_to_a_new_password_and_tells_the_old_browser(visitors, hall):
    visitors.allow(SIGN_IN_ENDED)
    old, new = visitors.new(hall.url), visitors.new(hall.url)
    call(old, hall.url, "players", {"name": "Ann", "password": OLD})
    old.goto("leaders")
    expect(name_shown(old)).to_have_text("Ann")
    new.goto(f"recover#{recovery_code('Ann')}")
    new.get_by_role("button", name="Sign in").click()
    new.get_by_label("New password").fill(NEW)
    expect(new.get_by_label("Current password")).to_be_hidden()
    new.keyboard.press("Enter")
    expect(new.get_by_label("Current password")).to_be_visible()
    expect(old.get_by_text("You are no longer signed in as Ann")).to_be_visible()
    hall.client().ok("POST", "/session", name="Ann", password=NEW)


def test_an_organisers_recovery_link_leads_to_the_league(visitors, hall, ann, bob):
    visitors.allow(SIGN_IN_ENDED)
    league = bob.do("create_league", name="Reef")["league"]
    page = visitors.new(hall.url, "Mistake")
    page.goto(f"recover?league={league}#{recovery_code('Ann')}")
    expect(page.get_by_text("This will sign you out as Mistake")).to_be_visible()
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(f"{hall.url}/l/{league}")
    expect(name_shown(page)).to_have_text("Ann")


def test_a_guest_is_told_of_an_organisers_link_and_ends_it(visitors, hall, ann):
    visitors.allow(SIGN_IN_ENDED)
    old, new = visitors.new(hall.url, "Bob"), visitors.new(hall.url)
    league = league_of(ann)
    call(old, hall.url, "commands", {"do": "join", "id": "1", "league": league, "berths": berths()})
    old.goto(f"l/{league}")
    (guest,) = ann.get(f"/leagues/{league}")["recoverable"]
    code = ann.do("recover", league=league, player=guest["id"])["secret"]
    expect(old.get_by_text("Ann has made a recovery link")).to_be_visible()
    new.goto(f"recover?league={league}#{code}")
    new.get_by_role("button", name="Sign in").click()
    expect(new.locator("#guest")).to_contain_text("ships that you hid elsewhere are not shown")
    expect(new.get_by_role("button", name="Add a password")).to_be_hidden()
    expect(old.get_by_role("button", name="That was me")).to_be_visible()
    assert_accessible(old)
    old.get_by_role("button", name="End it").click()
    expect(old.locator("#hall-notices")).to_be_empty()
    expect(new.get_by_text("You are no longer signed in as Bob")).to_be_visible()


def test_signing_out_for_good_ends_a_guests_tokens(visitors, hall):
    visitors.allow(SIGN_IN_ENDED)
    page = visitors.new(hall.url, "Ann")
    program = hall.client(token=call(page, hall.url, "me/tokens", {"label": "Bot"})["secret"])
    page.goto("account")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign out for good").click()
    expect(name_shown(page)).to_have_text("Sign in")
    assert program.ask("GET", "/session")["error"] == "signed_out"


def test_a_used_code_goes_and_the_sign_out_question_follows_the_other_browser(visitors, hall):
    visitors.allow(REFUSED)
    page, other = visitors.new(hall.url, "Ann"), hall.client()
    page.goto("account")
    page.get_by_role("button", name="Get a code").click()
    other.ok("POST", "/session/code", code=page.get_by_label("One-time code").input_value())
    expect(page.get_by_text("That code has been used")).to_be_visible()
    expect(page.get_by_role("button", name="Copy")).to_have_count(0)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Only this browser")).to_be_visible()
    other.ok("DELETE", "/session")
    expect(page.get_by_role("button", name="Only this browser")).to_be_hidden()
    late = page.request.delete("api/v1/session", headers={"Origin": hall.url})
    assert late.json()["error"] == "last_sign_in"
    assert page.request.get("api/v1/session").json()["me"]["name"] == "Ann"


def test_a_strangers_pages_follow_results_names_bans_and_registration(visitors, hall, ann, bob):
    leaders = visitors.new(hall.url, viewport={"width": 360, "height": 700})
    profile, account = leaders.context.new_page(), leaders.context.new_page()
    for page, path in (leaders, "leaders"), (profile, f"p/{ann.id}"), (account, "account"):
        page.goto(path)
    expect(profile.get_by_text("No finished games yet")).to_be_visible()
    account.get_by_role("button", name="Pick a name").click()
    table = ann.do("create_table")["table"]
    bob.do("sit", table=table)
    for player, name in (ann, "A0"), (bob, "A1"), (ann, "A0"):
        player.do("place", table=table, square=name)
    expect(profile.get_by_text("Against Bob")).to_be_visible()
    expect(leaders.locator("tbody a")).to_have_text(["Ann", "Bob"])
    run("admin", "player", "rename", "Ann", "Hannah")
    expect(headline(profile)).to_have_text("Hannah")
    assert profile.locator("h1 bdi").evaluate("(name) => name.getClientRects().length") == 1
    expect(leaders.locator("tbody a")).to_have_text(["Hannah", "Bob"])
    run("admin", "player", "ban", "Hannah")
    expect(leaders.locator("tbody a")).to_have_text(["Bob"])
    expect(profile.get_by_text("This account is banned")).to_be_visible()
    expect(profile.get_by_role("button", name="Challenge")).to_be_hidden()
    visitors.allow(REFUSED)
    run("admin", "registration", "close")
    for page in leaders, profile, account:
        expect(page.get_by_text("This hall is private")).to_be_visible()
    expect(account.get_by_text("Pick a name")).to_have_count(0)


def test_a_phones_header_shows_the_name_or_sign_in_on_one_row(visitors, hall):
    for name in None, "W" * 30:
        page = visitors.new(hall.url, name, viewport=PHONE)
        page.goto("leaders")
        expect(name_shown(page)).to_have_text(name or "Sign in")
        box, logo = name_shown(page).bounding_box(), page.locator(".brand").bounding_box()
        cut = name_shown(page).evaluate("(name) => name.scrollWidth > name.clientWidth")
        assert box["width"] > 70 or not cut
        assert box["x"] + box["width"] <= PHONE["width"]
        assert box["y"] < logo["y"] + logo["height"]
