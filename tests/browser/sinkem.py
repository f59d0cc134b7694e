"""Drives the pages of Sink'em."""

import re

from playwright.sync_api import expect

from tests.browser.pages import command

ROWS = "ABCDE"
BERTHS = [{"ship": n, "square": f"{row}0", "heading": "E"} for n, row in enumerate(ROWS, 1)]
FLEET = [
    f"{row}{n}" for row, length in zip(ROWS, (5, 4, 3, 3, 2), strict=True) for n in range(length)
]


def square(page, name):
    return page.locator(f"[data-square={name}]:visible")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(page, name, label):
    expect(square(page, name)).to_have_accessible_name(f"{name}, {label}" if label else name)


def says(place, text):
    """Names come wrapped in invisible marks, which keep right-to-left ones in their place."""
    expect(place).to_contain_text(re.compile("[\u2068\u2069]?".join(map(re.escape, text))))


def create_league(server, page, **options):
    return command(page, server.url, "create_league", name="Lunch", options=options)["league"]


def await_entry(page):
    """Until its script has come, the squares on show are those of a rival's zone."""
    expect(page.get_by_role("heading", name="Hide your fleet")).to_be_visible()


def set_sail(page):
    button(page, "Random").click()
    expect(button(page, "Set sail")).to_be_enabled()
    button(page, "Set sail").click()
    expect(page.get_by_role("radio", name="(you)")).to_be_visible()


def open_battle(hall, visitors, *rivals, **options):
    """Ann runs a league, and has a fleet in it as each rival has. Her page is still blank."""
    page = visitors.new(hall.url, "Ann")
    league = create_league(hall, page, **options)
    command(page, hall.url, "join", league=league, berths=BERTHS)
    clients = [hall.client(name) for name in rivals]
    for client in clients:
        if options.get("invite_only"):
            code = page.request.get(f"api/v1/leagues/{league}").json()["invitation"]
            client.do("accept_invitation", league=league, code=code)
        client.do("join", league=league, berths=BERTHS)
    return page, league, *clients


def player_id(page):
    return page.request.get("api/v1/session").json()["me"]["id"]


def fail_once(page, pattern, unless=lambda request: False):
    failed = []

    def answer(route):
        if failed or unless(route.request):
            return route.continue_()
        failed.append(route.request)
        return route.abort()

    page.route(pattern, answer)
