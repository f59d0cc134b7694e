"""What a review says is held to the plain rules."""

from random import Random

import pytest

from atoll.bots.atoms import easy
from atoll.bots.atoms.coach import Coach
from atoll.bots.atoms.review import turning_points
from atoll.bots.sinkem.luck import LuckAndAim
from atoll.games.atoms.board import Size
from atoll.games.atoms.history import History
from atoll.games.sinkem.views import Shot
from atoll.games.square import Square
from atoll.present.atoms.review import tell_reason, tell_trial
from tests.bots.test_puzzles import can_win, wins_by


def careless_game(players, seed):
    history, rng = History.new(players, Size(4, 4)), Random(seed)
    while history.game.turn:
        history = history.play(easy.choose(history.game, rng.choice([1, 2]), rng))
    return history


def after(game, *squares):
    for square in squares:
        game, _ = game.place(square)
    return game


def held(game, seat):
    return game.board.owners.count(seat)


def is_true(reason, game):
    seat, better, worse = game.turn, reason.line[0], reason.refutation[0]
    good, bad, numbers = after(game, better), after(game, worse), (reason.amount, reason.instead)
    replies = [after(good, reply) for reply in good.legal_squares()]
    punished = after(game, *reason.refutation)
    match reason.kind:
        case "missed_win":
            return wins_by(game, better, reason.amount) and not wins_by(game, worse, reason.amount)
        case "allowed_win":
            threat = wins_by(bad, reason.refutation[1], reason.amount)
            return threat and not can_win(good, reason.amount)
        case "missed_knockout":
            return reason.rival in good.out and reason.rival not in bad.out
        case "allowed_knockout":
            return seat in punished.out and not any(seat in one.out for one in replies)
        case "allowed_capture":
            least = max(held(good, seat) - held(one, seat) for one in replies)
            return numbers == (held(bad, seat) - held(punished, seat), least)
        case "missed_capture":
            rivals = set(range(1, game.players + 1)) - {seat}
            taken = (sum(held(game, r) - held(one, r) for r in rivals) for one in (good, bad))
            return numbers == tuple(taken)
    return numbers == (held(after(game, *reason.line), seat), held(punished, seat))


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (2, 2), (3, 3)])
def test_every_reason_is_true_and_no_gain_is_called_a_mistake(players, seed):
    history = careless_game(players, seed)
    review = Coach().review(history)
    turns = turning_points(review.in_order())
    assert turning_points(review.comments.values()) == turns
    assert turns and all(turn.reason for turn in turns)
    for comment in review.in_order():
        assert comment.loss >= 0
        if comment.reason:
            told = tell_reason(comment.reason, comment.seat)
            assert is_true(comment.reason, history.until(comment.number - 1).game), told
    for turn in turns:
        better, played = (review.try_move(turn.number, one) for one in (turn.best, turn.played))
        assert (better.verdict != "worse", played.verdict) == (True, "worse"), tell_trial(better)


def test_luck_is_hits_beyond_the_odds_and_a_new_fleet_starts_clean():
    def shot(shooter, name, result, fleet):
        return Shot(1, 0, "", "", Square.parse(name), result, None, 0, shooter, 9, fleet)

    luck = LuckAndAim([shot(1, "A0", "hit", 1), shot(2, "E4", "miss", 2)])
    luck.advance()
    corner, middle = luck.by_player[1], luck.by_player[2]
    # Of all fleets, 8% cover a corner and 21.4% a middle square.
    assert (corner.luck, corner.aim) == pytest.approx((0.92, 0.08 / 0.214), abs=0.01)
    assert (luck.done, (middle.luck, middle.aim)) == (True, pytest.approx((-0.214, 1), abs=0.01))
