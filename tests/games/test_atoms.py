import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atoll import Square
from atoll.games.atoms import Game, Size
from atoll.games.atoms.history import History
from atoll.games.atoms.record import format_record, parse_record
from atoll.store.records import read_record
from tests.support.files import RECORDS
from tests.support.refusals import refused

SIZES = [Size(r, c) for r in range(3, 13) for c in range(3, 13) if r * c <= 64]


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_record_ends_in_its_known_position(path):
    assert read_record(path).game.position() == json.loads(path.with_suffix(".json").read_text())


@pytest.mark.parametrize(
    ("size", "players", "counts"),
    [
        pytest.param(Size(), 2, [64, 4032, 254016, 15752276], marks=pytest.mark.slow),
        (Size(3, 3), 2, [9, 72, 576, 4016, 28312, 175900, 1097772]),
        (Size(3, 3), 3, [9, 72, 504, 3528, 21496, 113840, 603920]),
    ],
)
def test_move_counts_match_a_separate_implementation(size, players, counts):
    games, found = {Game.new(players, size): 1}, []
    for depth in range(len(counts)):
        found.append(sum(ways * len(game.legal_squares()) for game, ways in games.items()))
        following = {}
        for game, ways in games.items() if depth < len(counts) - 1 else ():
            for square in game.legal_squares():
                after = game.place(square)[0]
                following[after] = following.get(after, 0) + ways
        games = following
    assert found == counts


@given(st.sampled_from(SIZES), st.integers(2, 6), st.integers())
def test_atoms_are_conserved_in_every_wave_and_every_game_ends(size, players, seed):
    game, rng, placed = Game.new(players, size), Random(seed), 0
    while game.turn:
        assert game.turn not in game.out
        if rng.random() < 0.01:
            game = game.resign(rng.choice(game.seats_in))
            continue
        game, waves = game.place(rng.choice(game.legal_squares()))
        placed += 1
        for board in (game.board, *(wave.after for wave in waves)):
            assert sum(board.masses) == placed
            assert [bool(owner) for owner in board.owners] == [bool(mass) for mass in board.masses]
        if game.turn:
            assert all(game.board.mass(s) < size.critical_mass(s) for s in size.squares())
    assert game.seats_in == [game.winner]


@given(st.sampled_from(SIZES), st.integers(2, 6), st.integers())
def test_a_saved_game_reads_back_the_same(size, players, seed):
    history, rng = History.new(players, size), Random(seed)
    while history.game.turn and rng.random() > 0.02:
        history = history.play(rng.choice(history.game.legal_squares()))
    assert parse_record(format_record(history)) == history


def test_names_in_a_record_stay_text():
    history = History(Game.new(), ("#1: 100%23", "resign2; A0,"))
    assert parse_record(format_record(history)) == history


def test_a_cascade_that_would_never_settle_stops_with_squares_still_critical():
    board = read_record(RECORDS / "cascade-that-never-settles.txt").game.board
    assert any(board.mass(s) >= board.size.critical_mass(s) for s in board.size.squares())


def test_the_next_seat_still_in_moves_and_nobody_shifts():
    game = parse_record("players: 3\nA0 A1 H7 A0").game
    assert (game.out, game.turn, game.board.owner(Square.parse("H7"))) == ((2,), 3, 3)


def test_a_resigned_players_atoms_stay_and_the_last_player_in_wins():
    history = parse_record("players: 3\nD3 E5 resign1")
    assert (history.game.turn, history.game.board.atoms(1)) == (3, 1)
    assert parse_record("players: 3\nD3 E5 resign1 resign3").game.winner == 2


def test_undo_after_the_end_reopens_the_game():
    assert parse_record("A0 A1 A0").undo() == parse_record("A0 A1")


@pytest.mark.parametrize(
    "typed",
    [
        "PLAYERS : 3\r\nBoard: 9 X 6\r\n\r\na0,a1;i5\ta0\r\n",
        "# a game\nevent: Friday: lunch\nboard:9×6 # rows first\nplayers:3\nA0\nA1\nI5\nA0",
        "players: 3;;\rboard: 9x6,,\r,,,\rA0, A1, I5, A0,\r",
        "players: 3\nboard: 9x6\nＡ０\u00a0A1\u3000I5 A0 # and: so on",
    ],
)
def test_a_record_reads_the_same_however_it_is_typed(typed, tmp_path):
    (tmp_path / "game.txt").write_bytes(typed.encode("utf-8-sig"))
    assert read_record(tmp_path / "game.txt") == parse_record("players: 3\nboard: 9x6\nA0 A1 I5 A0")


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("A0 A0", "occupied", ["Move 2", "A0"]),
        ("A0 A1 A0\nB5", "game_over", ["Move 4", "B5", "line 2"]),
        ("A0 I0", "bad_square", ["Move 2", "I0", "H7"]),
        ("A0 oops\x1b[2J", "bad_square", ["Move 2", "oops\\x1b"]),
        ("1: A0 A1", "bad_square", ["Move 1", "'1:'"]),
        ("resign3", "bad_seat", ["Move 1"]),
        ("players: 3\nresign1 resign1", "already_out", ["Move 2"]),
        ("players: 7", "bad_players", ["'7'"]),
        ("players: two", "bad_players", ["'two'"]),
        ("board: 9x9", "bad_board", ["'9x9'", "64"]),
        ("board: 2x8", "bad_board", ["'2x8'"]),
        ("A0\nplayers: 3", "bad_record", ["Line 2"]),
        ("players: 2\nplayers: 3", "bad_record", ["Line 2"]),
        ("atoll-record: 2", "newer_format", ["'2'"]),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, code, words):
    with refused(code, *words):
        parse_record(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" " * (1024 * 1024 + 1), "1 MB"), ("A0".encode("utf-16"), "UTF-8")],
    ids=["large", "utf-16"],
)
def test_a_file_that_is_no_record_is_refused(data, cause, tmp_path):
    (tmp_path / "game.txt").write_bytes(data)
    with refused("bad_record", cause, "game.txt"):
        read_record(tmp_path / "game.txt")
