"""Seeks, challenges, blocks and who is online."""

import pytest

from tests.permissions.world import messages
from tests.support.servers import eventually
from tests.web.api.test_tables import game

pytestmark = pytest.mark.usefixtures("either_database")

QUICK = {"board": "5x5", "bank": 60, "increment": 2}


def mine(client):
    return [card["id"] for card in client.get("/lobby")["mine"]]


def online(client):
    return [one["name"] for one in client.get("/online")["online"]]


def inbox(client):
    return [(one["kind"], one["text"]) for one in client.get("/me/inbox")]


def test_those_who_seek_the_same_on_two_nodes_get_one_game(hall, open_hall, ann):
    other = open_hall()
    bob, cy = other.client("Bob"), other.client("Cy")
    cy.do("seek", board="6x6")
    for seeker in ann, ann, bob:
        seeker.do("seek", **QUICK)
    (table,) = eventually(lambda: mine(ann))
    for node in hall, other:
        node.wait(0)
    assert (mine(ann), mine(bob), mine(cy)) == ([table], [table], [])
    assert [(one["table"], one["begun"]) for one in bob.get("/me/inbox")] == [(table, True)]
    assert bob.do("unseek")["table"] == table
    assert [seek["board"] for seek in ann.get("/online")["seeks"]] == ["6x6"]


def test_nobody_is_matched_with_one_who_has_gone_or_cancelled(hall, ann, bob):
    cy, socket = hall.client("Cy"), ann.socket()
    socket.do("seek", **QUICK)
    socket.close()
    eventually(lambda: not bob.get("/online")["seeks"])
    cy.do("seek", **QUICK)
    cy.do("unseek")
    bob.do("seek", **QUICK)
    hall.wait(1)
    assert mine(bob) == []
    assert bob.get("/online")["seeking"]["board"] == "5x5"
    hall.wait(60)
    assert bob.get("/online")["seeking"] is None


def test_whoever_does_not_turn_up_is_soon_out_and_nobody_is_rated(hall, ann, bob):
    for seeker in ann, bob:
        seeker.do("seek", board="5x5", bank=3000)
    (table,) = eventually(lambda: mine(ann))
    hall.wait(61)
    eventually(lambda: ann.get(f"/tables/{table}")["state"] == "over")
    assert ann.get(f"/tables/{table}")["called_off"]


def test_who_is_online_is_listed_unless_they_hide(ann, bob):
    watcher = bob.socket()
    watcher.do("watch", online=True)
    watcher.next("online")
    ann.socket()
    eventually(lambda: online(bob) == ["Ann"])
    watcher.next("online")
    ann.do("hide")
    ann.do("seek", **QUICK)
    assert (online(bob), [seek["player"] for seek in bob.get("/online")["seeks"]]) == ([], [None])


def test_a_challenge_is_accepted_declined_or_left_to_expire(hall, ann, bob):
    declined = ann.do("challenge", player="bob", **QUICK)["table"]
    assert ann.do("challenge", player=bob.id, **QUICK)["table"] == declined
    assert inbox(bob) == [("challenge", "Ann challenges you: 5x5, 1 min each + 2 secs a move")]
    assert hall.client("Cy").refusal("sit", table=declined) == "seat_taken"
    bob.do("stand", table=declined)
    assert (inbox(bob), messages(ann, table=declined)[-1]["text"]) == (
        [],
        "Bob declined the challenge.",
    )

    ignored = ann.do("challenge", player=bob.id, **QUICK)["table"]
    hall.wait(601)
    eventually(lambda: ann.get(f"/tables/{ignored}")["state"] == "closed")

    accepted = ann.do("challenge", player=bob.id, **QUICK)["table"]
    bob.do("sit", table=accepted)
    assert ann.get(f"/tables/{accepted}")["state"] == "playing"
    assert ann.refusal("challenge", player=ann.id) == "bad_player"
    assert ann.refusal("challenge", player="Nobody") == "unknown_player"


def test_a_block_stops_challenges_chat_and_pairing(hall, ann, bob):
    table = game(ann, bob)
    ann.do("say", table=table, text="Hello")
    ann.do("challenge", player=bob.id)
    bob.do("block", player=ann.id)
    assert (inbox(bob), messages(bob, table=table)) == ([], [])
    assert ann.refusal("challenge", player=bob.id) == "blocked"
    for seeker in ann, bob:
        seeker.do("seek", **QUICK)
    hall.wait(1)
    assert mine(ann) == [table]
    bob.do("unblock", player=ann.id)
    eventually(lambda: len(mine(ann)) == 2)
    assert [one["text"] for one in messages(bob, table=table)] == ["Hello"]
