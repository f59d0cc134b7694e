"""One client can't hold up the rest. `python -m benchmarks fairness` has the times."""

import asyncio
import socket
import threading
from contextlib import ExitStack

import pytest

from atoll.bots import warm_up
from atoll.bots.atoms.review import Review
from atoll.games.sinkem import commands
from atoll.hall.runtime.limits import Rate
from atoll.hall.runtime.workers import Workers
from atoll.web import http
from tests.support.servers import PATIENCE
from tests.web.api.test_leagues import berths, fire, league_of
from tests.web.api.test_tables import game, play


def test_players_take_turns_however_much_one_asks():
    async def ask(player):
        async with workers.turn_of(player):
            await workers(done.append, player)

    async def together():
        await asyncio.gather(*map(ask, "aaaab"))

    workers, done = Workers("test", 1, 2), []
    asyncio.run(together())
    assert "".join(done) == "abaaa"


def test_a_review_that_many_ask_for_is_worked_out_once(hall, ann, bob, monkeypatch):
    table, rated = game(ann, bob), []
    play(table, (ann, "A0"), (bob, "A1"), (ann, "A0"))
    real = Review._rate
    monkeypatch.setattr(Review, "_rate", lambda self, n: rated.append(n) or real(self, n))
    path = f"/tables/{table}/review"
    askers = [threading.Thread(target=hall.client().get, args=[path]) for _ in range(8)]
    for act in threading.Thread.start, threading.Thread.join:
        list(map(act, askers))
    assert rated == [3, 2, 1]


def test_a_hint_is_a_quick_look_while_the_engine_is_compiled(ann, monkeypatch):
    monkeypatch.setattr(warm_up, "is_done", lambda: False)
    table = ann.do("create_table", seats=["me", 6], opening=["A0", "A1"])["table"]
    assert ann.get(f"/tables/{table}/hint") == {"square": "A0", "quick": True}


def test_a_known_league_is_given_only_the_zones_that_changed(hall, ann, bob):
    cy = hall.client("Cy")
    league = league_of(ann, bob, cy)
    known = f"/leagues/{league}?known={cy.get(f'/leagues/{league}')['version']}"
    fire(ann, league, bob, "A0")
    changed, whole = cy.get(known), cy.get(f"/leagues/{league}")
    assert (changed["partial"], changed["zones"]) == (True, whole["zones"][:2])
    assert not bob.get(known)["partial"]
    ann.do("pause", league=league)
    assert (cy.get(known)["partial"], cy.get(f"{known}x")["partial"]) == (False, False)


def test_looks_at_leagues_are_limited_by_their_size_and_so_are_fleets(hall, ann, bob, monkeypatch):
    league = league_of(ann, bob)
    hall.hall.leagues._runtime.limits.zones = Rate(lambda: "Too many looks.", 7, 1000)
    errors = [one.ask("GET", f"/leagues/{league}").get("error") for one in (ann, ann, ann, bob)]
    assert errors == [None, None, "too_fast", None]
    monkeypatch.setattr(commands, "MOST_FLEETS", 2)
    assert hall.client("Cy").refusal("join", league=league, berths=berths()) == "too_many"


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HT", b"POST /api/v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"],
)
def test_a_request_that_never_arrives_is_hung_up_on_but_not_a_socket(hall, ann, monkeypatch, sent):
    monkeypatch.setattr(http, "PATIENCE_SECONDS", 1)
    open_all_along = ann.socket()
    with socket.create_connection(("127.0.0.1", hall.port), PATIENCE) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""
    assert open_all_along.attempt("ping")["ok"]


def test_too_many_silent_connections_close_the_oldest(hall, monkeypatch):
    monkeypatch.setattr(http, "MOST_SILENT", 2)
    monkeypatch.setattr(http, "PATIENCE_SECONDS", 2 * PATIENCE)
    with ExitStack() as stack:
        address = "127.0.0.1", hall.port
        oldest, *_ = [
            stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in "123"
        ]
        assert oldest.recv(1) == b""
        assert hall.client().get("/lobby")["mine"] == []
