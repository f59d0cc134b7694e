"""Taking the bots' shots. No job runs for them: any process that has the league open does it."""

import threading
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from atoll.bots.sinkem import captain
from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Target
from atoll.games.square import Square
from atoll.hall.league import League

_POLL_SECONDS = 0.5
_ZONES_WEIGHED = 24
"""In a large league a bot looks at this many, wounded ones first."""


class _Turn(NamedTuple):
    season: int
    bot: int
    level: int
    shots_left: int
    targets: list[Target]


def take_turns(league: League, rng: Random, stop: threading.Event | None = None) -> None:
    """Fire whatever the bots have left today. Blocks, but holds no lock while they think.

    Any number of callers may do this at once, since the rules count each bot's shots.
    """
    while not (stop and stop.is_set()) and (turn := _next_turn(league, rng)):
        if not captain.prepared(turn.level):
            captain.prepare(turn.level)
            continue
        targets = rng.sample(turn.targets, len(turn.targets))
        targets.sort(key=lambda target: turn.level > 1 and target.wounded, reverse=True)
        zones = {t.player: captain.reports(t.shots) for t in targets[:_ZONES_WEIGHED]}
        target, square = captain.choose(zones, turn.shots_left, turn.level, rng)
        league.do(partial(_fire, turn, target, square, len(zones[target])))


class Stoker:
    """Keeps a league's bots firing, from a thread that nothing has to wait for."""

    def __init__(self, league: League) -> None:
        self._league, self._stop = league, threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns at once. A later visit today takes any shots that are left."""
        self._stop.set()

    def finish(self) -> None:
        """Stop, and return only when today's shots are all taken."""
        self.stop()
        self._thread.join()
        with suppress(Refusal):
            take_turns(self._league, SystemRandom())

    def _run(self) -> None:
        # Waiting first leaves the processor to the first screen.
        while not self._stop.wait(_POLL_SECONDS):
            with suppress(Refusal):  # The player's own screen reports trouble with the database.
                take_turns(self._league, SystemRandom(), self._stop)


def _next_turn(league: League, rng: Random) -> _Turn | None:
    with league.running() as season:
        now = season.clock(league.clock())
        due = commands.bots_due(season, now)
        # By lot, since firing first or last matters; but a bot that has begun goes on.
        rng.shuffle(due)
        due.sort(key=lambda bot: season.shots_left(bot.player, now))
        for bot in due:
            if targets := views.targets(season, now, bot.player):
                left = season.shots_left(bot.player, now)
                return _Turn(season.number, bot.player, bot.level, left, targets)
    return None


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
