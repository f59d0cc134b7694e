"""One person with many guests can't use up what a hall has only so much of."""

import pytest

from atoll.games.sinkem.options import Options
from atoll.hall.leagues import room
from atoll.store import activity, leagues, shares
from tests.hall.accounts.test_personal_data import DAY, call
from tests.support.accounts import as_operator, new_accounts
from tests.web.api.test_leagues import berths


@pytest.fixture(autouse=True)
def small_hall(monkeypatch):
    monkeypatch.setattr(room, "MOST_LEAGUES", 7)
    monkeypatch.setattr(room, "NETWORKS_SHARE", 2)


def found(client, name, play=False):
    league = client.do("create_league", name=name)["league"]
    if play:
        client.do("join", league=league, berths=berths())


def flood(hall, play=False):
    """Fill the hall, which has `main` too."""
    guests = [hall.client("Troll"), hall.client("Ogre")]
    for number in range(6):
        found(guests[number % 2], f"Junk {'abcdef'[number]}", play)
    return guests


def names(hall):
    with hall.database.read() as connection:
        return [row.name for row in leagues.every(connection)]


@pytest.mark.usefixtures("either_database")
def test_a_floods_empty_leagues_give_way_to_a_class_at_the_same_address(hall):
    flood(hall)
    for pupil in "Ann", "Bob", "Cy":
        found(hall.client(pupil), f"{pupil}'s")
    assert len(names(hall)) == 7
    assert names(hall)[-3:] == ["Ann's", "Bob's", "Cy's"]


def test_a_flood_pushes_out_no_league_that_came_before_it(hall, ann):
    found(ann, "Class")
    flood(hall)
    found(hall.client("Goblin"), "More junk")
    assert "Class" in names(hall)


@pytest.mark.usefixtures("either_database")
def test_leagues_in_play_leave_room_for_other_networks_and_give_way_once_idle(hall, ann):
    flood(hall, play=True)
    ann.do("join", league=1, berths=berths())
    assert ann.refusal("create_league", name="Class") == "too_many"
    afar = call(hall, hall.hall.accounts.sign_up("192.0.2.7", "token", "Afar")).actor
    call(hall, hall.hall.leagues.create(afar, "Office", Options()))
    assert len(names(hall)) == 8
    hall.wait(181 * DAY)
    found(ann, "Class")
    assert "Junk a" not in names(hall)


def test_a_ban_frees_leagues_and_names(hall, ann):
    troll = hall.client("Ms Smith")
    found(troll, "Class 7b")
    as_operator(hall.database, "ban", "Ms Smith")
    found(hall.client("Ms Smith"), "Class 7b")
    as_operator(hall.database, "unban", f"Ms Smith {troll.id}")


def test_the_leagues_of_the_banned_give_way_even_if_played(hall, ann):
    flood(hall, play=True)
    as_operator(hall.database, "ban", "Ogre")
    found(ann, "Class")
    assert "Junk b" not in names(hall)


def test_the_name_of_a_guest_who_has_been_away_a_year_gives_way(hall, ann, bob):
    ann.do("join", league=1, berths=berths())
    assert hall.client().ask("POST", "/players", name="Ann")["error"] == "name_taken"
    hall.wait(366 * DAY)
    hall.client("Somebody")
    hall.client("Ann")
    assert ann.get("/session")["me"]["name"] == f"Ann {ann.id}"


def test_a_flood_pushes_no_tournament_or_table_off_the_lists(hall, ann):
    real = ann.do("create_tournament", name="Real", public=True)["tournament"]
    table = ann.do("create_table", public=True)["table"]
    for name in "Troll", "Ogre", "Goblin", "Imp", "Ghoul":
        guest = hall.client(name)
        for _ in range(9):
            guest.do("create_tournament", name="Junk", public=True)
            guest.do("create_table", public=True)
    assert real in str(hall.client().get("/tournaments"))
    assert table in str(hall.client().get("/lobby"))


def test_each_network_takes_a_place_in_turn(database):
    crowd = [one.actor.id for one in new_accounts(database, ["Ann", "Bob", "Cy", "Dee", "Eve"])]
    with database.write() as connection:
        for player in crowd:
            activity.note_signed_up(connection, player, 0, "far" if player == crowd[-1] else "near")
        assert shares.share_out(connection, crowd, int, 3) == [*crowd[:2], crowd[-1]]


def test_a_leagues_last_places_are_for_other_networks(hall, ann, bob, monkeypatch):
    monkeypatch.setattr(room, "FLEETS_OF_A_NETWORK", 1)
    ann.do("join", league=1, berths=berths())
    assert bob.refusal("join", league=1, berths=berths()) == "too_many"
    afar = call(hall, hall.hall.accounts.sign_up("192.0.2.7", "token", "Afar"))
    hall.client(token=afar.secret).do("join", league=1, berths=berths())
