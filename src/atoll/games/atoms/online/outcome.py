"""How a game in the hall ended, and whether it counts.

This is decided once, from the table's log. Tournaments, ratings, profiles, pages, screens and
records read it from `Card.outcome`, and none works it out from the board.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, assert_never

from atoll.games.atoms.history import HOW_LEFT, Resignation, Stop, WhyLeft

Ending = Literal[
    "on_board", "resigned", "timed_out", "dropped", "forfeited", "stopped", "called_off"
]
"""`dropped` is for staying away, or a ban. `stopped` is by an organiser's decision. A game that
ends before two seats have moved is `forfeited` in a tournament, and `called_off` elsewhere."""

HAS_RESULT: dict[Ending, bool] = {
    "on_board": True,
    "resigned": True,
    "timed_out": True,
    "dropped": True,
    "forfeited": False,
    "stopped": False,
    "called_off": False,
}
ENDING_BY_LEAVING: dict[WhyLeft, Ending] = {
    "resigned": "resigned",
    "timed_out": "timed_out",
    "claimed": "dropped",
    "banned": "dropped",
    "abandoned": "dropped",
}


class Outcome(NamedTuple):
    how: Ending
    places: tuple[int, ...] = ()
    """Each seat's, from 1. Empty if the game has no result."""
    rated: bool = False
    """Whether the game itself is fit to be rated. The ratings have limits of their own."""
    point: int | None = None
    """The seat that it gives a tournament's point to, which a game with no result may do too."""

    @property
    def has_result(self) -> bool:
        """Whether it was won and lost. No other game reaches a profile, a ladder or a rating."""
        return HAS_RESULT[self.how]

    @property
    def winner(self) -> int | None:
        return self.places.index(1) + 1 if self.places else None

    def fields(self, text: str) -> dict[str, Any]:
        """The outcome as the API and line mode give it."""
        return {
            "how": self.how,
            "has_result": self.has_result,
            "winner": self.winner,
            "point": self.point,
            "text": text,
        }


def tell_outcome(
    outcome: Outcome, names: Sequence[str], left: Sequence[Resignation], stop: Stop | None
) -> str:
    """The ending in words that are the same for every reader. `left` is who left, in order."""
    leaving = f"{names[left[-1].seat - 1]} {HOW_LEFT[left[-1].why]}." if left else ""
    match outcome.how:
        case "on_board":
            return f"{names[(outcome.winner or 0) - 1]} wins."
        case "resigned" | "timed_out" | "dropped":
            return f"{leaving} {names[(outcome.winner or 0) - 1]} wins."
        case "forfeited" if outcome.point is None:
            return "Neither player came in time, so both forfeit."
        case "forfeited":
            return f"{leaving} The tournament counts it as a forfeit."
        case "stopped":
            assert stop
            return stop.tell(names)
        case "called_off":
            return f"{leaving} It ended before two players had moved, so nobody won."
        case _:
            assert_never(outcome.how)
