"""What a player holds in tournaments."""

from collections.abc import Collection

from atoll.games.tournaments import commands
from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import change
from atoll.store import tournaments
from atoll.store.database import Connection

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

    async def end(player: int, why: Leaving) -> None:
        def write(connection: Connection) -> None:
            for row in tournaments.unfinished_of(connection, player):
                change(
                    connection,
                    row.id,
                    runtime.clock(),
                    lambda t, now, _: commands.let_go(t, now, player, why == "banned"),
                )

        if await runtime.read(tournaments.unfinished_of, player):
            await runtime.write(write)

    return Holding("tournaments", _ROWS, stakes, end)
