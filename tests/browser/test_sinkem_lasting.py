"""What keeps a league alive: refits, the next season in one tap, reminders and the channel."""

import re
from datetime import UTC, datetime

from msgspec import convert
from playwright.sync_api import expect

from atoll.games.sinkem.options import PRESETS, Options
from tests.browser.pages import (
    HEAVIEST_PAGE,
    LAN_NAME,
    PHONE,
    REFUSED,
    assert_accessible,
    command,
    page_weight,
    pick_name,
)
from tests.browser.sinkem import (
    BERTHS,
    FLEET,
    await_entry,
    button,
    open_battle,
    player_id,
    says,
    shows,
    square,
)
from tests.support.programs import run

DAY = 86400


def test_founding_offers_team_first_and_each_preset_is_the_halls_own(hall, visitors):
    page = visitors.new(hall.url, "Ann", timezone_id="UTC")
    for name in sorted(PRESETS, key=lambda name: name != "team"):
        page.goto("sinkem")
        button(page, "Found a league").click()
        expect(page.get_by_role("radio").first).to_be_checked()
        if name != "team":
            page.get_by_role("radio", name=re.compile(f"^{name}", re.IGNORECASE)).check()
        page.get_by_label("League name").fill(f"The {name}")
        button(page, "Open the league").click()
        page.wait_for_url("**/l/*")
        league = page.request.get(f"api/v1/leagues/{page.url.rsplit('/')[-1]}").json()
        assert convert(league["options"], Options) == PRESETS[name]


def test_a_sunk_player_refits_and_then_enters_the_next_season_with_one_tap(hall, visitors):
    page, league, bo = open_battle(hall, visitors, "Bo", shots=40, refit=True, season_days=3)
    page.set_viewport_size(PHONE)
    ann, one_tap = player_id(page), button(page, "Sail with a random fleet")
    page.goto(f"l/{league}")
    square(page, "A0").dblclick()
    shows(page, "A0", "hit")
    for name in FLEET:
        bo.do("fire", league=league, target=ann, square=name)
    says(page.locator("#shots"), "Bo sank your last ship, the Destroyer, at E1!")
    expect(page.locator("#shots-status")).to_contain_text("can hide a new fleet")
    expect(one_tap).to_be_hidden()

    hall.wait(DAY)
    page.reload()
    expect(page.locator("#terms")).to_contain_text("Season 1, day 2 of 3")
    expect(one_tap).to_be_in_viewport(ratio=1)
    button(page, "Place ships by hand").click()
    await_entry(page)
    for name in "F0", "G0", "H0", "I0", "J0":
        square(page, name).click()
    shows(page, "J1", "Destroyer")
    button(page, "Set sail").click()
    expect(page.locator("#shots-status")).to_have_text("40 shots left")
    expect(page.locator("#shots li").first).to_have_text("You hid a new fleet.")
    page.get_by_role("radio", name="Ann (you), place 2, 1 point, 5 ships afloat").click()
    shows(page, "E1", "")
    expect(page.locator(".latest")).to_have_count(0)
    bo.do("fire", league=league, target=ann, square="A0")
    shows(page, "A0", "miss")
    assert page_weight(page) < HEAVIEST_PAGE

    button(page, "See the fleet sunk here before").click()
    lost = page.get_by_role("dialog", name="Your sunk fleet")
    shows(lost, "E1", "Destroyer, hit and sunk")
    assert_accessible(page)
    button(page, "Done").click()

    for row, length in zip("FGHIJ", (5, 4, 3, 3, 2), strict=True):
        for column in range(length):
            bo.do("fire", league=league, target=ann, square=f"{row}{column}")
    hall.wait(DAY)
    command(page, hall.url, "change", league=league, options={"shots": 5})
    button(page, "Place ships by hand").click()
    await_entry(page)
    shows(page, "F0", "")
    button(page, "Look around first").click()
    one_tap.click()
    expect(page.locator("#shots-status")).to_have_text("5 shots left")
    expect(page.locator("#countdown")).to_contain_text("The season ends in")

    hall.wait(DAY)
    bo.do("join", league=league, berths=BERTHS)
    says(page.locator("#result"), "Bo won with 68 points")
    button(page, "Sail again with a random fleet").click()
    expect(page.locator("#terms")).to_contain_text("Season 2, day 1 of 3")
    expect(page.get_by_role("radio", name="Ann (you)")).to_be_visible()

    command(page, hall.url, "end_season", league=league)
    expect(page.locator("#result-title")).to_have_text("No result")
    page.reload()
    expect(one_tap).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    one_tap.click()
    expect(page.get_by_role("radio", name="Ann (you)")).to_be_visible()
    page.get_by_role("link", name="All seasons").click()
    page.wait_for_url(f"**/l/{league}/seasons")


def test_reminders_are_offered_until_declined_and_never_in_practice(hall, visitors):
    page, league = open_battle(hall, visitors)
    offer = page.get_by_role("link", name="Get a reminder")
    practice = command(page, hall.url, "practice", level=1)["league"]
    command(page, hall.url, "join", league=practice, berths=BERTHS)
    page.goto(f"l/{practice}")
    expect(button(page, "End day 1")).to_be_visible()
    expect(offer).to_be_hidden()
    page.goto(f"l/{league}")
    expect(offer).to_have_attribute("href", re.compile("/account#reminders$"))
    button(page, "No reminders, thanks").click()
    page.reload()
    expect(page.get_by_role("radio", name="(you)")).to_be_visible()
    expect(offer).to_be_hidden()


def test_on_plain_http_reminders_are_offered_only_if_there_is_ntfy(hall, visitors, receiver):
    league = hall.client("Bo").do("create_league", name="Lunch")["league"]
    page = visitors.new(f"http://{LAN_NAME}:{hall.port}")
    offer = page.get_by_role("link", name="Get a reminder")
    page.goto(f"l/{league}")
    button(page, "Random").click()
    with page.expect_response("**/me/reminders"):
        button(page, "Set sail").click()
        pick_name(page, "Ann")
    expect(page.get_by_role("radio", name="(you)")).to_be_visible()
    expect(offer).to_be_hidden()
    run("admin", "ntfy", receiver.url)
    page.reload()
    expect(offer).to_be_visible()


def test_before_days_off_the_countdown_is_to_the_end_of_todays_shots(hall, visitors):
    hall.wait(DAY - hall.clock() % DAY + 8.5 * 3600)
    today = datetime.fromtimestamp(hall.clock(), UTC).weekday()
    options = {"shots": 1, "weekdays": [today], "zone_cap": 10, "season_days": 3}
    page, league, _ = open_battle(hall, visitors, "Bo", **options)
    page.goto(f"l/{league}")
    expect(page.locator("#countdown")).to_contain_text("Today ends in 15h")
    square(page, "J9").dblclick()
    expect(page.locator("#countdown")).to_have_text("Next day in 6d 15h")
    hall.wait(DAY)
    page.reload()
    expect(page.locator("#terms")).to_contain_text("Season 1, before day 2 of 3")
    expect(page.locator("#zone-facts")).to_have_text("0 points")


def test_an_organiser_connects_tests_and_disconnects_a_channel(hall, visitors):
    visitors.allow(REFUSED)
    page, league = open_battle(hall, visitors)
    card = page.get_by_role("region", name="Your team's channel")
    # The hall would post a test to Slack itself, so the browser never asks it to.
    failure = {"error": "webhook_failed", "message": "It answered HTTP 404."}
    page.route("**/webhook/test", lambda route: route.fulfill(status=400, json=failure))
    page.goto(f"l/{league}/host")
    card.get_by_label("Webhook URL").fill("https://hall.test/hook")
    button(page, "Connect").click()
    expect(card.get_by_role("alert")).to_contain_text("Slack")
    card.get_by_label("Webhook URL").fill("https://hooks.slack.com/services/T0/B0/xyz")
    button(page, "Connect").click()
    expect(card).to_contain_text("Posts go to Slack. Nothing has been posted yet.")
    expect(button(page, "Send a test")).to_be_focused()

    button(page, "Send a test").click()
    expect(page.locator("#toasts")).to_contain_text("It answered HTTP 404.")
    assert_accessible(page)

    button(page, "Disconnect").click()
    button(page, "Stop posting").click()
    expect(card.get_by_label("Webhook URL")).to_be_empty()
    expect(card.get_by_label("Webhook URL")).to_be_focused()
    assert page.request.get(f"api/v1/leagues/{league}/webhook").json() == {"webhook": None}
