"""A battle: Sink'em in one sitting. It is a league whose day is a round.

Each of its seasons is one battle, so the next season is the rematch. Joining and firing are in
`commands`; here is how a battle starts, how its rounds turn, and how it ends.
"""

from collections.abc import Set
from math import inf

from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands
from atoll.games.sinkem.events import (
    Awaited,
    Banned,
    Ended,
    Event,
    Left,
    RoundBegan,
    RoundRestarted,
)
from atoll.games.sinkem.season import Captain, Season
from atoll.language import gettext

MOST_PASSES = 3
"""A player who lets this many rounds in a row pass is out."""
HOST_SECONDS = 60
"""Once nobody has come or gone for this long, any captain may start the battle."""
GATHERING_SECONDS = 1800
"""Once nobody has come or gone for this long, the battle is called off."""
BOT_SECONDS = 1.2
"""Between a bot's shots, where the round is long enough."""
_CLOCK_DRIFT = 5


def people(season: Season) -> set[int]:
    """Those with a fleet, but for the hall's own bots."""
    return {player for player, captain in season.captains.items() if not captain.level}


def gathered(season: Season) -> set[int]:
    return people(season) | season.rounds.awaited


def round_ends(season: Season) -> float:
    """Infinite before the start and after the end."""
    return inf if season.ended else season.rounds.timed_from + (season.options.round_seconds or 0)


def is_fighting(season: Season, player: int) -> bool:
    """Whether a battle that has begun still needs this player."""
    return not season.ended and not commands.why_not_shoot(season, season.latest, player)


def yet_to_fire(season: Season) -> list[Captain]:
    """Those who have a shot left in this round, and somebody to fire it at."""
    afloat = {player for player, captain in season.captains.items() if captain.afloat}
    return [
        captain
        for player, captain in season.captains.items()
        if season.shots_left(player, season.latest)
        and afloat - {player}
        and is_fighting(season, player)
    ]


def bot_pace(season: Season) -> float:
    return min(BOT_SECONDS, (season.options.round_seconds or 0) / (season.options.shots + 1))


def bots_due(season: Season, now: float) -> list[Captain]:
    """The bots whose next shot is due. Once the people have fired, all of them are."""
    firing = yet_to_fire(season)
    bots = [captain for captain in firing if captain.level]
    if len(bots) == len(firing) and any(season.fired_today(one, now) for one in people(season)):
        return bots
    due = (now - season.rounds.timed_from) / bot_pace(season)
    return [bot for bot in bots if season.fired_today(bot.player, now) + 1 <= due]


def anyone_starts_at(season: Season) -> float:
    """From when a captain need not wait for the host, who may have walked away."""
    return -inf if season.organiser in season.rounds.left else season.latest + HOST_SECONDS


def why_not_start(season: Season, now: float, player: int) -> Refusal | None:
    in_place_of_host = player in season.captains and now >= anyone_starts_at(season)
    if season.rounds.number:
        return Refusal("already_started", gettext("This battle has begun. You can watch it."))
    if player != season.organiser and not in_place_of_host:
        return Refusal("not_host", gettext("The host starts the battle."))
    if season.number == 1 and player in season.rounds.awaited - season.captains.keys():
        return Refusal("too_few", gettext("Hide your fleet to take part."))
    if len(season.captains) < 2 or not people(season):
        why = gettext("A battle needs two fleets, and one of them a player's.")
        return Refusal("too_few", why)
    return None


def start(season: Season, now: float, player: int, epoch: str = "") -> list[Event]:
    if refusal := why_not_start(season, now, player):
        raise refusal
    return [RoundBegan(now, epoch)]


def may_leave(season: Season, player: int) -> bool:
    """A sunk player has nothing to give up, and keeps their place."""
    if season.rounds.number:
        return is_fighting(season, player) and season.captains[player].afloat
    hosting = player == season.organiser and player not in season.rounds.left
    return hosting or player in gathered(season)


def leave(season: Season, now: float, player: int) -> list[Event]:
    return [Left(now, player)] if may_leave(season, player) else []


def ask_in(season: Season, now: float, player: int) -> list[Event]:
    """Invite somebody by name. The host is awaited too, so that it can't start without them."""
    wanted = {player, season.organiser or player} - season.rounds.awaited
    return [Awaited(now, one) for one in sorted(wanted)]


def rematch(season: Season, now: float) -> list[Event]:
    """For the season that follows this one."""
    return [Awaited(now, player) for player in sorted(people(season))]


def send_home(season: Season, now: float) -> list[Event]:
    """Before the start, take out everybody's fleet.

    A challenge is then off, and a rematch can be asked for again.
    """
    if season.number == 1:
        return [Left(now, player) for player in sorted(gathered(season))]
    return [kind(now, player) for player in sorted(people(season)) for kind in (Left, Awaited)]


def catch_up(
    season: Season,
    now: float,
    banned: Set[int] = frozenset(),
    kept_away: Set[int] = frozenset(),
    epoch: str = "",
) -> list[Event]:
    """What follows with nobody's command and no clock. Ask again until nothing does.

    Those `kept_away` can't start this battle, for a block or for another game.
    """
    rounds = season.rounds
    if not rounds.number:
        if gone := gathered(season) & {*banned, *kept_away}:
            return [Left(now, player) for player in sorted(gone)]
        all_here = rounds.awaited and rounds.awaited <= season.captains.keys()
        return [RoundBegan(now, epoch)] if all_here and len(season.captains) > 1 else []
    if rounds.epoch != epoch:  # Its fleets may have been shown since the backup was taken.
        return [Ended(now, "given_up")]
    if gone := season.captains.keys() & banned:
        return [Banned(now, player) for player in sorted(gone)]
    fighting = sum(is_fighting(season, player) for player in season.captains)
    if fighting < 2 or people(season) <= rounds.out:
        return [_walked_out(season, now, rounds.out)]
    return [] if yet_to_fire(season) else _end_round(season, now, set())


def call_time(season: Season, now: float, up_since: float, up_until: float) -> list[Event]:
    """End a round whose time ran out while players could reach the hall."""
    rounds = season.rounds
    if not rounds.number:
        return []
    if not up_since <= rounds.timed_from <= now + _CLOCK_DRIFT:
        return [RoundRestarted(max(now, up_since))]
    if min(now, up_until) < round_ends(season):
        return []
    absent = {
        player
        for player in people(season)
        if may_leave(season, player)
        and not season.fired_today(player, now)
        and rounds.passes.get(player, 0) + 1 >= MOST_PASSES
    }
    return [*(Left(now, player) for player in sorted(absent)), *_end_round(season, now, absent)]


def _end_round(season: Season, now: float, going: set[int]) -> list[Event]:
    out = season.rounds.out | going
    if sum(one.afloat for one in season.captains.values() if one.player not in out) > 1:
        return [RoundBegan(now, season.rounds.epoch)]
    alone = sum(one.afloat for one in season.captains.values()) < 2
    alone = alone or bool(season.rounds.sunk_now and not going)
    return [Ended(now, "last_afloat") if alone else _walked_out(season, now, out)]


def _walked_out(season: Season, now: float, out: set[int]) -> Ended:
    """If nobody stayed, there is no result."""
    return Ended(now, "given_up" if season.captains.keys() <= out else "walked_out")
