"""What SSH players do, through the real OpenSSH client."""

import json
import re
import signal
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.support.emulator import mouse, pasted
from tests.support.programs import ATOLL, run
from tests.support.servers import eventually
from tests.support.ssh import OpenSSH


@pytest.fixture
def computer(tmp_path):
    made = []

    def make(hall, folder="ann", keys=("id",)):
        made.append(OpenSSH(tmp_path / folder, hall.ssh_port, keys))
        return made[-1]

    yield make
    for one in made:
        one.close()


def name_of(computer, name):
    """Whom the hall takes this computer for."""
    done = computer.run(name, "sinkem", "--text")
    return re.search(r"You are (.*)\.", done.stdout)[1] if not done.returncode else done.stderr


def test_scores_tells_what_the_key_may_see_and_makes_no_account(ssh_hall, computer):
    ann, eve = computer(ssh_hall), computer(ssh_hall, "eve")
    run("admin", "league", "create", "crew")
    typed = "random\nready\nsay Ahoy \x1b[2J\nwall\nleagues\n"
    done = ann.run("Ann", "sinkem", "--json", "--league=crew", typed=typed)
    *_, wall, listed = map(json.loads, done.stdout.splitlines())
    assert [(one["name"], one["text"]) for one in wall["wall"]] == [("Ann", "Ahoy [2J")]
    fleets = [(one["name"], one["has_fleet"]) for one in listed["leagues"]]
    assert fleets == [("main", False), ("crew", True)]
    told = "League crew. Season 1.\n1. Ann, 0 points, 5 ships afloat.\n"
    assert ann.run("Ann", "scores").stdout == eve.run("Eve", "scores --league crew").stdout == told
    run("admin", "league", "set", "crew", "--invite-only")
    shut_out = eve.run("Eve", "scores --json --league crew")
    assert (shut_out.returncode, json.loads(shut_out.stdout)["error"]) == (1, "not_invited")
    assert "Eve" not in run("admin", "player", "list").stdout


def test_who_tells_of_those_who_do_not_hide(ssh_hall, computer):
    bob, cy = ssh_hall.client("Bob"), ssh_hall.client("Cy")
    cy.do("hide")
    bob.socket()
    cy.socket().do("seek", board="5x5")
    eventually(lambda: cy.get("/online")["online"])
    assert computer(ssh_hall).run("Eve", "who").stdout.splitlines() == [
        "Online: Bob.",
        "Somebody wants a game: 5x5, no clock.",
    ]


def test_a_challenge_is_made_in_line_mode(ssh_hall, computer):
    bob = ssh_hall.client("Bob")
    done = computer(ssh_hall).run("Eve", "hall --json", typed="challenge Bob days\n")
    assert json.loads(done.stdout)["table"] == bob.get("/me/inbox")[0]["table"]


def test_ssh_plays_a_browser_with_keys_and_mouse_and_leaves_the_terminal_as_it_was(
    ssh_hall, computer
):
    bob, ann = ssh_hall.client("Bob"), computer(ssh_hall).terminal("Ann")
    table = bob.do("create_table", seats=["open", "me"], board="3x3")["table"]
    ann.see("Welcome, Ann!")
    ann.resize((60, 20))
    ann.see("window bigger")
    ann.resize((120, 40))
    ann.see("Welcome, Ann!")
    ann.press("13", pasted(f"{ssh_hall.url}/t/{table}"), "ENTER")
    ann.see("Your turn")
    ann.press("ENTER")
    ann.see("Bob to move")
    bob.do("place", table=table, square="A1")
    ann.see("Bob played A1")
    x, y = ann.find("║")
    ann.press("DOWN", mouse(x + 2, y))
    ann.see("You win!")
    assert bob.get(f"/tables/{table}")["state"] == "over"
    ann.press("\x03")
    assert ann.finish() == 0
    assert b"\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l" in ann.raw


def test_a_key_is_the_account_whatever_the_name_and_whichever_key_comes_first(ssh_hall, computer):
    assert name_of(computer(ssh_hall), "Ann") == "Ann"
    assert name_of(computer(ssh_hall, "bob"), "Bob") == "Bob"
    assert name_of(computer(ssh_hall), "root") == name_of(computer(ssh_hall), "Bob") == "Ann"
    assert name_of(computer(ssh_hall, keys=("newer", "id")), "ann") == "Ann"


def test_a_taken_name_is_never_handed_over(ssh_hall, computer):
    ssh_hall.client("Web")
    assert name_of(computer(ssh_hall), "Ann") == "Ann"
    run("sinkem", "--name", "Local", "--json")
    for name in "ANN", "Web", "Local":
        assert "is taken" in name_of(computer(ssh_hall, "eve"), name)
    assert "is taken" in name_of(computer(ssh_hall, "keyless", keys=()), "Ann")
    eve = computer(ssh_hall, "eve")
    screen = eve.terminal("Ann")
    screen.see("Hello, Ann!", "That name is taken")
    screen.press("n", "ann", "ENTER")
    screen.see("'ann' is taken")
    screen.press("\x15Eve", "ENTER")
    screen.see("Welcome, Eve!")
    assert name_of(eve, "Eve") == name_of(eve, "Ann") == "Eve"


def test_a_code_links_a_key_and_a_browser_either_way_round(ssh_hall, computer):
    web, laptop = ssh_hall.client("Ann"), computer(ssh_hall)
    code = web.ok("POST", "/me/code")["secret"]
    screen = laptop.terminal("Ann")
    screen.see("That name is taken")
    screen.press("c", code.lower(), "ENTER")
    screen.see("Welcome, Ann!")
    assert name_of(laptop, "Ann") == "Ann"
    desktop = computer(ssh_hall, "desktop")
    assert "wrong, used" in desktop.run("Ann", "link", code).stderr
    assert desktop.run("Ann", "link", laptop.run("Ann", "code").stdout.strip()).returncode == 0
    code = desktop.run("Ann", "code").stdout.strip()
    assert ssh_hall.client().ok("POST", "/session/code", code=code)["me"]["id"] == web.id


def test_a_key_moves_to_a_web_account_from_inside_and_can_be_removed(ssh_hall, computer):
    web = ssh_hall.client("Ann", password="open sesame")
    screen = computer(ssh_hall).terminal("login")
    screen.see("Welcome, login!")
    screen.press("a3", web.ok("POST", "/me/code")["secret"], "ENTER")
    screen.see("Welcome, Ann!")
    screen.press("a", "END", "ENTER", "y")
    assert screen.finish() == 1
    assert b"You are no longer signed in as Ann" in screen.raw


def test_without_a_key_a_guest_gets_in_and_a_password_brings_them_back(ssh_hall, computer):
    library = computer(ssh_hall, keys=())
    first = library.terminal("Dee")
    first.see("Hello, Dee!")
    first.press("g")
    first.see("Welcome, Dee!", "You're a guest")
    first.press("q")
    assert first.finish() == 0
    second = library.terminal("Dee")
    second.see("That name is taken")
    code = re.search(rb"one-time code:\s+(\S+)", first.raw)[1].decode()
    second.press("c", f"https://hall.example/recover#{code}", "ENTER")
    second.see("Welcome, Dee!")
    second.press("a2", "open sesame", "ENTER", "open sesame", "ENTER")
    second.see("Password saved")
    third = library.terminal("Dee")
    third.see("Password:")
    third.press("wrong", "ENTER")
    third.until(lambda: third.text.count("Password:") == 2)
    third.press("open sesame", "ENTER")
    third.see("Welcome, Dee!")


def test_a_password_links_a_key_only_if_the_player_agrees(ssh_hall, computer):
    ssh_hall.client("Ann", password="open sesame")
    for folder, answer in ("friend", "n"), ("own", "y"):
        screen = computer(ssh_hall, folder).terminal("Ann")
        screen.see("That name is taken")
        screen.press("p", "ENTER", "open sesame", "ENTER", answer)
        screen.see("Welcome, Ann!")
        assert (name_of(computer(ssh_hall, folder), "Ann") == "Ann") == (answer == "y")


def test_line_mode_answers_each_line_once_and_ends_with_its_input(ssh_hall, computer):
    ann, bob = computer(ssh_hall), computer(ssh_hall, "bob")
    assert bob.run("Zoë", "sinkem", "--text", typed="random\nready\nquit\nlook").returncode == 0
    typed = f"\ufeffrandom\r\n\nready\n{'x' * 50_000}\nfire A0 zoë\nscores"
    done = ann.run("Ann", "sinkem", "--json", "--league", "MAIN", typed=typed)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [reply["ok"] for reply in replies] == [True, True, False, True, True]
    assert replies[3]["shots_left"] == 4
    typed = "random\nready\nend\n"
    done = ann.run("Ann", "sinkem --json --practice --level 1", typed=typed)
    assert json.loads(done.stdout.splitlines()[-1])["day"] == 2
    done = ann.run("Ann", "sinkem --json --league nowhere")
    assert (done.returncode, done.stderr) == (1, "There is no league 'nowhere'.\n")


def test_line_mode_plays_atoms_and_edits_lines_on_a_terminal(ssh_hall, computer, tmp_path):
    bob = ssh_hall.client("Bob")
    table = bob.do("create_table", seats=["me", "open"])["table"]
    ann = computer(ssh_hall).terminal("Ann", "atoms", "--text", table)
    ann.see("Bob to move")
    ann.press("oops", "\x1b\x7f", "\x1bb", "ESC", "waix", "BACKSPACE", "t", "ENTER")
    bob.do("place", table=table, square="A0")
    ann.see("Bob played A0", "Your turn")
    ann.press("a0\r", f"save {tmp_path / 'record'}\r", "say hello\r", "chat\r", "resign\r")
    ann.see("another player's atoms", "is not a command", "Ann: hello", "called off")
    ann.press("\x04")
    assert ann.finish() == 0
    assert not (tmp_path / "record").exists()


@pytest.mark.slow
def test_serve_keeps_its_host_key_outlasts_a_restore_and_says_goodbye(serve, computer, tmp_path):
    server = serve(ssh_port=0)
    assert f"ssh -p {server.ssh_port} NAME@127.0.0.1" in server.greeting
    assert server.client().get("/session")["ssh_port"] == server.ssh_port
    ann, greeting = computer(server), server.greeting
    assert name_of(ann, "Ann") == "Ann"
    server.restart()
    screen = ann.terminal("Ann", options=["-oStrictHostKeyChecking=yes"])
    screen.see("Welcome, Ann!")
    # The link that makes an operator is new each time.
    assert server.greeting.partition("#claim=")[0] == greeting.partition("#claim=")[0]
    for command in ("backup", tmp_path / "copy"), ("restore", tmp_path / "copy"):
        assert run("admin", *command).returncode == 0
    screen.finish()
    assert b"restored from a backup" in screen.raw
    screen = ann.terminal("Ann")
    screen.see("Welcome, Ann!")
    server.process.send_signal(signal.SIGTERM)
    screen.finish()
    assert b"\x1b[?1049lThe hall is closing" in screen.raw
    server.process.communicate()
    assert server.process.returncode == 0
    assert "Warning" not in server.log()


@pytest.mark.slow
def test_only_a_port_that_was_asked_for_must_be_free():
    with socket.socket() as usual, socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--port", 0, "--ssh-port", port)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert f"'{port}'" in done.stderr
        with suppress(OSError):  # Taken by something else is just as good.
            usual.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            usual.bind(("127.0.0.1", 2222))
            usual.listen()
        command = [*ATOLL, "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            first, second = process.stdout.readline(), process.stdout.readline()
            process.kill()
    assert first.startswith("SSH is off") and second.startswith("Atoll is open")


def test_status_tells_the_inbox_and_the_screens_give_the_title_back(ssh_hall, computer):
    ann, bob = computer(ssh_hall), ssh_hall.client("Bob")
    unknown = ann.run("Ann", "status")
    assert (unknown.returncode, unknown.stdout) == (1, "") and "your key" in unknown.stderr
    assert json.loads(ann.run("Ann", "status", "--json").stdout)["error"] == "signed_out"
    screen = ann.terminal("Ann")
    screen.see("Welcome, Ann")
    assert ann.run("Ann", "status").stdout == "Atoll: nothing waits for Ann.\n"
    table = bob.do("create_table", seats=["open", "me"])["table"]
    ann.run("Ann", "atoms", "--json", table)
    screen.until(lambda: screen.screen.title == "(1) Atoll" and b"\a" in screen.raw)
    told, link = ann.run("Ann", "status").stdout.splitlines()
    assert told == "Atoll: Your turn against Bob." and link.endswith(f"/t/{table}")
    (entry,) = json.loads(ann.run("Ann", "status", "--json").stdout)["inbox"]
    assert (entry["kind"], entry["url"]) == ("your_turn", link)
    screen.press("q")
    screen.finish()
    assert (screen.raw.count(b"\x1b[22;2t"), screen.raw.count(b"\x1b[23;2t")) == (1, 1)
