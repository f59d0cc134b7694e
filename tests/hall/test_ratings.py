"""Ratings: ties, the daily limit, provisional ratings, and why a game was unrated."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from atoll.hall.ratings import skill
from tests.support.leagues import HOUR
from tests.support.servers import eventually
from tests.web.api.test_pairing import messages
from tests.web.api.test_tables import game, play

on_both = pytest.mark.usefixtures("either_database")
LIMIT = "Unrated, because the same players are rated at most three times a day."


def rated(places, skills=None):
    before = [skill.newcomer(player, "sinkem") for player in range(len(places))]
    for player, (mu, sigma) in enumerate(skills or ()):
        before[player] = before[player]._replace(mu=mu, sigma=sigma)
    return skill.after(before, dict(enumerate(places)))


def result_at(client, table):
    def find():
        return [
            one for one in client.get(f"/players/{client.id}")["history"] if one["table"] == table
        ]

    return eventually(find)[0]


def beat(winner, loser):
    table = game(winner, loser)
    play(table, (winner, "A0"), (loser, "A1"), (winner, "A0"))
    return result_at(winner, table)


def board(client):
    return [
        (one["player"]["name"], one["provisional"]) for one in client.get("/leaderboards/atoms")
    ]


def test_two_who_share_first_place_gain_more_than_the_third():
    assert [one.rating for one in rated([1, 1, 3, 4, 5])] == [1090, 1090, 1053, 995, 861]


SKILL = st.tuples(st.floats(0, 60), st.floats(0.5, 25 / 3))


@given(SKILL, st.lists(SKILL, max_size=12), st.lists(st.integers(1, 6), min_size=14, max_size=14))
@example((25, 25 / 3), [(25, 25 / 3)] * 12, [1, 2] + [1] * 12)
def test_of_two_equal_players_the_one_placed_higher_never_gains_less(equal, others, places):
    places = places[: 2 + len(others)]
    one, two, *_ = rated(places, [equal, equal, *others])
    if places[0] == places[1]:
        assert one.rating == two.rating
    else:
        higher, lower = (one, two) if places[0] < places[1] else (two, one)
        assert higher.rating >= lower.rating


def test_without_ties_the_ratings_are_openskills():
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=[2, 1, 4, 3])
    assert [(one.mu, one.sigma) for one in rated([2, 1, 4, 3])] == [
        pytest.approx((one.mu, one.sigma)) for (one,) in expected
    ]


@on_both
def test_the_same_players_are_rated_three_times_a_day(hall, ann, bob):
    three = [beat(ann, bob), beat(bob, ann), beat(ann, bob)]
    assert [(one["rating"] is None, one["unrated"]) for one in three] == [(False, None)] * 3
    before = ann.get("/leaderboards/atoms")
    hall.wait(23 * HOUR)
    fourth = beat(bob, ann)
    assert (fourth["rating"], fourth["unrated"], fourth["place"]) == (None, LIMIT, 1)
    assert [one["text"] for one in messages(ann, table=fourth["table"])] == [LIMIT]
    assert ann.get("/leaderboards/atoms") == before

    cy = hall.client("Cy")
    table = ann.do("create_table", seats=["me", "open", "open"])["table"]
    for guest in bob, cy:
        guest.do("sit", table=table)
    play(table, (ann, "A0"), (bob, "C2"), (cy, "E4"))
    for loser in bob, cy:
        loser.do("resign", table=table)
    assert result_at(ann, table)["unrated"] == LIMIT, "a third player is no way round it"

    assert beat(ann, cy)["rating"]
    hall.wait(HOUR + 1)
    assert beat(ann, bob)["rating"]
    assert result_at(bob, fourth["table"])["unrated"] == LIMIT


@on_both
def test_wins_over_guests_who_play_nobody_else_give_a_provisional_rating(hall, ann, bob):
    for number in range(6):
        beat(ann, hall.client(f"Guest {number}"))
    assert board(ann)[0] == ("Ann", True)
    regulars = [hall.client(f"Regular {number}") for number in range(5)]
    for one in regulars:
        beat(one, bob)
    for one in regulars[1:4]:
        beat(regulars[0], one)
    assert ("Bob", True) in board(ann), "only four of his opponents have played somebody else"
    beat(regulars[0], regulars[4])
    assert board(ann)[:2] == [("Regular 0", False), ("Bob", False)]
    assert {provisional for _, provisional in board(ann)[2:]} == {True}
    (his,), (hers,) = (ann.get(f"/players/{one.id}")["ratings"] for one in (bob, ann))
    assert (his["provisional"], hers["provisional"]) == (False, True)
    assert his["rating"] < hers["rating"]


def test_a_result_says_why_it_was_unrated(hall, ann, bob):
    bot = hall.client(token=ann.ok("POST", "/me/bots", name="Nibbler")["secret"])
    bot.id = bot.get("/session")["me"]["id"]
    assert beat(bob, bot)["unrated"] == "Unrated, because a bot played."
    assert beat(bot, ann)["unrated"] == "Unrated, because there was nobody to be rated against."
    shared = ann.do("create_table", seats=["me", "me"])["table"]
    play(shared, (ann, "A0"), (ann, "A1"), (ann, "A0"))
    assert result_at(ann, shared)["unrated"] == "Unrated, because players shared a device."
    played_on = game(ann, bob, opening=["H7", "H0"])
    play(played_on, (ann, "A0"), (bob, "A1"))
    bob.do("resign", table=played_on)
    assert "another game's position" in result_at(ann, played_on)["unrated"]
