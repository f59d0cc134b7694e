"""Play the real program in a terminal emulator, and save the manual's screenshots.

Run as `uv run --group pictures python -m tools.screenshots`. It needs the DejaVu Sans Mono font,
and OpenSSH.
"""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.local.games import LocalGames
from atoll.store.sqlite import SQLite
from tests.support.emulator import Terminal
from tests.support.leagues import DAY, OpenLeague, arrive
from tests.support.servers import Server
from tests.support.ssh import OpenSSH
from tools.picture import save_picture

RECORD = Path(__file__).parent.parent / "tests" / "records" / "long-winning-cascade.txt"
IMAGES = Path(__file__).parent.parent / "docs" / "images"


def shoot(name, arguments, *steps):
    """Each step is keys to press and text to wait for."""
    with closing(Terminal(*arguments, size=(80, 24), env={"TERM": "xterm-256color"})) as terminal:
        terminal.see("ATOLL")
        for keys, text in steps:
            terminal.press(*keys)
            terminal.see(text)
        terminal.listen(0.6)
        save_picture(terminal.screen, IMAGES / f"{name}.png")


def play_atoms(home):
    rng, game = Random(5), LocalGames(home / "atoms").begin(History.new(3))
    for _ in range(72):
        game.play(rng.choice(game.history.game.legal_squares()))


def play_league(home):
    rng, now = Random(4), time.time() - 6 * DAY
    with closing(SQLite(home / "atoll.db")) as database:
        league = OpenLeague(database, clock=lambda: now)
        visits = [arrive(league, name) for name in ("Nemo", "Ahab", "Bonny", "Silver")]
        for visit in visits:
            visit.join(Fleet.random(rng))
        for _ in range(6):
            visits[0].view()
            visits[0].leave()
            for visit in visits * 5:
                target = rng.choice([other for other in visits if other is not visit]).player.id
                marks = visit.view(target).enemy.marks
                free = [at for at, mark in enumerate(marks) if mark == "."]
                hits = [at for at, mark in enumerate(marks) if mark == "x"]
                near = [at for at in free if any(abs(at - hit) in (1, 10) for hit in hits)]
                visit.fire(target, SQUARES[rng.choice(near or free)])
            now += DAY


def play_over_ssh(home):
    rng, game = Random(8), Game.new(3)
    with (
        closing(Server(ssh_port=0)) as server,
        closing(OpenSSH(home / "ssh", server.ssh_port)) as ssh,
    ):
        nemo = server.client()
        code = ssh.run("Nemo", "code").stdout.strip()
        nemo.ok("POST", "/session/code", code=code)
        nemo.use(nemo.ok("POST", "/me/tokens", label="picture")["secret"])
        ahab, bonny = server.client("Ahab"), server.client("Bonny")
        table = nemo.do("create_table", seats=["me", "open", "open"], clock=60)["table"]
        for rival in ahab, bonny:
            rival.do("sit", table=table)
            rival.socket().do("watch", table=table, present=True)
        for player in [nemo, ahab, bonny] * 20:
            game, _ = game.place(square := rng.choice(game.legal_squares()))
            player.do("place", table=table, square=str(square))
        bonny.do("say", table=table, text="That corner is mine.")
        ahab.do("say", table=table, text="Not for long!")
        terminal = ssh.terminal("Nemo", size=(80, 24), env={"TERM": "xterm-256color"})
        terminal.see("Welcome")
        terminal.press("13", table, "ENTER", "DOWN", "DOWN", "RIGHT", "RIGHT", "RIGHT")
        terminal.see("Not for long")
        terminal.listen(0.6)
        save_picture(terminal.screen, IMAGES / "hall.png")


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ATOLL_HOME"] = folder
        shoot("home", [])
        play_atoms(Path(folder))
        shoot("atoms", ["atoms", "-L", "--resume"], ("sssddd", "to move"))
        shoot("review", ["replay", RECORD, "--review"], ("", "Turning point"), ("nn", "chose"))
        play_league(Path(folder))
        shoot("sinkem-home", ["sinkem", "--name", "Nemo"], ("", "Today ends"))
        shoot("sinkem-enemy", ["sinkem", "--name", "Nemo"], (["1b", "UP", "RIGHT"], "Enemy"))
        shoot("sinkem-entry", ["sinkem", "--name", "Drake"], ("1B1E2D8S3H", "column"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ATOLL_HOME"] = folder
        play_over_ssh(Path(folder))


if __name__ == "__main__":
    main()
