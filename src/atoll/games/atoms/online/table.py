"""A table's state, built up from its events."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as replace_history
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.game import Game, Wave
from atoll.games.atoms.history import COLOURS, History, Resignation, Stop, bot_name
from atoll.games.atoms.online import events
from atoll.games.atoms.online.events import Event, Opened, Seat, Seats, Stopped
from atoll.games.atoms.online.outcome import ENDING_BY_LEAVING, HAS_RESULT, Ending, Outcome
from atoll.games.atoms.online.terms import DAY, Terms
from atoll.games.atoms.record import parse_move
from atoll.games.names import LONGEST_NAME
from atoll.games.square import Square

BOT_SECONDS = 3
"""After this, a bot's turn is for any process to take, and not only the one that began it."""

RematchState = Literal["offered", "begun", "declined", "closed"]


class Card(Struct, frozen=True, gc=False):
    """What the lobby and the ratings need to know. It is stored beside the log."""

    id: str
    state: Literal["waiting", "playing", "over", "closed"]
    host: int
    public: bool
    board: str
    clock: int | None
    seats: Seats
    ended: float | None = None
    places: tuple[int, ...] = ()
    """With `rated` and `ending`, the stored form of `outcome`. Read that instead."""
    rated: bool = False
    bank: int | None = None
    increment: int = 0
    tournament: str | None = None
    """If so, its organiser is the `host`."""
    chat: bool = True
    challenge: bool = False
    """Whether the host opened it to challenge the player of the reserved seat."""
    helped: bool = False
    """By a hint, a take-back, or a start from another game's position."""
    ending: Ending | None = None
    stopped: Stopped | None = None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, once it has."""
        if not (how := self.ending):
            return None
        first = self.places.index(1) + 1 if self.places and self.tournament else None
        return Outcome(how, self.places if HAS_RESULT[how] else (), self.rated, first)

    @property
    def named(self) -> set[int]:
        """Everybody whose name is shown with the table."""
        stopper = self.stopped and self.stopped.by
        return self.players | {stopper} if stopper else self.players

    def stop(self, names: Mapping[int, str]) -> Stop | None:
        if not (stopped := self.stopped):
            return None
        return Stop(stopped.why, stopped.seat, names[stopped.by] if stopped.by else None)

    @property
    def level_beaten(self) -> int | None:
        """For the ladder: that of the bot that lost a duel on the standard board to no help."""
        fair = self.solo and not self.helped and self.board == str(STANDARD)
        loser = self.seats[self.places.index(2)] if fair and len(self.places) == 2 else None
        return loser.level or None if loser else None

    @property
    def terms(self) -> Terms:
        return Terms(self.board, self.clock, self.bank, self.increment)

    @property
    def finished(self) -> bool:
        return self.state in ("over", "closed")

    @property
    def players(self) -> set[int]:
        return {seat.player for seat in self.seats if seat and seat.player is not None}

    @property
    def solo(self) -> bool:
        """Whether one account plays, against bots or on one device."""
        return not self.tournament and len(self.players) == 1

    def rematch_state(self, rematch: "Card") -> RematchState:
        if rematch.state == "closed":
            return "closed"
        # An offer stands for the others while two of them are left.
        if len(self.players & rematch.players) < min(2, len(self.players)):
            return "declined"
        return "offered" if rematch.state == "waiting" else "begun"

    def seats_of(self, player: int) -> list[int]:
        return [n for n, seat in enumerate(self.seats, 1) if seat and seat.player == player]

    def labels(self, names: Mapping[int, str]) -> tuple[str, ...]:
        """What to call each seat. People who share a device are numbered; an empty seat is ''."""

        def label(number: int, seat: Seat | None) -> str:
            if seat is None or seat.player is None:
                return bot_name(seat.level) if seat else ""
            nth, name = self.seats_of(seat.player).index(number) + 1, names[seat.player]
            return name if nth == 1 else f"{name[: LONGEST_NAME - 2].rstrip()} {nth}"

        return tuple(label(number, seat) for number, seat in enumerate(self.seats, 1))


class Table(Struct, frozen=True, gc=False):
    card: Card
    opened: Opened
    game: Game
    latest: float
    """When the turn began."""
    n: int = 1
    """How many events have been applied."""
    moves: int = 0
    movers: int = 0
    """A bit for each seat that has placed an atom."""
    last: Square | None = None
    deadline: float | None = None
    slowest: float = 0
    """The most seconds that a move has taken."""
    left: tuple[Resignation, ...] = ()
    rematch: str | None = None
    banks: tuple[float, ...] = ()
    """Each seat's seconds, as of the start of this turn. Empty where there is no bank."""
    earlier: Self | None = None
    """As it was before the latest move of the only player here. A take-back returns to it."""
    arrived: bool = False
    """Whether the second seat of a tournament's game came before the first had moved."""
    delayed: float | None = None
    """When this turn's deadline, or the wait for players, was last made longer for an outage."""
    closes: float | None = None
    """When that wait now ends."""

    @classmethod
    def open(cls, name: str, opened: Opened) -> "Table":
        start = _opening(opened, len(opened.seats))
        card = Card(name, "waiting", opened.host, opened.public, opened.board, opened.clock, ())
        card = replace(card, bank=opened.bank, increment=opened.increment, chat=opened.chat)
        card = replace(card, tournament=opened.tournament, challenge=opened.challenge)
        card = replace(card, helped=bool(opened.opening))
        table = cls(card, opened, start.game, opened.at, moves=len(start.steps))
        return table._seated(opened.at, opened.seats)

    @property
    def mover(self) -> Seat | None:
        playing = self.card.state == "playing" and self.game.turn
        return self.card.seats[playing - 1] if playing else None

    @property
    def gone(self) -> list[int]:
        """The players for whom a seat was kept, and who no longer have it."""
        kept = (seat.player for seat in self.opened.seats if seat and seat.reserved)
        return [one for one in dict.fromkeys(kept) if one and one not in self.card.players]

    def seats_still_in(self, player: int) -> list[int]:
        """Of a game that is on."""
        own = self.card.seats_of(player) if self.mover else []
        return [seat for seat in own if seat not in self.game.out]

    @property
    def allowance(self) -> float | None:
        """The seconds that the seat to move had as its turn began. A bot has no clock."""
        mover, turn = self.mover, self.game.turn or 0
        if not mover or mover.level:
            return None
        if self._on_first_move:
            return self.opened.first_move
        return self.banks[turn - 1] if self.banks else self.card.clock

    @property
    def _on_first_move(self) -> bool:
        """It has a clock of its own, and takes nothing from the bank."""
        return self.awaits_arrival(self.game.turn or 0)

    def awaits_arrival(self, seat: int) -> bool:
        """Whether this seat has yet to move, in a game that began without its player's doing."""
        begun = self.opened.first_move and self.card.state == "playing"
        return bool(begun) and not self.movers >> seat & 1

    def must_come(self, seat: int) -> bool:
        """Whether this seat would forfeit too, if the first move's time ran out now."""
        if not self.card.tournament or self.movers or self.arrived or seat == self.game.turn:
            return False
        return self.awaits_arrival(seat) and not (self.card.seats[seat - 1] or Seat(None)).level

    @property
    def timed_out(self) -> tuple[int, ...]:
        return tuple(one.seat for one in self.left if one.why == "timed_out")

    @property
    def due(self) -> float | None:
        """When the hall must close the table, move a bot, time a seat out, or count the result."""
        if self.card.state == "waiting":
            if self.closes:
                return self.closes
            if self.card.challenge:
                return self.opened.at + self.card.terms.challenge_seconds
            return self.opened.at + DAY * (1 if self.card.public else 7)
        if mover := self.mover:
            return self.latest + BOT_SECONDS if mover.level else self.deadline
        return self.card.ended

    def after(self, event: Event) -> tuple["Table", tuple[Wave, ...]]:
        """The table once this has happened. An illegal move is refused here."""
        if isinstance(event, events.Placed):
            square = self.game.board.size.squares()[event.square]
            game, waves = self.game.place(square)
            moves, movers = self.moves + 1, self.movers | 1 << (self.game.turn or 0)
            n, slowest = self.n + 1, max(self.slowest, event.at - self.latest)
            moved = replace(
                self, n=n, game=game, moves=moves, movers=movers, last=square, slowest=slowest
            )
            if self.card.solo and self.mover and not self.mover.level:
                moved = replace(moved, earlier=self)
            if self.banks:
                moved = replace(moved, banks=self._banks_after_turn(event.at, self.card.increment))
            return moved._new_turn(event.at), waves
        table = replace(self, n=self.n + 1)
        match event:
            case events.Seated(at=at, seats=seats):
                table = table._seated(at, seats)
            case events.Left(at=at, seat=seat):
                game, left = self.game.resign(seat), (*self.left, event.move)
                table = replace(table, game=game, moves=self.moves + 1, left=left, earlier=None)
                if game.turn != self.game.turn:
                    table = replace(table, banks=self._banks_after_turn(at, 0))._new_turn(at)
                if event.neither_came:
                    table = replace(table, card=replace(table.card, places=()))
            case events.CameToTable():
                table = replace(table, arrived=True)
            case events.Stopped():
                table = table._stopped(event)
            case events.TookBack(at=at):
                assert self.earlier
                card = replace(self.card, helped=True)
                table = replace(self.earlier, n=table.n, card=card)._new_turn(at)
            case events.Hinted():
                table = replace(table, card=replace(self.card, helped=True))
            case events.Delayed(at=at, deadline=closes) if self.card.state == "waiting":
                table = replace(table, closes=closes, delayed=at)
            case events.Delayed(at=at, deadline=deadline):
                table = replace(table, deadline=deadline, delayed=at)
            case events.Rematched(table=rematch):
                table = replace(table, rematch=rematch)
            case events.Closed():
                table = replace(table, card=replace(self.card, state="closed"))
        return table, ()

    def _seated(self, at: float, seats: Seats) -> "Table":
        full = all(seat and not seat.reserved for seat in seats)
        card = replace(self.card, seats=seats, state="playing" if full else "waiting")
        game = self.game if self.moves else Game.new(len(seats), self.game.board.size)
        banks = (float(card.bank),) * len(seats) if card.bank else ()
        table = replace(self, card=card, game=game, banks=banks)
        return table._new_turn(at) if full else table

    def _banks_after_turn(self, at: float, increment: int) -> tuple[float, ...]:
        """Counted back from the deadline, so that time given back for an outage stays given."""
        if not self.banks or self.deadline is None or self._on_first_move:
            return self.banks
        turn = self.game.turn or 0
        left = min(max(0, self.deadline - at), self.banks[turn - 1]) + increment
        return (*self.banks[: turn - 1], left, *self.banks[turn:])

    def _new_turn(self, at: float) -> "Table":
        game = self.game
        card = self._won(at, game.winner) if game.winner else self.card
        timed = card.clock or card.bank or self.opened.first_move
        seconds = self.allowance if timed and not game.winner else None
        deadline = None if seconds is None else at + seconds
        return replace(self, card=card, latest=at, deadline=deadline, delayed=None)

    def _won(self, at: float, last_in: int) -> Card:
        card, game = self.card, self.game
        order = [last_in, *reversed(game.out)]
        places = tuple(order.index(seat) + 1 for seat in range(1, game.players + 1))
        # A game is rated only if everyone has had a move.
        contested = self.movers.bit_count() == game.players and not self.opened.opening
        rated = contested and len(card.players) == game.players
        ending: Ending = "on_board"
        if self.left and self.movers.bit_count() < 2:
            ending = "forfeited" if card.tournament else "called_off"
        elif self.left and self.left[-1].seat == game.out[-1]:
            ending = ENDING_BY_LEAVING[self.left[-1].why]
        return replace(card, state="over", ended=at, places=places, rated=rated, ending=ending)

    def _stopped(self, event: Stopped) -> "Table":
        """Its `places` say only who has the tournament's point."""
        places: tuple[int, ...] = ()
        if event.seat:
            places = (1, 2) if (event.seat == 1) == (event.why == "result_set") else (2, 1)
        card = replace(self.card, state="over", ended=self.card.ended or event.at, places=places)
        card = replace(card, ending="stopped", stopped=event)
        banks = self._banks_after_turn(event.at, 0)
        return replace(self, card=card, game=self.game.stopped(), banks=banks, deadline=None)


def history(
    table: Table, happened: Iterable[Event], labels: tuple[str, ...], stop: Stop | None
) -> History:
    """The game so far, for replay, review and the record."""
    played = _opening(table.opened, table.game.players)
    for event in happened:
        if isinstance(event, events.Placed):
            played = played.play(table.game.board.size.squares()[event.square])
        elif isinstance(event, events.Left):
            played = played.play(event.move)
        elif isinstance(event, events.TookBack):
            played = played.until(event.moves)
    return seated(played, table.card, labels, stop)


def seated(played: History, card: Card, labels: tuple[str, ...], stop: Stop | None) -> History:
    """With the table's names, bots and outcome. An empty seat goes by its colour."""
    levels = tuple(seat.level if seat else 0 for seat in card.seats)
    colours = COLOURS[: len(card.seats)]
    names = tuple(label or colour for label, colour in zip(labels, colours, strict=True))
    bots = levels if any(levels) else ()
    no_result = bool(card.outcome and not card.outcome.has_result)
    return replace_history(played, names=names, bots=bots, called_off=no_result, stop=stop)


def _opening(opened: Opened, players: int) -> History:
    played = History.new(players, Size.parse(opened.board))
    for move in opened.opening:
        played = played.play(parse_move(move))
    return replace_history(played, opening=len(played.steps))
