"""The pages in other languages. `ATOLL_TEST_PICTURES=FOLDER` keeps screenshots."""

import re
from functools import partial
from itertools import chain

import pytest
from playwright.sync_api import expect

from tests.browser.pages import HEAVIEST_PAGE, PHONE, call, command, page_weight
from tests.support.languages import english_in, picture_path
from tests.support.languages import pseudo as pseudo

_CUT_OFF = """() => [...document.querySelectorAll("html, header *, main *")].filter((one) => {
    if (!one.checkVisibility() || one.closest("svg, .visually-hidden, #hall-name, #account-name"))
        return false;
    const hidden = ["hidden", "clip"].includes(getComputedStyle(one).overflowX);
    const framed = hidden || one.matches("html, button, .button");
    return framed && one.innerText?.trim() && one.scrollWidth > one.clientWidth + 1;
}).map((one) => `${one.tagName}: ${one.innerText.slice(0, 60)}`)"""
_ALL_WORDS = """() => [document.title, document.body.innerText, ...["aria-label", "title"].flatMap(
    (name) => [...document.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)),
)].join(" ")"""


def _under_way(page, hall):
    """Starts a tournament and then a battle, and gives each one's name and path."""
    bob, do = hall.client("Bob"), partial(command, page, hall.url)
    cup = do("create_tournament", name="7B", board="3x3", clock=86400)["tournament"]
    do("enter_bot", tournament=cup, level=1)
    bob.do("enter_tournament", tournament=cup)
    do("start_tournament", tournament=cup)
    yield "tournament", f"c/{cup}"
    battle = do("challenge_battle", player="Bob")["league"]
    do("join", league=battle, random=True)
    bob.do("join", league=battle, random=True)
    yield "battle", f"l/{battle}"


def tour(visitors, hall, code):
    """Opens the pages in turn on a phone, and gives each one's name."""
    page = visitors.new(hall.url, "Ann", viewport=PHONE, locale=code, timezone_id="UTC")
    with hall.database.write() as connection:
        connection.execute("UPDATE players SET role = 'operator' WHERE name = 'Ann'")
    table = command(page, hall.url, "create_table", seats=["me", "open"])["table"]
    league = command(page, hall.url, "create_league", name="Bob")["league"]
    paths = {"table": f"t/{table}", "league": f"l/{league}", "organiser": f"l/{league}/host"}
    plain = "atoms sinkem tournaments puzzles learn/atoms learn/sinkem leaders rules account"
    paths |= {path.replace("/", "-"): path for path in [*plain.split(), "operator"]}
    paths = {"home": "", **paths, "hall": "operator?#hall"}
    for name, path in chain(paths.items(), _under_way(page, hall)):
        page.goto(path, wait_until="networkidle")
        expect(page.locator("html")).to_have_attribute("lang", code)
        if picture := picture_path(f"{code}-{name}.png"):
            page.screenshot(path=picture, full_page=True)
        yield name, page


def _code_in(url):
    return re.findall("/c/(.+)", url)


def test_no_text_on_a_page_bypasses_the_catalogues(visitors, hall, pseudo):
    found = {
        name: english_in(page.evaluate(_ALL_WORDS), "atoll serve --lan", *_code_in(page.url))
        for name, page in tour(visitors, hall, pseudo)
    }
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize("code", ["de", "pl"])
def test_nothing_is_cut_off_at_360_px_and_no_page_is_too_heavy(visitors, hall, code):
    faults = []
    for name, page in tour(visitors, hall, code):
        faults += [f"{name}: {one}" for one in page.evaluate(_CUT_OFF)]
        if (weight := page_weight(page)) > HEAVIEST_PAGE:
            faults.append(f"{name}: {weight} bytes")
    assert faults == []

    stranger = visitors.new(hall.url, viewport=PHONE, locale=code)
    stranger.goto("atoms", wait_until="networkidle")
    assert stranger.locator("#account-name").evaluate("(one) => one.scrollWidth <= one.clientWidth")


def test_the_globe_changes_every_tab_and_every_browser_of_the_player(visitors, hall):
    page = visitors.new(hall.url, viewport=PHONE)
    other = page.context.new_page()
    for one in page, other:
        one.goto("atoms")
    page.locator("#language").click()
    page.get_by_role("button", name="Polski").wait_for()
    if picture := picture_path("chooser.png"):
        page.screenshot(path=picture, animations="disabled")
    page.get_by_role("button", name="Polski").click()
    for one in page, other:
        expect(one.locator("html")).to_have_attribute("lang", "pl")

    elsewhere = hall.client("Ann", password="open sesame")
    browser = visitors.new(hall.url)
    call(browser, hall.url, "session", {"name": "Ann", "password": "open sesame"})
    browser.goto("atoms")
    expect(browser.locator("#account-name")).to_have_text("Ann")
    elsewhere.ok("PUT", "/language", language="es")
    expect(browser.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("code", ["de", "es"])
def test_a_paused_projector_fits_its_screen_and_a_phone_breaks_no_name(visitors, hall, code):
    page = visitors.new(hall.url, "Olga", viewport={"width": 1280, "height": 720}, locale=code)
    do = partial(command, page, hall.url)
    cup = do("create_tournament", name="Class 7B", board="5x5", clock=600)["tournament"]
    for name in "Wiśniewska", "Nowak", "Peña":
        hall.client(name).do("enter_tournament", tournament=cup)
    for act in "start_tournament", "pause_tournament":
        do(act, tournament=cup)
    page.goto(f"c/{cup}/projector")
    for part in "#stage", ".top button", "#boards .board", "#join .qr-code":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    if picture := picture_path(f"{code}-projector.png"):
        page.screenshot(path=picture)

    page.set_viewport_size(PHONE)
    page.goto(f"c/{cup}")
    name = page.locator("#standings").get_by_text("Wiśniewska")
    assert name.evaluate("(one) => one.getClientRects().length") == 1
    if picture := picture_path(f"{code}-standings.png"):
        page.screenshot(path=picture, full_page=True)
