"""A page that was left is true again on return, and tells what was missed."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.pages import REFUSED, SERVER_DOWN, command, go_back, script
from tests.browser.sinkem import (
    BERTHS,
    FLEET,
    button,
    fail_once,
    open_battle,
    player_id,
    says,
    shows,
    square,
)
from tests.support.programs import ATOLL
from tests.support.servers import eventually

WATER = [f"{row}{column}" for row in "EFGHIJ" for column in range(10)][2:]


def admin(*arguments):
    subprocess.run([*ATOLL, "admin", *map(str, arguments)], check=True, capture_output=True)


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def unread(page, league):
    news = page.request.get(f"api/v1/leagues/{league}/news").json()
    return None if news["first_time"] else news["total"]


@pytest.mark.parametrize("left", ["hidden", "in view"])
def test_a_tab_left_overnight_gets_its_news_and_only_then_marks_it_read(hall, visitors, left):
    visitors.allow(SERVER_DOWN)
    page, league, bo = open_battle(hall, visitors, "Bo", shots=100)
    ann, news = player_id(page), page.get_by_role("region", name="Since your last visit")
    page.goto(f"l/{league}")
    eventually(lambda: unread(page, league) == 0)
    bo.do("fire", league=league, target=ann, square="A0")
    says(page.locator("#shots"), "Bo hit you at A0.")
    eventually(lambda: unread(page, league) == 0)
    expect(news).to_be_hidden()

    if left == "hidden":
        set_hidden(page, True)
    else:
        page.evaluate("{ const now = Date.now; Date.now = () => now() + 8 * 3600e3 }")
    fail_once(page, "**/news?*")
    for name in ["E0", "E1", "D0", "D1", "D2", "B0", "B1", *WATER[:53]]:
        bo.do("fire", league=league, target=ann, square=name)
    says(page.locator("#shots"), f"Bo missed you at {WATER[52]}.")
    if left == "hidden":
        page.wait_for_timeout(1600)
        assert unread(page, league) == 60
        set_hidden(page, False)
    says(news, "60 shots fired. 60 came at you. You took 7 hits.")
    expect(news).to_contain_text(re.compile("You lost your (Submarine|Destroyer) and [SD]"))
    if left == "in view":
        assert unread(page, league) == 60
        page.mouse.move(5, 5)
    eventually(lambda: page.wait_for_timeout(50) or unread(page, league) == 0)
    expect(news).to_be_visible()


def test_back_and_a_new_day_bring_the_league_and_the_list_up_to_date(hall, visitors):
    page, league = open_battle(hall, visitors, shots=1)
    page.goto("sinkem")
    mine = page.get_by_role("region", name="Your leagues")
    expect(mine.get_by_role("link", name="Look: Lunch")).to_be_visible()
    expect(page).not_to_have_title(re.compile("shot"))
    bo = hall.client("Bo")
    bo.do("join", league=league, berths=BERTHS)
    mine.get_by_role("link").click()
    square(page, "J9").dblclick()
    expect(page.locator("#shots-status")).to_have_text("No shots left")
    go_back(page)
    expect(mine).to_contain_text("2 of 2 fleets afloat")
    expect(mine).not_to_contain_text("left")

    mine.get_by_role("link").click()
    expect(page.locator("#shots-status")).to_have_text("No shots left")
    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", name="Five ships hide here")).to_be_visible()
    hall.wait(86400)
    bo.do("fire", league=league, target=player_id(page), square="A0")
    go_back(page)
    expect(page.locator("#shots-status")).to_have_text("1 shot left")
    says(page.locator("#news"), "1 came at you. You took 1 hit.")


def test_a_league_stays_among_yours_when_its_season_turns(hall, visitors, bob):
    league = bob.do("create_league", name="Lunch")["league"]
    page = visitors.new(hall.url, "Ann")
    command(page, hall.url, "join", league=league, berths=BERTHS)
    bob.do("end_season", league=league)
    page.goto("sinkem")
    expect(page.get_by_role("region", name="Your leagues")).to_contain_text("enter a fleet")


def test_a_page_that_missed_hundreds_of_shots_shows_the_latest(hall, visitors):
    page, league, *rivals = open_battle(hall, visitors, "Bo", "Cy", "Di", "Ed", shots=100)
    page.goto(f"l/{league}")
    page.get_by_role("link", name="How to play").click()
    for n, shooter in enumerate(rivals):
        for name in WATER[:51]:
            shooter.do("fire", league=league, target=rivals[n - 1].id, square=name)
    go_back(page)
    says(page.locator("#shots li").first, f"Ed missed Di at {WATER[50]}.")
    rivals[0].do("fire", league=league, target=player_id(page), square="A0")
    says(page.locator("#shots li").first, "Bo hit you at A0.")


def test_a_restore_takes_back_the_hits_that_it_undid(hall, visitors, tmp_path):
    visitors.allow(SERVER_DOWN + "|status of 503")
    page, league, bo = open_battle(hall, visitors, "Bo")
    admin("backup", tmp_path / "saved.db")
    page.goto(f"l/{league}")
    square(page, "A0").dblclick()
    shows(page, "A0", "hit")
    hall.kill()
    admin("restore", tmp_path / "saved.db")
    hall.start()
    expect(page.get_by_text("restored this hall")).to_be_visible()
    shows(page, "A0", "")
    command(page, hall.url, "fire", league=league, target=bo.id, square="J9")
    shows(page, "J9", "miss")


def test_a_rename_and_a_sign_out_reach_every_open_page(hall, visitors):
    visitors.allow(REFUSED)
    page, league, bo = open_battle(hall, visitors, "Bo", invite_only=True)
    command(page, hall.url, "fire", league=league, target=bo.id, square=FLEET[0])
    command(page, hall.url, "end_season", league=league)
    command(page, hall.url, "join", league=league, berths=BERTHS)
    bo.do("join", league=league, berths=BERTHS)
    command(page, hall.url, "fire", league=league, target=bo.id, square=FLEET[0])
    replay, running = page.context.new_page(), page.context.new_page()
    fail_once(page, f"**/leagues/{league}/page")
    visitors.allow(SERVER_DOWN)
    page.goto(f"l/{league}")
    replay.goto(f"l/{league}/seasons/1")
    running.goto(f"l/{league}/host")
    places = page.locator("#shots"), replay.locator("#shots"), running.locator("#fleets")
    for place in places:
        says(place, "Bo")
    admin("player", "rename", "Bo", "Boadicea")
    for place in places:
        says(place, "Boadicea")

    running.evaluate(script("session") + ".then((m) => m.signOut(true))")
    for one in page, replay:
        expect(one.get_by_text("This league is by invitation. Ask")).to_be_visible()
    expect(running.get_by_text("If that's you, sign in first.")).to_be_visible()
    expect(button(running, "End the season")).to_be_hidden()
    expect(page).not_to_have_title(re.compile("shot"))
