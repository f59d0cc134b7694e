"""Who plays whom in the next round. No two meet twice, and first moves are shared out evenly."""

from collections.abc import Sequence
from typing import NamedTuple

from atoll.games.tournaments import round_robin, swiss
from atoll.games.tournaments.events import Reserve
from atoll.games.tournaments.matching import BYE, Pair
from atoll.games.tournaments.tournament import Entrant, Tournament


class NextRound(NamedTuple):
    pairs: list[tuple[int, int]]
    """By seat, from the top board down."""
    bye: int | None
    reserve: Reserve


def pair(tournament: Tournament, entrants: list[Entrant]) -> NextRound | None:
    """None if these entrants have no round left to play."""
    if len(entrants) < 2:
        return None
    pairs: Sequence[Pair]
    reserve: Sequence[swiss.Round] = ()
    if tournament.plan.format == "swiss":
        to_come = tournament.planned_rounds - len(tournament.rounds) - 1
        pairs, reserve = swiss.pair(entrants, to_come, tournament.reserve)
    else:
        pairs = round_robin.pair(tournament, entrants)
    games = [[one for one in entrants if one.id in two] for two in pairs if BYE not in two]
    games.sort(key=lambda two: sorted(-one.points for one in two))
    bye = next((a or b for a, b in pairs if BYE in (a, b)), None)
    by_seat = [_by_seat(*two) for two in games]
    return NextRound(by_seat, bye, tuple(map(tuple, reserve))) if games else None


def _by_seat(a: Entrant, b: Entrant) -> tuple[int, int]:
    """Whoever has had fewer first moves has this one; or else whoever moved second last time."""
    first, second = sorted((a, b), key=lambda one: (one.first_move_lead, one.first_moves[::-1]))
    return first.id, second.id
