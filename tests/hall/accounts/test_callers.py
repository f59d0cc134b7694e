import asyncio

import pytest

from atoll.hall.accounts.callers import Caller
from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from tests.support.accounts import as_operator
from tests.support.leagues import local_player
from tests.support.programs import run
from tests.support.refusals import refused


@pytest.fixture
def arrive(database):
    def arrive(*said, **more):
        return asyncio.run(Hall(database).accounts.callers.sign_in(Caller(*said, **more)))

    return arrive


def test_number_and_alias_together_are_the_same_player_in_any_case(database, arrive):
    first, again = arrive("Nemo", "7"), arrive("NEMO", "7")
    assert (first.actor, first.notice, again.notice) == (again.actor, "", "")
    assert not asyncio.run(Hall(database).accounts.account(first.actor)).guest


def test_a_reused_number_or_alias_is_a_new_player_who_is_told_so(arrive):
    arrivals = arrive("Nemo", "7"), arrive("Hook", "7"), arrive("Nemo", "8"), arrive("Nemo", "")
    assert [a.actor.name for a in arrivals] == ["Nemo", "Hook", "Nemo 2", "Nemo 3"]
    assert all("relink" in a.notice for a in arrivals[1:])
    assert "Nemo" not in arrivals[1].notice


def test_a_name_from_elsewhere_in_the_hall_is_not_handed_over(database, arrive):
    owner = local_player(database, "N" * 30)
    caller = arrive("n" * 30, "1").actor
    assert (caller.name, caller.id != owner.id) == ("n" * 28 + " 2", True)
    assert arrive("n" * 30, "1").actor == caller


def test_a_lasting_key_follows_a_change_of_alias(arrive):
    first = arrive("Nemo", "key-1", lasting=True).actor
    assert arrive("Dakkar", "key-1", lasting=True).actor == first
    assert arrive("Nemo", "key-2", lasting=True).actor.id != first.id


def test_identity_is_per_bbs(arrive):
    home = arrive("Sysop", "1").actor
    assert arrive("Sysop", "1", board="The Reef").actor == home
    others = arrive("Sysop", "1", board="The Deep"), arrive("Sysop", "1", bbs="third")
    assert [other.actor.name for other in others] == ["Sysop 2", "Sysop 3"]
    assert arrive("Sysop", "1", board="The Reef, renamed", bbs="Main").actor == home


def test_a_ban_holds_at_the_door_and_closed_registration_does_not(database, arrive):
    run("admin", "registration", "close")
    as_operator(database, "ban", arrive("Nemo", "7").actor.name)
    with refused("banned", "Nemo"):
        arrive("Nemo", "7")


def test_the_sysop_can_relink_a_caller(either_database, arrive):
    nemo, elsewhere = arrive("Nemo", "7").actor, arrive("Nemo", "7", bbs="other").actor
    arrive("Nemo", "31")
    assert "main 31 Nemo Nemo 3" in " ".join(run("admin", "caller", "list").stdout.split())
    done = run("admin", "caller", "relink", "nemo 3", "nemo")
    assert "number 31, of the BBS 'main' now plays as Nemo" in done.stdout
    assert arrive("Nemo", "31").actor.id == nemo.id
    assert arrive("Nemo", "7").actor.id != nemo.id
    assert arrive("Nemo", "7", bbs="other").actor == elsewhere


def test_relinking_needs_a_caller_and_another_player(database, arrive):
    arrive("Nemo", "7")
    local_player(database, "Ann")
    for code, *names in (
        ("unknown_caller", "Ann", "Nemo"),
        ("unknown_player", "Nemo", "Nobody"),
        ("bad_usage", "Nemo", "NEMO"),
    ):
        with refused(code):
            asyncio.run(Hall(database).accounts.callers.relink(OPERATOR, *names))
