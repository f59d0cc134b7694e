"""What the lobby says and offers."""

from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import Terms
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Person, Stranger
from atoll.hall.pairing.service import LobbyView, OpenSeek, WhoIsHere
from atoll.hall.ratings.service import Ladder
from atoll.hall.tables.queries import ListedTable, Lobby
from atoll.present.lobby import lobby_page
from atoll.present.opponents import opponents_page

ANN, BOB, CY = Actor(1, "Ann"), Person(2, "Bob"), Person(3, "Cy")
BUSY = Refusal("already_playing", "Finish it first.")
BANNED = Stranger(banned="You are banned.")


def open_table(host, clock):
    card = Card(host.name, "waiting", host.id, True, "8x8", clock, (Seat(host.id), None))
    return ListedTable(card, (host.name, ""))


def joins(viewer, avoided=(), busy=None):
    lobby = Lobby([open_table(BOB, 30), open_table(CY, None)], [], [])
    page = lobby_page(LobbyView(lobby, {}, set(avoided), busy), viewer, Ladder([]))
    return {row.id: row.action.unavailable for row in page.waiting}


def test_join_is_offered_only_where_it_would_work():
    assert joins(ANN) == {"Bob": "", "Cy": ""}
    assert joins(ANN, avoided=[BOB.id]) == {"Cy": ""}
    assert joins(ANN, busy=BUSY) == {"Bob": "Finish it first.", "Cy": ""}
    assert set(joins(BANNED).values()) == {"You are banned."}


def test_seeks_and_challenges_are_offered_only_where_they_would_work():
    here = WhoIsHere([BOB, CY], 2, [OpenSeek(CY, Terms(clock=30))], None, {BOB.id}, BUSY)
    page = opponents_page(here, ANN)
    assert [one.action.name for one in page.online] == ["profile", "challenge"]
    assert page.seeks[0].action.unavailable == "Finish it first."
    assert [one.name for one in page.games if not one.seek.unavailable] == ["Over days"]
    page = opponents_page(here._replace(avoided=set(), busy=None), BANNED)
    assert {one.action.name for one in page.online} == {"profile"}
    assert all(one.seek.unavailable for one in page.games)
