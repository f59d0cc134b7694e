"""What a player holds in leagues. A league runs on without its organiser."""

from collections.abc import Collection, Iterator

from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.runtime.holdings import Holding, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.store import leagues, members

_ROWS = (
    PlayerRows("organised", "leagues", "host_id", "id, name"),
    PlayerRows("joined", "members", "player_id", "league_id, season, played"),
    PlayerRows("read_up_to", "visits", "player_id", "league_id, season, shots"),
)


def leagues_holding(runtime: Runtime, access: LeagueAccess) -> Holding:
    def stakes(players: Collection[int]) -> Iterator[Stake]:
        """A fleet in any season is one, and so is an invitation, unless anyone may enter."""
        with runtime.database.read() as connection:
            organisers = {row.id: row.organiser for row in leagues.every(connection)}
            joined = [(player, one) for player in players for one in members.of(connection, player)]
        yield from (Stake(one, one) for one in organisers.values() if one and one in players)
        for player, one in joined:
            if one.league in organisers and (one.played or is_invited(player, one.league)):
                yield Stake(player, organisers[one.league])

    def is_invited(player: int, league: int) -> bool:
        with access.load(league).season() as season:
            return season.options.invite_only and player in season.invited

    return Holding("leagues", _ROWS, stakes)
