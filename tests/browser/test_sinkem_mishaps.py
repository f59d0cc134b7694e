"""Failed requests, reloads, other keyboards and long names."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    REFUSED,
    SERVER_DOWN,
    SIGN_IN_ENDED,
    call,
    command,
    pick_name,
    script,
)
from tests.browser.sinkem import (
    BERTHS,
    FLEET,
    await_entry,
    button,
    create_league,
    fail_once,
    open_battle,
    player_id,
    says,
    set_sail,
    shows,
    square,
)


def test_the_lesson_can_be_won_whichever_request_fails(hall, visitors):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    fail_once(page, "**/drill")
    page.goto("learn/sinkem")
    expect(page.get_by_role("heading", name="Five ships hide here")).to_be_visible()
    fail_once(page, "**/drill", unless=lambda request: "E1" not in request.post_data)
    for name in "F3", "C4", "C5":
        square(page, name).dblclick()
    expect(page.locator("#toasts")).to_contain_text("can't be reached")
    for name in "C5", "G1":
        square(page, name).dblclick()
    expect(page.get_by_role("heading", name="That's Sink'em")).to_be_visible()
    expect(page.locator("#key")).to_contain_text("8 points")


def test_odds_that_fail_to_come_are_taken_down_and_asked_for_again(hall, visitors):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url, "Ann")
    league = command(page, hall.url, "practice", level=1)["league"]
    command(page, hall.url, "join", league=league, berths=BERTHS)
    # The real odds would have to be compiled first.
    chances = [0.1]
    page.route(
        "**/odds/*", lambda route: route.fulfill(json=chances * 100) if chances else route.abort()
    )
    page.goto(f"l/{league}")
    expect(page.locator("#terms")).to_have_text("Day 1 against three level 1 bots")
    page.get_by_label("Show the odds").check()
    shows(page, "A0", "10%")
    chances.clear()
    square(page, "E4").dblclick()
    expect(page.locator("#practice-status")).to_contain_text("The odds can't be had")
    shows(page, "A0", "")
    chances.append(0.2)
    shows(page, "A0", "20%")
    expect(page.locator("#practice-status")).to_be_empty()


def test_a_script_that_fails_to_load_is_loaded_again(hall, visitors):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url, "Ann")
    fail_once(page, "**/fleet-entry.js")
    page.goto(f"l/{create_league(hall, page)}")
    expect(page.get_by_role("button", name="Carrier")).to_be_visible()


def test_placed_ships_outlast_the_page_for_that_player_league_and_season_only(hall, visitors, bob):
    visitors.allow(SIGN_IN_ENDED)
    league, other = (bob.do("create_league", name=name)["league"] for name in ("Lunch", "Tea"))
    bob.do("join", league=league, berths=BERTHS)
    page = visitors.new(hall.url)

    def is_empty():
        expect(page.get_by_role("button", name="Carrier")).to_contain_text("5 long")

    page.goto(f"l/{league}")
    button(page, "Enter a fleet").click()
    await_entry(page)
    square(page, "C2").click()
    shows(page, "C6", "Carrier")
    page.reload()
    shows(page, "C6", "Carrier")
    page.evaluate(script("sign-in") + ".then((m) => void m.needPlayer())")
    pick_name(page, "Ann")
    square(page, "E2").click()
    shows(page, "E5", "Battleship")

    page.close()
    page = page.context.new_page()
    page.goto(f"l/{other}")
    is_empty()
    page.goto(f"l/{league}")
    shows(page, "C6", "Carrier")
    shows(page, "E5", "Battleship")

    anns = page.context.cookies()
    page.context.clear_cookies()
    for name in None, "Cy":
        if name:
            call(page, hall.url, "players", {"name": name})
        page.reload()
        button(page, "Enter a fleet").click()
        is_empty()

    bob.do("end_season", league=league)
    page.context.add_cookies(anns)
    page.reload()
    button(page, "Place ships by hand").click()
    is_empty()


def test_letter_and_number_keys_work_on_any_layout(hall, visitors):
    page = visitors.new(hall.url, "Ann")
    page.goto(f"l/{create_league(hall, page)}")
    status = page.locator("#entry-status")
    for key, code, words in [
        ("\N{CYRILLIC SMALL LETTER KA}", "KeyR", "Carrier, lying down"),
        ("r", "KeyO", "Carrier, lying across"),  # Dvorak
        ("é", "Digit2", "Battleship"),  # AZERTY
    ]:
        square(page, "A0").dispatch_event("keydown", {"key": key, "code": code})
        expect(status).to_contain_text(words)


def test_an_aim_at_a_removed_player_is_dropped(hall, visitors):
    page, league, bo, _ = open_battle(hall, visitors, "Bo", "Cy")
    page.goto(f"l/{league}")
    square(page, "C4").click()
    expect(button(page, "Fire at C4")).to_be_visible()
    command(page, hall.url, "remove_fleet", league=league, player=bo.id)
    says(page.locator("#zone-title"), "Cy's zone")
    says(page.locator("#toasts"), "Bo was removed from this season.")
    expect(page.locator("#fire")).to_have_text("Pick a square")


def test_points_that_are_taken_back_leave_the_latest_shots(hall, visitors):
    page, league, bo, _ = open_battle(hall, visitors, "Bo", "Cy")
    page.goto(f"l/{league}")
    square(page, "A0").dblclick()
    expect(page.locator("#shots")).to_contain_text("+1")
    command(page, hall.url, "remove_fleet", league=league, player=bo.id, void_points=True)
    expect(page.locator("#shots")).to_have_text("You hit Bo at A0.")


def test_large_text_leaves_the_page_as_wide_as_the_phone(hall, visitors):
    page, league, bo = open_battle(hall, visitors, "Bo")
    practice = command(page, hall.url, "practice", level=1)["league"]
    page.set_viewport_size({"width": 360, "height": 740})

    def fits(ready):
        expect(page.locator(ready)).to_be_visible()
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, ready

    page.goto(f"l/{practice}")
    fits("#entry")
    set_sail(page)
    fits("#practice")
    page.goto(f"l/{league}")
    fits("#battle")
    command(page, hall.url, "fire", league=league, target=bo.id, square="A0")
    command(page, hall.url, "end_season", league=league)
    fits("#result")


def test_the_longest_names_widen_nothing_on_a_phone(hall, visitors):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url, "W" * 30, viewport=PHONE)
    league = command(page, hall.url, "create_league", name="M" * 30, options={"shots": 20})[
        "league"
    ]
    rival = hall.client("M" * 30)

    def fits(path, ready):
        if path:
            page.goto(path)
        expect(page.locator(ready).first).to_be_visible()
        wide = page.evaluate(
            """[...document.querySelectorAll("html, main *, dialog, dialog *, .toast")]
                .filter((one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 8)
                .filter((one) => !one.matches("input, #zone-title, .who bdi"))
                .filter((one) => !one.closest(".zone-surface"))
                .map((one) => one.cloneNode().outerHTML)"""
        )
        assert not wide, path

    page.goto(f"l/{league}")
    set_sail(page)
    page.goto("leaders")
    command(page, hall.url, "mark_read", league=league, season=1, shots=0)
    rival.do("join", league=league, berths=BERTHS)
    rival.do("say", league=league, text="Hello")
    rival.do("fire", league=league, target=player_id(page), square="A0")
    fits("sinkem", "#mine li")
    page.goto(f"l/{league}")
    page.get_by_text("Who fired at you").click()
    fits(None, "#shots li")
    fits(f"l/{league}/host", "#fleets li")
    page.get_by_role("button", name=re.compile("^Remove M")).click()
    fits(None, "dialog")
    page.goto(f"l/{league}")
    for name in FLEET:
        command(page, hall.url, "fire", league=league, target=rival.id, square=name)
    fits(None, "#result")
    fits(f"l/{league}/seasons/1", "#caption")
    page.get_by_role("slider").fill("1")
    fits(None, "#caption")
    fits("leaders", ".leaders .me")
    fits(f"p/{rival.id}", ".avatar")
