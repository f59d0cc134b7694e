"""Turns, cascades, and who is out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, ValidationError, convert

from atoll.games.atoms.board import STANDARD, Board, Size, add_atom, critical, explode, index
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

PLAYERS = range(2, 7)


@dataclass(frozen=True)
class Wave:
    """One step of a cascade: the squares that exploded, and the board on either side of it."""

    exploded: tuple[Square, ...]
    before: Board
    after: Board


class _Position(Struct):
    owner: list[list[int]]
    mass: list[list[int]]
    turn: int | None
    out: list[int] = []
    players: int | list[str | None] | None = None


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
            raise Refusal(
                "bad_players",
                gettext("Atoms takes 2 to 6 players, not {players}.", players=quote(players)),
            )
        return cls(Board.empty(size), players)

    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> "Game":
        """The game in a bot's request, or in what `position` or line mode gave.

        Without `players`, there are as many as the position shows, and at least two.
        """
        try:
            given = convert(position, _Position)
        except ValidationError as error:
            raise _bad_position(f"{error}.") from None
        owner, mass, turn, out = given.owner, given.mass, given.turn, tuple(given.out)
        size = Size(len(owner), len(owner[0]) if owner else 0)
        if len(mass) != size.rows or any(len(row) != size.columns for row in owner + mass):
            raise _bad_position(gettext("'owner' and 'mass' must both be {size}.", size=size))
        board = Board(size, *(tuple(n for row in rows for n in row) for rows in (owner, mass)))
        players = len(given.players) if isinstance(given.players, list) else given.players
        players = max(2, turn or 0, *out, *board.owners) if players is None else players
        seats, game = cls.new(players, size).seats_in, cls(board, players, turn, out)
        if turn is None and len(game.seats_in) != 1:
            raise Refusal("game_over", gettext("The game is over, or has not begun."))
        playing = turn in game.seats_in and len(game.seats_in) > 1
        if not (playing or turn is None) or not set(out) <= set(seats):
            raise _bad_position(
                gettext(
                    "'turn' {turn} and 'out' {out} don't fit 'players' {players}.",
                    turn=turn,
                    out=given.out,
                    players=players,
                )
            )
        for square in size.squares():
            seat, atoms = board.owner(square), board.mass(square)
            # A winning cascade stops short, and can leave squares over their critical mass.
            stable = atoms < size.critical_mass(square) or turn is None
            if (seat, atoms) != (0, 0) and not (seat in seats and atoms > 0 and stable):
                raise _bad_position(
                    gettext(
                        "'{square}' can't have owner {seat} and mass {atoms}.",
                        square=square,
                        seat=seat,
                        atoms=atoms,
                    )
                )
        return game

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(1, self.players + 1) if seat not in self.out]

    @property
    def winner(self) -> int | None:
        """The last seat in. A game that was stopped is over without one."""
        over = self.turn is None and len(self.out) == self.players - 1
        return self.seats_in[0] if over else None

    def legal_squares(self) -> list[Square]:
        if self.turn is None:
            return []
        allowed = 0, self.turn
        owned = zip(self.board.size.squares(), self.board.owners, strict=True)
        return [square for square, owner in owned if owner in allowed]

    def place(self, square: Square | str) -> tuple["Game", tuple[Wave, ...]]:
        """Add an atom for the seat to move. Return the new game and the waves that led to it."""
        seat, size = self._mover(), self.board.size
        if isinstance(square, str):
            square = Square.parse(square)
        if square not in size:
            last = Square(size.rows - 1, size.columns - 1)
            raise Refusal(
                "bad_square",
                gettext(
                    "'{square}' is off the board, which is A0 to {last}.", square=square, last=last
                ),
            )
        if self.board.owner(square) not in (0, seat):
            raise Refusal(
                "occupied",
                gettext(
                    "'{square}' holds another player's atoms. Pick an empty square or your own.",
                    square=square,
                ),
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
                "bad_seat",
                gettext(
                    "There is no seat {seat}; the seats are 1 to {last}.",
                    seat=quote(seat),
                    last=self.players,
                ),
            )
        if seat in self.out:
            raise Refusal("already_out", gettext("Seat '{seat}' is already out.", seat=seat))
        return self._next(self.board, (*self.out, seat), mover)

    def stopped(self) -> "Game":
        """The same board, on which nobody may move again."""
        return Game(self.board, self.players, None, self.out)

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
            raise Refusal("game_over", gettext("The game is over."))
        return self.turn

    def _next(self, board: Board, out: tuple[int, ...], first: int) -> "Game":
        """The game in which the turn goes to seat `first`, or the next one still in."""
        if not out:
            return Game(board, self.players, first if first <= self.players else 1)
        seats = [seat for seat in range(1, self.players + 1) if seat not in out]
        turn = next((seat for seat in seats if seat >= first), seats[0])
        return Game(board, self.players, turn if len(seats) > 1 else None, out)


def _bad_position(why: str) -> Refusal:
    return Refusal("bad_request", why)
