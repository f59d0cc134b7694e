"""A season's whole state, hidden ships included, built up from its events.

It changes in place, because a large league replays 80,000 shots on opening. Only `commands`
and `views` read it; screens get views.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from math import inf
from typing import NamedTuple

from atoll.games.sinkem import events
from atoll.games.sinkem.calendar import Calendar, Span
from atoll.games.sinkem.day_count import DayCount
from atoll.games.sinkem.events import Ended, Ending, Event, Fired, SeasonOpened
from atoll.games.sinkem.fleet import SHIPS, Fleet
from atoll.games.sinkem.options import Options

IDLE_DAYS = 14


def points(shot: Fired) -> int:
    """A hit scores 1, and a sinking the ship's length on top."""
    return 1 + SHIPS[shot.sunk].length if shot.sunk else int(shot.hit)


def _what_sets_days(options: Options) -> tuple[object, ...]:
    return options.timezone, options.day_minutes, options.start, options.weekdays


class LostFleet(NamedTuple):
    """One that was sunk, and replaced in a refit."""

    fleet: Fleet
    taken: list[Fired]
    replaced_at: float
    replaced_after: int
    """How many shots the season had seen."""


@dataclass(slots=True)
class Captain:
    """A player in one season. `fleet`, `sunk` and `taken` are about their present fleet."""

    player: int
    fleet: Fleet
    level: int
    """A bot's level, or 0 for a person."""
    score: int = 0
    sunk: list[int] = field(default_factory=list)
    taken: list[Fired] = field(default_factory=list)
    rests_until: float = inf
    """Once sunk: no refit comes before this, which is at first the end of that day."""
    rested: bool = False
    """Their time to refit had come when the options changed, so no change puts it off."""
    former: list[LostFleet] = field(default_factory=list)

    @property
    def fleet_number(self) -> int:
        return len(self.former) + 1

    @property
    def afloat(self) -> bool:
        return len(self.sunk) < len(SHIPS)


@dataclass(slots=True)
class Rounds:
    """What a battle keeps besides what any season does. In a league it stays empty."""

    number: int = 0
    """0 while people gather."""
    timed_from: float = inf
    epoch: str = ""
    seeking: bool = False
    matched: bool = False
    """Whether a seek has found the two who are awaited, who then have it to themselves."""
    awaited: set[int] = field(default_factory=set)
    left: set[int] = field(default_factory=set)
    """Those who went away before the start."""
    out: set[int] = field(default_factory=set)
    """Those who gave up after it, or let too many rounds pass."""
    sunk_now: set[int] = field(default_factory=set)
    """Those sunk in this round, who still fire its shots."""
    passes: dict[int, int] = field(default_factory=dict)
    """How many rounds in a row each has let pass, before this one."""


class Season:
    def __init__(self, opened: SeasonOpened) -> None:
        self.number = opened.number
        self.calendar = Calendar(opened.options, opened.at)
        self.names: dict[int, str] = {}
        """Labels for views and messages. The hall fills them in; no rule depends on them."""
        self.organiser: int | None = None
        """Who needs no invitation. The hall fills this in too."""
        self.captains: dict[int, Captain] = {}
        """Those who are in the season, in order of joining."""
        self.banned: set[int] = set()
        """Those whose fleets are set aside while they are banned from the hall."""
        self._joined: dict[int, Captain] = {}
        """The captains and the banned."""
        self.entered: set[int] = set()
        """Everybody who has had a fleet in this season, removed or not."""
        self.enlisted: set[int] = set()
        """The bots among them."""
        self.removed: set[int] = set()
        self.voided: set[int] = set()
        """Removed fleets whose hits no longer score."""
        self.invited = set(opened.invited)
        self.shots: list[Fired] = []
        self.fatal: set[Fired] = set()
        """The shots that sank a fleet's last ship."""
        self.pauses: list[Span] = [(opened.at, inf)] if opened.paused else []
        self.ended: Ended | None = None
        self.day = 1
        """Counted only in practice."""
        self.rounds = Rounds()
        self.length = 1
        """How many events have been applied."""
        self.latest = opened.at
        self.day_end = self.calendar.day_end(opened.at)
        """The end of the day that the two tallies below are for."""
        self._fired: dict[int, int] = {}
        self._taken: dict[int, int] = {}
        self._date = self.calendar.date_at(opened.at)
        """That day's, as it began or as of its first shot."""
        self._day_opening = self.calendar, opened.at
        self._day_before = self._day_opening, opened.at
        """The opening and the end of the last day before that one on which anything happened."""
        self._past_calendars: list[tuple[Calendar, int]] = []
        """Each with the number of shots that had been fired when it was replaced."""
        self._days: DayCount | None = None
        """From the first shot."""
        self._idle_days: DayCount | None = None
        """From the end of the day of a person's latest shot."""

    @property
    def options(self) -> Options:
        return self.calendar.options

    @property
    def today(self) -> tuple[int, int]:
        return self.number, self.day

    @property
    def bots(self) -> list[Captain]:
        return [captain for captain in self.captains.values() if captain.level]

    @property
    def paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1][1] == inf

    @property
    def length_ends(self) -> float:
        """When its length is up. Infinite before the first shot, and in a pause."""
        length = self.options.season_days
        return self._days.end_of(length) if length and self._days else inf

    @property
    def last_moment(self) -> float:
        """When its end date or its length is up, as far as is known."""
        return min(self.length_ends, self.calendar.last_moment)

    @property
    def fought_out(self) -> bool:
        """Whether a fleet has been sunk, and at most one is afloat."""
        if not self.fatal:
            return False
        afloat = len(list(islice((c for c in self.captains.values() if c.afloat), 2)))
        return afloat < 2 and afloat < len(self.captains)

    def is_invited(self, player: int | None) -> bool:
        return player in self.invited or (player is not None and player == self.organiser)

    def rest_ends(self, captain: Captain) -> float:
        """From when a sunk captain could refit, leaving aside the season's end."""
        if captain.rested:
            return captain.rests_until
        return self.calendar.next_unpaused_play(captain.rests_until, self.pauses)

    def days_over(self, now: float) -> int:
        """Playing days, from that of the first shot."""
        return self._days.over_by(now) if self._days else 0

    def day_number(self, now: float) -> int | None:
        """In a season with a length: today's, or with no play today, the next playing day's."""
        length = self.options.season_days
        return (
            min(self.days_over(self.ended.at if self.ended else now) + 1, length)
            if length
            else None
        )

    def day_opening(self, now: float) -> tuple[Calendar, float]:
        """The calendar under which this moment's day began, and a moment that it puts in that day.

        For today or yesterday. A change of time zone makes its own day longer or shorter.
        """
        for opening, ends in (self._day_opening, self.day_end), self._day_before:
            if opening[1] <= now < ends < inf:
                return opening
        return self.calendar, now

    def shots_by_calendar(self) -> Iterator[tuple[Calendar, list[Fired]]]:
        """All shots in order, in runs, each with the calendar that dates it."""
        first = 0
        for calendar, end in [*self._past_calendars, (self.calendar, len(self.shots))]:
            if first < end:
                yield calendar, self.shots[first:end]
            first = end

    def clock(self, now: float) -> float:
        """The league's time, which never runs backwards: a clock set back gives no extra shots.

        A battle's rounds are events, so it can keep to the clock as it is.
        """
        return now if self.options.battle else max(now, self.latest)

    def fired_today(self, player: int, now: float) -> int:
        return self._fired.get(player, 0) if now < self.day_end else 0

    def shots_left(self, player: int, now: float) -> int:
        return max(0, self.options.shots - self.fired_today(player, now))

    def room_left(self, target: int, now: float) -> int | None:
        """How many more shots a zone may take today, where that is capped."""
        if self.options.zone_cap is None:
            return None
        taken = self._taken.get(target, 0) if now < self.day_end else 0
        return max(0, self.options.zone_cap - taken)

    def deadline(self) -> tuple[float, Ending]:
        """When time alone will end the season, and why."""
        idle = self._idle_days.end_of(IDLE_DAYS) if self._idle_days else inf
        last = self.last_moment
        return (idle, "idle") if idle < last else (last, "end_date")

    def apply(self, happened: Iterable[Event]) -> None:
        for event in happened:
            self.length += 1
            self.latest = event.at
            if isinstance(event, Fired):
                self._apply_shot(event)
            else:
                self._apply_other(event)

    def _apply_shot(self, shot: Fired) -> None:
        if shot.at >= self.day_end:
            self._turn_day(shot.at)
        elif not self._fired:
            self._date = max(self._date, self.calendar.date_at(shot.at))
        shooter, target = self.captains[shot.shooter], self.captains[shot.target]
        if not self.shots:
            self._days = DayCount.first(self.calendar, self.pauses, shot.at)
        self.shots.append(shot)
        target.taken.append(shot)
        self._fired[shot.shooter] = self._fired.get(shot.shooter, 0) + 1
        self._taken[shot.target] = self._taken.get(shot.target, 0) + 1
        if not (shooter.level or (self._idle_days and self._idle_days.since == self.day_end)):
            self._idle_days = self._idle_from(self.day_end)
        if shot.hit:
            shooter.score += points(shot)
            if shot.sunk:
                target.sunk.append(shot.sunk)
                if not target.afloat:
                    target.rests_until = self.day_end
                    self.fatal.add(shot)
                    if self.rounds.number:
                        self.rounds.sunk_now.add(shot.target)

    def _apply_other(self, event: Event) -> None:
        match event:
            case events.Joined(player=player, chart=chart, bot=bot, level=level):
                captain = Captain(player, Fleet(chart), level if bot else 0)
                self.captains[player] = self._joined[player] = captain
                self.entered.add(player)
                self.rounds.left.discard(player)
                self.rounds.seeking &= len(self.captains) < 2 and not bot
                if bot:
                    self.enlisted.add(player)
            case events.Refitted(at=at, player=player, chart=chart):
                self._refit(self.captains[player], Fleet(chart), at)
            case events.Changed(at=at, options=options):
                self._change(options, at)
            case events.Slept(at=at):
                self.day += 1
                self._turn_day(at)
            case events.Paused(at=at):
                self._set_pauses([*self.pauses, (at, inf)])
            case events.Resumed(at=at):
                self._set_pauses([*self.pauses[:-1], (self.pauses[-1][0], at)])
            case events.Invited(player=player):
                self.invited.add(player)
                if player not in self.entered:
                    self.removed.discard(player)
            case events.Removed(player=player, void_points=void_points):
                self._remove(player, void_points)
            case events.Banned(player=player):
                self._set_banned(self.banned | {player})
            case events.Unbanned(player=player):
                self._set_banned(self.banned - {player})
            case events.Rewound(at=at):
                self._rewind(at)
            case Ended():
                self.ended = event
            case _:
                self._apply_in_battle(event)

    def _apply_in_battle(self, event: Event) -> None:
        rounds = self.rounds
        match event:
            case events.Sought():
                rounds.seeking = True
            case events.Awaited(player=player):
                self.invited.add(player)
                rounds.awaited.add(player)
                rounds.left.discard(player)
                rounds.matched, rounds.seeking = rounds.matched or rounds.seeking, False
            case events.Left(player=player) if rounds.number:
                rounds.out.add(player)
            case events.Left(player=player):
                self._joined.pop(player, None)
                self.captains.pop(player, None)
                rounds.left.add(player)
                rounds.matched = rounds.seeking = False
                # A challenge is off once either has gone. A rematch goes on with the others.
                rounds.awaited = rounds.awaited - {player} if self.number > 1 else set()
            case events.RoundBegan(at=at, epoch=epoch):
                idle = self.captains.keys() - self._fired.keys() if rounds.number else ()
                rounds.passes = {player: rounds.passes.get(player, 0) + 1 for player in idle}
                rounds.number += 1
                rounds.timed_from, rounds.epoch, rounds.sunk_now = at, epoch, set()
                self._turn_day(at)
            case events.RoundRestarted(at=at):
                rounds.timed_from = at

    def _refit(self, captain: Captain, fleet: Fleet, at: float) -> None:
        captain.former.append(LostFleet(captain.fleet, captain.taken, at, len(self.shots)))
        captain.fleet, captain.sunk, captain.taken = fleet, [], []
        captain.rests_until, captain.rested = inf, False

    def _change(self, options: Options, at: float) -> None:
        """What is over stays as it was, and today goes on to the new calendar's next turn."""
        if at >= self.day_end:
            self._turn_day(at)
        for rival in self.bots:
            rival.level = options.practice or rival.level
        if _what_sets_days(options) == _what_sets_days(self.options):
            self.calendar = replace(self.calendar, options=options)
            return
        calendar = Calendar(options, self.calendar.opened, self._date if self.shots else date.min)
        ends = calendar.day_end(at)
        if not self.shots:  # No date has been played, so the old time zone's binds nothing.
            self._date = calendar.date_at(at)
        # A day on which somebody has fired is a playing day, and the others get their shots too.
        counting = replace(calendar, open_until=ends) if self._fired else calendar
        if self.calendar.next_play(at) == at != calendar.next_play(at):
            calendar = counting
        for captain in self._joined.values():
            if not captain.afloat:
                self._carry_rest(captain, at, ends)
        self._past_calendars.append((self.calendar, len(self.shots)))
        self.calendar, self.day_end = calendar, ends
        self._days = self._days and self._days.under(counting, at)
        if idle := self._idle_days:
            shot_today = at < idle.since
            self._idle_days = self._idle_from(ends) if shot_today else idle.under(counting, at)

    def _carry_rest(self, captain: Captain, now: float, day_ends: float) -> None:
        """Before the calendar is replaced by one whose day ends then."""
        if captain.rests_until > now:
            captain.rests_until = day_ends
        elif (ended := self.rest_ends(captain)) <= now:
            captain.rests_until, captain.rested = ended, True
        else:
            captain.rests_until = now

    def _idle_from(self, moment: float) -> DayCount:
        return DayCount.first(self.calendar, self.pauses, moment)

    def _set_pauses(self, pauses: list[Span]) -> None:
        self.pauses = pauses
        self._days = self._days and self._days.with_pauses(pauses)
        self._idle_days = self._idle_days and self._idle_days.with_pauses(pauses)

    def _turn_day(self, moment: float) -> None:
        self._day_before = self._day_opening, self.day_end
        self.day_end, self._date = self.calendar.day_end(moment), self.calendar.date_at(moment)
        self._day_opening = self.calendar, moment
        self._fired, self._taken = {}, {}

    def _set_banned(self, banned: set[int]) -> None:
        self.banned = banned
        self.captains = {player: c for player, c in self._joined.items() if player not in banned}

    def _remove(self, player: int, void_points: bool) -> None:
        gone = self._joined.pop(player, None)
        self._set_banned(self.banned - {player})
        self.removed.add(player)
        self.invited.discard(player)
        self.rounds.awaited.discard(player)
        if gone and void_points:
            self.voided.add(player)
            for shot in self.shots:
                if shot.target == player and shot.shooter in self._joined:
                    self._joined[shot.shooter].score -= points(shot)

    def _rewind(self, now: float) -> None:
        self.calendar = calendar = Calendar(self.options, self.calendar.opened)
        today_ends = calendar.day_end(now)
        # The tallies stay, so shots fired under the wrong date count as today's.
        self.day_end = min(self.day_end, today_ends)
        self._date = min(self._date, calendar.date_at(now))
        if self._day_opening[1] > now:
            self._day_opening = calendar, now
        self._day_before = self._day_before[0], min(self._day_before[1], now)
        if self._days:
            afresh = DayCount.first(calendar, (), now)
            self._days = self._days.rewound(calendar, now) or afresh
        if self._idle_days:
            self._idle_days = self._idle_days.rewound(calendar, now) or self._idle_from(today_ends)
        self._set_pauses([(min(a, now), b if b == inf else min(b, now)) for a, b in self.pauses])
        for captain in self._joined.values():
            if not captain.afloat and captain.rests_until > now:
                captain.rests_until, captain.rested = today_ends, False
        self.ended = None
