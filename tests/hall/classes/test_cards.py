"""A card signs its pupil in anywhere, and gives whoever holds it nothing more."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from atoll.hall.accounts.let_in import TRIAL_SECONDS
from tests.hall.accounts.test_letting_back import me, sees_ships
from tests.support.accounts import as_operator
from tests.support.classes import class_of, operate, tablet
from tests.web.api.test_leagues import berths, league_of


def refusal(hall, code):
    return tablet(hall).ask("POST", "/session/code", code=code).get("error")


@pytest.mark.usefixtures("either_database")
def test_a_card_works_on_any_device_until_it_is_replaced(hall, ann):
    path, (cy, di) = class_of(ann, "Cy", "Di")
    scanned = cy["link"].partition("#")[2]
    devices = [tablet(hall, code) for code in (cy["code"], f" {cy['code'].lower()} ", scanned)]
    assert [(me(one)["name"], me(one)["later_sign_in"]) for one in devices] == [("Cy", None)] * 3
    devices[0].ok("DELETE", "/session")
    assert me(devices[0]) is None
    assert me(devices[1])

    (new,) = ann.ok("POST", f"{path}/cards", player=cy["player"]["id"])["cards"]
    assert not any(map(me, devices))
    assert refusal(hall, cy["code"]) == refusal(hall, scanned) == "bad_code"
    assert refusal(hall, new["code"]) is refusal(hall, di["code"]) is None
    ann.ok("DELETE", path)
    assert refusal(hall, di["code"]) == "bad_code"


def test_a_list_never_leads_to_an_account_that_exists_and_can_be_pasted_again(hall, ann, bob):
    long = "Maximiliana Fernández de la Torre y Ruiz"
    path, cards = class_of(ann, "Bob", "Cy", "cy", long)
    names = [card["player"]["name"] for card in cards]
    assert names == ["Bob 2", "Cy", "cy 2", "Maximiliana Fernández de la"]
    again = ann.ok("POST", f"{path}/pupils", names=["Bob", "Cy", "cy", long, "Di"])["cards"]
    assert [card["player"]["name"] for card in again] == ["Di"]
    assert ann.ask("POST", f"{path}/pupils", names=["Ed", "\a"])["error"] == "bad_name"
    assert len(ann.get(path)["pupils"]) == 5
    assert bob.ask("POST", f"{path}/cards", player=None)["error"] == "unknown_class"


def test_thirty_sign_in_at_once_at_an_address_that_has_used_up_its_guesses(hall, ann):
    _, cards = class_of(ann, *(f"Pupil {number}" for number in range(30)))
    limits = hall.hall.limits
    limits.guesses.take("127.0.0.1", 300)
    page = tablet(hall)
    wrong = [page.ask("POST", "/session/code", code="000-000-000")["error"] for _ in range(21)]
    assert wrong == ["bad_code"] * 20 + ["too_fast"]
    with ThreadPoolExecutor(30) as pool:
        signed_in = list(pool.map(lambda card: tablet(hall, card["code"]).id, cards))
    assert signed_in == [card["player"]["id"] for card in cards]

    limits.card_guesses.take(("127.0.0.1", cards[0]["code"][:2]), 20)
    assert refusal(hall, cards[0]["code"]) == "too_fast"
    assert refusal(hall, cards[0]["link"].partition("#")[2]) is None


def test_the_organiser_gains_no_fleet_by_a_card_even_by_using_it_first(hall, ann):
    _, (card,) = class_of(ann, "Cy")
    early, pupil = tablet(hall, card["code"]), tablet(hall, card["code"])
    early.ask("POST", "/me/later-sign-ins/keep")
    early.ask("DELETE", "/me/later-sign-ins")
    league = league_of(ann, pupil)
    assert sees_ships(pupil, league)
    assert not sees_ships(early, league)
    assert not sees_ships(tablet(hall, card["code"]), league)


def test_a_card_gets_no_stake_under_anybody_else_and_nothing_that_lasts(hall, ann, bob):
    _, (card,) = class_of(ann, "Cy")
    pupil, league = tablet(hall, card["code"]), league_of(bob)
    cup = bob.do("create_tournament", name="Cup")["tournament"]
    hall.clock.ahead += TRIAL_SECONDS + 1
    refused = [
        pupil.refusal("join", league=league, berths=berths()),
        pupil.refusal("enter_tournament", tournament=cup),
        pupil.refusal("create_league", name="Mine"),
        pupil.ask("PUT", "/me/password", password="a fine secret")["error"],
        pupil.ask("POST", "/me/tokens", label="Mine")["error"],
        pupil.ask("POST", "/classes", name="Mine")["error"],
    ]
    assert set(refused) == {"not_allowed"}
    assert len(bob.get(f"/leagues/{league}")["zones"]) == 1
    pupil.do("enter_tournament", tournament=ann.do("create_tournament", name="Ours")["tournament"])
    assert refusal(hall, card["code"]) is None


def test_a_battles_fleet_is_shown_only_where_it_was_hidden(hall, ann):
    _, (card,) = class_of(ann, "Cy")
    pupil = tablet(hall, card["code"])
    battle = pupil.do("create_battle")["league"]
    pupil.do("join", league=battle, berths=berths())
    assert sees_ships(pupil, battle)
    assert not sees_ships(tablet(hall, card["code"]), battle)


def test_a_moderators_cards_play_anywhere_until_the_role_goes(hall, ann, bob):
    operate(hall, "roles", "give", "Ann", "moderator")
    _, (card,) = class_of(ann, "Cy")
    league = league_of(bob, tablet(hall, card["code"]))
    assert not sees_ships(tablet(hall, card["code"]), league)
    operate(hall, "roles", "give", "Ann", "player")
    assert refusal(hall, card["code"]) == "not_allowed"


def test_a_pupil_whom_the_operator_lets_in_fully_is_out_of_the_organisers_reach(hall, ann):
    path, (card,) = class_of(ann, "Cy")
    tablet(hall, as_operator(hall.database, "recover", "Cy").secret)
    assert refusal(hall, card["code"]) == "bad_code"
    assert ann.ask("POST", f"{path}/cards", player=card["player"]["id"])["error"] == "not_a_guest"
    assert ann.ok("POST", f"{path}/cards", player=None)["cards"] == []


def test_a_ban_stops_a_pupils_card_for_its_length_and_an_organisers_cards_for_good(hall, ann):
    _, (card,) = class_of(ann, "Cy")
    as_operator(hall.database, "ban", "Cy")
    assert refusal(hall, card["code"]) == "banned"
    as_operator(hall.database, "unban", "Cy")
    pupil = tablet(hall, card["code"])
    hall.clock.ahead += TRIAL_SECONDS + 1
    as_operator(hall.database, "ban", "Ann")
    assert me(pupil) is None
    assert refusal(hall, card["code"]) == "bad_code"


def test_cards_work_in_a_closed_hall_where_only_staff_add_pupils(hall, ann):
    path, (card,) = class_of(ann, "Cy")
    operate(hall, "admission", "set_registration", "closed")
    assert me(tablet(hall, card["code"]))["name"] == "Cy"
    assert ann.ask("POST", f"{path}/pupils", names=["Di"])["error"] == "not_allowed"
    operate(hall, "roles", "give", "Ann", "moderator")
    assert ann.ok("POST", f"{path}/pupils", names=["Di"])["cards"]


def test_a_list_pasted_again_makes_no_second_account_once_a_name_has_come_free(hall, ann):
    other = hall.client("Mia")
    path, cards = class_of(ann, "Mia", "Table 2")
    assert [one["player"]["name"] for one in cards] == ["Mia 2", "Table 2"]
    other.ok("DELETE", "/me")
    cards = ann.ok("POST", f"{path}/pupils", names=["Mia", "Table", "Table 2"])["cards"]
    assert [one["player"]["name"] for one in cards] == ["Table"]


def test_a_cards_sign_ins_end_when_its_pupils_league_gets_another_organiser(hall, ann, bob):
    _, (card,) = class_of(ann, "Cy")
    league = league_of(ann, pupil := tablet(hall, card["code"]))
    operate(hall, "leagues.organising", "set_organiser", league, "Bob")
    assert me(pupil) is None
