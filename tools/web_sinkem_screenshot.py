"""Play a league on a real server, and save the README's picture of Sink'em in a browser.

Run as `uv run python -m tools.web_sinkem_screenshot`.
"""

import os
import tempfile
from contextlib import closing
from random import Random

from playwright.sync_api import expect, sync_playwright

from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.web.api import sinkem_views
from tests.browser.pages import Visitors, call, chromium_path
from tests.servers import Server
from tools.web_screenshots import save

PASSWORD = "only for a screenshot"
NAMES = ["Nemo", "Ahab", "Bonny", "Silver", "Grace", "Sinbad", "Zheng", "Haddock"]
ROUNDS = 26
TALK = {"Silver": "Who sank my Carrier?", "Grace": "No idea. Lovely weather"}


def next_square(rng, chart, open_squares):
    """Like a fair player: often a miss, but a wounded ship is soon finished."""
    wounded = {chart[at] for at in range(len(chart)) if at not in open_squares} - {"."}
    follow_ups = [at for at in open_squares if chart[at] in wounded]
    return rng.choice(follow_ups if follow_ups and rng.random() < 0.45 else open_squares)


def play(server):
    """A few days' worth of shots in one, and then the usual five, of which the host has some."""
    rng = Random(7)
    players = {name: server.client(name, password=PASSWORD) for name in NAMES}
    host = players[NAMES[0]]
    league = host.do("create_league", name="Third Floor", options={"shots": 100})["league"]
    charts, unshot = {}, {}
    for player in players.values():
        fleet = Fleet.random(rng)
        player.do("join", league=league, berths=sinkem_views.fleet(fleet)["berths"])
        charts[player], unshot[player] = fleet.chart, list(range(len(SQUARES)))
    rivals = [player for player in players.values() if player is not host]
    for shooter in rivals * ROUNDS:
        target = rng.choice([player for player in players.values() if player is not shooter])
        at = next_square(rng, charts[target], unshot[target])
        unshot[target].remove(at)
        shooter.do("fire", league=league, target=target.id, square=str(SQUARES[at]))
    for target in rivals:
        left = [[at for at in unshot[target] if charts[target][at] == ship] for ship in "123"]
        last = [squares[0] for squares in left if len(squares) == 1]
        if last and host.get(f"/leagues/{league}")["shots_left"] > 98:
            host.do("fire", league=league, target=target.id, square=str(SQUARES[last[0]]))
    host.do("change", league=league, options={"shots": 5})
    for name, text in TALK.items():
        players[name].do("say", league=league, text=text)
    return league


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Server(env={**os.environ, "ATOLL_HOME": home})) as server,
        sync_playwright() as playwright,
    ):
        league = play(server)
        visitors = Visitors(playwright.chromium.launch(executable_path=chromium_path()))
        page = visitors.new(
            server.url, color_scheme="light", viewport={"width": 1200, "height": 880}
        )
        call(page, server.url, "session", {"name": NAMES[0], "password": PASSWORD})
        page.goto(f"l/{league}")
        page.get_by_role("radio", name="Sinbad").click()
        page.get_by_role("gridcell", name="A6").click()
        expect(page.get_by_role("log")).to_contain_text(TALK["Grace"])
        save(page, "sinkem")


if __name__ == "__main__":
    main()
