"""An organiser uses every control in mid-game, and the pages and an SSH screen tell one story."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.atoms import move
from tests.browser.pages import PHONE, assert_accessible, command
from tests.browser.test_tournaments import button, confirm
from tests.support.servers import eventually
from tests.support.ssh import OpenSSH


def test_every_screen_says_who_stopped_a_game_and_why(visitors, serve, tmp_path):
    server = serve(ssh_port=0)
    olga, sam = visitors.new(server.url, "Olga"), visitors.new(server.url, "Sam", viewport=PHONE)
    plan = {"name": "Cup", "board": "3x3", "clock": 600, "pause": 0, "rounds": 3}
    code = command(olga, server.url, "create_tournament", **plan)["tournament"]
    command(sam, server.url, "enter_tournament", tournament=code)
    olga.goto(f"c/{code}")
    sam.goto(f"c/{code}")
    api = server.client()

    def table_of(name, number):
        def find():
            seen = api.get(f"/tournaments/{code}")
            (id,) = (
                one["player"]["id"] for one in seen["standings"] if one["player"]["name"] == name
            )
            games = (game for games in seen["rounds"][number - 1 :] for game in games)
            return next((game["table"] for game in games if id in game["players"]), None)

        return eventually(find)

    def tess_reads(words):
        def beside_the_board():
            return " ".join(word for row in tess.rows for word in row[44:].split())

        tess.until(lambda: "Stopped" in tess.text and words in beside_the_board())

    def sam_reads(words):
        expect(sam.locator("#headline")).to_have_text("Stopped")
        expect(sam.locator("#commentary")).to_contain_text(words)

    with closing(OpenSSH(tmp_path / "tess", server.ssh_port)) as computer:
        server.client("Ann").do("enter_tournament", tournament=code)
        tess = computer.terminal("Tess", "atoms")
        tess.see("Lobby")
        tess.press("t")
        tess.see("Join with a code")
        tess.press("j", code, "ENTER")
        tess.see("You're in")
        server.client("Bob").do("enter_tournament", tournament=code)
        button(olga, "Start round 1").click()

        first = table_of("Sam", 1)
        expect(sam).to_have_url(re.compile(first))
        move(sam, "A0")
        tess.see("Your turn", "played A0")
        tess.press("RIGHT", "ENTER")
        tess.see("Sam to move")
        button(olga, "Pause after this round").click()
        button(olga, "Add bot").click()
        confirm(olga, "Bot level 2: grabs what it can")
        button(olga, "Set result: Sam v Tess").click()
        confirm(olga, "Tess")
        for reads in sam_reads, tess_reads:
            reads("Olga stopped the game, and gave the point to Tess.")
        assert_accessible(sam)
        button(olga, "Remove Ann").click()
        confirm(olga, "Remove")
        button(olga, "Let back in: Ann").click()
        button(olga, "Remove Bot level 2").click()
        confirm(olga, "Remove")
        expect(button(olga, "Let back in: Bot level 2")).to_be_visible()
        button(olga, "Resume").click()

        # Nobody tells Sam or Tess to leave the table at which they were stopped.
        expect(sam).to_have_url(re.compile(table_of("Sam", 2)))
        tess.see(table_of("Tess", 2))
        button(olga, "Remove Bob").click()
        confirm(olga, "Remove")
        tess_reads("Olga stopped the game by removing Bob from the tournament.")
        button(olga, "End it now").click()
        confirm(olga, "End it")
        sam_reads("Olga stopped the game by ending the tournament.")
        expect(olga.locator("#podium bdi")).to_have_text(["Tess"])
        tess.press("q")
        tess.see("1st Tess", "You won!")

        said = computer.run("Tess", "atoms", first, "--text", typed="look\n").stdout
        assert "Olga stopped the game, and gave the point to Tess." in said
    sam.goto(f"t/{first}/review")
    sam.get_by_role("slider").press("End")
    sam_reads("gave the point to Tess")
    assert api.get("/leaderboards/atoms") == []
