"""A browser has one session, and reminders end with the way in that set them up."""

import pytest

from atoll.hall.accounts.let_in import TRIAL_SECONDS
from tests.hall.accounts.test_letting_back import link, me, opened, sees_ships
from tests.support.classes import class_of, operate, tablet
from tests.web.api.test_leagues import berths, league_of

PASSWORD = "a fine secret"


def devices(client):
    return client.get("/me/reminders")["devices"]


def turn_push_on(client, receiver):
    return client.ok("POST", "/me/reminders/push", **receiver.browser().subscription)


def stored_devices(hall):
    with hall.database.read() as connection:
        query = "SELECT 1 FROM devices WHERE credential IN (SELECT digest FROM credentials)"
        return len(list(connection.execute(query)))


@pytest.fixture
def ntfy(hall, receiver):
    operate(hall, "reminders", "set_ntfy_server", receiver.url)


def test_an_organisers_link_gets_only_its_own_reminders_and_they_end_with_it(
    hall, ntfy, receiver, ann, bob
):
    turn_push_on(bob, receiver)
    own = bob.ok("POST", "/me/reminders/ntfy")["devices"]
    anns = opened(hall, link(ann, league_of(ann, bob), bob))
    assert devices(anns) == []
    for device in own:
        refused = anns.ask("DELETE", f"/me/reminders/devices/{device['id']}")
        assert refused["error"] == "unknown_device"
    for _ in range(2):
        (made,) = anns.ok("POST", "/me/reminders/ntfy")["devices"]
    assert devices(bob) == [*own, made]
    bob.ok("DELETE", "/me/later-sign-ins")
    assert devices(bob) == own


def test_after_its_week_a_links_sign_in_can_end_an_old_topic_but_not_read_it(hall, ntfy, ann, bob):
    bob.ok("POST", "/me/reminders/ntfy")
    phone = opened(hall, link(ann, league_of(ann, bob), bob))
    hall.wait(TRIAL_SECONDS + 1)
    (old,) = devices(phone)
    assert old["url"] is None
    phone.ok("DELETE", f"/me/reminders/devices/{old['id']}")
    assert devices(bob) == []


def test_a_new_card_ends_the_old_cards_topic(hall, ntfy, ann):
    path, (card,) = class_of(ann, "Cy")
    tablet(hall, card["code"]).ok("POST", "/me/reminders/ntfy")
    assert stored_devices(hall) == 1
    ann.ok("POST", f"{path}/cards", player=card["player"]["id"])
    assert stored_devices(hall) == 0


def test_a_password_reset_ends_the_topic(hall, ntfy):
    hall.client("Cy", password=PASSWORD)
    (thief := tablet(hall)).ok("POST", "/session", name="Cy", password=PASSWORD)
    thief.ok("POST", "/me/reminders/ntfy")
    new = operate(hall, "accounts.admin", "reset_password", "Cy").secret
    (cy := tablet(hall)).ok("POST", "/session", name="Cy", password=new)
    assert devices(cy) == []


def test_scanning_ones_card_again_changes_nothing(hall, ann, receiver):
    _, (card,) = class_of(ann, "Cy")
    league, cy = league_of(ann), tablet(hall, card["code"])
    cy.do("join", league=league, berths=berths())
    turn_push_on(cy, receiver)
    cy.ok("POST", "/session/code", code=card["code"])
    assert sees_ships(cy, league)
    assert [one["this_one"] for one in devices(cy)] == [True]
    cy.ok("DELETE", "/session")
    assert stored_devices(hall) == 0


def test_a_sign_in_that_can_do_more_takes_over_the_browsers_reminders(hall, receiver, ann, bob):
    phone = opened(hall, link(ann, league_of(ann, bob), bob))
    turn_push_on(phone, receiver)
    phone.ok("POST", "/session/code", code=bob.ok("POST", "/me/code")["secret"], replaces=bob.id)
    assert me(phone)["on_trial"] is None
    assert me(bob)["later_sign_in"] is None
    assert [one["this_one"] for one in devices(phone)] == [True]


@pytest.mark.parametrize("how", ["signing in", "signing up", "leaving while banned"])
def test_a_session_ends_when_its_browser_loses_it(hall, receiver, how):
    hall.client("Di", password=PASSWORD)
    (browser := tablet(hall)).ok("POST", "/players", name="Cy", password=PASSWORD)
    turn_push_on(browser, receiver)
    if how == "leaving while banned":
        operate(hall, "accounts.admin", "ban", "Cy")
        browser.ok("DELETE", "/session")
    else:
        path, name = ("/session", "Di") if how == "signing in" else ("/players", "Eve")
        browser.ok("POST", path, name=name, password=PASSWORD)
    assert stored_devices(hall) == 0
