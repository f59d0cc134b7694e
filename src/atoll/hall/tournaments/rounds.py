"""Changing a tournament inside a transaction, with the tables that each new round needs."""

import re
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from atoll.games.atoms.online.commands import Act, open_paired
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.games.refusal import Refusal, quote
from atoll.games.tournaments import commands
from atoll.games.tournaments.commands import Events, Room
from atoll.games.tournaments.events import Paired
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.tables import starting
from atoll.hall.tables.opening import open_round, table_id
from atoll.hall.tournaments.settling import end_games
from atoll.hall.tournaments.views import TournamentView, view
from atoll.language import gettext
from atoll.store import players, tournaments
from atoll.store.database import Connection

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that is mistaken for another from across a room."""
_CODE = re.compile(f"[{_LETTERS}]{{6}}")

TournamentCommand = Callable[[Tournament, float, Room], Events]


def new_code(connection: Connection) -> str:
    while True:
        code = "".join(secrets.choice(_LETTERS) for _ in range(6))
        if tournaments.log_of(connection, code) is None and code not in tournaments.removed(
            connection
        ):
            return code


def clean_code(typed: str) -> str:
    """
    >>> clean_code(" K7M-2QX ")
    'k7m2qx'
    """
    return re.sub(r"[\s-]", "", typed.lower())


def find_log(connection: Connection, id: str) -> int:
    if not _CODE.fullmatch(id) or (log := tournaments.log_of(connection, id)) is None:
        why = gettext(
            "There is no tournament {code}. Check the code or the link.", code=quote(id.upper())
        )
        raise Refusal("unknown_tournament", why)
    return log


def load(connection: Connection, id: str) -> Tournament:
    return tournaments.read(connection, find_log(connection, id))


def load_view(connection: Connection, id: str) -> TournamentView:
    found = load(connection, id)
    removed = (one.id for one in found.entrants.values() if one.out == "removed")
    banned = {one for one in removed if is_banned(connection, one)}
    return view(id, found, players.names(connection, [found.organiser, *found.entrants]), banned)


def change(connection: Connection, id: str, now: float, command: TournamentCommand) -> Tournament:
    """Carry out a command, and then whatever follows at once. Hold the hall's write lock.

    The games that it settles end in the same transaction, and those that it pairs begin in it.
    """
    tournament = load(connection, id)
    seeds: dict[str, bytes] = {}

    def new_table() -> str:
        seed = secrets.token_bytes()
        seeds[table := table_id(seed)] = seed
        return table

    def store(caused: Events) -> None:
        if caused:
            tournaments.append(connection, id, tournament, caused)
        plan, act = tournament.plan, Act(tournament.organiser, now)
        for paired in (one for one in caused if isinstance(one, Paired)):
            games = {
                seeds[table]: open_paired(act, _seats(tournament, two), plan.terms, id, plan.chat)
                for table, *two in paired.games
            }
            open_round(connection, games, plan.terms, now)

    room = Room(new_table, partial(_busy, connection, tournament.plan.terms))
    caused = command(tournament, now, room)
    if overtaken := end_games(connection, tournament, caused):
        store(overtaken)
        caused = command(tournament, now, room)
    store(caused)
    store(commands.advance(tournament, now, room))
    return tournament


def rehearse(connection: Connection, id: str, now: float, command: TournamentCommand) -> None:
    """Try a `change` without storing it. If it begins a round, the pairing is remembered.

    That takes 50 ms for a large Swiss, and every move in the hall would wait for it under the lock.
    """
    with suppress(Refusal):
        tournament = load(connection, id)
        room = Room(lambda: "unopened", partial(_busy, connection, tournament.plan.terms))
        tournament.apply(command(tournament, now, room))
        commands.advance(tournament, now, room)


def _busy(connection: Connection, terms: Terms, entrants: Collection[int]) -> set[int]:
    """Somebody who has just been banned may not have been taken out yet."""
    banned = {one.id for one in players.some(connection, entrants).values() if one.banned}
    return banned | starting.occupied(connection, entrants, terms)


def is_banned(connection: Connection, entrant: int) -> bool:
    return bool((player := players.get(connection, entrant)) and player.banned)


def _seats(tournament: Tournament, entrants: list[int]) -> tuple[Seat, ...]:
    found = (tournament.entrants[one] for one in entrants)
    return tuple(Seat(None, one.level) if one.level else Seat(one.id) for one in found)
