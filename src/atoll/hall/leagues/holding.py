"""What a player holds in leagues. A league that is in use runs on without its organiser."""

from collections.abc import Collection, Iterator
from functools import partial

from atoll.games.sinkem import battle
from atoll.hall.leagues import room
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.leagues.battles import hand_on
from atoll.hall.leagues.export import fleets_and_shots
from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.store import battles, leagues, members

_ROWS = (
    PlayerRows("organised", "leagues", "host_id", "id, name"),
    PlayerRows("founded", "leagues", "founder_id", "id, name"),
    PlayerRows("joined", "members", "player_id", "league_id, season, played"),
    PlayerRows("read_up_to", "visits", "player_id", "league_id, season, shots"),
    PlayerRows("fleets_known", "known_fleets", "player_id"),
    PlayerRows("fleets_known_by_links", "known_fleets", "let_in_by"),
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

    def look_at_leagues(player: int) -> None:
        """A league takes in a ban, or its lifting, whenever it is looked at."""
        with runtime.database.read() as connection:
            joined = [one.league for one in members.of(connection, player) if one.played]
        for league in (found for found in map(access.load, joined) if not found.row.retired):
            with league.season():
                pass

    def leave_battles(player: int) -> None:
        with runtime.database.read() as connection:
            joined = battles.of(connection, player)
        for league, _ in joined:
            leave, check = partial(battle.leave, player=player), partial(hand_on, going=player)
            access.load(league).do(leave, check=check)
            access.settle(league)

    async def resume(player: int) -> None:
        await runtime.run(look_at_leagues, player)

    async def end(player: int, why: Leaving) -> None:
        if why == "banned":
            await runtime.run(look_at_leagues, player)
            if await runtime.read(room.left_behind, player):
                await runtime.write(room.retire_left_behind, player)
        await runtime.run(leave_battles, player)

    return Holding("leagues", _ROWS, stakes, end, resume, fleets_and_shots)
