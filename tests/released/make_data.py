"""Have the installed Atoll write sample data: `python -m tests.released.make_data FOLDER`."""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.doors import Door
from tests.support.drop_files import door32, write
from tests.support.emulator import Terminal
from tests.support.programs import Program, replies, run
from tests.support.servers import Server, eventually
from tests.support.ssh import OpenSSH
from tests.support.tournaments import Cup

PASSWORD = "a fine secret"
BERTHS = [{"ship": n, "square": f"{row}0", "heading": "E"} for n, row in enumerate("ABCDE", 1)]


@contextmanager
def webhook_receiver(status):
    """Gives its URL, and a list that fills with the posts."""
    posts = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/hook", posts
        finally:
            server.shutdown()


def ssh_client(folder, port):
    """Its key is the same every time, so no key file is kept."""
    folder.mkdir(exist_ok=True)
    key = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    (folder / "id").touch(0o600)
    (folder / "id").write_bytes(key.private_bytes(*form, serialization.NoEncryption()))
    return OpenSSH(folder, port)


def host_key(client):
    return (client.folder / "known_hosts").read_text().split()[1:3]


def messages(client, **place):
    socket = client.socket()
    socket.do("watch", **place)
    return socket.next("messages")["messages"]


def admin(*arguments):
    done = run("admin", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def play_tables(ann, bob, once):
    finished = once("create_table", board="3x3")["table"]
    bob.do("sit", table=finished)
    for player, square in (ann, "A0"), (bob, "A1"), (ann, "C2"), (bob, "C1"), (ann, "C2"):
        player.do("place", table=finished, square=square)
    bob.do("resign", table=finished)
    bob.do("say", table=finished, text="Good game, Zoë ☺")
    running = ann.do("create_table", board="9x6", clock=3600, public=False)["table"]
    bob.do("sit", table=running)
    once("place", table=running, square="A0")
    once("say", table=running, text="Your move")
    waiting = ann.do("create_table", seats=["me", "open", 1])["table"]
    return {"finished": finished, "running": running, "waiting": waiting}


def play_league(ann, bob, eve, once, webhook):
    options = {"invite_only": True, "shots": 7, "timezone": "Europe/Oslo"}
    league = once("create_league", name="Club", options=options)["league"]
    admin("webhook", "set", "Club", webhook, "--service", "ntfy")
    invitation = ann.get(f"/leagues/{league}")["invitation"]
    for player in bob, eve:
        player.do("accept_invitation", league=league, code=invitation)
    for player in ann, bob:
        player.do("join", league=league, berths=BERTHS)
    ann.do("fire", league=league, target=bob.id, square="A0")
    bob.do("fire", league=league, target=ann.id, square="J9")
    once("end_season", league=league)
    for player in ann, bob, eve:
        player.do("join", league=league, berths=BERTHS)
    once("fire", league=league, target=bob.id, square="B0")
    ann.do("mark_read", league=league, season=2, shots=1)
    bob.do("fire", league=league, target=eve.id, square="C0")
    ann.do("remove_fleet", league=league, player=eve.id)
    once("say", league=league, text="Welcome to season 2")
    return league


def play_practice(pat):
    """One season is abandoned, and the next is left running."""
    for afresh in False, True:
        league = pat.do("practice", level=1, afresh=afresh)["league"]
        pat.do("join", league=league, berths=BERTHS)
        bot = next(z for z in pat.get(f"/leagues/{league}")["zones"] if z["level"])["player"]["id"]
        pat.do("fire", league=league, target=bot, square="A0")
        pat.do("end_day", league=league)
    return league


def play_tournaments(server, ann):
    """Three that are over, with byes and the organiser's decisions, and one left running."""

    def cup(prefix, players, **plan):
        made = Cup(server, *(f"{prefix} {n}" for n in range(players)), organiser=ann, **plan)
        made.run("start_tournament")
        return made

    swiss, robin = cup("Swiss", 5, rounds=2), cup("Robin", 3, format="round_robin")
    for played, rounds in (swiss, 2), (robin, 3):
        for number in range(1, rounds + 1):
            for match in played.round(number):
                played.play(match)
        played.finished()
    cut_short = cup("Short", 5)
    first, _ = cut_short.round(1)
    cut_short.run("correct_result", table=first["table"], winner=first["players"][1])
    cut_short.run("end_tournament")
    running = cup("Running", 4, rounds=2, clock=3600)
    done, left = running.round(1)
    running.play(done)
    eventually(lambda: any(running.points().values()))
    return {
        "tournaments": [one.code for one in (swiss, robin, cut_short, running)],
        "tournament game": [left["table"], *(running.players[p].token for p in left["players"])],
    }


def state_wishes(ann, bob, pat):
    ann.do("hide", hidden=True)
    ann.do("block", player=pat.id)
    bot = ann.ok("POST", "/me/bots", name="Deep")
    admin("hall", "--name", "Harbour", "--welcome", "Be kind")
    admin("ntfy", "https://ntfy.invalid")  # Nothing is sent, as Ann wants no kind of reminder.
    choices = {"kinds": [], "quiet_from": 23, "quiet_until": 6, "timezone": "Asia/Tokyo"}
    ann.ok("PUT", "/me/reminders", **choices)
    ann.ok("POST", "/me/reminders/ntfy", timezone="Asia/Tokyo")
    ann.ok("POST", f"/puzzles/{ann.get('/puzzles/daily')['id']}/solution", moves=[])
    ann.ok("POST", f"/puzzles/{ann.get('/puzzles/run')['id']}/solution", moves=[])
    challenge = bob.do("challenge", player=ann.id, clock=86400)["table"]
    return {"bot token": bot["secret"], "challenge": challenge}


def make_hall(folder, scratch):
    with ExitStack() as stack:
        webhook, posts = stack.enter_context(webhook_receiver(500))
        server = stack.enter_context(closing(Server(ssh_port=0)))
        ann = server.client("Ann", password=PASSWORD)
        bob, eve, pat, troll = map(server.client, ("Bob", "Eve", "Pat", "Troll"))
        browser, commands = server.client(), []
        browser.ok("POST", "/session", name="Ann", password=PASSWORD)

        def once(do, **fields):
            command = {"id": f"once-{len(commands)}", "do": do, **fields}
            commands.append([command, ann.ok("POST", "/commands", **command)])
            return commands[-1][1]

        tables = play_tables(ann, bob, once)
        league, practice = play_league(ann, bob, eve, once, webhook), play_practice(pat)
        ssh = ssh_client(scratch / "ssh", server.ssh_port)
        assert ssh.run("Sam", "sinkem", "--json", typed="random\nready\n").returncode == 0
        with closing(Door(lambda _: write(scratch / "bbs", "DOOR32.SYS", door32("Dora")))) as door:
            door.see("Welcome, Dora")
        features = play_tournaments(server, ann) | state_wishes(ann, bob, pat)
        admin("player", "rename", "Dora", "Dorothy")
        admin("player", "ban", "Troll")
        admin("registration", "close")
        eventually(lambda: posts and len(ann.get(f"/players/{ann.id}")["ratings"]) == 2)
        views = [
            *(f"/tables/{table}{view}" for table in tables.values() for view in ("", "/replay")),
            *(f"/leagues/{league}{view}?season={n}" for n in (1, 2) for view in ("", "/shots")),
            *(f"/leagues/{league}/news", "/leagues/1", f"/players/{ann.id}", "/me/tokens"),
            *("/leaderboards/atoms", "/leaderboards/sinkem", "/lobby"),
            *("/me/privacy", "/me/bots", "/me/reminders", "/me/ladder", "/puzzles/run"),
            *(f"/tournaments/{code}" for code in features["tournaments"]),
            f"/leagues/{league}/seasons",
        ]
        practice_views = [
            f"/leagues/{practice}{v}?season={n}" for n in (1, 2) for v in ("", "/shots")
        ]
        places = {"table": tables["finished"]}, {"table": tables["running"]}, {"league": league}
        players = {"Ann": ann, "Bob": bob, "Eve": eve, "Pat": pat, "Troll": troll}
        notes = features | {
            "time": time.time(),
            "tokens": {name: player.token for name, player in players.items()},
            "cookies": dict(browser.http.cookies),
            "host key": host_key(ssh),
            "tables": tables,
            "league": league,
            "practice": practice,
            "post": posts[0],
            "commands": commands,
            "messages": [[place, messages(ann, **place)] for place in places],
            **{f"Ann {path}": ann.get(path) for path in views},
            **{f"Pat {path}": pat.get(path) for path in practice_views},
        }
        admin("backup", folder / "backup.db")
    with closing(sqlite3.connect(scratch / "home/atoll.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(scratch / "home/atoll.db", folder)
    return notes


def make_local_files(folder, scratch):
    shared = scratch / "shared.atoms"
    with closing(Program("atoms", shared, "--name", "Ann", "--board", "5x4")) as ann:
        ann.ask("look")
        with closing(Program("atoms", shared, "--name", "Zoë")) as zoe:
            zoe.ask("start")
            for player, line in (ann, "A0"), (zoe, "resign"), (ann, "start"):
                assert player.ask(line)["ok"]
            first, second = (ann, zoe) if ann.ask("look")["seat"] == 1 else (zoe, ann)
            assert first.ask("A0")["ok"] and second.ask("E3")["ok"]
            position = ann.ask("look")
    shutil.copy(shared, folder)
    saved = replies("atoms", "--bot", 2, "--seat", 2, "--board", "9x6", typed="A0\nI5\nE3\n")[-1]
    shutil.copy(next((scratch / "home/atoms").iterdir()), folder / "saved-game.txt")
    with closing(Terminal("sinkem", "--name", "Zoë")) as terminal:
        terminal.see("Ship Entry")
        terminal.send("\x03")
        terminal.until(lambda: terminal.process.poll() is not None)
    shutil.copy(scratch / "home/settings.json", folder)
    return {"shared file": position, "saved game": saved}


def main(folder):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("ATOLL_DB", None)
        os.environ.update(ATOLL_HOME=f"{scratch}/home", no_proxy="127.0.0.1")
        notes = make_local_files(folder, Path(scratch)) | make_hall(folder, Path(scratch))
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in notes.items())
    (folder / "expected.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
