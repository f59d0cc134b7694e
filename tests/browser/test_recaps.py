"""A finished season's recap, and the table of all seasons."""

from playwright.sync_api import expect

from tests.browser.pages import LAN_NAME, PHONE, assert_accessible, command
from tests.browser.sinkem import BERTHS, FLEET, button, open_battle, player_id, says, shows
from tests.support.leagues import DAY


def test_a_recap_is_read_and_shared_and_leads_to_the_other_seasons(hall, visitors):
    ann, league, bo, cy, _, ed = open_battle(hall, visitors, "<b>Bo", "Cy", "Di", "Ed", shots=20)
    for shooter, target, squares in (bo, cy, FLEET[:10]), (cy, bo, FLEET[:3]), (ed, bo, ["E0"]):
        for square in squares:
            shooter.do("fire", league=league, target=target.id, square=square)

    page = visitors.new(hall.url.replace("127.0.0.1", LAN_NAME), viewport=PHONE)
    page.goto(f"l/{league}/seasons")
    expect(page.get_by_text("No season has finished yet")).to_be_visible()
    command(ann, hall.url, "end_season", league=league)
    command(ann, hall.url, "join", league=league, berths=BERTHS)
    command(ann, hall.url, "end_season", league=league)
    says(page.get_by_role("row", name="Season 2"), "No result")
    says(page.get_by_role("row", name="Season 1"), "<b>Bo won with 19 points5")
    says(page.locator("#standings tbody tr").first, "<b>Bo1 of 119")
    assert_accessible(page)

    page.get_by_role("link", name="Season 1", exact=True).click()
    says(page.locator("#winner"), "<b>Bo won")
    says(page.locator("#outcome"), "The lead was 16 points.")
    says(page.locator("#honours"), "<b>Bo 100%: 10 hits in 10 shots")
    page.get_by_label("Also show").select_option(index=1)
    says(page.locator("#race-key"), "4. Di")
    page.get_by_text("The race in figures").click()
    expect(page.get_by_role("row", name="Shot 14").get_by_role("cell")).to_have_text(
        ["19", "3", "1", "0"]
    )
    expect(page.locator("#caption")).to_be_visible()
    page.get_by_text("Luck or aim?").click()
    # The odds may have to be compiled.
    expect(page.locator("#luck-rows tr")).to_have_count(3, timeout=120_000)
    says(page.locator("#luck-rows tr").last, "Ed1 of 1")
    assert_accessible(page)
    button(page, "Share").click()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(page.url)
    button(page, "Done").click()

    page.get_by_role("link", name="Season 2", exact=True).click()
    says(page.locator("#winner"), "No result")
    expect(page.locator("#race")).to_be_hidden()
    page.get_by_role("link", name="Play season 3").click()
    page.wait_for_url(f"**/l/{league}")


def test_the_replay_shows_the_fleet_that_lay_there_at_each_shot(hall, visitors):
    page, league, bo = open_battle(hall, visitors, "Bo", shots=20, refit=True, season_days=9)
    for square in FLEET:
        command(page, hall.url, "fire", league=league, target=bo.id, square=square)
    hall.wait(DAY)
    moved = [{**berth, "square": f"{berth['square'][0]}5"} for berth in BERTHS]
    bo.do("join", league=league, berths=moved)
    bo.do("fire", league=league, target=player_id(page), square="J9")
    for square in "A0", "A5":
        command(page, hall.url, "fire", league=league, target=bo.id, square=square)
    command(page, hall.url, "end_season", league=league)

    page.goto(f"l/{league}/seasons/1")
    says(page.locator("#outcome"), "The lead was 35 points.")
    page.get_by_role("radio", name="Bo, place 2, 0 points, 5 ships afloat").click()
    for shot, old, new, state in [
        (20, "miss", "Carrier, hit", "5 ships afloat"),
        (1, "Carrier, hit", "", "5 ships afloat"),
        (17, "Carrier, hit", "", "sunk"),
        (18, "", "Carrier", "5 ships afloat"),
    ]:
        page.get_by_role("slider").fill(str(shot))
        shows(page, "A0", old)
        shows(page, "A5", new)
        expect(page.get_by_role("radio", name=f"Bo, place 2, 0 points, {state}")).to_be_checked()
    says(page.locator("#caption"), "Bo hid a new fleet. Shot 18 of 20")
