"""A guest who says "That's me" is let back in by the rules of a recovery link."""

import pytest

from atoll.hall.classes.returns import REQUEST_SECONDS
from tests.hall.accounts.test_letting_back import me, sees_ships
from tests.support.classes import operate, tablet
from tests.web.api.test_leagues import league_of


def asking(hall, name):
    page = tablet(hall)
    page.asked = page.ok("POST", "/session/request", name=name)
    return page


def answer_for(page):
    return page.ask("POST", "/session/request/answer", secret=page.asked["secret"])


def allow(helper, position=0):
    request = helper.get("/me/requests")[position]
    return helper.ask("POST", f"/me/requests/{request['id']}", allow=True)


@pytest.mark.usefixtures("either_database")
def test_the_organiser_lets_in_one_browser_which_sees_no_ships(hall, ann, bob):
    league = league_of(ann, bob)
    impostor, page = asking(hall, "Bob"), asking(hall, " bob")
    page.id = bob.id
    assert answer_for(page) == {"me": None}
    assert str(page.asked["number"]) in ann.get("/me/requests")[1]["note"]
    assert "asking" in [entry["kind"] for entry in ann.get("/me/inbox")]
    assert bob.get("/me/requests") == []

    assert allow(ann, 1)["ok"]
    assert answer_for(impostor)["error"] == "not_allowed"
    assert answer_for(page)["me"]["on_trial"]
    assert not sees_ships(page, league)
    assert me(bob)["later_sign_in"]["opened"]
    assert ann.get("/me/requests") == []


def test_a_guest_with_a_stake_elsewhere_is_for_the_moderators(hall, ann, bob):
    cy, olga = hall.client("Cy"), hall.client("Olga")
    league_of(ann, cy)
    early = asking(hall, "Cy")
    league_of(bob, cy, name="Other")
    assert allow(ann)["error"] == "not_allowed"
    assert answer_for(early) == {"me": None}
    hall.clock.ahead += REQUEST_SECONDS + 1
    assert tablet(hall).ask("POST", "/session/request", name="Cy")["error"] == "not_allowed"

    operate(hall, "roles", "give", "Olga", "moderator")
    page = asking(hall, "Cy")
    assert ann.get("/me/requests") == bob.get("/me/requests") == []
    assert allow(olga)["ok"]
    assert answer_for(page)["me"]["name"] == "Cy"


def test_a_private_hall_answers_alike_for_every_name(hall, ann, bob):
    hall.client("Cy", password="a fine secret")
    league_of(ann, bob)
    assert tablet(hall).ask("POST", "/session/request", name="Cy")["error"] == "not_a_guest"
    operate(hall, "admission", "set_registration", "closed")
    pages = [asking(hall, name) for name in ("Bob", "Cy", "Nobody", "Ann")]
    assert [answer_for(page) for page in pages] == [{"me": None}] * 4
    assert [request["name"] for request in ann.get("/me/requests")] == ["Bob"]
    allow(ann)
    assert answer_for(pages[0])["me"]["name"] == "Bob"


@pytest.mark.parametrize("how", ["another league", "ban", "deletion"])
def test_a_request_goes_to_the_moderators_once_its_organiser_cant_allow_it(hall, ann, bob, how):
    olga = hall.client("Olga")
    operate(hall, "roles", "give", "Olga", "moderator")
    league_of(ann, bob)
    page = asking(hall, "Bob")
    if how == "another league":
        league_of(hall.client("Cy"), bob, name="Other")
    elif how == "ban":
        operate(hall, "accounts.admin", "ban", "Ann")
    else:
        ann.ok("DELETE", "/me")
    assert answer_for(page) == {"me": None}
    assert [entry["kind"] for entry in olga.get("/me/inbox")] == ["asking"]
    assert allow(olga)["ok"]


def test_an_organiser_is_told_at_once_that_no_moderator_can_let_them_in(hall, ann, bob):
    league_of(ann)
    operate(hall, "roles", "give", "Bob", "moderator")
    assert tablet(hall).ask("POST", "/session/request", name="Ann")["error"] == "not_allowed"
