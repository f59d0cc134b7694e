"""Ending the games that a decision in their tournament settles, in that decision's transaction."""

from collections.abc import Callable, Iterator
from functools import partial

from atoll.games.atoms.history import WhyStopped
from atoll.games.atoms.online import commands as table_commands
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Event, Stopped
from atoll.games.atoms.online.table import Table
from atoll.games.tournaments import commands
from atoll.games.tournaments.commands import Events
from atoll.games.tournaments.events import Concluded, Decided, WentOut
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.tables import stored
from atoll.store.database import Connection

_Ending = Callable[[Table], Event | None]


def end_games(connection: Connection, tournament: Tournament, caused: Events) -> Events:
    """End each game that these events, which are not stored yet, would settle.

    Return the results that the tables give, which must come first: of a game that has just ended
    by itself, or that a player loses by leaving.
    """
    overtaken: Events = []
    first: dict[str, _Ending] = {}
    for table, ending in _endings(tournament, caused):
        first.setdefault(table, ending)
    # In the order that the tables were opened, which is the order that moves lock them in.
    for table in (one for one in tournament.matches if one in first):
        ending = first[table]
        stored.change(connection, table, partial(_end, ending, tournament, overtaken))
    return overtaken


def _end(ending: _Ending, tournament: Tournament, overtaken: Events, table: Table) -> Event | None:
    card = table.card
    if card.outcome and card.ended and not card.stopped:
        overtaken += commands.record(tournament, card.ended, card.id, card.outcome)
        return None
    if event := ending(table):
        outcome = table.after(event)[0].card.outcome
        if outcome and outcome.has_result:
            overtaken += commands.record(tournament, event.at, card.id, outcome)
    return event


def _endings(tournament: Tournament, caused: Events) -> Iterator[tuple[str, _Ending]]:
    organiser = tournament.organiser
    for event in caused:
        match event:
            case Decided(at=at, table=table, winner=winner, how="corrected"):
                players = tournament.matches[table].players
                seat = players.index(winner) + 1 if winner else None
                yield table, _stop(at, organiser, "result_set", seat)
            case WentOut(at=at, entrant=entrant, why=why):
                for game in tournament.undecided:
                    if game.table and entrant in game.players:
                        seat = game.players.index(entrant) + 1
                        if why == "removed" and not event.banned:
                            yield game.table, _stop(at, organiser, "removed", seat)
                        else:
                            yield game.table, _leave(at, seat, event.banned)
            case Concluded(at=at, why=over):
                by = organiser if over == "organiser" else None
                for game in tournament.undecided:
                    yield game.table or "", _stop(at, by, "ended", None)


def _stop(at: float, by: int | None, why: WhyStopped, seat: int | None) -> _Ending:
    return partial(table_commands.stop, stopped=Stopped(at, "", by, why, seat))


def _leave(at: float, seat: int, banned: bool) -> _Ending:
    """Withdrawing is resigning, or it would be a way out of a rated loss."""
    act = Act(0, at)
    return lambda table: table_commands.forfeit(
        table, act, seat, "banned" if banned else "resigned"
    )
