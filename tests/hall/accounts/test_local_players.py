"""At the hall's own computer, a name with a password or a PIN asks for it."""

import asyncio

import pytest

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from tests.support.accounts import as_operator
from tests.support.programs import replies, run

PASSWORD, PIN = "a fine secret", "2468"


@pytest.fixture
def here(database, clock):
    """Runs a call on the accounts of a new process. A refusal gives its code."""

    def call(work):
        try:
            return asyncio.run(work(Hall(database, clock).accounts))
        except Refusal as refusal:
            return refusal.code

    return call


def enter(here, secret=None):
    return here(lambda accounts: accounts.local_player("Ann", secret))


def with_pin(here):
    ann = enter(here)
    here(lambda accounts: accounts.local.set_pin(ann, PIN))
    return ann


@pytest.mark.usefixtures("either_database")
def test_either_secret_lets_in_and_setting_one_ends_other_visits(here):
    snoop, ann = enter(here), enter(here)
    here(lambda accounts: accounts.set_password(ann, PASSWORD, None))
    assert here(lambda accounts: accounts.account(snoop)) == "signed_out"
    assert here(lambda accounts: accounts.local.set_pin(ann, PIN)) == "wrong_password"
    here(lambda accounts: accounts.local.set_pin(ann, PIN, PASSWORD))
    assert (enter(here), enter(here, "1111")) == ("password_needed", "wrong_password")
    for visit in ann, enter(here, PIN), enter(here, PASSWORD):
        assert here(lambda accounts, visit=visit: accounts.account(visit)).has_pin


def test_a_pin_works_only_at_this_computer_and_can_be_removed(here):
    ann = with_pin(here)
    assert here(lambda accounts: accounts.sign_in("::1", "session", "Ann", PIN)) == "wrong_password"
    assert here(lambda accounts: accounts.set_password(ann, PASSWORD, None)) == "wrong_password"
    assert here(lambda accounts: accounts.local.set_pin(ann, "12", PIN)) == "bad_password"
    here(lambda accounts: accounts.local.set_pin(ann, None, PIN))
    assert enter(here).name == "Ann"


def test_guesses_are_counted_across_processes_until_time_passes_or_a_reset(here, database, clock):
    with_pin(here)
    assert [enter(here, "0000") for _ in range(11)] == ["wrong_password"] * 10 + ["too_fast"]
    clock.now += 60
    assert (enter(here, "0000"), enter(here, PIN)) == ("wrong_password", "too_fast")
    password = as_operator(database, "reset_password", "Ann").secret
    assert (enter(here, PIN), enter(here, password).name) == ("wrong_password", "Ann")


def test_a_script_sets_a_pin_and_gives_it_in_the_environment(monkeypatch):
    assert run("pin", "--name", "Ann", typed=f"{PIN}\n").stdout.endswith("Your PIN is set.\n")
    for command in ["sinkem"], ["sinkem", "--practice"], ["puzzles"]:
        refused = run(*command, "--name", "Ann", "--json", typed="quit\n")
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "Give it in ATOLL_PASSWORD" in refused.stderr
    monkeypatch.setenv("ATOLL_PASSWORD", PIN)
    assert replies("sinkem", "--name", "Ann", typed="random\n")[0]["ok"]


def test_line_mode_asks_a_person_without_showing_what_they_type(here, terminal):
    with_pin(here)
    line = terminal("sinkem", "--name", "Ann", "--text")
    line.see("Password or PIN of Ann:")
    line.send(f"{PIN}\r")
    line.see("fleet")
    assert PIN not in line.text


def test_the_screens_set_a_pin_and_then_ask_for_it(terminal):
    replies("sinkem", "--name", "Ann", typed="random\nready\nquit\n")
    first = terminal("sinkem", "--name", "Ann")
    first.see("Carrier", "K PIN")
    first.send(f"k{PIN}\r{PIN}\r")
    first.see("Your PIN is set.")
    second = terminal("sinkem", "--name", "Ann")
    second.see("has a password or a PIN")
    second.send("1111\r")
    second.see("That is not this name's")
    assert "Carrier" not in second.text
    second.send(f"{PIN}\r")
    second.see("Carrier")


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (["sinkem", "--practice", "--name", "Ann"], None),
        (["puzzles", "--name", "Ann"], None),
        ([], "7"),
    ],
)
def test_practice_puzzles_and_the_hall_ask_for_a_password_too(here, terminal, words, keys):
    ann = enter(here)
    here(lambda accounts: accounts.set_password(ann, PASSWORD, None))
    screen = terminal(*words)
    if keys:
        screen.see("Enter the hall")
        screen.send(keys)
        screen.see("by this name")
        screen.send("\x15Ann\r")
    screen.see("has a password or a PIN")
    screen.send("not this one\r")
    screen.see("That is not this name's")
    screen.send(f"{PASSWORD}\r")
    screen.until(lambda: "Password or PIN" not in screen.text)
