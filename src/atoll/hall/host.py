"""What a league's host can do."""

from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Literal, cast

from atoll.bots.sinkem.captain import check_level
from atoll.games.names import name_key
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import commands
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.league import MAIN, Command, League
from atoll.hall.players import BOT, bot_players, local_player
from atoll.store import leagues, players, webhooks
from atoll.store.players import Player

MOST_BOTS = 50

State = Literal["playing", "paused", "not started", "day off"]


@dataclass(frozen=True)
class Summary:
    name: str
    season: int
    fleets: int
    afloat: int
    bots: int
    state: State
    options: Options

    @classmethod
    def of(cls, league: League, season: Season) -> "Summary":
        return cls(
            league.name,
            season.number,
            len(season.captains),
            sum(captain.afloat for captain in season.captains.values()),
            len(season.bots),
            _state(commands.why_closed(season, season.clock(league.clock()))),
            season.options,
        )


@dataclass(frozen=True)
class Host:
    league: League
    receipt: str | None = None
    """The id of the one command that this host will give, if it has one."""

    def summary(self) -> Summary:
        with self.league.running() as season:
            return Summary.of(self.league, season)

    def change(self, edit: Callable[[Options], Options]) -> Options:
        season, _ = self._do(lambda s, now: commands.change(s, now, edit(s.options)))
        return season.options

    def pause(self) -> None:
        self._do(commands.pause)

    def resume(self) -> None:
        self._do(commands.resume)

    def end(self) -> Scoreboard:
        season, _ = self._do(commands.end)
        return self.league.scoreboard(season)

    def retire(self) -> None:
        """Take the league off every list, and free its name. Its logs stay."""
        if name_key(self.league.name) == MAIN:
            raise Refusal("not_allowed", "The league 'main' can't be removed. Pause it instead.")
        with self.league.database.write() as connection:
            leagues.retire(connection, self.league.id)
            webhooks.remove(connection, self.league.id)

    def invite(self, name: str) -> Player:
        """Any account, or a local player who is made if new."""
        with self.league.database.read() as connection:
            known = players.find(connection, name)
        player = known or local_player(self.league.database, name)
        self._do(lambda season, now: commands.invite(season, now, player.id))
        return player

    def remove_fleet(self, name: str, void_points: bool) -> Player:
        player = self.league.captain(name)
        self.remove_captain(player.id, void_points)
        return player

    def remove_captain(self, player: int, void_points: bool) -> None:
        self._do(lambda season, now: commands.remove(season, now, player, void_points))

    def add_bots(self, level: int, count: int = 1) -> list[Player]:
        """They join the running season, and every later one."""
        check_level(level)
        with self.league.running() as season:
            _check_room(season, count)
            taken = season.captains.keys() | season.removed
        with self.league.database.write() as connection:
            bots = bot_players(connection, count, taken)

        def enlist(season: Season, now: float) -> list[Event]:
            _check_room(season, count)
            if any(bot.id in season.captains or bot.id in season.removed for bot in bots):
                return []
            return [commands.enlist(now, b.id, level, Fleet.random(SystemRandom())) for b in bots]

        # Another host may have added the same bots meanwhile.
        return bots if self._do(enlist)[1] else self.add_bots(level, count)

    def remove_bot(self, name: str, void_points: bool = False) -> Player:
        if self.league.captain(name).origin != BOT:
            raise Refusal("not_a_bot", f"{quote(name)} is not a bot. See 'remove-fleet'.")
        return self.remove_fleet(name, void_points)

    def _do(self, command: Command) -> tuple[Season, list[Event]]:
        return self.league.do(command, self.receipt)


def _state(closed: Refusal | None) -> State:
    return cast(State, closed.code.replace("_", " ")) if closed else "playing"


def _check_room(season: Season, count: int) -> None:
    if count < 1 or len(season.bots) + count > MOST_BOTS:
        raise Refusal(
            "bad_option",
            f"Can't add {quote(count)} bots. A league takes 1 to {MOST_BOTS}, "
            f"and this one has {len(season.bots)}.",
        )
