"""A tournament as it is shown. All who have its code share one view, so none may change it."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from atoll.games.atoms.history import bot_name
from atoll.games.tournaments.events import Plan, WhyOver
from atoll.games.tournaments.standings import Placing, annulled, standings
from atoll.games.tournaments.tournament import Tournament, TournamentGame, TournamentState
from atoll.hall.actors import Person
from atoll.hall.runtime.presented import Presented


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
    placings: dict[int, Placing]
    """The standings by entrant."""
    boards: list[dict[int, int]]
    """For each round, where in it each player's game is."""
    presented: Presented
    """What presenters have made of this view for everybody alike."""

    def match_of(self, player: int | None) -> TournamentGame | None:
        """In the latest round."""
        at = self.boards[-1].get(player or 0) if self.rounds else None
        return None if at is None else self.rounds[-1][at]

    def round_of(self, table: str) -> int | None:
        """The number of the round in which this table's game is."""
        if game := self.tournament.matches.get(table):
            for number, (games, boards) in enumerate(zip(self.rounds, self.boards, strict=True), 1):
                if games[boards.get(game.players[0], 0)] is game:
                    return number
        return None

    def placing_of(self, player: int | None) -> Placing | None:
        return self.placings.get(player or 0)


def view(
    id: str, tournament: Tournament, names: Mapping[int, str], banned: Collection[int] = ()
) -> TournamentView:
    levels = {one.id: one.level for one in tournament.entrants.values() if one.level}
    placings = standings(tournament)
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
        placings,
        {one: names[one] for one in tournament.entrants if one in names} | _bot_names(levels),
        levels,
        [one.id for one in tournament.entrants.values() if one.out == "removed"],
        banned,
        annulled(tournament),
        tournament,
        {one.entrant: one for one in placings},
        [
            {player: at for at, game in enumerate(games) for player in game.players}
            for games in tournament.rounds
        ],
        Presented(),
    )


def _bot_names(levels: dict[int, int]) -> dict[int, str]:
    names, seen = {}, Counter[int]()
    for bot, level in levels.items():
        seen[level] += 1
        names[bot] = bot_name(level) + (f" ({seen[level]})" if seen[level] > 1 else "")
    return names
