"""Commands about tables of Atoms."""

from typing import Annotated, Literal

from pydantic import Field

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text, Word
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.chat.notices import WhyDeclined
from atoll.hall.hall import Hall


class WithTerms(Identified):
    board: Text = "8x8"
    clock: Number | None = None
    """Seconds for each move, from 5 to 14 days' worth."""
    bank: Number | None = None
    """Instead, seconds for all of one seat's moves, within the same limits."""
    increment: Number | None = None
    """Seconds added to the bank after each move."""

    @property
    def terms(self) -> Terms:
        return Terms(self.board, self.clock, self.bank, self.increment or 0)


class CreateTable(WithTerms):
    """Answers with `table`. The game starts when every seat is taken."""

    do: Literal["create_table"]
    seats: Annotated[list[Literal["me", "open"] | Number], Field(max_length=6)] = ["me", "open"]
    """A number is a bot of that level. Several `me` share one device."""
    public: bool = True
    opening: Annotated[list[Text], Field(max_length=300)] = []
    """Moves, as in a record, to play on from. Such a game is not rated."""


class AtTable(Identified):
    """Each answers with `n`, the number of its event."""

    table: Word


class Sit(AtTable):
    do: Literal["sit"]
    seat: Number | None = None


class Stand(AtTable):
    """Before the start. If the host stands, the table closes. So does a challenge, as declined."""

    do: Literal["stand"]
    reason: WhyDeclined | None = None
    """For a program that declines a challenge or a rematch. The table's chat tells it."""


class SetSeat(AtTable):
    """The host gives a seat to a bot, or with no level frees it."""

    do: Literal["set_seat"]
    seat: Number
    level: Number | None = None
    if_free: bool = False
    """If somebody has the seat, the error is then `seat_taken`."""


class Start(AtTable):
    """The host starts without the empty seats."""

    do: Literal["start"]


class Place(AtTable):
    do: Literal["place"]
    square: Text
    moves: Number | None = None
    """The table's `moves` as last seen. If it has moved on, the error is `stale`."""


class Resign(AtTable):
    do: Literal["resign"]
    seat: Number | None = None
    """Which of the caller's seats, on a shared device. The default is the one to move."""
    moves: Number | None = None
    """As for `place`."""


class ClaimWin(AtTable):
    """Takes the seat to move out, from `claimable_at`. With more than two, the rest play on."""

    do: Literal["claim_win"]


class TakeBack(AtTable):
    """Where the caller is the only account at the table: their latest move, and the replies."""

    do: Literal["take_back"]


class Rematch(AtTable):
    """Offers one or accepts it, and answers with its `table`."""

    do: Literal["rematch"]


AnyTableCommand = (
    CreateTable | Sit | Stand | SetSeat | Start | Place | Resign | TakeBack | ClaimWin | Rematch
)


async def carry_out(hall: Hall, actor: Actor, asked: AnyTableCommand) -> DoneJson:
    tables, id = hall.tables, asked.id
    match asked:
        case Place():
            n = await tables.place(actor, asked.table, Square.parse(asked.square), asked.moves, id)
        case CreateTable(terms=terms, public=public, opening=opening):
            people = {"me": Seat(actor.id), "open": None}
            seats = tuple(people[s] if isinstance(s, str) else Seat(None, s) for s in asked.seats)
            return {"table": await tables.create(actor, seats, terms, public, opening, id)}
        case Rematch():
            return {"table": await tables.rematch(actor, asked.table)}
        case Sit():
            n = await tables.sit(actor, asked.table, asked.seat, id)
        case Stand():
            n = await tables.stand(actor, asked.table, id, asked.reason)
        case SetSeat():
            n = await tables.set_seat(
                actor, asked.table, asked.seat, asked.level, id, asked.if_free
            )
        case Start():
            n = await tables.start(actor, asked.table, id)
        case Resign():
            n = await tables.resign(actor, asked.table, id, asked.seat, asked.moves)
        case TakeBack():
            n = await tables.take_back(actor, asked.table, id)
        case ClaimWin():
            n = await tables.claim_win(actor, asked.table, id)
    return {"n": n}
