"""Atoms, in the API's shapes."""

from functools import cache, lru_cache
from typing import Any, cast

from msgspec import Raw, json

from atoll.games.atoms.board import Size
from atoll.games.atoms.game import Game, Wave
from atoll.games.atoms.history import History, Move, Resignation, Step
from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import Terms
from atoll.games.square import Square
from atoll.hall.tables.live_table import TableUpdate
from atoll.present.tables.page import commentary, ending, news, situation, table_page
from atoll.web.api.tables.shapes import (
    OutcomeJson,
    PositionJson,
    ReplayJson,
    StepJson,
    TableCardJson,
    TableFrameJson,
    TableJson,
    TermsJson,
    WaveJson,
)

_FIELDS = json.Decoder(dict[str, Raw])


def card(of: Card, labels: tuple[str, ...]) -> TableCardJson:
    return {
        "id": of.id,
        "state": of.state,
        "host": of.host,
        "public": of.public,
        **terms(of.terms),
        "tournament": of.tournament,
        "chat": of.chat,
        "challenge": of.challenge,
        "seats": [
            {"name": label, "player": seat.player, "level": seat.level, "reserved": seat.reserved}
            if seat
            else None
            for seat, label in zip(of.seats, labels, strict=True)
        ],
    }


def terms(of: Terms) -> TermsJson:
    return {"board": of.board, "clock": of.clock, "bank": of.bank, "increment": of.increment}


def table(update: TableUpdate) -> TableJson:
    now, ended = update.table, outcome(update)
    seen = position(now.game)
    if now.card.state != "playing":
        seen["turn"] = None
    return {
        **update.presented.once(card, lambda: card(now.card, update.labels)),
        "n": now.n,
        "moves": now.moves,
        "position": seen,
        "critical": None if update.event else critical(now.game.board.size),
        "last": square(now.last),
        "deadline": now.deadline,
        "banks": list(now.banks) if now.banks else None,
        "first_move": now.awaits_arrival(now.game.turn or 0),
        "closes": now.due if now.card.state == "waiting" else None,
        "timed_out": list(now.timed_out) if now.left else [],
        "left": [{"seat": one.seat, "why": one.why} for one in now.left],
        "called_off": bool(ended and not ended["has_result"]),
        "outcome": ended,
        "claimable_at": update.claimable_at,
        "rematch": now.rematch,
        "rematch_state": update.rematch_state,
        "can_take_back": now.earlier is not None and now.card.state == "playing",
        "level_beaten": now.card.level_beaten if now.card.ended else None,
        "hints": now.card.state == "playing" and now.card.solo,
    }


def outcome(update: TableUpdate) -> OutcomeJson | None:
    ended = update.table.card.outcome
    return cast(OutcomeJson, ended.fields(ending(update))) if ended else None


@lru_cache(maxsize=2)
def frame(update: TableUpdate, with_page: bool) -> bytes:
    """Written once for all a table's watchers of one language, who are told one after another."""
    did: Any = update.event and update.event.__struct_config__.tag
    told: TableFrameJson = {
        "type": "table",
        "table": table(update),
        "did": did,
        "seat": update.seat,
        "waves": [wave(one) for one in update.waves],
    }
    if with_page:
        told["page"] = _page(update)
    return json.encode(told)


def _page(update: TableUpdate) -> Any:
    """A `TablePage`. Most of it is worded and encoded once for each situation."""
    kept = update.presented.once(
        situation(update), lambda: _FIELDS.decode(json.encode(table_page(update)))
    )
    return {**kept, "commentary": commentary(update), "news": news(update)}


def replay(history: History) -> ReplayJson:
    return {
        "names": [history.name(seat) for seat in range(1, history.start.players + 1)],
        "critical": critical(history.start.board.size),
        "start": position(history.start),
        "steps": [step(one) for one in history.steps],
        "opening": history.opening,
        "called_off": history.called_off,
    }


def step(of: Step) -> StepJson:
    return {
        "seat": of.seat,
        "square": square(of.move),
        "left": of.move.why if isinstance(of.move, Resignation) else None,
        "waves": [wave(one) for one in of.waves],
        "position": position(of.game),
    }


def position(game: Game) -> PositionJson:
    return cast(PositionJson, game.position())


def wave(of: Wave) -> WaveJson:
    owner, mass = of.after.rows()
    return {"exploded": [str(one) for one in of.exploded], "owner": owner, "mass": mass}


def square(move: Move | None) -> str | None:
    return str(move) if isinstance(move, Square) else None


@cache
def critical(size: Size) -> list[list[int]]:
    columns = range(size.columns)
    return [[size.critical_mass(Square(row, n)) for n in columns] for row in range(size.rows)]
