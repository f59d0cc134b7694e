"""What a replay and a review say and offer."""

from random import Random
from typing import get_args

from atoll.bots.atoms.reasons import Reason, ReasonKind
from atoll.games.atoms.record import parse_record
from atoll.games.square import Square
from atoll.present.atoms.replay import replay_page
from atoll.present.atoms.review import percents, tell_reason


def test_the_seats_chances_add_up_to_a_hundred():
    random = Random(1)
    for seats in [2, 3, 6] * 200:
        weights = [random.random() for _ in range(seats)]
        chances = [round(one / sum(weights), 3) for one in weights]
        shown = [int(one.removesuffix("%")) for one in percents(chances)]
        assert sum(shown) == 100
        assert all(
            abs(one - 100 * chance) < 1.3 for one, chance in zip(shown, chances, strict=True)
        )


def test_every_reason_names_the_better_move_and_only_a_player_as_you():
    line, refutation = (Square(0, 0),), (Square(1, 1), Square(2, 2))
    for kind in get_args(ReasonKind):
        for amount in 1, 2:
            reason = Reason(kind, line, refutation, amount, rival=2)
            assert all("A0" in tell_reason(reason, 1, you) for you in (None, 1, 2))
            assert "you" not in tell_reason(reason, 1).lower()


def test_a_player_plays_on_in_their_own_seat_once_the_game_is_over_and_not_from_its_end():
    game = parse_record("A0 A1 A0")
    *before, end = replay_page(game, [2], ("on_board", "Red wins.")).moments
    assert {one.play_on.label for one in before} == {"Play on from here as Blue"}
    assert (str(end.headline), bool(end.play_on.unavailable)) == ("Red wins!", True)
    assert [one.play_on for one in replay_page(game.until(2), [2], None).moments] == [None] * 3
