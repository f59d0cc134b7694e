"""The puzzle of the day and the run, through the API."""

import pytest

from atoll.bots.atoms import puzzles
from tests.support.leagues import DAY

pytestmark = pytest.mark.usefixtures("either_database")


def right_moves(id):
    return [str(step.move) for step in puzzles.solution(puzzles.find(id)).history.steps[::2]]


def wrong_move(id):
    puzzle = puzzles.find(id)
    return str(next(one for one in puzzle.game.legal_squares() if one not in puzzle.solutions))


def send(client, id, *moves):
    answer = client.ask("POST", f"/puzzles/{id}/moves", moves=moves)
    return answer.get("verdict") or answer["error"]


def test_the_whole_hall_has_one_puzzle_a_day_and_each_player_a_streak(hall, ann, bob):
    id, stranger = ann.get("/puzzles/daily")["id"], hall.client()
    assert stranger.get("/puzzles/daily")["id"] == id
    assert [send(ann, id, wrong_move(id)) for _ in range(2)] == ["wrong", "wrong"]
    assert [send(one, id, *right_moves(id)) for one in (ann, stranger)] == ["solved", "solved"]
    bob.ok("POST", f"/puzzles/{id}/solution")
    send(bob, id, *right_moves(id))
    assert [bob.get("/puzzles/daily")[field] for field in ("streak", "solvers")] == [0, 1]
    assert ann.get("/puzzles/daily")["result"].endswith("solved at the 2nd try.")

    hall.wait(ann.get("/puzzles/daily")["ends"] - hall.clock() + 1)
    today = ann.get("/puzzles/daily")
    assert (today["id"] != id, today["streak"], today["outcome"]) == (True, 1, None)
    hall.wait(today["ends"] - hall.clock() + 60)
    send(ann, today["id"], *right_moves(today["id"]))  # Begun before midnight.
    assert ann.get("/puzzles/daily")["streak"] == 2
    hall.wait(2 * DAY)
    assert ann.get("/puzzles/daily")["streak"] == 0


def test_an_earlier_days_puzzle_says_whether_it_counts_and_a_later_one_is_kept_secret(hall, ann):
    first = ann.get("/puzzles/daily")
    assert (ann.get("/puzzles/daily?day=9999-12-31")["id"], first["page"]["notice"]) == (
        first["id"],
        "",
    )
    hall.wait(first["ends"] - hall.clock() + 60)
    kept = ann.get(f"/puzzles/daily?day={first['day']}")
    assert (kept["id"], kept["counts_until"]) == (first["id"], first["ends"] + 3600)
    hall.wait(3600)
    page = ann.get(f"/puzzles/daily?day={first['day']}")["page"]
    assert page["notice"].endswith("This one no longer counts.")
    assert [(one["name"], one["question"]) for one in page["actions"]["open"]] == [
        ("daily", None),
        ("solution", None),
    ]


def test_a_solve_that_is_sent_twice_moves_the_run_on_once(ann):
    id = ann.get("/puzzles/run")["id"]
    assert ann.get("/puzzles/run")["id"] == id
    for _ in range(2):
        send(ann, id, *right_moves(id))
    run = ann.get("/puzzles/run")
    assert (run["level"], run["in_a_row"]) == (2, 1)
    ann.ok("POST", f"/puzzles/{run['id']}/solution")
    run = ann.get("/puzzles/run")
    assert (run["level"], run["in_a_row"], run["best"], run["id"] != id) == (1, 0, 1, True)


def test_a_move_that_can_not_be_made_is_no_mistake(ann):
    id = ann.get("/puzzles/daily")["id"]
    board = puzzles.find(id).game.board
    blues = next(str(one) for one in board.size.squares() if board.owner(one) == 2)
    refused = [send(ann, id, *moves) for moves in ([blues], ["L9"], ["A0"] * 4)]
    assert refused == ["occupied", "bad_square", "bad_moves"]
    assert (send(ann, "none", "A0"), ann.get("/puzzles/daily")["mistakes"]) == ("unknown_puzzle", 0)
