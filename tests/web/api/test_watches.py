"""A watch goes on following, whatever happens to its watcher meanwhile."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from atoll.hall.actors import Stranger
from atoll.hall.leagues import league as league_module
from atoll.language import Reader, language_of, speaking_to
from tests.support.classes import operate
from tests.support.refusals import refused
from tests.support.servers import PATIENCE, eventually
from tests.web.api.test_leagues import fire, league_of
from tests.web.api.test_tables import game


def in_hall(hall, work):
    return asyncio.run_coroutine_threadsafe(work, hall.loop).result(PATIENCE)


def inbox_says(socket, text):
    return socket.next("inbox", lambda frame: text in str(frame["entries"]))


def test_a_league_is_followed_again_after_a_removal_is_undone(hall, ann, bob):
    cy = hall.client("Cy")
    league = league_of(ann, bob, cy)
    ann.do("change", league=league, options={"invite_only": True})
    (socket := bob.socket()).do("watch", league=league)
    socket.next("changed")
    ann.do("remove_fleet", league=league, player=bob.id)
    socket.next("changed")
    ann.do("readmit", league=league, player=bob.id)
    fire(ann, league, cy, "A0")
    assert socket.next("shot")["shot"]["square"] == "A0"


def test_an_inbox_follows_its_players_new_language(ann, bob):
    table = game(ann, bob)
    (socket := bob.socket()).do("watch", inbox=True)
    english = socket.attempt("watch", table="nowhere")["message"]
    bob.ok("PUT", "/language", language="de")
    eventually(lambda: socket.attempt("watch", table="nowhere")["message"] != english)
    ann.do("place", table=table, square="A0")
    assert inbox_says(socket, "Du bist dran gegen Ann")


def test_an_inbox_follows_a_rename_in_a_battle(hall, ann, bob):
    ann.do("challenge_battle", player=bob.id)
    (socket := bob.socket()).do("watch", inbox=True)
    inbox_says(socket, "Ann challenges")
    operate(hall, "accounts.admin", "rename", "Ann", "Zoe")
    assert inbox_says(socket, "Zoe challenges")


def test_an_ascii_terminal_does_not_change_a_browsers_german(hall, ann, bob):
    async def look_as_a_screen_does():
        (reader := Reader(language_of("de"))).only_ascii = True
        with speaking_to(reader):
            (await hall.hall.tables.queries.watch(Stranger(), table, lambda _: None)).close()

    ann.ok("PUT", "/language", language="de")
    table = ann.do("create_table", seats=["me", "open", "open"])["table"]
    in_hall(hall, look_as_a_screen_does())
    (socket := ann.socket()).do("watch", table=table, page=True)
    bob.do("sit", table=table)
    assert "Tisch schließen" in str(socket.next("table", lambda frame: frame["did"]))


def test_a_private_hall_tells_no_stranger_who_is_at_a_table(hall, ann, bob):
    table = game(ann, bob)
    operate(hall, "admission", "set_registration", "closed")
    with refused("signed_out"):
        in_hall(hall, hall.hall.tables.queries.present(Stranger(), table))


def test_a_rename_during_a_read_of_its_league_is_not_lost(hall, ann, bob, monkeypatch):
    def slowly(*arguments, read_on=league_module._read_on):
        read_on(*arguments)
        reading.set()
        renamed.wait(PATIENCE)

    def names():
        return [zone["player"]["name"] for zone in ann.get(f"/leagues/{league}")["zones"]]

    league, reading, renamed = league_of(ann, bob), threading.Event(), threading.Event()
    (socket := ann.socket()).do("watch", hall=True)
    monkeypatch.setattr(league_module, "_read_on", slowly)
    with ThreadPoolExecutor() as threads:
        threads.submit(names)
        assert reading.wait(PATIENCE)
        operate(hall, "accounts.admin", "rename", "Bob", "Robert")
        socket.next("hall", lambda frame: frame.get("renamed"))
        renamed.set()
    eventually(lambda: names() == ["Ann", "Robert"])
