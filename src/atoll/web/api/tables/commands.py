"""From a command about a table to the hall's method."""

from atoll.games.atoms.online.events import Seat
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.web.api.answer import DoneJson
from atoll.web.api.tables.shapes import (
    AnyTableCommand,
    ClaimWin,
    CreateTable,
    Place,
    Rematch,
    Resign,
    SetSeat,
    Sit,
    Stand,
    Start,
    TakeBack,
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
