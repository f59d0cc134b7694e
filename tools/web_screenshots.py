"""Play the real hall in Chromium, and save the manual's screenshots.

Run as `uv run --group pictures python -m tools.web_screenshots [SCENE...]`.
"""

import io
import os
import sys
import tempfile
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, Playwright, expect, sync_playwright

from atoll.games.atoms.board import Size
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.web.api.leagues import encode
from tests.browser.pages import PATIENCE_MS, Visitors, call, chromium_path, command, pick_name
from tests.support.servers import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PLAYERS = ("Marina", "Kai", "Noor")
MOVES = 96
PASSWORD = "only for a screenshot"
CAPTAINS = ["Nemo", "Ahab", "Bonny", "Silver", "Grace", "Sinbad", "Zheng", "Haddock"]
ROUNDS = 26
TALK = {"Silver": "Who sank my Carrier?", "Grace": "No idea. Lovely weather"}
PUPILS = (
    *("Ann", "Bob", "Zoë", "Li", "Priya", "Oskar", "Tom", "Ida"),
    *("Omar", "Mia", "Leo", "Sara", "Jun", "Eva", "Max", "Lola"),
)
HOST = "atoll.example.org"
"""The address in pictures of links and QR codes. Chromium is told that it is this computer."""


def save(page: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size, and dithering keeps the glows smooth.
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4)
    picture.quantize(palette=palette).save(IMAGES / f"web-{name}.png", optimize=True)


def close_game() -> list[str]:
    """Moves that leave everybody a fair share of the board, and the first seat to move."""
    rng = Random(1)
    while True:
        history = History.new(len(PLAYERS))
        while len(history.steps) < MOVES and not history.game.out:
            history = history.play(rng.choice(history.game.legal_squares()))
        if all(history.game.board.owners.count(seat) >= 15 for seat in (1, 2, 3)):
            return [str(step.move) for step in history.steps]


def shoot_atoms(visitors: Visitors, server: Server) -> None:
    home = visitors.new(server.url, color_scheme="light", viewport={"width": 1200, "height": 815})
    home.goto("")
    expect(home.locator("#demo .atom").first).to_be_visible()
    save(home, "home")

    size = {"width": 1200, "height": 720}
    page = visitors.new(server.url, PLAYERS[0], color_scheme="dark", viewport=size)
    *earlier, last = close_game()
    seats = ["me", "open", "open"]
    table = command(page, server.url, "create_table", seats=seats, clock=60, opening=earlier)[
        "table"
    ]
    kai, noor = (server.client(name) for name in PLAYERS[1:])
    for friend in kai, noor:
        friend.do("sit", table=table)
        friend.socket().do("watch", table=table)
    page.goto(f"t/{table}")
    expect(page.get_by_role("grid")).to_be_visible()
    kai.do("say", table=table, text="Nobody touch that corner")
    noor.do("say", table=table, text="This is going to be loud")
    noor.do("place", table=table, square=last)
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("loud")
    save(page, "atoms")

    page.set_viewport_size({"width": 360, "height": 720})
    page.emulate_media(color_scheme="light")
    save(page, "phone")


def next_square(rng, chart, open_squares):
    """Like a fair player: often a miss, but a wounded ship is soon finished."""
    wounded = {chart[at] for at in range(len(chart)) if at not in open_squares} - {"."}
    follow_ups = [at for at in open_squares if chart[at] in wounded]
    return rng.choice(follow_ups if follow_ups and rng.random() < 0.45 else open_squares)


def play_league(server):
    """A few days' worth of shots in one, and then the usual five, of which the host has some."""
    rng = Random(7)
    players = {name: server.client(name, password=PASSWORD) for name in CAPTAINS}
    host = players[CAPTAINS[0]]
    league = host.do("create_league", name="Third Floor", options={"shots": 100})["league"]
    charts, unshot = {}, {}
    for player in players.values():
        fleet = Fleet.random(rng)
        player.do("join", league=league, berths=encode.fleet(fleet)["berths"])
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


def shoot_sinkem(visitors: Visitors, server: Server) -> None:
    league = play_league(server)
    page = visitors.new(server.url, color_scheme="light", viewport={"width": 1200, "height": 880})
    call(page, server.url, "session", {"name": CAPTAINS[0], "password": PASSWORD})
    page.goto(f"l/{league}")
    page.get_by_role("radio", name="Sinbad").click()
    page.get_by_role("gridcell", name="A6").click()
    expect(page.get_by_role("log")).to_contain_text(TALK["Grace"])
    save(page, "sinkem")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def shoot_class(visitors: Visitors, server: Server) -> None:
    size = {"width": 1000, "height": 970}
    page = visitors.new(f"http://{HOST}", color_scheme="light", viewport=size)
    page.goto("tournaments")
    page.get_by_label("Its name").fill("Class 7B")
    page.get_by_label("Players, roughly").fill(str(len(PUPILS)))
    expect(page.locator("#length")).to_contain_text("4 rounds")
    save(page, "tournament-form")
    page.get_by_label("Between rounds").select_option("No pause")
    press(page, "Create the tournament")
    pick_name(page, "Ms Hart")
    expect(page.get_by_role("link", name="Projector view")).to_be_visible()
    code = page.url.rpartition("/")[2]

    pupils = {one.id: one for one in map(server.client, PUPILS)}
    for pupil in pupils.values():
        pupil.do("enter_tournament", tournament=code)
    page.set_viewport_size({"width": 1200, "height": 675})
    page.goto(f"c/{code}/projector")
    expect(page.locator("#clock")).to_have_text(f"{len(PUPILS)} players")
    save(page, "projector-joining")
    press(page, "Start round 1")

    rng, onlooker = Random(3), server.client()
    for number, moves in (1, 200), (2, 24):
        expect(page.locator("#projector")).to_contain_text(f"Round {number}")
        for match in onlooker.get(f"/tournaments/{code}")["rounds"][-1]:
            game = Game.new(2, Size(5, 5))
            for player in islice(cycle(match["players"]), moves):
                game, _ = game.place(square := rng.choice(game.legal_squares()))
                pupils[player].do("place", table=match["table"], square=str(square))
                if game.winner:
                    break
    page.reload()
    expect(page.locator("#boards .atom").first).to_be_visible()
    save(page, "projector")

    page.set_viewport_size({"width": 900, "height": 720})
    page.goto("classes")
    page.get_by_label("Its name").fill("Class 7C")
    press(page, "Create")
    page.get_by_label("Paste the names").fill("Ada\nBen\nCleo\nDev\nElla\nFinn")
    press(page, "Check the list")
    press(page, "Make the cards")
    expect(page.locator(".pupil-card")).to_have_count(6)
    save(page, "cards")


def shoot_office(visitors: Visitors, server: Server) -> None:
    size = {"width": 1000, "height": 760}
    page = visitors.new(
        f"http://{HOST}", color_scheme="light", viewport=size, timezone_id="Europe/London"
    )
    page.goto("sinkem")
    press(page, "Found a league")
    pick_name(page, "Robin")
    page.get_by_label("League name").fill("Second Floor")
    save(page, "league-form")
    press(page, "Open the league")
    press(page, "Random")
    save(page, "fleet")
    press(page, "Set sail")
    page.get_by_role("link", name="Organiser").click()
    press(page, "Add a password")
    page.get_by_label("New password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#guest")).to_be_hidden()
    league, rng = int(page.url.split("/")[-2]), Random(2)
    for name in "Asha", "Piet", "Wen":
        berths = encode.fleet(Fleet.random(rng))["berths"]
        server.client(name).do("join", league=league, berths=berths)
    page.reload()
    expect(page.locator("#fleets")).to_contain_text("Wen")
    save(page, "organiser")


SCENES = {
    "atoms": shoot_atoms,
    "sinkem": shoot_sinkem,
    "class": shoot_class,
    "office": shoot_office,
}


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        for name in sys.argv[1:] or SCENES:
            with tempfile.TemporaryDirectory() as home:
                os.environ["ATOLL_HOME"] = home
                shoot(playwright, name)


def shoot(playwright: Playwright, scene: str) -> None:
    arguments = ["--url", f"http://{HOST}"] if scene in ("class", "office") else []
    with closing(Server(*arguments)) as server:
        leads_here = f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{server.port}"
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=[leads_here])
        with closing(browser), closing(Visitors(browser)) as visitors:
            SCENES[scene](visitors, server)


if __name__ == "__main__":
    main()
