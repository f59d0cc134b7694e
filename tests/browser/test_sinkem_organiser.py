"""What the organiser's page says is true, and a command does what it showed."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.pages import REFUSED, SERVER_DOWN, assert_accessible, command
from tests.browser.sinkem import BERTHS, FLEET, button, create_league, open_battle, says


def season_of(page, league):
    return page.request.get(f"api/v1/leagues/{league}").json()["season"]


def test_a_guest_who_only_organises_is_offered_a_password(hall, visitors):
    page = visitors.new(hall.url, "Ann")
    league = create_league(hall, page)
    for path in f"l/{league}", f"l/{league}/host":
        page.goto(path)
        expect(page.locator(".guest:visible")).to_contain_text(
            "Only this browser can run the league"
        )
    button(page, "Add a password").click()
    page.get_by_label("New password").fill("correct horse battery")
    page.keyboard.press("Enter")
    expect(page.locator("#guest")).to_be_hidden()


def test_nobody_is_yet_to_fire_while_nobody_can(hall, visitors):
    page, league, _ = open_battle(hall, visitors, "Bo", timezone="UTC")
    page.goto(f"l/{league}/host")
    idle = page.locator("#idle")
    says(idle, "Yet to fire today: Ann and Bo.")
    button(page, "Pause").click()
    expect(idle).to_have_text("The league is paused, so nobody can fire.")
    expect(page.locator("#fleets")).not_to_contain_text("hasn't fired")
    button(page, "Resume").click()
    says(idle, "Yet to fire")
    today = datetime.now(UTC).date()
    first = today + timedelta(3)
    options = {"start": str(today + timedelta(2)), "weekdays": [first.weekday()]}
    command(page, hall.url, "change", league=league, options=options)
    expect(idle).to_contain_text("Shooting starts on")
    hall.wait(4 * 86400)
    command(page, hall.url, "change", league=league, options={"shots": 6})
    expect(idle).to_contain_text("No play today.")
    page.goto(f"l/{league}")
    expect(page.locator("#terms")).to_contain_text(f"from {first.day} {first:%b}")


def test_options_follow_the_hall_unless_they_are_left_changed(hall, visitors):
    page, league = open_battle(hall, visitors)
    page.goto(f"l/{league}/host")
    page.get_by_label("Shots a day").fill("9")
    for typed in "3", "":
        page.get_by_label("Daily cap on a zone").fill(typed)
    command(page, hall.url, "change", league=league, options={"zone_cap": 12})
    expect(page.get_by_label("Daily cap on a zone")).to_have_value("12")
    button(page, "Save the options").click()
    expect(page.locator("#toasts")).to_have_text("Options saved.")
    options = page.request.get(f"api/v1/leagues/{league}").json()["options"]
    assert (options["shots"], options["zone_cap"]) == (9, 12)


def test_a_question_about_one_season_never_reaches_the_next(hall, visitors):
    visitors.allow(SERVER_DOWN)
    page, league, bo = open_battle(hall, visitors, "Bo")
    page.goto(f"l/{league}/host")

    def turn_season():
        command(page, hall.url, "end_season", league=league)
        bo.do("join", league=league, berths=BERTHS)

    for season, opener in enumerate(["End the season", "Remove Bo"], 1):
        button(page, opener).click()
        turn_season()
        expect(page.locator("#state")).to_contain_text(f"Season {season + 1}")
        expect(page.get_by_role("dialog")).to_be_hidden()

    button(page, "End the season").click()
    page.route(f"**/leagues/{league}/organiser", lambda route: route.abort())
    turn_season()
    button(page, "End it").click()
    expect(page.locator("#toasts")).to_contain_text("That was meant for season")
    assert season_of(page, league) == 4


def test_a_removal_that_would_end_the_season_says_so_first(hall, visitors):
    page, league, bo, cy = open_battle(hall, visitors, "Bo", "Cy", shots=20)
    page.goto(f"l/{league}/host")
    button(page, "Remove Bo").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("They can watch it, and play in the next.")
    expect(dialog.get_by_text("This ends season 1")).to_be_hidden()
    for name in FLEET:
        bo.do("fire", league=league, target=cy.id, square=name)
    expect(dialog.get_by_text("This ends season 1")).to_be_visible()
    button(page, "Remove and end the season").click()
    expect(page.locator("#state")).to_contain_text("Season 2")


def test_an_invitee_with_no_fleet_is_put_out_told_why_and_let_back(hall, visitors):
    visitors.allow(REFUSED)
    page, league = open_battle(hall, visitors, invite_only=True)
    page.goto(f"l/{league}/host")
    link = page.get_by_role("textbox", name="Invite link").input_value()
    bo = visitors.new(hall.url, "Bo")
    bo.goto(link)
    expect(button(page, "Recover Bo")).to_be_visible()
    assert_accessible(page)
    button(page, "Remove Bo").click()
    expect(page.get_by_role("dialog")).to_contain_text("They lose their invitation")
    button(page, "Remove them").click()
    expect(bo.get_by_text("The organiser removed you from this league.")).to_be_visible()
    expect(bo.get_by_text("Ask its organiser")).to_be_hidden()
    button(page, "Readmit Bo").click()
    expect(button(page, "Remove Bo")).to_be_visible()
    expect(button(bo, "Set sail")).to_be_visible()
    button(bo, "Look around first").click()
    button(page, "Pause").click()
    expect(bo.locator("#countdown")).to_have_text("Paused")


def test_recovery_works_or_says_why_not(hall, visitors):
    page, league, _, cy = open_battle(hall, visitors, "Bo", "Cy")
    command(page, hall.url, "end_season", league=league)
    cy.do("join", league=league, berths=BERTHS)
    cy.do("create_league", name="Tea")
    page.goto(f"l/{league}/host")
    expect(button(page, "Remove Cy")).to_be_visible()
    button(page, "Recover Cy").click(force=True)
    expect(page.locator("#toasts")).to_contain_text("Cy is an organiser too")
    button(page, "Recover Bo").click()
    button(page, "Make the link").click()
    link = page.get_by_role("textbox", name="Recovery link").input_value()
    assert link.startswith(f"{hall.url}/recover?league={league}#")


def test_a_long_wall_opens_at_its_end_and_a_double_tap_removes_one_message(hall, visitors):
    page, league, *rivals = open_battle(
        hall, visitors, *(f"Sailor {name}" for name in "ABCDEFGHIJK")
    )
    for number in range(55):
        rivals[number % len(rivals)].do("say", league=league, text=f"Word {number}")
    page.goto(f"l/{league}/host")
    lines = page.get_by_role("log").locator("p bdi:not(a *)")
    page.get_by_role("log").scroll_into_view_if_needed()
    expect(lines.last).to_be_in_viewport()
    page.get_by_role("button", name="Remove the message").nth(-2).dblclick(delay=100)
    expect(lines).to_have_text([f"Word {number}" for number in (*range(4, 53), 54)])
