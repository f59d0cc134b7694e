"""A game together with the moves that led to it."""

from dataclasses import dataclass, replace
from typing import Literal

from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.game import Game, Wave
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import gettext

OWN_PROGRAM = -1
"""In place of a level. A record stores it as a person, since a file must never name a command."""
COLOURS = ("Red", "Blue", "Yellow", "Green", "Pink", "White")  # untranslated
"""As records store them. `present.atoms.words.colour_name` is for reading."""

WhyLeft = Literal["resigned", "timed_out", "claimed", "banned", "abandoned"]
HOW_LEFT: dict[WhyLeft, str] = {
    "resigned": "resigned",
    "timed_out": "ran out of time",  # untranslated
    "claimed": "stayed away, and lost by a claim",  # untranslated
    "banned": "was banned from the hall",  # untranslated
    "abandoned": "was dropped as absent",  # untranslated
}
"""As a record's comments store it."""


def moved_on() -> Refusal:
    return Refusal("stale", gettext("The game has moved on. Look at the board again."))


def bot_name(level: int) -> str:
    return gettext("Bot level {level}", level=level)


@dataclass(frozen=True)
class Resignation:
    """A seat leaves the game. The rules are the same whatever the reason."""

    seat: int
    why: WhyLeft = "resigned"

    def __str__(self) -> str:
        return f"resign{self.seat}"


Move = Square | Resignation

WhyStopped = Literal["ended", "result_set", "removed"]


@dataclass(frozen=True)
class Stop:
    """The decision that stopped a tournament's game."""

    why: WhyStopped
    seat: int | None = None
    """Who was given the point, or was removed."""
    by: str | None = None
    """The organiser's name. None for the hall's operator."""


@dataclass(frozen=True)
class Step:
    """A move, the seat that made it, and what came of it."""

    seat: int
    move: Move
    waves: tuple[Wave, ...]
    game: Game


@dataclass(frozen=True)
class History:
    start: Game
    names: tuple[str, ...]
    steps: tuple[Step, ...] = ()
    bots: tuple[int, ...] = ()
    """Each seat's level, or 0 for a person. Empty where all are people."""
    opening: int = 0
    """How many of the steps were taken over from another game, and not played by these seats."""
    called_off: bool = False
    """Whether its end is no result, so that the last seat in has not won."""
    stop: Stop | None = None
    """Why it ended after its last step, with several seats still in. It is then `called_off`."""

    @classmethod
    def new(cls, players: int = 2, size: Size = STANDARD) -> "History":
        """A game whose players go by their colours."""
        return cls(Game.new(players, size), COLOURS[:players])

    @property
    def game(self) -> Game:
        game = self.steps[-1].game if self.steps else self.start
        return game.stopped() if self.stop else game

    @property
    def moves(self) -> int:
        """How many atoms were placed. Leaving is a step, but no move."""
        return sum(isinstance(step.move, Square) for step in self.steps)

    def step_of_move(self, move: int) -> int:
        """Both count from 1."""
        placed = [n for n, step in enumerate(self.steps, 1) if isinstance(step.move, Square)]
        if not 1 <= move <= len(placed):
            raise Refusal(
                "bad_move",
                gettext(
                    "There is no move '{move}'; this game has {last}.", move=move, last=len(placed)
                ),
            )
        return placed[move - 1]

    def name(self, seat: int) -> str:
        name, level = self.names[seat - 1], self.level(seat)
        return bot_name(level) if level and name == COLOURS[seat - 1] else name

    def level(self, seat: int | None) -> int:
        return self.bots[seat - 1] if self.bots and seat else 0

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(1, len(self.names) + 1) if not self.level(seat)]

    def against(self, level: int, seat: int = 1) -> "History":
        """This game with a person in one seat, and bots in all the others."""
        seats = range(1, len(self.names) + 1)
        if seat not in seats:
            raise Refusal(
                "bad_seat",
                gettext(
                    "There is no seat '{seat}'; the seats are 1 to {last}.",
                    seat=seat,
                    last=len(seats),
                ),
            )
        return replace(self, bots=tuple(0 if other == seat else level for other in seats))

    def against_program(self, name: str, seat: int = 1) -> "History":
        """As `against`, with the player's own program for the bots."""
        history = self.against(OWN_PROGRAM, seat)
        names = tuple(
            name if bot else old for bot, old in zip(history.bots, self.names, strict=True)
        )
        return replace(history, names=names)

    def played_on(self, level: int, seat: int) -> "History":
        """A new game from this position. Its seats go by their colours, and played none of it."""
        names, opening = COLOURS[: len(self.names)], len(self.steps)
        fresh = replace(self.against(level, seat), called_off=False, stop=None)
        return replace(fresh, names=names, opening=opening)

    def play(self, move: Move) -> "History":
        game = self.game
        if isinstance(move, Resignation):
            step = Step(move.seat, move, (), game.resign(move.seat))
        else:
            after, waves = game.place(move)
            step = Step(game.turn or 0, move, waves, after)
        return replace(self, steps=(*self.steps, step))

    def until(self, moves: int) -> "History":
        steps = self.steps[:moves]
        called_off = self.called_off and len(steps) == len(self.steps)
        opening = min(self.opening, len(steps))
        stop = self.stop if called_off else None
        return replace(self, steps=steps, opening=opening, called_off=called_off, stop=stop)

    def undo(self) -> "History":
        """Take back a person's latest move, and the bots' moves since."""
        for moves in reversed(range(len(self.steps))):
            if not self.level(self.steps[moves].seat):
                return self.until(moves)
        raise Refusal("nothing_to_undo", gettext("There is no move to undo."))
