"""Turns, cascades, and who is out."""

from dataclasses import dataclass
from typing import Any

from atoll.games.atoms.board import STANDARD, Board, Size, add_atom, critical, explode, index
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square

PLAYERS = range(2, 7)


@dataclass(frozen=True)
class Wave:
    """One step of a cascade: the squares that exploded, and the board on either side of it."""

    exploded: tuple[Square, ...]
    before: Board
    after: Board


@dataclass(frozen=True)
class Game:
    """A position. Seats count from 1; `turn` is None once the game is over."""

    board: Board
    players: int
    turn: int | None = 1
    out: tuple[int, ...] = ()

    @classmethod
    def new(cls, players: int = 2, size: Size = STANDARD) -> "Game":
        if players not in PLAYERS:
            raise Refusal("bad_players", f"Atoms takes 2 to 6 players, not {quote(players)}.")
        return cls(Board.empty(size), players)

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(1, self.players + 1) if seat not in self.out]

    @property
    def winner(self) -> int | None:
        return self.seats_in[0] if self.turn is None else None

    def legal_squares(self) -> list[Square]:
        if self.turn is None:
            return []
        allowed = 0, self.turn
        owned = zip(self.board.size.squares(), self.board.owners, strict=True)
        return [square for square, owner in owned if owner in allowed]

    def place(self, square: Square) -> tuple["Game", tuple[Wave, ...]]:
        """Add an atom for the seat to move. Return the new game and the waves that led to it."""
        seat, size = self._mover(), self.board.size
        if square not in size:
            last = Square(size.rows - 1, size.columns - 1)
            raise Refusal("bad_square", f"'{square}' is off the board, which is A0 to {last}.")
        if self.board.owner(square) not in (0, seat):
            raise Refusal(
                "occupied",
                f"'{square}' holds another player's atoms. Pick an empty square or your own.",
            )
        board = add_atom(self.board, square, seat)
        out, waves = self.out, []
        # The first round is played on empty squares, so by the first wave everyone still in has
        # had a turn, and having no atom means being out.
        exploding = [index(size, square)] if self.board.about_to_blow(square) else []
        while exploding and len(out) < self.players - 1:
            after = explode(board, exploding, seat)
            squares = size.squares()
            waves.append(Wave(tuple([squares[at] for at in exploding]), board, after))
            board, exploding = after, critical(after)
            for other in range(1, self.players + 1):
                if other not in out and other not in board.owners:
                    out += (other,)
        return self._next(board, out, seat + 1), tuple(waves)

    def resign(self, seat: int) -> "Game":
        """Take a seat out, in or out of turn. Its atoms stay, to be captured."""
        mover = self._mover()
        if not 1 <= seat <= self.players:
            raise Refusal(
                "bad_seat", f"There is no seat {quote(seat)}; the seats are 1 to {self.players}."
            )
        if seat in self.out:
            raise Refusal("already_out", f"Seat '{seat}' is already out.")
        return self._next(self.board, (*self.out, seat), mover)

    def position(self) -> dict[str, Any]:
        """The position as line mode prints it."""
        owner, mass = self.board.rows()
        return {
            "owner": owner,
            "mass": mass,
            "turn": self.turn,
            "winner": self.winner,
            "out": list(self.out),
        }

    def _mover(self) -> int:
        if self.turn is None:
            raise Refusal("game_over", "The game is over.")
        return self.turn

    def _next(self, board: Board, out: tuple[int, ...], first: int) -> "Game":
        """The game in which the turn goes to seat `first`, or the next one still in."""
        if not out:
            return Game(board, self.players, first if first <= self.players else 1)
        seats = [seat for seat in range(1, self.players + 1) if seat not in out]
        turn = next((seat for seat in seats if seat >= first), seats[0])
        return Game(board, self.players, turn if len(seats) > 1 else None, out)
