"""Play the real hall in Chromium, and save the README's screenshots.

Run as `uv run python -m tools.web_screenshots`.
"""

import io
import os
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from atoll.games.atoms.history import History
from tests.browser.pages import Visitors, chromium_path, command
from tests.servers import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PLAYERS = ("Marina", "Kai", "Noor")
MOVES = 96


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


def shoot(visitors: Visitors, server: Server) -> None:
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


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["ATOLL_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium_path())
        with closing(Server()) as server, closing(Visitors(browser)) as visitors:
            shoot(visitors, server)


if __name__ == "__main__":
    main()
