"""The bot protocol, and matches through it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import atoll
from atoll.games.atoms.record import parse_record
from atoll.store.records import read_record
from tests.support.files import DOCS
from tests.support.programs import replies, run

MANUAL = DOCS / "bots.md"


def answers(game, level, *requests):
    typed = "\n".join(r if isinstance(r, str) else json.dumps(r) for r in requests)
    done = run("engine", game, "--level", level, typed=typed)
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def bot(tmp_path, source):
    (tmp_path / "bot.py").write_text(source)
    return f'"{sys.executable}" "{tmp_path / "bot.py"}"'


def arena(*arguments):
    done = run("arena", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["bots"]


def test_the_atoms_engine_answers_each_request_good_or_bad():
    good = parse_record("A0 A1").game.position() | {"players": 2, "ms": 20}
    bad = [
        "{oops",
        "[1]",
        "[" * 50_000,
        " " * 70_000 + "{}",
        good | {"mass": [[9] * 8] * 8},
        good | {"owner": [[0] * 8] * 7},
        good | {"turn": 3},
        good | {"ms": -1},
    ]
    others = good | {"type": "ping"}, good | {"turn": None}
    *refusals, unknown, over, move = answers("atoms", 6, *bad, *others, good)
    assert [answer["error"] for answer in refusals] == ["bad_request"] * len(bad)
    assert (unknown["error"], over["error"], move) == ("unknown_type", "game_over", {"move": "A0"})


def test_the_sinkem_engine_follows_up_hits_and_refuses_impossible_shots():
    wounded = {"shots": [["A0", "hit"], ["B0", "miss"]]}
    impossible = {"shots": [["A0", "sunk", "Carrier"]]}
    move, refusal = answers("sinkem", 3, wounded, impossible)
    assert (move, refusal["error"]) == ({"move": "A1"}, "bad_request")


def test_the_manuals_bot_plays_and_a_seed_repeats_the_saved_games(tmp_path):
    command = bot(
        tmp_path, re.search(r"```python\n(import json.*?)```", MANUAL.read_text(), re.S)[1]
    )
    for folder, jobs in ("one", 1), ("two", 2):
        options = "--games", 6, "--seed", 5, "--jobs", jobs, "--save", tmp_path / folder
        theirs, ours = arena("atoms", command, 3, "--board", "5x5", "--grace", 60_000, *options)
    assert (theirs["wins"] + ours["wins"], theirs["forfeits"]) == (6, {})
    assert theirs["interval"][0] <= theirs["share"] <= theirs["interval"][1]
    one, two = ([read_record(p) for p in sorted((tmp_path / f).iterdir())] for f in ("one", "two"))
    assert one == two
    assert sum(game.name(game.game.winner) == "level 3" for game in one) == ours["wins"]
    assert (one[0].steps[:4], one[0].names[::-1]) == (one[1].steps[:4], one[1].names)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("raise SystemExit('no luck')", "crashed: 'no luck'"),
        ("while input(): print('D3 please', flush=True)", "answered nonsense: 'D3 please'"),
        ("while True: print('x' * 9999, end='')", "answered nonsense"),
        ('while input(): print(\'{"move": "Z9"}\', flush=True)', "made an illegal move: 'Z9'"),
        ('input(); print(\'{"move": "C2"}\', flush=True); input(); input()', "stalled"),
    ],
)
@pytest.mark.parametrize("game", ["atoms", pytest.param("sinkem", marks=pytest.mark.slow)])
def test_a_bot_that_misbehaves_forfeits_with_a_reason(tmp_path, game, source, reason):
    options = "--games", 2, "--seed", 1, "--grace", 700
    (forfeits,) = [b["forfeits"] for b in arena(game, bot(tmp_path, source), 1, *options)][:1]
    assert sum(forfeits.values()) == 2
    assert all(why.startswith(reason) for why in forfeits)


@pytest.mark.parametrize("game", ["atoms", "sinkem"])
def test_a_bot_that_picks_from_legal_never_forfeits(tmp_path, game):
    source = "import json, sys\nfor line in sys.stdin:\n"
    source += "    print(json.dumps({'move': json.loads(line)['legal'][0]}), flush=True)"
    theirs, _ = arena(game, bot(tmp_path, source), 1, "--games", 2, "--grace", 60_000)
    assert theirs["forfeits"] == {}


@pytest.mark.slow
def test_a_sinkem_match_reports_mean_shots_in_a_table():
    told = run("arena", "sinkem", 1, 2, "--games", 12, "--seed", 1, "--grace", 60_000).stdout
    weak, strong = map(float, re.findall(r"level \d +([\d.]+) ", told))
    assert 17 < strong < weak < 100


def test_a_bot_replies_in_line_mode_with_hints_and_a_review():
    typed = "D3\nhint\nreview\nundo\nresign\nreview"
    moved, hint, early, undone, _, review = replies("atoms", "--bot", 4, typed=typed)
    assert (moved["turn"], sum(map(sum, moved["mass"]))) == (1, 2)
    assert re.fullmatch("[A-H][0-7]", hint["hint"])
    assert (early["error"], sum(map(sum, undone["mass"]))) == ("game_running", 0)
    assert [move["move"] for move in review["moves"]] == ["resign1"]


@pytest.mark.parametrize("game", [["-L"], ["--bot", "3"]])
def test_games_without_strong_bots_never_import_numba(game):
    command = [sys.executable, "-X", "importtime", "-m", "atoll", "atoms", *game, "--json"]
    done = subprocess.run(command, input="D3\nD4", capture_output=True, text=True, check=True)
    assert len(done.stdout.splitlines()) == 2
    assert "numba" not in done.stderr and "numpy" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's cache folder")
@pytest.mark.slow
def test_compiled_code_is_cached_when_the_install_folder_cannot_be_written(tmp_path):
    package = tmp_path / "site" / "atoll"
    shutil.copytree(
        Path(atoll.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    (package / "bots" / "atoms" / "__pycache__").touch()  # Unlike a file mode, this stops root too.
    code = "from atoll.bots.atoms import network, playouts;"
    code += "playouts.play_out(network.new_space(network.layout(0, [])), 0, 1);"
    code += "print(len(playouts.play_out.stats.cache_hits))"
    environment = {**os.environ, "PYTHONPATH": str(package.parent), "XDG_CACHE_HOME": str(tmp_path)}
    hits = [subprocess.check_output([sys.executable, "-c", code], env=environment) for _ in "12"]
    assert list(map(int, hits)) == [0, 1]
