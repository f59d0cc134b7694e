"""The web, SSH and a BBS's door all lead to the same tables and leagues."""

from contextlib import closing

import pytest

from tests.support.doors import Door
from tests.support.drop_files import door32, write
from tests.support.ssh import OpenSSH
from tests.web.api.test_leagues import berths


@pytest.mark.slow
def test_a_browser_openssh_and_a_door_share_a_game_and_a_league(serve, tmp_path):
    server = serve(ssh_port=0)
    with (
        closing(OpenSSH(tmp_path / "bob", server.ssh_port)) as computer,
        closing(Door(lambda _: write(tmp_path, "DOOR32.SYS", door32(alias="Nemo")))) as nemo,
    ):
        ann, bob = server.client("Ann"), computer.terminal("Bob")
        bob.see("Welcome, Bob!")
        nemo.see("Welcome, Nemo!")
        play_atoms(ann, bob, nemo)
        shoot(ann, bob, nemo)
        nemo.hang_up()
        assert nemo.finish() == (0, "")


def play_atoms(ann, bob, nemo):
    table, feed = ann.do("create_table", seats=["me", "open", "open"])["table"], ann.socket()
    feed.do("watch", table=table)
    for player in bob, nemo:
        player.press("1")
        player.see("Ann", "open seat")
        player.press("3", table, "ENTER")
        player.see(f"Table {table}")
    feed.next("table", lambda frame: frame["table"]["state"] == "playing")
    bob.press("DOWN")
    # Ann's A1 and Bob's B0 are both beside Nemo's corner, which his second atom explodes.
    for _ in range(2):
        ann.do("place", table=table, square="A1")
        for player in bob, nemo:
            player.see("Your turn")
            player.press("ENTER")
            player.until(lambda player=player: "Your turn" not in player.text)
    nemo.see("You win!")
    bob.see("Nemo wins!")
    over = feed.next("table", lambda frame: frame["table"]["state"] == "over")
    assert over["table"]["position"]["winner"] == 3
    for player in bob, nemo:
        player.see("rematch")
        player.press("ESC")
        player.see("Lobby")
        player.press("ESC")
        player.see("Leaderboards")


def shoot(ann, bob, nemo):
    league = 1
    ann.do("join", league=league, berths=berths())
    for player, square in (bob, "A0"), (nemo, "A1"):
        player.press("2")
        player.see("main")
        player.press("1")
        player.see("Ship Entry")
        player.press("r", "ENTER", "y")
        player.see("5 shots left")
        player.press("1", "a", "1", square)
        player.see(f"at {square}. 1 point.")
    ids = {z["player"]["name"]: z["player"]["id"] for z in ann.get(f"/leagues/{league}")["zones"]}
    ann.do("fire", league=league, target=ids["Nemo"], square="J9")
    shots = ann.get(f"/leagues/{league}/shots")
    assert [(s["shooter"]["name"], s["target"]["name"], s["square"]) for s in shots] == [
        ("Bob", "Ann", "A0"),
        ("Nemo", "Ann", "A1"),
        ("Ann", "Nemo", "J9"),
    ]
    bob.see("A1 hit")
    nemo.press("3")
    nemo.see("J9")
