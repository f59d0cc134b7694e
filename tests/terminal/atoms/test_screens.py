import pytest

from atoll.games.atoms import Size
from atoll.games.atoms.record import parse_record
from atoll.local.games import LocalGames
from atoll.local.shared_table import SharedTable
from atoll.store.records import read_record
from atoll.store.shared_file import SharedFile
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.atoms.cascade import PACES
from atoll.terminal.atoms.local import LocalScreen
from atoll.terminal.atoms.net import play_on_file
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.ui.painter import Capabilities
from tests.support.emulator import mouse
from tests.support.files import RECORDS


@pytest.fixture
def local(caller, tmp_path):
    def start(record="", pace="off", **options):
        game = LocalGames(tmp_path).begin(parse_record(record))
        screen = caller(lambda s: s.show(LocalScreen(s, AtomsTools(pace), game)), **options)
        screen.see("Atoms at one keyboard")
        screen.moves = lambda: " ".join(str(step.move) for step in game.history.steps)
        return screen

    return start


@pytest.fixture
def cascading(local, monkeypatch):
    """A game held in the first wave of a cascade."""
    monkeypatch.setitem(PACES, "slow", 9999)
    screen = local("A0 H7", pace="slow")
    screen.press("SPACE")
    screen.see("Wave 1")
    return screen


@pytest.fixture
def net(caller, tmp_path):
    def start(name):
        shared = SharedTable(tmp_path / "game")
        return caller(lambda session: play_on_file(session, AtomsTools("off"), shared, name, ""))

    return start


def test_each_player_has_their_own_keys_and_cursor(local):
    screen = local()
    screen.press("ENTER", "UP", "s", "Z", "x", "W", "dDa", "e", "TAB", "SPACE", "LEFT", "ENTER")
    screen.see("Blue played G6", "Red to move")
    assert screen.moves() == "B1 G6"


def test_with_three_players_either_set_of_keys_serves(local):
    screen = local("players: 3")
    screen.press("DOWN", "ENTER", "w", "SPACE", "a", "ENTER")
    screen.see("Yellow played")
    assert screen.moves() == "B0 G7 A6"


def test_the_mouse_plays_and_a_refusal_says_why(local):
    screen = local()
    click = mouse(screen.rows[2].index("3"), screen.find(" D ")[1])
    screen.press(click, click)
    screen.see("Red played D3", "holds another player's atoms")
    screen.press(mouse(*screen.find("undo")))
    screen.until(lambda: screen.moves() == "")


@pytest.mark.parametrize("key", ["ENTER", mouse(20, 10)])
def test_a_key_or_click_during_a_cascade_skips_it_and_plays_nothing(cascading, key):
    cascading.press(key)
    cascading.see("Blue to move")
    assert cascading.moves() == "A0 H7 A0"


@pytest.mark.parametrize(("keys", "left"), [("u", "A0 H7"), ("ny", "")])
def test_undo_or_a_new_game_stops_a_cascade_at_once(cascading, keys, left):
    cascading.press(keys)
    cascading.until(lambda: cascading.moves() == left and "Red to move" in cascading.text)


def test_quitting_does_not_wait_for_a_cascade(cascading):
    cascading.press("q")
    cascading.finish()
    assert cascading.moves() == "A0 H7 A0"


def test_a_cascade_plays_wave_by_wave(local):
    screen = local("A0 H7 A1 H6 A1 G7", pace="normal")
    screen.press("SPACE")
    screen.see("Blue to move", "2 waves")
    assert screen.raw.count(b"\xc2\xab*\xc2\xbb") == 2


def test_the_final_board_shows_overfull_squares_stays_and_reopens_on_undo(local):
    screen = local((RECORDS / "six-players.txt").read_text())
    screen.press("ENTER", "SPACE", mouse(20, 10))
    screen.see("Yellow wins!", "■4!")
    screen.press("u")
    screen.see("Yellow to move")


def test_without_colour_players_differ_by_shape_and_primed_squares_are_reversed(local):
    screen = local("players: 6\nA0 D1 D2 D3 D4 D5", capabilities=Capabilities(0))
    shapes = {screen.rows[screen.find(" D ")[1]][screen.rows[2].index(c)] for c in "12345"}
    assert len(shapes - {" "}) == 5
    assert screen.screen.buffer[screen.find(" A ")[1]][6].reverse
    assert b"[3" not in screen.raw.replace(b"[3;", b"")


@pytest.mark.parametrize(
    "size", [Size(3, 3), Size(12, 5), Size(5, 12), Size(9, 7), Size()], ids=str
)
@pytest.mark.parametrize("room", [(79, 24), (100, 30), (200, 60)], ids=str)
def test_every_board_fits_with_six_players(local, size, room):
    screen = local(f"players: 6\nboard: {size}\nA0 A1 A2 B0 B1 B2", size=room)
    screen.see(f" {'ABCDEFGHIJKL'[size.rows - 1]} ", "White played B2", "Q quit", "or Enter")
    screen.raw.decode().encode("cp437")


def test_a_replay_steps_both_ways(caller):
    history = read_record(RECORDS / "corner-side-centre.txt")
    screen = caller(lambda s: s.show(ReplayScreen(s, AtomsTools("off"), history, "a game")))
    for keys, text in (["RIGHT"] * 2, "move 2 of 11"), (["END"], "move 11"), (["LEFT"], "move 10"):
        screen.press(*keys)
        screen.see(text)
    screen.press("SPACE")
    screen.see("move 11")


def test_the_screen_asks_for_a_name_and_before_taking_over_a_seat(net):
    net("Ann").see("Ann (you)")
    other = net(None)
    other.see("Your name")
    other.press("ENTER")
    other.see("is blank")
    other.press("ANN", "ENTER")
    other.see("has seat 1")
    other.press("n", "Bob", "ENTER")
    other.see("Bob (you)", "Ann")


def test_dropping_and_clearing_are_confirmed_and_seen_by_all(net):
    screens = []
    for name in "Ann", "Bob", "Cy":
        screens.append(net(name))
        screens[-1].see(f"{name} (you)")
    _, bob, cy = screens
    cy.press("ENTER")
    bob.see("Ann to move")
    bob.press("d", "1", "y")
    cy.see("Bob dropped Ann.", "Bob to move")
    cy.press("c", "y")
    bob.see("Cy cleared the game.", "Lobby", "Bob (you)")


def test_a_stuck_lock_shows_as_retrying_and_the_screen_stays_alive(net, tmp_path):
    ann = net("Ann")
    ann.see("Ann (you)")
    net("Bob").see("Bob (you)")
    ann.press("ENTER")
    ann.see("Your turn")
    with SharedFile(tmp_path / "game").locked(thorough=False, patience=10):
        ann.see("retrying")
        ann.press("DOWN", "ENTER", "DOWN", "ENTER", "?")
        ann.see("critical mass")
        ann.press("ESC")
    ann.see("Ann played B0", "Move 1")
    ann.until(lambda: "retrying" not in ann.text)
