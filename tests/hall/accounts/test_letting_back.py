"""An organiser's recovery link gives its maker nothing: no tournament, account or fleet."""

import pytest

from atoll.hall.accounts.credentials import MOST_SECRETS
from atoll.hall.accounts.let_in import TRIAL_SECONDS
from atoll.hall.leagues import own_ships
from atoll.hall.runtime.limits import Rate
from atoll.store import credentials
from tests.hall.accounts.test_recovery import NEW, OLD, browser, recovery_code
from tests.support.accounts import as_operator, give_role
from tests.support.programs import run
from tests.web.api.test_leagues import berths, fire, league_of


@pytest.fixture
def league(ann, bob):
    """Ann organises it, and both play."""
    return league_of(ann, bob)


def link(organiser, league, guest):
    return organiser.do("recover", league=league, player=guest.id)["secret"]


def opened(hall, code):
    page = browser(hall)
    page.id = page.ok("POST", "/session/code", code=code)["me"]["id"]
    return page


def me(client):
    return client.ask("GET", "/session").get("me")


def own_zone(client, league):
    (zone,) = (
        z for z in client.get(f"/leagues/{league}")["zones"] if z["player"]["id"] == client.id
    )
    return zone


def sees_ships(client, league):
    zone = own_zone(client, league)
    assert bool(zone["chart"]) == any(map(str.isdigit, "".join(zone["marks"])))
    return bool(zone["chart"])


def organise_tournament(_, guest):
    guest.do("create_tournament", name="Cup")


def enter_tournament(hall, guest):
    code = hall.client("Olga").do("create_tournament", name="Cup")["tournament"]
    guest.do("enter_tournament", tournament=code)


def organise_league(_, guest):
    guest.do("create_league", name="Mine")


def enter_fleet(_, guest):
    guest.do("join", league=1, berths=berths())


def accept_invitation(hall, guest):
    olga = hall.client("Olga")
    other = olga.do("create_league", name="Club", options={"invite_only": True})["league"]
    guest.do("accept_invitation", league=other, code=olga.get(f"/leagues/{other}")["invitation"])


def enter_bots_fleet(hall, guest):
    olga, made = hall.client("Olga"), guest.ok("POST", "/me/bots", name="Gizmo")
    other = olga.do("create_league", name="Club")["league"]
    olga.do("admit_bot", league=other, name="Gizmo")
    hall.client(token=made["secret"]).do("join", league=other, berths=berths())


STAKES = organise_tournament, enter_tournament, organise_league, enter_fleet, accept_invitation


@pytest.mark.parametrize("stake", [*STAKES, enter_bots_fleet])
def test_a_stake_elsewhere_ends_links_and_their_sign_ins_and_allows_no_more(
    hall, ann, bob, league, stake
):
    page, unopened = opened(hall, link(ann, league, bob)), link(ann, league, bob)
    stake(hall, bob)
    assert me(page) is None
    assert browser(hall).ask("POST", "/session/code", code=unopened)["error"] == "bad_code"
    assert ann.refusal("recover", league=league, player=bob.id) == "not_allowed"
    assert ann.get(f"/leagues/{league}")["recoverable"] == []


@pytest.mark.parametrize("stake", STAKES)
def test_a_guest_who_was_let_back_is_not_locked_out_by_their_own_stake(
    hall, ann, bob, league, stake
):
    page = opened(hall, link(ann, league, bob))
    stake(hall, page)
    assert me(page)["name"] == "Bob"


def test_a_stake_under_the_same_organiser_is_no_obstacle(hall, ann, bob, league):
    page = opened(hall, link(ann, league, bob))
    bob.do("enter_tournament", tournament=ann.do("create_tournament", name="Cup")["tournament"])
    assert me(page) and me(opened(hall, link(ann, league, bob)))


def test_a_league_from_the_operator_does_not_pass_to_the_maker_of_a_link(hall, ann, bob, league):
    page = opened(hall, link(ann, league, bob))
    assert run("admin", "league", "host", "main", "Bob").returncode == 0
    assert (me(page), me(bob)["name"]) == (None, "Bob")


@pytest.mark.usefixtures("either_database")
def test_the_earlier_sign_in_stays_is_told_and_can_end_all_that_came_of_the_link(
    hall, ann, bob, league
):
    socket = bob.socket()
    socket.do("watch", feed=True)
    code = link(ann, league, bob)
    told = socket.next("feed", lambda frame: frame["me"]["later_sign_in"])["me"]["later_sign_in"]
    assert ("Ann has made a recovery link" in told["text"], told["opened"]) == (True, False)
    page = opened(hall, code)
    phone = opened(hall, page.ok("POST", "/me/code")["secret"])
    assert (me(bob)["later_sign_in"]["opened"], me(page)["later_sign_in"]) == (True, None)
    hall.wait(TRIAL_SECONDS + 1)
    program = hall.client(token=page.ok("POST", "/me/tokens", label="Mine")["secret"])
    bot = hall.client(token=page.ok("POST", "/me/bots", name="Gizmo")["secret"])
    page.ok("PUT", "/me/password", password=OLD)
    page.ok("PUT", "/me/password", password=NEW, current=OLD)
    phone.ok("POST", "/session", name="Bob", password=NEW)
    after = bob.ok("DELETE", "/me/later-sign-ins")
    assert (after["later_sign_in"], after["password"]) == (None, False)
    assert [me(one) for one in (page, phone, program, bot)] == [None] * 4


def test_for_a_week_nothing_that_came_of_the_link_sets_a_password_or_makes_a_token(
    hall, ann, bob, league
):
    bot, code = bob.ok("POST", "/me/bots", name="Gizmo")["bot"]["id"], link(ann, league, bob)
    hall.wait(3 * 86400)
    page = opened(hall, code)
    hall.wait(TRIAL_SECONDS - 60)
    for one in page, opened(hall, page.ok("POST", "/me/code")["secret"]):
        answers = [
            one.ask("PUT", "/me/password", password=NEW),
            one.ask("POST", "/me/tokens", label="Mine"),
            one.ask("POST", "/me/bots", name="Other"),
            one.ask("POST", f"/me/bots/{bot}/token"),
            one.ask("DELETE", f"/me/bots/{bot}"),
        ]
        assert {answer["error"] for answer in answers} == {"not_allowed"}
        assert "Ann let you back in" in me(one)["on_trial"]
    hall.wait(61)
    assert page.ok("PUT", "/me/password", password=NEW)["on_trial"] is None


def test_the_links_sign_in_cannot_put_the_earlier_ones_out(hall, ann, bob, league):
    hall.hall.limits.secrets = Rate(lambda: "Too many codes.", 100, 1)
    earlier = opened(hall, bob.ok("POST", "/me/code")["secret"])
    page = opened(hall, link(ann, league, bob))
    (token,) = page.get("/me/tokens")
    assert page.ask("DELETE", f"/me/tokens/{token['id']}")["error"] == "not_allowed"
    assert page.ok("POST", "/me/later-sign-ins/keep")["on_trial"]
    for _ in range(MOST_SECRETS + 1):
        page.ok(
            "POST", "/session/code", code=page.ok("POST", "/me/code")["secret"], replaces=bob.id
        )
    page.ok("DELETE", "/session?for_good=true")
    assert [me(one)["later_sign_in"] for one in (bob, earlier)] == [None, None]


def test_a_guest_who_opened_the_link_themselves_can_say_so(hall, ann, bob, league):
    page, unopened = opened(hall, link(ann, league, bob)), link(ann, league, bob)
    assert not bob.ok("POST", "/me/later-sign-ins/keep")["later_sign_in"]["opened"]
    assert sees_ships(page, league) and me(page)["on_trial"] is None
    assert not sees_ships(opened(hall, unopened), league)


@pytest.mark.parametrize(
    "deed",
    [
        lambda hall, bob: bob.ok("PUT", "/me/password", password=NEW),
        lambda hall, bob: opened(hall, recovery_code("Bob")),
        lambda hall, bob: as_operator(hall.database, "reset_password", "Bob"),
        lambda hall, bob: as_operator(hall.database, "ban", "Ann"),
        lambda hall, bob: bob.ok("DELETE", "/session?for_good=true"),
    ],
    ids=["password", "operator's link", "reset", "organiser banned", "signed out for good"],
)
def test_what_ends_a_link_and_its_sign_in(hall, ann, bob, league, deed):
    page, unopened = opened(hall, link(ann, league, bob)), link(ann, league, bob)
    deed(hall, bob)
    assert me(page) is None
    assert browser(hall).ask("POST", "/session/code", code=unopened)["error"] == "bad_code"


def test_an_organisers_link_does_not_replace_the_operators(hall, ann, bob, league):
    code = recovery_code("Bob")
    opened(hall, link(ann, league, bob))
    assert sees_ships(opened(hall, code), league)


@pytest.mark.usefixtures("either_database")
def test_a_rivals_link_shows_no_unhit_ship_but_fires_and_sees_what_it_places(
    hall, ann, bob, league
):
    fire(ann, league, bob, "A0")
    page = opened(hall, link(ann, league, bob))
    assert (sees_ships(page, league), sees_ships(bob, league)) == (False, True)
    assert own_zone(page, league)["marks"][0][0] == "x"
    fire(page, league, ann, "A0")
    hall.wait(TRIAL_SECONDS + 1)
    page.ok("PUT", "/me/password", password=NEW)
    page.ok("POST", "/session", name="Bob", password=NEW)
    assert not sees_ships(page, league)
    ann.do("end_season", league=league)
    for player in ann, page:
        player.do("join", league=league, berths=berths())
    assert sees_ships(page, league)
    fire(ann, league, bob, "A0")


def test_an_organiser_who_joins_after_the_link_has_looked_cannot_fire_at_that_fleet(hall, ann, bob):
    league, cy = ann.do("create_league", name="Class")["league"], hall.client("Cy")
    for player in bob, cy:
        player.do("join", league=league, berths=berths())
    page = opened(hall, link(ann, league, bob))
    assert sees_ships(page, league)
    ann.do("join", league=league, berths=berths())
    assert not sees_ships(page, league)
    assert ann.refusal("fire", league=league, target=bob.id, square="A0") == "not_allowed"
    fire(ann, league, cy, "A0")
    fire(cy, league, bob, "A0")


def test_an_organisers_bot_in_the_season_counts_as_the_organiser(hall, ann, bob):
    league = ann.do("create_league", name="Class")["league"]
    bot = hall.client(token=ann.ok("POST", "/me/bots", name="Gizmo")["secret"])
    ann.do("admit_bot", league=league, name="Gizmo")
    for player in bob, bot:
        player.do("join", league=league, berths=berths())
    assert not sees_ships(opened(hall, link(ann, league, bob)), league)


def test_a_link_shows_no_fleet_that_the_guest_hid_in_a_battle(hall, ann, bob, league):
    page, battle = opened(hall, link(ann, league, bob)), bob.do("create_battle")["league"]
    bob.do("join", league=battle, berths=berths())
    assert (sees_ships(page, battle), sees_ships(bob, battle)) == (False, True)


@pytest.mark.parametrize("ending", ["stays", "demoted", "banned", "deleted"])
def test_an_operators_links_work_only_while_they_are_one(hall, bob, ending):
    olga = hall.client("Olga", password=OLD)
    hall.client("Pia", password=OLD)
    for name in "Olga", "Pia":
        give_role(hall.database, name, "operator")
    codes = olga.do("let_back_in", player=bob.id), olga.do("add_player", name="Cy")
    if ending == "demoted":
        give_role(hall.database, "Olga", "moderator")
    elif ending == "banned":
        as_operator(hall.database, "ban", "Olga")
    elif ending == "deleted":
        olga.ok("DELETE", "/me")
    for code in codes:
        answer = browser(hall).ask("POST", "/session/code", code=code["secret"])
        assert answer.get("error") == (None if ending == "stays" else "bad_code")


def test_nobody_vouches_for_two_opened_links_nor_from_one(hall, league, ann, bob):
    anns, _ = (opened(hall, link(ann, league, bob)) for _ in range(2))
    for asker in anns, bob:
        assert not me(asker)["later_sign_in"]["may_keep"]
        assert asker.ask("POST", "/me/later-sign-ins/keep")["error"] == "not_allowed"
    assert not sees_ships(anns, league)


def test_a_code_that_the_organiser_passes_on_shows_them_no_fleet(hall, league, ann, bob):
    anns = opened(hall, link(ann, league, bob))
    bobs = opened(hall, anns.ok("POST", "/me/code")["secret"])
    ann.do("end_season", league=league)
    for player in ann, bobs:
        player.do("join", league=league, random=True)
    assert (sees_ships(bobs, league), sees_ships(anns, league)) == (True, False)


def test_a_sign_in_that_ends_during_a_look_is_shown_no_ships(hall, league, ann, bob, monkeypatch):
    def late(viewer, *arguments, shown_for=own_ships.shown_for):
        with hall.database.write() as connection:
            credentials.remove(connection, viewer.id, viewer.credential)
        return shown_for(viewer, *arguments)

    anns = opened(hall, link(ann, league, bob))
    monkeypatch.setattr(own_ships, "shown_for", late)
    assert anns.ask("GET", f"/leagues/{league}")["error"] == "signed_out"


def test_undoing_a_restore_shows_no_fleet_for_one_that_a_link_hid(hall, restores, ann, bob):
    league = league_of(ann, invite_only=True)
    bob.do("accept_invitation", league=league, code=ann.get(f"/leagues/{league}")["invitation"])
    backup = restores.take()
    bob.do("join", league=league, berths=berths("F"))
    undo = restores.restore(backup)
    anns = opened(hall, link(ann, league, bob))
    anns.do("join", league=league, berths=berths("A"))
    restores.restore(undo)
    assert not sees_ships(anns, league)
