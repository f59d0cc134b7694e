"""What a table says and offers."""

import pytest

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.absence import Downtime, claimable_at
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Table
from atoll.games.atoms.online.terms import Terms
from atoll.games.square import Square
from atoll.hall.tables.live_table import TableUpdate
from atoll.present.parts import find_action
from atoll.present.tables.page import WATCHER, commentary, table_page, table_part

ANN, BOB, CY = 1, 2, 3
NAMES = {ANN: "Ann", BOB: "Bob", CY: "Cy"}


def played(players, *squares):
    seats = tuple(one and Seat(one) for one in players)
    table = Table.open("t", commands.open_table(Act(ANN, 0), seats, Terms("3x3"), False))
    event, seat, waves = None, None, ()
    for square in squares:
        event = commands.place(table, Act(table.mover.player, 0), Square.parse(square))
        seat, (table, waves) = table.game.turn, table.after(event)
    labels = table.card.labels(NAMES)
    return TableUpdate(table, labels, event, seat, waves, claimable_at(table, Downtime()))


def offers(update, player):
    return [one.name for one in table_part(update, player).actions if not one.unavailable]


@pytest.mark.parametrize(
    ("players", "squares", "label"),
    [
        ((BOB, ANN), (), "Call the game off"),
        ((ANN, BOB), ("A0",), "Call the game off"),
        ((BOB, ANN), ("A0", "C2"), "Claim the win"),
        ((ANN, BOB, CY), ("A0",), "Go on without them"),
    ],
)
def test_a_claim_says_what_it_would_do(players, squares, label):
    update = played(players, *squares)
    assert table_part(update, ANN).claim.action.label == label
    assert table_part(update, BOB).claim.action is None
    assert table_part(update, WATCHER).claim is None


def test_take_back_is_offered_only_where_the_rules_allow_it():
    early = find_action(table_part(played((ANN, ANN)), ANN).actions, "take_back")
    assert early.unavailable == "There is no move to take back."
    assert offers(played((ANN, ANN), "A0"), ANN) == ["hint", "take_back", "resign"]
    assert offers(played((ANN, ANN), "A0"), WATCHER) == []
    assert offers(played((ANN, BOB), "A0"), ANN) == ["resign"]


def test_a_move_names_only_those_whom_it_knocked_out():
    update = played((ANN, BOB, CY), "A0", "A1", "C0", "A0")
    assert commentary(update) == "Ann played A0: 1 explosion in 1 wave. Bob is out."
    update = played((ANN, BOB, CY), "A0", "A1", "C0", "A0", "C0")
    assert commentary(update) == "Cy played C0: 1 explosion in 1 wave."


def test_one_page_holds_the_watchers_part_and_each_players():
    page = table_page(played((ANN, BOB), "A0", "A1", "A0"))
    assert [(part.player, str(part.headline)) for part in page.parts] == [
        (WATCHER, "Ann wins!"),
        (ANN, "You win!"),
        (BOB, "Ann wins!"),
    ]


def test_the_waiting_room_offers_each_their_own_part():
    update = played((ANN, BOB, None))
    assert offers(update, ANN) == ["start", "stand"]
    assert offers(update, BOB) == ["stand"]
    assert offers(update, WATCHER) == ["sit"]
    hosts, guests = (table_part(update, one).room.seat_actions for one in (ANN, BOB))
    assert [one and one.label for one in hosts] == [None, "Remove", "Add bot"]
    assert not any(guests)
