"""What players and organisers may do. Each command returns the events it causes, or refuses.

`now` is the league's time: see `Season.clock`.
"""

from collections.abc import Iterable, Set
from datetime import date
from math import inf

from msgspec.structs import replace

from atoll.games.refusal import Refusal
from atoll.games.sinkem import events
from atoll.games.sinkem.calendar import Calendar
from atoll.games.sinkem.events import Ended, Event, Fired, SeasonOpened
from atoll.games.sinkem.fleet import SHIPS, Fleet, zone_index
from atoll.games.sinkem.options import TEAM_SEASON_DAYS, Options
from atoll.games.sinkem.season import Captain, Season
from atoll.games.square import Square
from atoll.language import date_words, gettext, ngettext

MOST_FLEETS = 1000
MOST_IN_BATTLE = 10


def first_season(options: Options, now: float) -> SeasonOpened:
    _check(options, now)
    _check_playing_day(options, now)
    return SeasonOpened(now, 1, options)


def check_season(season: Season, expected: int | None) -> None:
    """Refuse a command that was meant for another season than the running one."""
    if expected not in (None, season.number):
        why = gettext(
            "That was meant for season {meant}, and this is season {number}. Nothing was done.",
            meant=expected,
            number=season.number,
        )
        raise Refusal("stale", why)


def organised(first: SeasonOpened, organiser: int) -> SeasonOpened:
    return replace(first, invited=(organiser,))


def next_season(season: Season, now: float, last_events: list[Event]) -> SeasonOpened:
    """Options, a pause and invitations carry over. An end date that leaves no day does not."""
    options, invited = season.options, set(season.invited)
    if options.invite_only:  # Some may have joined while it was open.
        invited |= {captain.player for captain in season.captains.values() if not captain.level}
        invited |= season.banned
    invited -= {e.player for e in last_events if isinstance(e, events.Removed)}
    if not Calendar(options, now).plays_from(now):
        # With refits, nothing else would end a season that is still being played.
        length = options.season_days or (TEAM_SEASON_DAYS if options.refit else None)
        options = replace(options, start=None, end=None, season_days=length)
    return SeasonOpened(now, season.number + 1, options, season.paused, tuple(sorted(invited)))


def returning_bots(season: Season, last_events: list[Event]) -> list[Captain]:
    """Bots come back each season, sunk or not, until the organiser takes them out."""
    removed = {event.player for event in last_events if isinstance(event, events.Removed)}
    return [bot for bot in season.bots if bot.player not in removed]


def enlist(now: float, player: int, level: int, fleet: Fleet) -> Event:
    """A bot needs no invitation."""
    return events.Joined(now, player, fleet.chart, True, level)


def bots_due(season: Season, now: float) -> list[Captain]:
    """The bots with shots to take. They hold their fire until a person has joined the season."""
    bots = season.bots
    if not bots or len(bots) == len(season.captains) or why_closed(season, now):
        return []
    return [bot for bot in bots if bot.afloat and season.shots_left(bot.player, now)]


def bots_to_refit(season: Season, now: float) -> list[Captain]:
    return [bot for bot in season.bots if now >= refit_time(season, bot.player)]


def end_day(season: Season, now: float) -> list[Event]:
    if not season.options.practice:
        raise Refusal("not_practice", gettext("Only in practice does a player end the day."))
    return [events.Slept(now)]


def give_up(season: Season, now: float, player: int) -> list[Event]:
    if not season.options.practice:
        raise Refusal("not_practice", gettext("Only in practice does a player end the season."))
    return [Ended(now, "given_up")] if player in season.captains else []


def lapse(season: Season, now: float) -> list[Event]:
    """End the season if its time is up, or if without refits nobody is left to fire at."""
    deadline, why = season.deadline()
    if now >= deadline:
        return [Ended(now, why)]
    return [Ended(now, "last_afloat")] if not season.options.refit and season.fought_out else []


def catch_up(season: Season, now: float, banned: Set[int]) -> list[Event]:
    """What follows with nobody's command, given who is banned. Ask again until nothing does.

    A ban comes before the season's end and its lifting after, so in doubt the banned don't win.
    """
    if out := sorted(player for player in banned if player in season.captains):
        return [events.Banned(now, player) for player in out]
    return lapse(season, now) or [events.Unbanned(now, p) for p in sorted(season.banned - banned)]


def refit_time(season: Season, player: int) -> float:
    """From when a sunk player may hide a new fleet. Infinite if no such day is in sight."""
    captain = season.captains.get(player)
    if not season.options.refit or captain is None or captain.afloat or season.ended:
        return inf
    moment = season.rest_ends(captain)
    return moment if moment < season.last_moment else inf


def _tell_sunk(season: Season, now: float, player: int) -> str:
    if not season.options.refit or season.ended:
        return gettext("Your fleet is sunk. You can watch, but not fire.")
    moment, calendar = refit_time(season, player), season.calendar
    if now >= moment:
        return gettext("Your fleet is sunk. Hide a new one to play on: you keep your score.")
    if moment == inf and season.paused:
        return gettext(
            "Your fleet is sunk. You keep your score, and can hide a new fleet after the pause."
        )
    if moment == inf:
        return gettext(
            "Your fleet is sunk. You keep your score, and can hide a new fleet next season."
        )
    if season.options.day_minutes and moment == calendar.day_end(now):
        return gettext(
            "Your fleet is sunk. You keep your score, and can hide a new fleet when the day turns."
        )
    if (calendar.local(moment).date() - calendar.local(now).date()).days == 1:
        return gettext(
            "Your fleet is sunk. You keep your score, and can hide a new fleet tomorrow."
        )
    weekday = date_words(calendar.local(moment), "EEEE")
    return gettext(
        "Your fleet is sunk. You keep your score, and can hide a new fleet on {weekday}.",
        weekday=weekday,
    )


def why_not_join(season: Season, now: float, player: int) -> Refusal | None:
    """Why they can't enter a fleet just now, be it their first or a refit."""
    if captain := season.captains.get(player):
        if not season.options.refit:
            return Refusal(
                "fleet_fixed", gettext("Your fleet is confirmed, and fixed for this season.")
            )
        if captain.afloat:
            return Refusal(
                "fleet_fixed", gettext("Your fleet is confirmed, and fixed until it is sunk.")
            )
        waiting = now < refit_time(season, player)
        return Refusal("fleet_fixed", _tell_sunk(season, now, player)) if waiting else None
    if player in season.removed:
        return Refusal("removed", tell_removed(season, player))
    if player in season.banned and not season.options.battle:
        return Refusal("banned", gettext("Your fleet is out of the season while you are banned."))
    if season.options.invite_only and not season.is_invited(player):
        return Refusal(
            "not_invited",
            gettext("This league is by invitation. Ask its organiser; you can watch."),
        )
    if season.options.battle:
        return why_no_place(season, player=player)
    if len(season.captains) >= MOST_FLEETS:
        return Refusal(
            "too_many",
            ngettext(
                "This league has {count} fleet, which is the most.",
                "This league has {count} fleets, which is the most.",
                MOST_FLEETS,
            ),
        )
    return None


def why_no_place(season: Season, fleets: int = 1, player: int | None = None) -> Refusal | None:
    """Why a battle can't take so many more fleets. A `player` who is awaited has a place kept."""
    if season.rounds.number:
        return Refusal("already_started", gettext("This battle has begun. You can watch it."))
    most = 2 if season.rounds.matched else MOST_IN_BATTLE
    if len(season.captains.keys() | (season.rounds.awaited - {player})) + fleets > most:
        why = gettext("A battle takes at most {most} fleets.", most=most)
        return Refusal("too_many", why)
    return None


def is_shut_out(season: Season, player: int | None) -> bool:
    """Whether they were removed from an invite-only league, and have not been let back."""
    return season.options.invite_only and player in season.removed and not season.is_invited(player)


def tell_removed(season: Season, player: int | None) -> str:
    if is_shut_out(season, player):
        return gettext(
            "The organiser removed you from this league. Unless they let you back sooner, "
            "an invitation link will work again once season {number} is over.",
            number=season.number,
        )
    return gettext(
        "The organiser removed you from this season. You can watch it, and play in the next."
    )


def join(season: Season, now: float, player: int, fleet: Fleet) -> list[Event]:
    if refusal := why_not_join(season, now, player):
        raise refusal
    if fleet.missing:
        names = ", ".join(ship.label for ship in fleet.missing)
        raise Refusal(
            "fleet_incomplete",
            gettext("Place all five ships first. Still to place: {names}.", names=names),
        )
    if player in season.captains:
        return [events.Refitted(now, player, fleet.chart)]
    return [events.Joined(now, player, fleet.chart)]


def why_not_shoot(season: Season, now: float, player: int) -> Refusal | None:
    """Why this player has no shot at anyone just now, leaving aside the day's allowance."""
    captain = season.captains.get(player)
    if player in season.removed:
        return Refusal("no_fleet", tell_removed(season, player))
    if captain is None:
        return Refusal(
            "no_fleet", gettext("You have no fleet in this season. Enter one before you fire.")
        )
    if player in season.rounds.out:
        return Refusal("you_are_out", gettext("You are out of this battle. You can watch it."))
    if not captain.afloat and player not in season.rounds.sunk_now:
        return Refusal("you_are_sunk", _tell_sunk(season, now, player))
    return why_closed(season, now)


def why_closed(season: Season, now: float) -> Refusal | None:
    if season.options.battle and not season.rounds.number:
        return Refusal("not_started", gettext("The battle has not begun."))
    if season.paused:
        return Refusal("paused", gettext("The organiser has paused the league."))
    calendar = season.calendar
    if (opens := calendar.next_play(now)) == now:
        return None
    code = "not_started" if now < calendar.first_moment else "day_off"
    if not calendar.plays_from(now):
        why = gettext(
            "No playing day is left in this season, which ends on {date}.",
            date=date_words(season.options.end or date.max),
        )
    elif first := first_day(season, now):
        why = gettext("Shooting starts on {date}.", date=date_words(first))
    else:
        why = gettext(
            "No play today. It resumes on {weekday}.",
            weekday=date_words(calendar.local(opens), "EEEE"),
        )
    return Refusal(code, why)


def first_day(season: Season, now: float) -> date | None:
    """The season's first playing date, while that is yet to come."""
    calendar = season.calendar
    if now < calendar.open_until:
        return None
    first = calendar.next_play(max(calendar.opened, calendar.open_until))
    waiting = now < first and (now < calendar.first_moment or not season.shots)
    return calendar.local(first).date() if waiting and calendar.plays_from(now) else None


def fire(season: Season, now: float, shooter: int, target: int, square: Square) -> list[Event]:
    if refusal := why_not_shoot(season, now, shooter):
        raise refusal
    at = zone_index(square)
    zone = captain_of(season, target)
    name = season.names[target]
    shot = {earlier.square for earlier in zone.taken}
    if target == shooter:
        raise Refusal("own_zone", gettext("That is your own zone. Pick another player's."))
    if not zone.afloat:
        raise Refusal("target_sunk", gettext("{name}'s fleet is already sunk.", name=name))
    if at in shot:
        raise Refusal(
            "already_shot",
            gettext(
                "'{square}' in {name}'s zone was already shot. No shot spent.",
                square=square,
                name=name,
            ),
        )
    if not season.shots_left(shooter, now):
        if season.options.battle:
            raise Refusal("no_shots", gettext("You have no shots left in this round."))
        raise Refusal("no_shots", gettext("You have no shots left today."))
    if season.room_left(target, now) == 0:
        why = ngettext(
            "{name}'s zone has taken its {count} shot for today.",
            "{name}'s zone has taken its {count} shots for today.",
            season.options.zone_cap or 0,
            name=name,
        )
        raise Refusal("zone_capped", why)

    chart = zone.fleet.chart
    hit = chart[at] != "."
    shot.add(at)
    sinks = hit and all(n in shot for n, mark in enumerate(chart) if mark == chart[at])
    fired = Fired(now, shooter, target, at, hit, int(chart[at]) if sinks else 0, zone.fleet_number)
    fatal = sinks and len(zone.sunk) == len(SHIPS) - 1
    goes_on = season.options.refit or season.options.battle
    if fatal and not goes_on and _others_afloat(season, target) == 1:
        return [fired, Ended(now, "last_afloat")]
    return [fired]


def captain_of(season: Season, player: int) -> Captain:
    if player not in season.captains:
        raise Refusal(
            "unknown_player",
            gettext("That player has no fleet in season {number}.", number=season.number),
        )
    return season.captains[player]


def change(
    season: Season, now: float, options: Options, last_players: Iterable[int] = ()
) -> list[Event]:
    """A league that becomes invite-only invites its `last_players`, but none removed since."""
    _check(options, now)
    old = season.options
    if (options.start, options.end, options.weekdays) != (old.start, old.end, old.weekdays):
        _check_playing_day(options, season.shots[0].at if season.shots else now)
    if options.season_days and options.season_days <= (over := season.days_over(now)):
        why = gettext(
            "A length of {length} is too short: this season is on day {day}. End the season"
            " first, or choose a longer one.",
            length=options.season_days,
            day=over + 1,
        )
        raise Refusal("bad_option", why)
    if old.refit and not options.refit and season.fought_out:
        why = gettext(
            "Without refits, season {number} would have too few fleets afloat to go on. End"
            " the season first, or wait until a fleet is refitted.",
            number=season.number,
        )
        raise Refusal("bad_option", why)
    closing = options.invite_only and not old.invite_only
    staying = set(last_players) - season.invited - season.removed if closing else ()
    return [events.Changed(now, options), *(events.Invited(now, p) for p in sorted(staying))]


def pause(season: Season, now: float) -> list[Event]:
    if season.paused:
        raise Refusal("paused", gettext("The league is already paused."))
    return [events.Paused(now)]


def resume(season: Season, now: float) -> list[Event]:
    if not season.paused:
        raise Refusal("not_paused", gettext("The league is not paused."))
    return [events.Resumed(now)]


def invite(season: Season, now: float, player: int) -> list[Event]:
    return [] if player in season.invited else [events.Invited(now, player)]


def accept(season: Season, now: float, player: int) -> list[Event]:
    """An invitation by link, which is no way back in for somebody who was removed."""
    if is_shut_out(season, player):
        raise Refusal("not_invited", tell_removed(season, player))
    return [] if player in season.removed else invite(season, now, player)


def readmit(season: Season, now: float, player: int) -> list[Event]:
    """Give a removed player an invitation. A fleet that was removed stays so."""
    if player not in (season.removed | season.invited) - season.enlisted:
        raise Refusal(
            "unknown_player",
            gettext("No such person was removed from season {number}.", number=season.number),
        )
    return invite(season, now, player)


def remove(
    season: Season, now: float, player: int, void_points: bool, may_end_season: bool = True
) -> list[Event]:
    """Take away a fleet, or the invitation of somebody who has none."""
    if season.rounds.number:
        raise Refusal("already_started", gettext("Nobody can be removed once a battle has begun."))
    removed = events.Removed(now, player, void_points)
    if player in season.banned or (player in season.invited and player not in season.captains):
        return [removed]
    captain_of(season, player)
    if player not in removal_ends_season(season):
        return [removed]
    if not may_end_season:
        why = gettext(
            "Removing {name} would end season {number}.",
            name=season.names[player],
            number=season.number,
        )
        raise Refusal("would_end_season", why)
    return [removed, Ended(now, "last_afloat")]


def removal_ends_season(season: Season) -> list[int]:
    """The players without whom at most one fleet would be afloat."""
    if season.options.refit:
        return []
    afloat = [captain.player for captain in season.captains.values() if captain.afloat]
    # Taking a stray fleet out of a league that nobody has lost yet is no victory for the other.
    somebody_sunk = len(afloat) < len(season.captains)
    return afloat if somebody_sunk and len(afloat) <= 2 and not season.ended else []


def end(season: Season, now: float) -> list[Event]:
    if not season.captains:
        raise Refusal(
            "empty_season",
            gettext("Season {number} has no fleets yet: nothing to end.", number=season.number),
        )
    return [Ended(now, "host")]


def ended_early(season: Season, now: float) -> bool:
    """Whether time alone ended this season, at a moment that is in truth yet to come."""
    by_time = season.ended is not None and season.ended.why in ("idle", "end_date")
    return by_time and season.deadline()[0] > now


def _others_afloat(season: Season, player: int) -> int:
    return sum(c.afloat for c in season.captains.values() if c.player != player)


def _check(options: Options, now: float) -> None:
    options.check()
    if now >= Calendar(options, now).last_moment:
        raise Refusal("bad_option", gettext("The end '{date}' is in the past.", date=options.end))


def _check_playing_day(options: Options, since: float) -> None:
    if not Calendar(options, since).plays_from(since):
        why = gettext(
            "The season would have no playing day before it ends on {date}. Change its "
            "dates or its weekdays.",
            date=options.end,
        )
        raise Refusal("bad_option", why)
