"""Coming back over SSH with a forgotten password, and what SSH players are advised."""

import json
from contextlib import closing

import pytest

from tests.hall.accounts.test_recovery import NEW, OLD, recovery_code
from tests.support.ssh import OpenSSH
from tests.web.api.test_leagues import league_of


@pytest.mark.parametrize("has_other_key", [False, True])
def test_a_recovery_code_lets_a_key_set_a_new_password(ssh_hall, tmp_path, has_other_key):
    web = ssh_hall.client("Ann", password=OLD)
    if has_other_key:
        lost = OpenSSH(tmp_path / "lost", ssh_hall.ssh_port)
        assert not lost.run("new", "link", web.ok("POST", "/me/code")["secret"]).returncode
    with closing(OpenSSH(tmp_path / "ann", ssh_hall.ssh_port)) as laptop:
        assert "set a new one" in laptop.run("new", "link", recovery_code("Ann")).stdout
        screen = laptop.terminal("Ann")
        screen.see("Forgot your password?")
        screen.press("a2")
        screen.see("New password", "signs out")
        screen.press(NEW, "ENTER", NEW, "ENTER")
        screen.see("Password saved")
    ssh_hall.client().ok("POST", "/session", name="Ann", password=NEW)


def test_a_key_that_an_organisers_link_let_in_sees_no_ships_and_can_be_ended(ssh_hall, tmp_path):
    ann, bob = ssh_hall.client("Ann"), ssh_hall.client("Bob")
    code = ann.do("recover", league=league_of(ann, bob), player=bob.id)["secret"]
    with closing(OpenSSH(tmp_path / "key", ssh_hall.ssh_port)) as laptop:
        assert not laptop.run("new", "link", code).returncode
        said = laptop.run("Bob", "sinkem", "--league", "Crew", "--json", typed="look\n").stdout
        assert json.loads(said)["zone"] == [".........."] * 10
        screen = laptop.terminal("Bob")
        screen.see("Ann let you back in", "are not shown")
        bob.ok("DELETE", "/me/later-sign-ins")
        screen.see("no longer signed in")


def test_a_guest_on_the_screens_is_told_of_a_link_and_ends_it(ssh_hall, tmp_path):
    ann, bob = ssh_hall.client("Ann"), ssh_hall.client("Bob")
    league, own = league_of(ann, bob), bob.ok("POST", "/me/code")["secret"]
    with closing(OpenSSH(tmp_path / "keyless", ssh_hall.ssh_port, keys=())) as laptop:
        screen = laptop.terminal("Bob")
        screen.see("Enter a one-time code")
        screen.press("c", own, "ENTER")
        screen.see("Welcome, Bob")
        code = ann.do("recover", league=league, player=bob.id)["secret"]
        screen.see("Recovery link: see your account")
        screen.press("ae")
        screen.see("Ann has made a recovery link", "End it")
        screen.press("e")
        screen.until(lambda: "ecovery link" not in screen.text)
    assert ssh_hall.client().ask("POST", "/session/code", code=code)["error"] == "bad_code"


def test_a_lone_ssh_player_is_not_advised_to_run_a_local_command(ssh_hall, tmp_path):
    laptop = OpenSSH(tmp_path / "ann", ssh_hall.ssh_port)
    said = laptop.run("Ann", "sinkem", "--text", typed="random\nready\n").stdout
    assert "--practice" in said
    assert "atoll sinkem" not in said


def test_the_account_page_lists_keys_and_removes_any_but_the_only_way_in(ssh_hall, tmp_path):
    web = ssh_hall.client("Ann")
    laptop = OpenSSH(tmp_path / "laptop", ssh_hall.ssh_port)
    assert not laptop.run("Ann", "link", web.ok("POST", "/me/code")["secret"]).returncode
    (key,) = web.get("/me/page")["keys"]
    refusal = web.ask("DELETE", f"/me/keys/{key['id']}")
    assert (refusal["error"], refusal["message"]) == ("last_key", key["action"]["unavailable"])
    web.ok("PUT", "/me/password", password=NEW)
    web.ok("DELETE", f"/me/keys/{key['id']}")
    assert web.get("/me/page")["keys"] == []
