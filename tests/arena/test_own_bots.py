"""A bot writer's tools: the keyboard, the shared file, the round robin and the environments."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from atoll import Refusal, atoms
from atoll.arena.round_robin import ratings
from atoll.bots.move_requests import atoms_request
from atoll.envs import atoms_env, sinkem_env
from atoll.games.atoms.record import parse_record
from tests.arena.test_arena import MANUAL, arena, bot
from tests.arena.test_hall_bot import FIRST_LEGAL
from tests.support.programs import Program, replies


@pytest.mark.parametrize("record", ["", "A0 A1 A0", "players: 4\nboard: 3x5\nA0 C4 resign3"])
def test_a_request_reads_back_as_its_game(record):
    game = parse_record(record).game
    assert atoms.Game.from_position(atoms_request(game, 50)) == game
    with pytest.raises(Refusal, match="mass"):
        atoms.Game.from_position({"owner": [], "turn": 1})


def test_your_own_bot_plays_at_the_keyboard_and_its_faults_are_named(tmp_path):
    (reply,) = replies("atoms", "--bot", bot(tmp_path, FIRST_LEGAL), typed="A0\n")
    assert reply["owner"][0][:2] == [1, 2]
    stubborn = bot(tmp_path, FIRST_LEGAL.replace('json.loads(line)["legal"][0]', '"H7"'))
    (reply,) = replies("atoms", "--resume", "--bot", stubborn, typed="H7\n")
    assert reply["message"] == "Your bot made an illegal move: 'H7'."


def test_a_shared_file_seats_a_bot_that_comes_back_with_its_player(tmp_path):
    file = tmp_path / "game.atoms"
    with closing(Program("atoms", file, "--name", "Ann", "--bot", "2")) as ann:
        assert ann.ask("start")["players"] == ["Ann", "Ann's bot 2"]
        ann.ask("D3")
        assert sum(map(sum, ann.ask("wait")["mass"])) == 2
        ann.quit()
    with closing(Program("atoms", file, "--name", "ann")) as ann:
        ann.ask("D3")
        assert sum(map(sum, ann.ask("wait")["mass"])) == 4
        assert ann.ask("bot 7")["error"] == "bad_level"


@pytest.mark.slow
def test_a_round_robin_rates_seven_bots_and_keeps_their_standard_error(tmp_path):
    noisy = bot(tmp_path, "import sys; print('hello', file=sys.stderr)" + FIRST_LEGAL)
    options = "--round-robin", "--games", 4, "--board", "4x4", "--jobs", 1, "--seed", 1
    *_, best, loud = bots = arena("atoms", *"111113", noisy, *options, "--save", tmp_path / "out")
    assert sum(one["wins"] for one in bots) == 21 * 4
    assert best["rating_interval"][0] < best["rating"] == max(one["rating"] for one in bots)
    assert (best["stderr"], "hello" in Path(loud["stderr"]).read_text()) == (None, True)


def test_a_ratings_interval_is_that_of_the_odds():
    (rating, reach), _ = ratings([[0, 5000], [5000, 0]])
    # The log of even odds has an error of 2 / sqrt(games), and each side has half of it.
    assert (rating, reach) == pytest.approx((0, 1.96 * 173.7 / 100), abs=0.01)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("players", "board"), [(2, "8x8"), (5, "4x6")])
def test_atoms_passes_pettingzoos_tests_and_rewards_every_seat_once(players, board):
    api_test(atoms_env(players, board), num_cycles=300)
    seed_test(lambda: atoms_env(players, board))
    env, rewards = atoms_env(players, board), []
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        rewards += [reward] * over
        env.step(None if over else env.action_space(agent).sample(seen["action_mask"]))
    assert sorted(rewards) == [-1] * (players - 1) + [1]


@pytest.mark.parametrize("players", [2, 3])
def test_atoms_retires_every_seat_when_a_wrapper_cuts_the_game_short(players):
    env, retired = atoms_env(players), []
    env.reset()
    env.step(0)
    env.unwrapped.truncations[env.agent_selection] = True
    for agent in env.agent_iter():
        assert env.last()[1:4] == (0, False, True)
        retired.append(agent)
        env.step(None)
    assert (sorted(retired), env.agents) == (env.possible_agents, [])


def test_sinkem_passes_gymnasiums_checks_and_shows_only_what_was_shot():
    check_env(env := sinkem_env())
    seen, info = env.reset(seed=1)
    assert not seen.any()
    over = False
    while not over:
        seen, _, over, _, info = env.step(info["action_mask"].argmax())
    assert seen.sum(axis=(0, 1))[1:].tolist() == [17, 1, 1, 1, 1, 1]


@pytest.mark.slow
def test_the_manuals_learner_runs(tmp_path):
    source = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[-1]
    done = subprocess.run([sys.executable, "-c", source, "20"], capture_output=True, text=True)
    assert done.stdout.endswith("wins in 200 games\n"), done.stderr
