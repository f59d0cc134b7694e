"""Taking the bots' shots. In a league no job runs for them: any process that has it open does."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from math import inf
from random import Random, SystemRandom
from typing import NamedTuple

from atoll.bots.sinkem import captain
from atoll.games.refusal import Refusal
from atoll.games.sinkem import battle, commands, views
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Target
from atoll.games.square import Square
from atoll.hall.leagues.league import League
from atoll.hall.runtime.runtime import Runtime

_ZONES_WEIGHED = 24
"""In a large league a bot looks at this many, wounded ones first."""
_SLICE_SECONDS = 0.02


class _Turn(NamedTuple):
    season: int
    bot: int
    level: int
    shots_left: int
    targets: list[Target]


def take_turns(league: League, rng: Random, seconds: float = inf) -> bool:
    """Fire what the bots have left today, for so long. Return whether that was all of it.

    It blocks, but holds no lock while they think.

    Those that are sunk refit first, where they may. Any number of callers may do this at once,
    since the rules count each bot's shots.
    """
    with league.season() as season:
        refits_due = commands.bots_to_refit(season, season.clock(league.clock()))
    if refits_due:
        league.do(partial(_refit, rng))
    end = time.monotonic() + seconds
    while turn := _next_turn(league, rng):
        if not captain.prepared(turn.level):
            captain.prepare(turn.level)
            continue
        targets = rng.sample(turn.targets, len(turn.targets))
        targets.sort(key=lambda target: turn.level > 1 and target.wounded, reverse=True)
        zones = {t.player: captain.reports(t.shots) for t in targets[:_ZONES_WEIGHED]}
        target, square = captain.choose(zones, turn.shots_left, turn.level, rng)
        league.do(partial(_fire, turn, target, square, len(zones[target])))
        if time.monotonic() > end:
            return False
    return True


class LeagueBots:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.workers = runtime.workers("captains", 2, 100)
        """Runs whatever makes Sink'em's bots think."""
        self._firing: set[int] = set()

    def are_due(self, season: Season) -> bool:
        """In practice they wait for the player to end the day, and in a battle for a job."""
        now = season.clock(self._runtime.clock())
        return not (season.options.practice or season.options.battle or season.ended) and bool(
            commands.bots_due(season, now) or commands.bots_to_refit(season, now)
        )

    async def take_turns(self, league: League, rest: float = 0) -> None:
        """In slices, with a `rest` after each. All of one organiser's leagues share one turn."""
        done = league.row.practice_of is not None
        while not done:
            async with self.workers.turn_of(("organiser", league.row.organiser)):
                done = await self.workers(take_turns, league, SystemRandom(), _SLICE_SECONDS)
                await asyncio.sleep(rest)

    def wake(self, league: League) -> None:
        """Have them take today's shots, in the background of a hall that is open."""

        async def fire() -> None:
            try:
                # The player's own screen reports trouble with the database.
                with suppress(Refusal):
                    await self.take_turns(league, rest=2 * _SLICE_SECONDS)
            finally:
                self._firing.discard(league.id)

        if self._runtime.started and league.id not in self._firing:
            self._firing.add(league.id)
            self._runtime.spawn(fire())


def _next_turn(league: League, rng: Random) -> _Turn | None:
    with league.season() as season:
        now = season.clock(league.clock())
        in_battle = season.options.battle
        due = battle.bots_due(season, now) if in_battle else commands.bots_due(season, now)
        # By lot, since firing first or last matters; but a bot that has begun goes on.
        rng.shuffle(due)
        due.sort(key=lambda bot: season.shots_left(bot.player, now))
        for bot in due:
            if targets := views.targets(season, now, bot.player):
                left = season.shots_left(bot.player, now)
                # A round can't wait while the top level is compiled.
                level = bot.level - (in_battle and not captain.prepared(bot.level))
                return _Turn(season.number, bot.player, level, left, targets)
    return None


def _refit(rng: Random, season: Season, now: float) -> list[Event]:
    sunk = commands.bots_to_refit(season, now)
    return [e for bot in sunk for e in commands.join(season, now, bot.player, Fleet.random(rng))]


def _fire(
    turn: _Turn, target: int, square: Square, shots_seen: int, season: Season, now: float
) -> list[Event]:
    """Nothing, if the position has moved on while the bot was thinking."""
    with suppress(Refusal):
        taken = commands.captain_of(season, target).taken
        seen = season.number, len(taken), season.shots_left(turn.bot, now)
        if seen == (turn.season, shots_seen, turn.shots_left):
            return commands.fire(season, now, turn.bot, target, square)
    return []
