"""What a player holds in tournaments."""

from collections.abc import Collection

from atoll.hall.runtime.holdings import Holding, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.store import tournaments

_ROWS = (
    PlayerRows("organised", "tournaments", "organiser_id", "id, plan, state, ended"),
    PlayerRows("entered", "entrants", "player_id", "tournament_id, place"),
)
_ALL = 2**31 - 1


def tournaments_holding(runtime: Runtime) -> Holding:
    def stakes(players: Collection[int]) -> list[Stake]:
        """An organiser's outlasts the tournament, since they can still set its results."""
        with runtime.database.read() as connection:
            return [
                Stake(player, row.organiser)
                for player in players
                for row in tournaments.of_player(connection, player, _ALL)
                if row.ended is None or row.organiser == player
            ]

    return Holding("tournaments", _ROWS, stakes)
