"""Games that somebody leaves, stays away from, or forgets."""

import pytest

from atoll.games.atoms.online.absence import Downtime
from atoll.games.atoms.record import format_record, parse_record
from tests.support.leagues import DAY, HOUR
from tests.support.programs import run
from tests.support.servers import eventually
from tests.web.api.test_tables import event, game, play

on_both = pytest.mark.usefixtures("either_database")


def begun(ann, bob, **options):
    """Both have moved, and it is Ann's turn."""
    table = game(ann, bob, **options)
    play(table, (ann, "A0"), (bob, "H7"))
    return table


def seen(client, table):
    return client.get(f"/tables/{table}")


def results(client):
    return client.get(f"/players/{client.get('/session')['me']['id']}")["history"]


def listed(client, part):
    return [card["id"] for card in client.get("/lobby")[part]]


def wait_to_claim(hall, client, table):
    return pytest.approx(seen(client, table)["claimable_at"] - hall.clock(), abs=60)


def test_on_one_device_the_named_seat_resigns(ann, bob):
    table = game(ann, bob, seats=["me", "me", "open", "me"])
    assert [ann.refusal("resign", table=table, seat=n) for n in (3, 9)] == ["not_seated"] * 2
    ann.do("resign", table=table, seat=2)
    assert ann.refusal("resign", table=table, seat=2) == "already_out"
    assert ann.refusal("resign", table=table, moves=0) == "stale"
    assert seen(ann, table)["left"] == [{"seat": 2, "why": "resigned"}]


def test_a_win_is_claimed_after_three_days_and_is_rated(hall, ann, bob):
    table = begun(ann, bob)
    hall.wait(3 * DAY - 60)
    assert bob.refusal("claim_win", table=table) == "too_soon"
    hall.wait(61)
    assert ann.refusal("claim_win", table=table) == "not_claimable"
    bob.do("claim_win", table=table)
    now = seen(bob, table)
    assert (now["left"], now["claimable_at"]) == ([{"seat": 1, "why": "claimed"}], None)
    (result,) = eventually(lambda: results(bob))
    assert (result["place"], result["rating"] > 1000) == (1, True)
    assert [s["left"] for s in bob.get(f"/tables/{table}/replay")["steps"]][1:] == [None, "claimed"]
    text = bob.http.get(f"/tables/{table}/record").text
    assert text.endswith("A0 H7 resign1  # stayed away, and lost by a claim\n")
    assert format_record(parse_record(text)) == text


def test_nothing_is_claimable_with_a_clock_or_with_nobody_to_claim(ann, bob):
    tables = begun(ann, bob, clock=600), ann.do("create_table", seats=["me", "me"])["table"]
    assert [seen(ann, table)["claimable_at"] for table in tables] == [None, None]
    assert bob.refusal("claim_win", table=tables[0]) == "not_claimable"


@pytest.mark.parametrize(("public", "wait"), [(True, 900), (False, 3 * DAY)])
def test_the_wait_follows_the_pace_of_the_game(hall, ann, bob, public, wait):
    table = game(ann, bob, public=public)
    for row, column in ((row, column) for row in "BCDEF" for column in (1, 2)):
        play(table, (ann, f"{row}{column}"), (bob, f"{row}{column + 4}"))
    assert wait_to_claim(hall, bob, table) == wait
    hall.wait(4 * DAY)
    play(table, (ann, "A0"))
    assert wait_to_claim(hall, bob, table) == 8 * DAY


def test_of_three_a_claim_takes_one_out_and_the_next_has_a_whole_wait(hall, ann, bob):
    table, cy = game(ann, bob, seats=["me", "open", "open"]), hall.client("Cy")
    cy.do("sit", table=table)
    hall.wait(3 * DAY + 1)
    cy.do("claim_win", table=table)
    assert (seen(cy, table)["state"], seen(cy, table)["position"]["out"]) == ("playing", [1])
    assert cy.refusal("claim_win", table=table) == "too_soon"
    assert ann.refusal("claim_win", table=table) == "already_out"


def test_an_outage_counts_neither_for_a_claim_nor_for_dropping_a_seat(hall, ann, bob):
    table = begun(ann, bob)
    hall.wait(DAY)
    hall.kill()
    hall.clock.ahead += 40 * DAY
    hall.start()
    assert bob.refusal("claim_win", table=table) == "too_soon"
    hall.wait(0)
    assert wait_to_claim(hall, bob, table) == 2 * DAY


@pytest.mark.parametrize(("start", "end"), [(0, 10), (5, 25), (15, 30), (25, 35), (35, 65)])
def test_only_outages_within_a_wait_lengthen_it(start, end):
    assert Downtime(((10, 20), (40, 60))).after(start, 10) == end


@on_both
def test_forgotten_games_leave_the_lobby_and_end_with_their_moves_kept(hall, ann, bob):
    shared = begun(ann, bob)
    own = [ann.do("create_table", seats=["me", "me"])["table"] for _ in range(5)]
    for table in reversed(own):
        play(table, (ann, "A0"), (ann, "H7"))
    assert len(listed(ann, "mine")) == len(listed(ann, "playing")) == 6
    hall.wait(HOUR + 1)
    assert (listed(ann, "playing"), listed(ann, "mine")) == ([], [*own[2::-1], shared])
    play(own[4], (ann, "B1"))
    assert listed(ann, "playing") == listed(ann, "mine")[:1] == [own[4]]
    hall.wait(7 * DAY + 1)
    assert listed(ann, "mine") == [shared]
    steps = ann.get(f"/tables/{own[0]}/replay")["steps"]
    assert [step["square"] or step["left"] for step in steps] == ["A0", "H7", "abandoned"]
    hall.wait(23 * DAY)
    assert seen(bob, shared)["left"] == [{"seat": 1, "why": "abandoned"}]


@on_both
def test_a_ban_ends_games_closes_tables_and_frees_seats(hall, ann, bob):
    playing, hosted = begun(ann, bob), bob.do("create_table")["table"]
    joined, socket = game(ann, bob, seats=["me", "open", "open"]), ann.socket()
    socket.do("watch", table=playing)
    assert run("admin", "player", "ban", "Bob").returncode == 0
    hall.wait(0)
    now = event(socket, "left")["table"]
    assert (now["left"], now["position"]["winner"]) == ([{"seat": 2, "why": "banned"}], 1)
    assert (seen(ann, hosted)["state"], seen(ann, joined)["seats"][1]) == ("closed", None)


@on_both
def test_a_game_that_is_called_off_has_no_result(hall, ann, bob):
    off, played = game(ann, bob), begun(ann, bob)
    play(off, (ann, "A0"))
    for table in off, played:
        bob.do("resign", table=table)
    hall.wait(0)
    assert [seen(ann, table)["called_off"] for table in (off, played)] == [True, False]
    assert parse_record(ann.http.get(f"/tables/{off}/record").text).called_off
    assert [result["table"] for result in results(ann)] == [played]


def test_a_season_of_one_or_with_no_shots_is_on_no_profile(hall, ann, bob):
    league = ann.do("create_league", name="Few", options={"invite_only": False})["league"]
    berths = [{"ship": n, "square": f"{r}0", "heading": "E"} for n, r in enumerate("ABCDE", 1)]
    for players, shoot in ([ann], False), ([ann, bob], False), ([ann, bob], True):
        for one in players:
            one.do("join", league=league, berths=berths)
        if shoot:
            ann.do("fire", league=league, target=bob.get("/session")["me"]["id"], square="A0")
        ann.do("end_season", league=league)
        hall.wait(0)
    assert [result["season"] for result in results(ann)] == [3]


def test_a_game_won_at_once_from_an_opening_is_a_win_and_its_replay_counts_the_opening(ann):
    table = ann.do("create_table", seats=["me", 1], opening=["A0", "A1"])["table"]
    play(table, (ann, "A0"))
    replay = ann.get(f"/tables/{table}/replay")
    assert (replay["opening"], replay["called_off"], len(replay["steps"])) == (2, False, 3)
    assert parse_record(ann.http.get(f"/tables/{table}/record").text).opening == 2
    assert eventually(lambda: results(ann))[0]["place"] == 1


@on_both
def test_watchers_anywhere_hear_what_becomes_of_a_rematch(hall, open_hall, ann, bob):
    table, socket, offerer = begun(ann, bob), open_hall().client().socket(), ann.socket()
    bob.do("resign", table=table)
    socket.do("watch", table=table)

    def told(state):
        return socket.next("table", lambda frame: frame["table"]["rematch_state"] == state)

    first = ann.do("rematch", table=table)["table"]
    assert told("offered")["table"]["rematch"] == first
    offerer.do("watch", table=first, present=True)
    bob.do("stand", table=first)
    told("declined")
    (notice,) = offerer.next("messages", lambda frame: frame["messages"])["messages"]
    assert (notice["player"], notice["text"]) == (None, "Bob declined the rematch.")
    ann.do("stand", table=first)
    told("closed")
    second = bob.do("rematch", table=table)["table"]
    ann.do("rematch", table=table)
    assert told("begun")["table"]["rematch"] == second != first


def test_a_rename_reaches_an_open_table(ann, bob):
    table, socket = begun(ann, bob), ann.socket()
    socket.do("watch", table=table)
    socket.next("table")
    assert run("admin", "player", "rename", "Bob", "Robert").returncode == 0
    assert socket.next("table")["table"]["seats"][1]["name"] == "Robert"
