"""A tournament as it is shown. Everybody who has its code sees the same."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from atoll.games.atoms.history import bot_name
from atoll.games.tournaments.events import Plan, WhyOver
from atoll.games.tournaments.standings import Placing, annulled, standings
from atoll.games.tournaments.tournament import Tournament, TournamentGame, TournamentState
from atoll.hall.actors import Person


class TournamentView(NamedTuple):
    id: str
    organiser: Person
    plan: Plan
    state: TournamentState
    paused: bool
    over: WhyOver | None
    planned_rounds: int
    round_began: float | None
    next_round: float | None
    rounds: list[list[TournamentGame]]
    standings: list[Placing]
    names: dict[int, str]
    """Of everybody who ever entered. The hall's bots have negative ids."""
    levels: dict[int, int]
    """Of those bots."""
    removed: list[int]
    banned: Collection[int]
    """Those of the removed who are banned from the hall."""
    annulled: set[int]
    """Those who left a round robin so early that their games count for nobody."""
    tournament: Tournament
    """For trying a command, to learn whether it can be offered."""

    def match_of(self, player: int | None) -> TournamentGame | None:
        """In the latest round."""
        return next((m for m in (self.rounds or [[]])[-1] if player in m.players), None)

    def placing_of(self, player: int | None) -> Placing | None:
        return next((one for one in self.standings if one.entrant == player), None)


def view(
    id: str, tournament: Tournament, names: Mapping[int, str], banned: Collection[int] = ()
) -> TournamentView:
    levels = {one.id: one.level for one in tournament.entrants.values() if one.level}
    return TournamentView(
        id,
        Person(tournament.organiser, names[tournament.organiser]),
        tournament.plan,
        tournament.state,
        tournament.paused,
        tournament.over,
        tournament.planned_rounds,
        tournament.round_began,
        tournament.next_round,
        tournament.rounds,
        standings(tournament),
        {one: names[one] for one in tournament.entrants if one in names} | _bot_names(levels),
        levels,
        [one.id for one in tournament.entrants.values() if one.out == "removed"],
        banned,
        annulled(tournament),
        tournament,
    )


def _bot_names(levels: dict[int, int]) -> dict[int, str]:
    names, seen = {}, Counter[int]()
    for bot, level in levels.items():
        seen[level] += 1
        names[bot] = bot_name(level) + (f" ({seen[level]})" if seen[level] > 1 else "")
    return names
