"""How a game in the hall ended, and whether it counts.

This is decided once, from the table's log. Tournaments, ratings, profiles, pages, screens and
records read it from `Card.outcome`, and none works it out from the board.
"""

from typing import Any, Literal, NamedTuple

from atoll.games.atoms.history import WhyLeft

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
