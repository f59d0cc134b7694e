"""What a league's host can do."""

from collections.abc import Callable
from dataclasses import dataclass

from atoll.games.sinkem import commands
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.league import League
from atoll.hall.players import local_player
from atoll.store.players import Player


@dataclass(frozen=True)
class Summary:
    name: str
    season: int
    fleets: int
    afloat: int
    state: str
    """`playing`, `paused`, `not started` or `day off`."""
    options: Options


@dataclass(frozen=True)
class Host:
    league: League

    def summary(self) -> Summary:
        with self.league.running() as season:
            closed = commands.why_closed(season, season.clock(self.league.clock()))
            return Summary(
                self.league.name,
                season.number,
                len(season.captains),
                sum(captain.afloat for captain in season.captains.values()),
                closed.code.replace("_", " ") if closed else "playing",
                season.options,
            )

    def change(self, edit: Callable[[Options], Options]) -> Options:
        season, _ = self.league.do(lambda s, now: commands.change(s, now, edit(s.options)))
        return season.options

    def pause(self) -> None:
        self.league.do(commands.pause)

    def resume(self) -> None:
        self.league.do(commands.resume)

    def end(self) -> Scoreboard:
        season, _ = self.league.do(commands.end)
        return self.league.scoreboard(season)

    def invite(self, name: str) -> Player:
        player = local_player(self.league.database, name)
        self.league.do(lambda season, now: commands.invite(season, now, player.id))
        return player

    def remove_fleet(self, name: str, void_points: bool) -> Player:
        player = self.league.captain(name)
        self.league.do(lambda season, now: commands.remove(season, now, player.id, void_points))
        return player
