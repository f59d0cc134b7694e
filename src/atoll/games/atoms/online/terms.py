"""The board and the clock that a game is played on."""

from msgspec import Struct

from atoll.games.atoms.board import Size
from atoll.games.refusal import Refusal, quote
from atoll.language import gettext

DAY = 86400
CLOCKS = range(5, 14 * DAY + 1)
"""The seconds that a move, or a whole game, may be given."""

_MOVES_A_SQUARE = 1.9
"""A game for two on 8x8 takes about 120 moves, and smaller boards in proportion."""
_TO_TURN_UP = 60
_USUAL_SECONDS = 4
"""For a move, where the clock allows it."""


class Terms(Struct, frozen=True, array_like=True, gc=False):
    """It is stored as a JSON array, so a new field goes last, with a default."""

    board: str = "8x8"
    clock: int | None = None
    """Seconds for each move."""
    bank: int | None = None
    """Seconds for all of one seat's moves."""
    increment: int = 0
    """Seconds added to the bank after each move."""

    def checked(self) -> "Terms":
        """The same, with the board written in the one way that compares equal."""
        if self.clock is not None and self.clock not in CLOCKS:
            why = gettext(
                "A move gets 5 seconds to 14 days, not {given} seconds.", given=quote(self.clock)
            )
        elif self.bank is not None and self.bank not in CLOCKS:
            why = gettext(
                "A bank holds 5 seconds to 14 days, not {given} seconds.", given=quote(self.bank)
            )
        elif self.clock and self.bank:
            why = gettext(
                "Choose a 'clock' for each move or a 'bank' for the whole game, not both."
            )
        elif self.increment and not self.bank:
            why = gettext("An 'increment' is added to a 'bank'. Give that too.")
        elif not 0 <= self.increment <= DAY:
            why = gettext(
                "An increment is 0 seconds to a day, not {given} seconds.",
                given=quote(self.increment),
            )
        else:
            return Terms(str(Size.parse(self.board)), self.clock, self.bank, self.increment)
        raise Refusal("bad_clock", why)

    @property
    def over_days(self) -> bool:
        """Whether its players are expected to come and go, rather than stay at the board."""
        return (self.clock or 0) >= 3600 or (self.bank or 0) >= 6 * 3600

    @property
    def first_move(self) -> int:
        """The seconds that a player has to turn up at a game that began without them."""
        if self.over_days:
            return self.clock or min(self.bank or 0, 3 * DAY)
        return max(_TO_TURN_UP, self.clock or 0)

    @property
    def challenge_seconds(self) -> int:
        """How long a challenge stands. With a short clock, its maker must still be there."""
        return 10 * 60 if self.live else 2 * DAY

    @property
    def live(self) -> bool:
        return bool(self.clock or self.bank) and not self.over_days

    @property
    def usual_minutes(self) -> int | None:
        """About how long a game for two takes, unless it is played over days."""
        if self.over_days:
            return None
        size = Size.parse(self.board)
        moves = size.rows * size.columns * _MOVES_A_SQUARE
        most = 2 * self.bank + moves * self.increment if self.bank else moves * (self.clock or DAY)
        return max(1, round(min(moves * _USUAL_SECONDS, most) / 60))


STANDARD_TERMS = Terms()

OFFERED = {
    "quick": Terms("5x5", bank=60, increment=2),
    "medium": Terms("6x6", bank=180, increment=2),
    "original": Terms("8x8", bank=300, increment=3),
    "over_days": Terms("8x8", clock=DAY),
}
"""Few, so that those who seek a game in a small hall seek the same. The first is the default."""
