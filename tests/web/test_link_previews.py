import asyncio
from html.parser import HTMLParser

import pytest

from atoll.games.refusal import Refusal
from atoll.web import link_previews
from tests.browser.sinkem import BERTHS
from tests.support.tournaments import Cup

NAME = '"><b>Lunch & co'


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "meta" and "property" in attributes:
            self.found[attributes["property"].removeprefix("og:")] = attributes["content"]


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(link_previews, "_PATIENCE", 60)


def page(client, path):
    response = client.http.get(f"{client.server.url}/{path}")
    assert response.status_code == 200
    return response.text


def preview(client, path):
    return Tags(page(client, path)).found


def won_by(ann, bob):
    league = ann.do("create_league", name=NAME, options={})["league"]
    for player in ann, bob:
        player.do("join", league=league, berths=BERTHS)
    ann.do("fire", league=league, target=bob.id, square="A0")
    ann.do("end_season", league=league)
    return league


def test_an_open_league_unfurls_with_its_name_and_winner(hall, ann, bob):
    league, chat = won_by(ann, bob), hall.client()
    assert preview(chat, f"l/{league}")["title"] == f"{NAME}: a Sink'em league"
    assert preview(chat, f"l/{league}/seasons")["title"] == f"{NAME}: all seasons"
    recap = preview(chat, f"l/{league}/seasons/1")
    assert recap["title"] == f"Ann won season 1 of {NAME}"
    assert "2 players · 1 shot. See the race" in recap["description"]
    assert "image" not in recap
    assert preview(chat, f"l/{league}/seasons/2")["title"] == "A Sink'em league"


def test_a_league_by_invitation_unfurls_like_none_even_for_a_member(ann, bob):
    league = won_by(ann, bob)
    ann.do("change", league=league, options={"invite_only": True})
    for rest in "", "/seasons", "/seasons/1":
        assert page(ann, f"l/{league}{rest}") == page(ann, f"l/999{rest}")


def test_only_a_listed_table_names_its_players(ann):
    def title(public):
        table = ann.do("create_table", public=public)["table"]
        return preview(ann, f"t/{table}")["title"]

    assert title(True) == "Join a game of Atoms with Ann"
    assert title(False) == "Join a game of Atoms"
    assert preview(ann, "t/%00nonsense")["title"] == "A game of Atoms"


@pytest.mark.parametrize(("public", "result"), [(True, "Ann won Cup"), (False, "Cup is over")])
def test_only_a_listed_tournament_names_its_winner(hall, public, result):
    cup, chat = Cup(hall, "Ann", "Bob", name="Cup", public=public), hall.client()
    assert preview(chat, f"c/{cup.code.upper()}")["title"] == "Join Cup, an Atoms tournament"
    cup.run("start_tournament")
    cup.play(*cup.round(1))
    cup.finished()
    assert preview(chat, f"c/{cup.code}")["title"] == result
    assert preview(chat, "c/wrong")["title"] == "An Atoms tournament"


def test_the_picture_is_at_the_halls_own_address(open_hall):
    chat = open_hall("https://example.org/games").client()
    picture = preview(chat, "l/1")["image"].removeprefix("https://example.org/")
    assert picture.startswith("games/")
    assert chat.http.get(f"{chat.server.url}/{picture}").headers["content-type"] == "image/png"


@pytest.mark.parametrize("failure", [None, Refusal("unavailable", "Gone."), OSError()])
def test_a_slow_or_failing_database_does_not_stop_the_page(hall, monkeypatch, caplog, failure):
    async def outline(*_):
        if failure:
            raise failure
        await asyncio.Event().wait()

    monkeypatch.setattr(link_previews, "_PATIENCE", 0.01)
    monkeypatch.setattr(hall.hall.recaps, "outline", outline)
    assert preview(hall.client(), "l/1")["title"] == "A Sink'em league"
    assert ("preview of a link failed" in caplog.text) == isinstance(failure, OSError)
    caplog.clear()
