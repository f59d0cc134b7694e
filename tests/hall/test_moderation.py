"""Roles, the one-time link, reports, and the record of acts."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from atoll.hall.hall import Hall
from atoll.store import backups
from tests.hall.accounts.test_letting_back import opened, sees_ships
from tests.permissions.world import messages
from tests.support.accounts import as_operator, give_role
from tests.web.api.test_leagues import berths

PASSWORD = "open sesame"


@pytest.fixture
def olga(hall):
    client = hall.client("Olga", password=PASSWORD)
    give_role(hall.database, "Olga", "operator")
    return client


@pytest.fixture
def max_(hall):
    client = hall.client("Max")
    give_role(hall.database, "Max", "moderator")
    return client


def new_link(hall):
    with ThreadPoolExecutor() as thread:  # A browser test has an event loop running.
        return thread.submit(asyncio.run, Hall(hall.database).roles.new_link()).result()


def record(operator):
    return [f"{one['by']}: {one['text']}" for one in operator.get("/operator/record")]


def inbox(client):
    return [one["text"] for one in client.get("/me/inbox")]


def test_the_link_makes_one_operator_who_has_a_password(hall, ann):
    first, second = new_link(hall), new_link(hall)
    claim = {"name": "Olga", "password": PASSWORD}
    assert ann.ask("POST", "/operator/claim", code=first)["error"] == "password_needed"
    assert hall.client().ask("POST", "/operator/claim", code="x", **claim)["error"] == "bad_code"
    olga = hall.client()
    assert olga.ok("POST", "/operator/claim", code=first, **claim)["me"]["role"] == "operator"
    assert new_link(hall) is None
    give_role(hall.database, "Olga", "player")
    for code in first, second:
        assert olga.ask("POST", "/operator/claim", code=code)["error"] == "bad_code"
    assert olga.ok("POST", "/operator/claim", code=new_link(hall))["me"]["role"] == "operator"


def test_the_page_can_neither_lose_the_last_operator_nor_take_one_over(hall, olga, max_):
    bob = hall.client("Bob", password="another secret")
    assert olga.refusal("give_role", player=olga.id, role="player") == "last_operator"
    for do in "ban", "reset_password", "let_back_in":
        assert olga.refusal(do, player=olga.id) == "not_allowed"
    for do in "ban", "mute", "let_back_in":
        assert max_.refusal(do, player=olga.id) == "not_allowed"
    assert olga.refusal("give_role", player=bob.id, role="operator") == "wrong_password"
    olga.do("give_role", player=bob.id, role="operator", password=PASSWORD)
    olga.do("give_role", player=olga.id, role="player")
    assert olga.refusal("mute", player=max_.id) == "not_allowed"


@pytest.mark.usefixtures("either_database")
def test_reports_wait_in_the_inbox_until_they_are_dealt_with(hall, olga, max_, ann, bob):
    bob.do("say", league=1, text="Rude")
    said = messages(ann, league=1)[-1]["id"]
    for _ in range(2):
        ann.do("report", player=bob.id, message=said)
    ann.do("report", player=bob.id)
    ann.do("report", player=max_.id)
    assert ann.refusal("report", player=olga.id, message=said) == "unknown_message"
    assert (inbox(olga), inbox(max_), inbox(ann)) == (
        ["3 reports to look at"],
        ["2 reports to look at"],
        [],
    )
    page = olga.get("/operator/page")
    assert page["reports"][0]["note"] == "Message reported by Ann"
    assert page["health"][0]["value"].startswith("4, ")
    max_.do("mute", player=bob.id)
    assert bob.refusal("say", league=1, text="More") == "muted"
    max_.do("delete_message", message=said)
    max_.do("rename", player=bob.id, name="Robert")
    olga.do("dismiss_report", player=max_.id)
    ann.do("report", player=max_.id)
    assert inbox(olga) == inbox(max_) == []
    assert record(olga)[:4] == [
        "Olga: Dismissed a report about Max.",
        "Max: Renamed Robert, who was “Bob”.",
        "Max: Removed a message from Robert.",
        "Max: Muted Robert.",
    ]


def test_a_moderators_link_lets_any_guest_in_but_shows_no_fleet(hall, olga, max_, ann, bob):
    league = ann.do("create_league", name="Class")["league"]
    bob.do("join", league=league, berths=berths())
    assert max_.refusal("let_back_in", player=ann.id) == "not_allowed"
    browser = hall.client()
    browser.id = bob.id
    browser.ok("POST", "/session/code", code=max_.do("let_back_in", player=bob.id)["secret"])
    assert sees_ships(bob, league) and not sees_ships(browser, league)
    hall.wait(8 * 86400)
    assert not sees_ships(browser, league)
    olga.do("give_role", player=bob.id, role="moderator")
    assert browser.refusal("mute", player=ann.id) == "not_allowed"


def test_only_what_was_done_is_recorded_from_the_page_and_the_shell(hall, olga, ann):
    league = ann.do("create_league", name="Class")["league"]
    ann.do("pause", league=league)
    olga.do("operate_league", league=league, act="resume")
    assert olga.refusal("operate_league", league=league, act="end_season")
    assert olga.refusal("operate_league", league=league, act="invite", text="Nobody")
    for _ in range(2):
        as_operator(hall.database, "ban", "Ann")
    assert record(olga) == [
        "The hall's computer: Banned Ann.",
        "Olga: Resumed Class.",
        "The hall's computer: Made Olga an operator.",
    ]


def test_a_download_needs_the_password_and_a_restore_keeps_roles_and_the_record(
    hall, olga, ann, tmp_path
):
    assert olga.ask("POST", "/operator/download", password="wrong")["error"] == "wrong_password"
    backup = tmp_path / "downloaded.db"
    backup.write_bytes(olga.http.post("/operator/download", json={"password": PASSWORD}).content)
    olga.do("give_role", player=ann.id, role="moderator")
    olga.do("mute", player=hall.client("Newcomer").id)
    hall.kill()
    backups.restore(hall.database, backup, tmp_path / "kept.db")
    with closing(sqlite3.connect(hall.database.path)) as restored:
        kinds = [kind for (kind,) in restored.execute("SELECT kind FROM acts ORDER BY id")]
        roles = dict(restored.execute("SELECT name, role FROM players"))
    assert kinds == ["made_operator", "backup_downloaded", "made_moderator", "muted"]
    assert roles == {"Olga": "operator", "Ann": "moderator"}


@pytest.mark.parametrize("deed", ["demoted", "deleted"])
def test_a_moderator_who_loses_the_role_gains_no_fleet(hall, olga, max_, ann, bob, deed):
    league = ann.do("create_league", name="Class")["league"]
    bob.do("join", league=league, berths=berths())
    browser = opened(hall, max_.do("let_back_in", player=bob.id)["secret"])
    hall.clock.ahead += 8 * 86400
    if deed == "demoted":
        olga.do("give_role", player=max_.id, role="player")
    else:
        max_.ok("DELETE", "/me")
    assert not sees_ships(browser, league)


def test_a_recovery_link_from_before_leads_to_no_operator(hall, olga):
    bob = hall.client("Bob", password="another secret")
    code = olga.do("let_back_in", player=bob.id)["secret"]
    olga.do("give_role", player=bob.id, role="operator", password=PASSWORD)
    assert hall.client().ask("POST", "/session/code", code=code).get("error") == "bad_code"
