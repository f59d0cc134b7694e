"""The command line and line mode, as the public interface gives them."""

import json
import subprocess
import sys

import pytest

from tests.support.files import RECORDS
from tests.support.leagues import SHIP_SQUARES, OpenLeague, arrive, rows_fleet
from tests.support.programs import replies, run

RECORD = RECORDS / "six-players.txt"
PLACE = "".join(f"place {n} {row}0 e\n" for n, row in enumerate("ABCDE", 1))


def errors(answers):
    return [answer.get("error") for answer in answers]


def test_every_atoms_command_gets_exactly_one_line():
    typed = (
        "\ufeffa0\r\n\n  \nA0\nZ9\nhuh\n" + "x" * 99999 + "\nLOOK\nwait\na1\nA0\nB3\nQuit\nlook\n"
    )
    answers = replies("atoms", "-L", typed=typed)
    assert errors(answers) == [
        None, "occupied", "bad_square", "bad_command", "bad_command", *[None] * 4, "game_over"
    ]  # fmt: skip
    assert {"turn": None, "winner": 1, "out": [2]}.items() <= answers[-2].items()


def test_a_local_game_is_new_unless_resumed_and_can_be_saved(tmp_path):
    replies("atoms", "-L", "--players", 3, "--board", "9x6", typed="I5\nA0\nB0\nundo")
    assert replies("atoms", "-L", typed="look")[0]["turn"] == 1
    typed = f"look\nsave {tmp_path / 'My Game.txt'}\nsave {tmp_path / 'My Game.txt'}"
    resumed, _, again = replies("atoms", "-L", "--resume", typed=typed)
    assert (resumed["turn"], resumed["owner"][8][5], again["error"]) == (3, 1, "not_saved")
    assert {
        "ok": True,
        **json.loads(run("replay", tmp_path / "My Game.txt", "--json").stdout),
    } == resumed


def test_two_terminals_that_resume_one_game_keep_both_sets_of_moves(program, home):
    replies("atoms", "-L", typed="A0")
    one, other = (program("atoms", "-L", "--resume") for _ in range(2))
    assert one.ask("look") == other.ask("look")
    assert one.ask("B1")["ok"] and other.ask("C2")["ok"]
    kept = sorted(path.read_text().splitlines()[-1] for path in (home / "atoms").iterdir())
    assert kept == ["A0 B1", "A0 C2"]


def test_atoms_in_sentences_tells_moves_the_board_and_the_result():
    told = run("atoms", "-L", "--text", typed="A0\nA1\nlook\nlook a\nA0").stdout
    for sentence in (
        "Blue played A1.\nRed to move.",
        "Red, seat 1: 1 atom. A0 has 1. About to blow: A0.",
        "Row A: A0 Red 1, A1 Blue 1.",
        "Red played A0: 1 explosion in 1 wave. Blue is out.\nRed wins.",
    ):
        assert sentence in told
    assert told.isascii() and "\x1b" not in told


def test_wait_answers_when_it_is_this_players_turn(program, tmp_path):
    ann = program("atoms", tmp_path / "game", "--name", "Ann")
    assert {"turn": None, "players": ["Ann"], "seat": 1}.items() <= ann.ask("look").items()
    bob = program("atoms", tmp_path / "game", "--name", "Bob")
    assert bob.ask("D3")["error"] == "not_started"
    bob.send("wait")
    ann.ask("start")
    ann.ask("D3")
    assert {"turn": 2, "seat": 2}.items() <= bob.read().items()
    assert ann.ask("drop 2")["winner"] == 1


def test_replay_prints_the_last_position():
    printed = run("replay", RECORD, "--json").stdout
    assert json.loads(printed) == json.loads(RECORD.with_suffix(".json").read_text())


def test_a_season_in_line_mode():
    run("admin", "league", "create", "Quick", "--shots", 20)
    play = "sinkem", "--league", "quick", "--name"
    typed = f"fire A0 x\nready\nplace 1 A0 N\n{PLACE}place 2 A0 S\n"
    typed += "remove e1\nplace 5 E0 E\nready\nrandom"
    answers = replies(*play, "Captain Nemo", typed=typed)
    assert errors(answers) == [
        "no_fleet", "fleet_incomplete", "off_board", *[None] * 5,
        "overlap", *[None] * 3, "fleet_fixed",
    ]  # fmt: skip
    assert answers[-2]["zone"][:2] == ["11111.....", "2222......"]
    shots = "".join(f"FIRE {square} captain  nemo\n" for square in ["J9", *SHIP_SQUARES])
    typed = f"random\nready\nlook captain nemo\nfire A0 Zed\n{shots}scores\nscores 1\nfleets 1"
    _, _, look, unknown, miss, *_, last, now, past, fleets = replies(*play, "Ann", typed=typed)
    assert (look["zone"], unknown["error"]) == (["." * 10] * 10, "unknown_player")
    assert {"result": "miss", "ship": None, "points": 0, "shots_left": 19}.items() <= miss.items()
    assert {"result": "sunk", "ship": "Destroyer", "points": 3}.items() <= last.items()
    assert (now["season"], now["scores"]) == (2, [])
    assert past["scores"][0] == {"name": "Ann", "score": 34, "ships_left": 5}
    assert fleets["zones"]["Captain Nemo"][0] == "xxxxx....."
    told = run(*play, "Captain Nemo", "--text", typed="news").stdout
    assert "Ann won with 34 points" in told and "last ship, the Destroyer, at E1" in told


def test_leagues_that_differ_only_in_unhit_enemy_ships_give_the_same_output(database):
    outputs = []
    for league, first_row in ("one", 0), ("two", 3):
        run("admin", "league", "create", league)
        arrive(OpenLeague(database, league), "Bob").join(rows_fleet(first_row))
        typed = PLACE + "look Bob\nready\nfire J9 Bob\nfire J9 Bob\nfire D0 Bob\nlook Bob\nlook\n"
        typed += "log\nlog Bob\nnews\nscores\nscores 1\nfleets 1"
        outputs.append(replies("sinkem", "--league", league, "--name", "Ann", typed=typed))
    assert outputs[0] == outputs[1]


def test_a_host_creates_lists_pauses_and_ends_leagues(tmp_path):
    db = "--db", f"sqlite:///{tmp_path / 'other.db'}"
    options = "--preset", "office", "--timezone", "europe/oslo", "--day-minutes", 5
    assert run("admin", "league", "create", "[b]Work", *options, *db).returncode == 0
    run("admin", "league", "set", "[b]work", "--weekdays", "all", *db)
    fleet = "".join(f"place {ship} {row}0 E\n" for ship, row in enumerate("ABCDE", start=1))
    for name, typed in ("Bob", f"{fleet}ready"), ("Ann", "random\nready\nfire A0 Bob"):
        replies("sinkem", "--league", "[b]work", "--name", name, *db, typed=typed)
    run(*db, "admin", "league", "set", "[B]work", "--weekdays", "sat-mon", "--day-minutes", "none")
    run("admin", *db, "league", "pause", "[b]work")
    assert "Ann won" in run("admin", "league", "end", "[b]work", *db).stdout
    listed = " ".join(run("admin", "league", "list", *db).stdout.split())
    assert "[b]Work 2 0 0 paused 5 shots a day, Europe/Oslo, Mon Sat Sun, zone cap 10" in listed
    assert "There is no hall" in run("admin", "league", "list").stderr


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        ("atoms -L --players 7 --json", "'7'"),
        ("atoms -L --players many", "'many'"),
        ("atoms -L --board 13x3", "'13x3'"),
        ("atoms -L --resume --text", "no game to resume"),
        ("atoms -L game", "'game'"),
        ("atoms -L --text --json", "'--json'"),
        ("atoms -L", "--text"),
        ("atoms --nonsense", "--nonsense"),
        ("replay missing.txt", "'missing.txt'"),
        ("sinkem --league nope --json", "'nope'"),
        ("sinkem --json --name " + "x" * 31, "31"),
        ("sinkem --json --db mysql://me:secret@host/db", "'mysql://...'"),
        ("admin league create x --timezone Mars/Olympus", "'Mars/Olympus'"),
        ("admin league create x --timezone ../x", "'../x'"),
        ("admin league create x --shots 0", "'0'"),
        ("admin league create x --end 2001-01-01", "'2001-01-01'"),
        ("admin league create x --start 01/02/2027", "'01/02/2027'"),
        ("admin league create x --weekdays s", "'s'"),
        ("admin league resume main", "not paused"),
    ],
)
def test_a_mistake_is_one_line_that_quotes_the_bad_value(database, arguments, value):
    done = run(*arguments.split())
    assert done.returncode != 0
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert value in done.stderr


def test_a_league_opens_without_the_slow_imports(database):
    code = "import sys, atoll.cli, atoll.terminal.local.screens, atoll.terminal.sinkem.flow;"
    code += "from atoll.terminal.local.line_mode import LocalData, sinkem_league;"
    code += "sinkem_league(LocalData(), 'main', 'Ann', True); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], input="", capture_output=True, text=True, check=True
    )
    assert "sqlite3" in loaded.stdout.split()
    assert not {"sqlalchemy", "alembic", "numba", "numpy", "rich"} & set(loaded.stdout.split())
