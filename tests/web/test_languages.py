"""Who reads which language, on the web and in what leaves the hall."""

import asyncio

import pytest

from atoll.hall.actors import Stranger
from atoll.language import current_language, language_of, speaking
from atoll.present.tournaments.page import tournament_page
from atoll.store import languages
from tests.support.classes import class_of, tablet
from tests.support.languages import english_in
from tests.support.languages import pseudo as pseudo
from tests.support.servers import eventually
from tests.support.tournaments import Cup


def spoken(client, accept=""):
    return client.http.get("/session", headers={"Accept-Language": accept}).json()["language"]


@pytest.mark.usefixtures("either_database")
def test_a_choice_comes_before_the_browser_and_that_before_the_hall(hall):
    ann = hall.client("Ann")
    with hall.database.write() as connection:
        languages.set_for_hall(connection, "pl")
    eventually(lambda: spoken(ann) == "pl")
    asked = "fr", "fr-CH, de-AT;q=0.9, en;q=0.8", "en;q=0.2,es-419", "de;q=0", "de;q=x,;;"
    assert [spoken(ann, one) for one in asked] == ["pl", "de", "es", "pl", "pl"]
    assert ann.ask("PUT", "/language", language="tlh")["error"] == "bad_language"
    ann.ok("PUT", "/language", language="es")
    assert spoken(ann, "de") == "es"
    assert '<html lang="es">' in ann.http.get(f"{hall.url}/atoms").text
    assert '"language":"es"' in ann.http.get("/me/export").text.replace(" ", "")
    ann.ok("DELETE", "/me")
    with hall.database.read() as connection:
        assert languages.of_player(connection, ann.id) is None


def test_a_strangers_choice_goes_to_a_new_account_and_replaces_nobodys(hall):
    hall.client("Ann", password="open sesame").ok("PUT", "/language", language="pl")
    browser = hall.client()
    browser.ok("PUT", "/language", language="de")
    assert spoken(browser, "es") == "de"
    assert browser.ok("POST", "/players", name="Bob")["me"]["language"] == "de"
    signed = browser.ok("POST", "/session", name="Ann", password="open sesame")
    assert (signed["me"]["language"], spoken(browser)) == ("pl", "pl")


def test_an_open_socket_follows_its_players_choice_and_nobody_elses(pseudo, ann, bob):
    mine, theirs = ann.socket(), bob.socket()
    ann.ok("PUT", "/language", language=pseudo)

    def english(socket):
        return english_in(socket.attempt("sit", table="2222")["message"])

    eventually(lambda: not english(mine))
    assert english(theirs)


def test_two_at_one_table_each_read_their_own(pseudo, ann, bob):
    ann.ok("PUT", "/language", language=pseudo)
    table = ann.do("create_table", seats=["me", "open"])["table"]
    sockets = ann.socket(), bob.socket()
    for socket in sockets:
        socket.do("watch", table=table, page=True)
    bob.do("sit", table=table)
    pages = [one.next("table", lambda frame: frame["did"])["page"] for one in sockets]
    assert [any("\u0410" <= c <= "\u044f" for c in str(page)) for page in pages] == [True, False]


def test_background_work_does_not_inherit_a_requesters_language(hall):
    heard = []

    async def work():
        heard.append(current_language().code)

    async def request():
        with speaking(language_of("de")):
            await hall.hall.spawn(work())

    asyncio.run_coroutine_threadsafe(request(), hall.loop).result()
    assert heard == ["en"]


def test_what_is_read_once_for_many_names_its_bots_in_each_readers_language(hall, ann, bob):
    ann.ok("PUT", "/language", language="pl")
    cup = ann.do("create_tournament", name="Cup")["tournament"]
    ann.do("enter_bot", tournament=cup, level=1)
    for reader, name in (ann, "Bot, poziom 1"), (bob, "Bot level 1"):
        assert reader.get(f"/tournaments/{cup}")["standings"][0]["player"]["name"] == name

    async def in_lobby(code):
        with speaking(language_of(code)):
            return (await hall.hall.tables.queries.lobby(Stranger(""))).waiting[0].labels[-1]

    async def crowd():
        return await asyncio.gather(*map(in_lobby, ["pl", "en"] * 8))

    ann.do("create_table", public=True, seats=["me", "open", 1])
    told = asyncio.run_coroutine_threadsafe(crowd(), hall.loop).result()
    assert told == ["Bot, poziom 1", "Bot level 1"] * 8


def test_a_route_that_needs_no_player_still_answers_in_their_language(hall, ann):
    ann.ok("PUT", "/language", language="de")
    german = hall.client().http.get("/table-form", headers={"Accept-Language": "de"}).text
    assert ann.http.get("/table-form").text == german != hall.client().http.get("/table-form").text


def test_one_pupils_language_is_not_stored_for_the_next(hall, ann):
    _, cards = class_of(ann, "Ola", "Tom")
    (shared := tablet(hall)).ok("PUT", "/language", language="pl")
    for card in cards:
        shared.ok("POST", "/session/code", code=card["code"])
    assert [spoken(tablet(hall, card["code"])) for card in cards] == ["pl", "en"]


def test_a_screen_that_changes_language_words_no_row_for_other_readers(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy")
    cup.run("start_tournament")
    reading = hall.hall.tournaments.get(Stranger(""), cup.code)
    shown = asyncio.run_coroutine_threadsafe(reading, hall.loop).result()
    with speaking(language_of("de")):
        tournament_page(shown, Stranger(""), 1)
    assert tournament_page(shown, Stranger(""), 1).round.games[-1].note == "bye: 1 point"
