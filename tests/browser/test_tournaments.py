"""The pages of tournaments."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    HEAVIEST_PAGE,
    PHONE,
    REFUSED,
    assert_accessible,
    command,
    go_back,
    page_weight,
    pick_name,
)
from tests.support.tournaments import Cup

LONG = "W" * 30


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def confirm(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_a_player_joins_by_code_misses_a_game_comes_back_and_sees_the_result(visitors, hall):
    visitors.allow(REFUSED)
    cup = Cup(hall, LONG, "<b>Bob</b>", "Cy", rounds=3, pause=3000, public=True, name=LONG)
    page = visitors.new(hall.url, viewport=PHONE)
    title = page.locator("#my-title")
    page.goto("tournaments")
    page.get_by_role("textbox", name="Join with a code").fill("what?")
    button(page, "Join").click()
    expect(page.get_by_text("There is no tournament")).to_be_visible()
    expect(page.locator("#open")).to_contain_text("3 players")
    assert_accessible(page)
    page.get_by_role("textbox", name="Join with a code").fill(
        f" {cup.code[:3]} {cup.code[3:]}".upper()
    )
    button(page, "Join").click()
    button(page, "Join the tournament").click()
    pick_name(page, "Sam")
    expect(title).to_have_text("You're in")
    expect(page.locator("#entrants")).to_contain_text("<b>Bob</b>")
    assert page_weight(page) < HEAVIEST_PAGE
    assert_accessible(page)

    cup.run("start_tournament")
    expect(page).to_have_url(re.compile("/t/"))
    go_back(page)
    expect(page.get_by_role("link", name="Go to your game")).to_be_visible()
    for match in cup.round(1):
        if {*match["players"]} <= cup.players.keys():
            cup.play(match)
        elif first := cup.players.get(match["players"][0]):
            first.do("place", table=match["table"], square="A0")
    hall.wait(601)
    expect(title).to_have_text("You forfeited your game")
    expect(page.locator("#progress")).to_contain_text("Round 2 starts in")
    assert_accessible(page)
    button(page, "Come back in").click()
    button(page, "Withdraw").click()
    confirm(page, "Withdraw")
    expect(title).to_have_text("You have withdrawn")

    page.goto("leaders")
    cup.run("end_tournament")
    expect(page.locator("#inbox-count")).to_be_visible()
    page.goto(f"c/{cup.code}")
    expect(title).to_have_text("You came joint 3rd of 4")
    expect(page.locator("#inbox-count")).to_be_hidden()
    assert_accessible(page)
    page.get_by_role("link", name="Sam", exact=True).last.click()
    expect(page.locator("#tournaments")).to_contain_text("Joint 3rd of 4")


def test_the_organiser_runs_it_from_its_page(visitors, hall):
    page = visitors.new(hall.url, "Olga")
    plan = {"name": "Cup", "board": "3x3", "clock": 600, "pause": 0, "rounds": 3}
    code = command(page, hall.url, "create_tournament", **plan)["tournament"]
    page.goto(f"c/{code}")
    expect(page.get_by_text("Only this computer can open this link")).to_be_visible()
    expect(button(page, "Start round 1")).to_be_disabled()
    button(page, "Add bot").click()
    confirm(page, "Bot level 2: grabs what it can")
    button(page, "Remove Bot level 2").click()
    confirm(page, "Remove")
    for name in "Ann", "Bob", "Cy", LONG:
        hall.client(name).do("enter_tournament", tournament=code)
    expect(page.locator("#advice")).to_contain_text("With 4 players: 3 rounds")
    assert_accessible(page)
    button(page, "Start round 1").click()
    button(page, "Pause after this round").dblclick()
    button(page, "Set result: Ann v Cy").click()
    assert_accessible(page)
    confirm(page, "Cy")
    button(page, "Remove Bob").click()
    confirm(page, "Remove")
    expect(page.locator("#progress")).to_have_text(re.compile("^Paused"))
    assert_accessible(page)
    button(page, "Let back in: Bob").click()
    expect(page.get_by_role("row", name="Bob")).to_be_visible()
    button(page, "Resume").click()
    expect(page.locator("#games-title")).to_have_text("Round 2")
    button(page, "Earlier round").click()
    expect(page.locator("#games")).to_contain_text("set by the organiser")
    button(page, "End it now").click()
    confirm(page, "End it")
    expect(page.locator("#podium bdi")).to_have_text(["Cy", LONG])


def test_the_projector_shows_moves_and_pages_through_a_crowd(visitors, hall):
    cup = Cup(hall, *(f"Pupil {number}" for number in range(10, 44)))
    page = visitors.new(hall.url)
    page.clock.install()
    page.goto(f"c/{cup.code}/projector")
    expect(page.locator("#clock")).to_have_text("34 players")
    expect(button(page, "Start")).to_be_hidden()
    assert_accessible(page)
    cup.run("start_tournament")
    top = cup.round(1)[0]
    cup.players[top["players"][0]].do("place", table=top["table"], square="B1")
    expect(page.locator("[aria-label^='B1, 1 Red atom']")).to_be_visible()
    assert_accessible(page)
    cup.players[top["players"][1]].do("resign", table=top["table"])
    expect(page.locator("#clock")).to_contain_text("16 games left")
    seen = set()
    # Or a sheet could also turn by itself, between two looks.
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    for _ in range(2):
        turned = page.locator("#page").inner_text()
        seen |= {*page.locator("#standings bdi").all_inner_texts()}
        page.clock.fast_forward(8000)
        expect(page.locator("#page")).not_to_have_text(turned)
    page.clock.resume()
    assert len(seen) == 34
    expect(page.locator("#boards h2")).to_have_text(["Board 3", "Board 2"])
    cup.run("end_tournament")
    expect(page.locator("#podium")).to_be_visible()
    assert_accessible(page)
