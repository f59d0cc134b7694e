"""The order of a tournament's entrants. A win is one point, and so is a bye in a Swiss."""

from math import inf
from typing import Literal, NamedTuple

from atoll.games.tournaments.events import FIRST_RULES, Format, WhyOut
from atoll.games.tournaments.tournament import Entrant, Tournament

TieBreak = Literal["opponents", "beaten"]
"""The points of all their opponents, or of those that they beat."""
TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "swiss": ("opponents", "beaten"),
    "round_robin": ("beaten",),
}
"""In the order that they are tried. Chess calls them Buchholz and Sonneborn-Berger."""


class Placing(NamedTuple):
    place: int
    """From 1. Those whom no tie-break parts share a place."""
    entrant: int
    points: int
    tie_breaks: tuple[int, ...]
    games: int
    out: WhyOut | None


class _Result(NamedTuple):
    opponent: int | None
    """None for a bye."""
    won: bool


def standings(tournament: Tournament) -> list[Placing]:
    """Best first."""
    void = annulled(tournament)
    results = {one.id: _results(tournament, one, void) for one in tournament.entrants.values()}
    points = {entrant: sum(one.won for one in own) for entrant, own in results.items()}
    rows = []
    for entrant in tournament.entrants.values():
        if _is_placed(tournament, entrant):
            games = [one for one in results[entrant.id] if one.opponent]
            # A bye counts as a win over somebody with the player's own score.
            counted = games if tournament.rules == FIRST_RULES else results[entrant.id]
            met = [(points[one.opponent or entrant.id], one.won) for one in counted]
            sums = {
                "opponents": sum(score for score, _ in met),
                "beaten": sum(score for score, won in met if won),
            }
            breaks = tuple(sums[name] for name in TIE_BREAKS[tournament.plan.format])
            rows.append(Placing(0, entrant.id, points[entrant.id], breaks, len(games), entrant.out))
    rows.sort(key=lambda row: (row.points, row.tie_breaks), reverse=True)
    places: dict[object, int] = {}
    return [
        row._replace(place=places.setdefault((row.points, row.tie_breaks), place))
        for place, row in enumerate(rows, 1)
    ]


def annulled(tournament: Tournament) -> set[int]:
    """Those who left a round robin having played under half their games, which count for nobody.

    A game that they forfeited was not played. Where there are only two, it stands all the same.
    """
    field = _round_robin_field(tournament)

    def games_due(leaver: Entrant) -> int:
        """Not those with whoever left in an earlier round."""
        rivals = {one.id for one in field if _stayed(one) >= _stayed(leaver)}
        return max(1, len(rivals.union(leaver.opponents)) - 1)

    return {
        one.id for one in field if one.out and len(field) > 2 and 2 * one.played < games_due(one)
    }


def _round_robin_field(tournament: Tournament) -> list[Entrant]:
    """Everybody who is due a game with all the others. Empty where leaving changes no score."""
    if tournament.plan.format != "round_robin" or tournament.rules == FIRST_RULES:
        return []
    return [
        one for one in tournament.entrants.values() if one.matches or _is_placed(tournament, one)
    ]


def _results(tournament: Tournament, entrant: Entrant, void: set[int]) -> list[_Result]:
    """Those that count."""
    results = []
    for match in entrant.matches:
        opponent = next((one for one in match.players if one != entrant.id), None)
        counts = match.how and not match.neither_came if opponent else match.winner
        if counts and void.isdisjoint(match.players):
            results.append(_Result(opponent, match.winner == entrant.id))
    # What a leaver has not played, they forfeit to whoever stayed for a later round.
    field, met = _round_robin_field(tournament), {entrant.id, *entrant.opponents, *void}
    if entrant.id not in void and any(one is entrant for one in field):
        own = _stayed(entrant)
        unmet = (one for one in field if one.id not in met and _stayed(one) != own)
        results += [_Result(one.id, own > _stayed(one)) for one in unmet]
    return results


def _stayed(entrant: Entrant) -> float:
    return entrant.out_after if entrant.out else inf


def _is_placed(tournament: Tournament, entrant: Entrant) -> bool:
    """Not whoever was removed, nor whoever has had no round and will have none."""
    never_paired = tournament.over and tournament.rounds and tournament.rules != FIRST_RULES
    return entrant.out != "removed" and bool(entrant.matches or not (entrant.out or never_paired))
