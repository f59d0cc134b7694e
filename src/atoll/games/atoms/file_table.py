"""The rules on a shared file: who is at the table, who sits where, and one game after another.

A command returns an event or refuses; `FileTable.after` applies an event. The events are what the
shared file stores, so their tags and fields are a stored format.
"""

from dataclasses import dataclass, replace

from msgspec import Struct

from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.game import PLAYERS, Game
from atoll.games.atoms.history import History, Resignation
from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

SEATS = max(PLAYERS)


class _FileEvent(Struct, frozen=True, tag=str.lower, tag_field="did"):
    name: str


class Arrived(_FileEvent, frozen=True):
    visit: str


class Departed(_FileEvent, frozen=True, tag="left"):
    visit: str


class Started(_FileEvent, frozen=True):
    players: tuple[str, ...]
    board: str


class Played(_FileEvent, frozen=True, tag="placed"):
    square: str


class Resigned(_FileEvent, frozen=True):
    seat: int


class Dropped(_FileEvent, frozen=True):
    seat: int


class Cleared(_FileEvent, frozen=True):
    pass


Event = Arrived | Departed | Started | Played | Resigned | Dropped | Cleared


def bot_names(owner: str) -> dict[str, int]:
    """The names that this player's bots may go by, with their levels.

    To the file a bot is a player like any other, so older versions can play against it.
    """
    copies = "", *"bcde"
    stem = f"{owner[:20].rstrip()}'s bot"  # stored, so untranslated
    return {f"{stem} {n}{copy}": n for n in range(1, 7) for copy in copies}


@dataclass(frozen=True)
class Guest:
    """Somebody at the table. `visit` tells their latest process from an earlier one."""

    name: str
    visit: str


@dataclass(frozen=True)
class Notice:
    """Who dropped whom. With nobody `dropped`, they cleared the game."""

    by: str
    dropped: str | None = None


@dataclass(frozen=True)
class FileTable:
    guests: tuple[Guest, ...] = ()
    history: History | None = None
    size: Size = STANDARD
    round: int = 0
    """Goes up with each start and each clearing."""
    notices: tuple[Notice, ...] = ()
    """Since the last start."""

    @property
    def players(self) -> tuple[str, ...]:
        """Names by seat."""
        if self.history:
            return self.history.names
        return tuple(guest.name for guest in self.guests[:SEATS])

    @property
    def watchers(self) -> tuple[str, ...]:
        return tuple(guest.name for guest in self.guests if not self.seat(guest.name))

    @property
    def running(self) -> bool:
        return self.history is not None and self.history.game.turn is not None

    def seat(self, name: str) -> int | None:
        keys = [name_key(player) for player in self.players]
        return keys.index(name_key(name)) + 1 if name_key(name) in keys else None

    def guest(self, name: str) -> Guest | None:
        return next((g for g in self.guests if name_key(g.name) == name_key(name)), None)

    def start(self, name: str, size: Size | None = None) -> Started:
        if self.running:
            raise Refusal("already_started", gettext("The game has already started."))
        stayed = [player for player in self.players if self.guest(player)]
        players = (*stayed, *self.watchers)[:SEATS]
        if len(players) < 2 and self.history and self.seat(name):
            # People who take turns dropping in are never here together: let them play again.
            players = self.players
        if len(players) < 2:
            raise Refusal(
                "too_few_players", gettext("A game needs two players. Wait for somebody to join.")
            )
        if name_key(name) not in map(name_key, players):
            raise Refusal(
                "not_seated", gettext("You are watching; only a seated player can start.")
            )
        return Started(name, players, str(size or self.size))

    def add_bot(self, owner: str, level: int, visit: str) -> Arrived:
        """It is seated in the lobby, or else watches until the next game."""
        if len(self.guests) >= SEATS:
            raise Refusal("seat_taken", gettext("The table is full."))
        names = (name for name, its_level in bot_names(owner).items() if its_level == level)
        return Arrived(next(name for name in names if not self.guest(name)), visit)

    def place(self, name: str, square: Square) -> Played:
        history = self._playing()
        turn = history.game.turn
        if turn and self.seat(name) != turn:
            if self.seat(name):
                raise Refusal(
                    "not_your_turn", gettext("It is {name}'s turn.", name=history.name(turn))
                )
            raise Refusal(
                "not_your_turn",
                gettext("You are watching. It is {name}'s turn.", name=history.name(turn)),
            )
        history.game.place(square)
        return Played(name, str(square))

    def resign(self, name: str) -> Resigned:
        game = self._playing().game
        seat = self._seated(name, gettext("You are watching; only a seated player can resign."))
        game.resign(seat)
        return Resigned(name, seat)

    def drop(self, name: str, seat: int) -> Dropped:
        watching = gettext("You are watching; only a seated player can drop a player.")
        if seat == self._seated(name, watching):
            raise Refusal(
                "bad_seat",
                gettext("Seat '{seat}' is your own. Resign or leave instead.", seat=seat),
            )
        if self.history:
            self.history.game.resign(seat)
        elif not 1 <= seat <= len(self.players):
            raise Refusal("bad_seat", gettext("Nobody sits in seat {seat}.", seat=quote(seat)))
        return Dropped(name, seat)

    def after(self, event: Event) -> "FileTable":
        """The table once this has happened. Refuses an event that could not have."""
        name = clean_name(event.name)
        match event:
            case Arrived(visit=visit):
                return self._with(name, visit)
            case Departed(visit=visit):
                guest = self.guest(name)
                return self._without(name) if guest and guest.visit == visit else self
            case Started(players=players, board=board):
                size = Size.parse(board)
                history = History(Game.new(len(players), size), tuple(map(clean_name, players)))
                return FileTable(self.guests, history, size, self.round + 1)
            case Played(square=square):
                return replace(self, history=self._playing().play(Square.parse(square)))
            case Resigned(seat=seat):
                return replace(self, history=self._playing().play(Resignation(seat)))
            case Dropped(seat=seat):
                self.drop(name, seat)
                dropped, left = self.players[seat - 1], Resignation(seat, "abandoned")
                return replace(
                    self._without(dropped),
                    history=self.history.play(left) if self.history else None,
                    notices=(*self.notices, Notice(name, dropped)),
                )
            case Cleared():
                # The others may be long gone. Those who are not arrive again by themselves.
                guest = self.guest(name)
                notice = Notice(name)
                return FileTable(
                    (guest,) if guest else (), None, self.size, self.round + 1, (notice,)
                )

    def _with(self, name: str, visit: str) -> "FileTable":
        if known := self.guest(name):
            guests = tuple(replace(g, visit=visit) if g is known else g for g in self.guests)
            return replace(self, guests=guests)
        return replace(self, guests=(*self.guests, Guest(name, visit)))

    def _without(self, name: str) -> "FileTable":
        leaving = self.guest(name)
        return replace(self, guests=tuple(g for g in self.guests if g is not leaving))

    def _playing(self) -> History:
        if self.history is None:
            raise Refusal("not_started", gettext("The game has not started yet."))
        return self.history

    def _seated(self, name: str, why_not: str) -> int:
        seat = self.seat(name)
        if seat is None:
            raise Refusal("not_seated", why_not)
        return seat
