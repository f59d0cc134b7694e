"""Net mode's rulings, through a real file."""

import pytest

from atoll import Square
from atoll.games.atoms import Size
from atoll.games.atoms.file_table import Notice
from atoll.local.shared_table import SharedTable
from tests.support.refusals import refused


@pytest.fixture
def sit(tmp_path):
    def sit(*names, size=None):
        tables = [SharedTable(tmp_path / "game", size) for _ in names]
        for table, name in zip(tables, names, strict=True):
            table.arrive(name)
        for table in tables:
            table.look()
        return tables

    return sit


def seen(shared):
    shared.look()
    return shared.table


def test_players_sit_in_order_and_a_seventh_watches(sit):
    tables = sit(*"ABCDEFG")
    assert [table.seat for table in tables] == [1, 2, 3, 4, 5, 6, None]
    with refused("not_seated"):
        tables[6].start()


def test_a_game_needs_two_and_any_of_them_starts_it(sit):
    (ann,) = sit("Ann")
    with refused("too_few_players"):
        ann.start()
    with refused("not_started"):
        ann.place(Square(0, 0))
    (bob,) = sit("Bob", size=Size(9, 6))
    bob.start()
    assert seen(ann).history.game.board.size == Size(9, 6)
    with refused("already_started"):
        ann.start()
    with refused("not_your_turn", "Ann"):
        bob.place(Square(0, 0))


def test_leaving_the_lobby_frees_the_seat(sit):
    ann, bob = sit("Ann", "Bob")
    ann.leave()
    assert seen(bob).players == ("Bob",)


def test_a_name_takes_its_seat_back_and_the_old_process_cannot_free_it(sit):
    old, bob = sit("Ann", "Bob")
    (new,) = sit("ANN")
    old.leave()
    assert (seen(bob).players, new.seat) == (("Ann", "Bob"), 1)


def test_a_seat_is_kept_through_a_game_and_latecomers_watch(sit):
    ann, bob = sit("Ann", "Bob")
    ann.start()
    ann.leave()
    cy, back = sit("Cy", "ann")
    back.place(Square(0, 0))
    assert (cy.seat, back.seat, seen(bob).history.game.turn) == (None, 1, 2)
    with refused("not_your_turn", "watching"):
        cy.place(Square(3, 3))


def test_everyone_sees_who_dropped_whom_and_watchers_cannot_drop(sit):
    ann, bob, _ = sit("Ann", "Bob", "Cy")
    ann.start()
    (watcher,) = sit("Di")
    with refused("not_seated"):
        watcher.drop(1)
    for seat in 0, 2, 4:
        with refused("bad_seat"):
            bob.drop(seat)
    bob.drop(1)
    table = seen(watcher)
    assert (table.notices, table.history.game.turn) == ((Notice("Bob", "Ann"),), 2)


def test_anyone_clears_and_only_those_still_there_return(sit):
    ann, _ = sit("Ann", "Bob")
    ann.start()
    (cy,) = sit("Cy")
    cy.clear()
    table = seen(ann)
    assert (table.history, table.players) == (None, ("Cy", "Ann"))
    assert table.notices == (Notice("Cy"),)


def test_the_result_stays_until_the_next_game_where_watchers_get_free_seats(sit):
    ann, bob, cy = sit("Ann", "Bob", "Cy")
    ann.start()
    (di,) = sit("Di")
    bob.resign()
    cy.resign()
    bob.leave()
    assert (seen(di).history.game.winner, di.table.players) == (1, ("Ann", "Bob", "Cy"))
    di.start()
    assert seen(ann).players == ("Ann", "Cy", "Di")
    assert sit("Eve")[0].table.history == ann.table.history


def test_people_who_are_never_there_together_can_play_again(sit):
    ann, bob = sit("Ann", "Bob")
    ann.start()
    bob.resign()
    bob.leave()
    ann.start()
    assert (ann.table.running, ann.table.players) == (True, ("Ann", "Bob"))


def test_a_move_decided_on_an_older_board_is_not_played(sit):
    ann, bob = sit("Ann", "Bob")
    ann.start()
    before = ann.table
    ann.place(Square(3, 3), before)
    bob.place(Square(5, 5))
    with refused("stale"):
        ann.place(Square(3, 3), before)
