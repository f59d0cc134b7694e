"""What a player may know.

Views are built up from shots, which are public, and never by hiding parts of the season. `_chart`
is the only place where a present fleet is read, for its owner or once the season is over. A fleet
that a refit replaced is no secret.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from math import inf
from typing import Literal, NamedTuple

from atoll.games.refusal import Refusal
from atoll.games.sinkem import battle, commands
from atoll.games.sinkem.events import Ending as Ending
from atoll.games.sinkem.events import Fired
from atoll.games.sinkem.fleet import SHIPS, SIDE, SQUARES, Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import IDLE_DAYS as IDLE_DAYS
from atoll.games.sinkem.season import Captain, Season, points
from atoll.games.square import Square
from atoll.language import date_words, gettext

Outcome = Literal["miss", "hit", "sunk"]
NoResult = Literal["too_few_fleets", "no_shots", "given_up"]

_DAYS_WITHOUT_A_YEAR = 180


class Shot(NamedTuple):
    season: int
    at: float
    shooter: str
    target: str
    square: Square
    result: Outcome
    ship: str | None
    points: int
    shooter_id: int
    target_id: int
    fleet: int = 1
    """Which of the target's fleets."""
    fatal: bool = False
    """It sank that fleet's last ship."""


class Shots:
    """Shots in the order fired. Each is put into words when read, since there may be 80,000."""

    def __init__(self, season: Season, fired: Iterable[Fired]) -> None:
        self.season, self._names, self._fired = season.number, season.names, tuple(fired)
        self._void, self._fatal = season.voided, season.fatal

    def __len__(self) -> int:
        return len(self._fired)

    def __iter__(self) -> Iterator[Shot]:
        return map(self._shot, self._fired)

    def __getitem__(self, index: int) -> Shot:
        return self._shot(self._fired[index])

    def at(self, target: int) -> list[Shot]:
        return [self._shot(shot) for shot in self._fired if shot.target == target]

    def _shot(self, shot: Fired) -> Shot:
        return Shot(
            self.season,
            shot.at,
            self._names[shot.shooter],
            self._names[shot.target],
            SQUARES[shot.square],
            "sunk" if shot.sunk else "hit" if shot.hit else "miss",
            SHIPS[shot.sunk].name if shot.sunk else None,
            0 if shot.target in self._void else points(shot),
            shot.shooter,
            shot.target,
            shot.fleet,
            bool(shot.sunk) and shot in self._fatal,
        )


class Standing(NamedTuple):
    player: int
    name: str
    score: int
    ships_left: int
    place: int
    """From 1. Equal scores share a place."""
    level: int
    """A bot's level, or 0 for a person."""
    fleet: int = 1
    """The present one's number, which each refit raises."""
    out: bool = False
    """They left a battle, and so are placed after all who stayed."""

    @property
    def title(self) -> str:
        return title(self.name, self.level)


class Target(NamedTuple):
    """A zone that can be fired at."""

    player: int
    shots: Shots
    wounded: bool


class FormerFleet(NamedTuple):
    """One that a refit replaced, as all may see it."""

    number: int
    chart: str
    marks: str
    wrecks: tuple[Square, ...]
    replaced_at: float
    replaced_after: int
    """How many shots the season had seen."""


@dataclass(frozen=True)
class Zone:
    """All but `former` is about the present fleet."""

    player: int
    name: str
    marks: str
    """In reading order: `.` nothing known, `o` miss, `x` hit, `1` to `5` an unhit ship."""
    chart: str | None
    """Where the ships lie, hit or not, for those who may know."""
    afloat: tuple[int, ...]
    shots: tuple[Shot, ...]
    room_left: int | None
    level: int
    former: tuple[FormerFleet, ...] = ()

    @property
    def fleet(self) -> int:
        return len(self.former) + 1

    def of_fleet(self, number: int) -> "Zone":
        """As it was when that fleet sank, though without its shots; or else as it is."""
        if not 1 <= number < self.fleet:
            return self
        old = self.former[number - 1]
        return Zone(self.player, self.name, old.marks, old.chart, (), (), None, self.level)


class ZoneSummary(NamedTuple):
    """A zone without its log, for seeing all of them at once. Its fields are as in `Zone`."""

    standing: Standing
    marks: str
    chart: str | None
    afloat: tuple[int, ...]
    wrecks: tuple[Square, ...]
    """Where the shots fell that sank a ship."""
    shots_left: int
    room_left: int | None
    fired_today: bool
    former: tuple[FormerFleet, ...]


@dataclass(frozen=True)
class Scoreboard:
    season: int
    players: tuple[Standing, ...]
    """In order of joining."""
    ranking: tuple[Standing, ...]
    """Best first."""
    ending: Ending | None
    no_result: NoResult | None = None
    """Why a season that is over has no winner."""

    def standing(self, player: int) -> Standing:
        return next(standing for standing in self.players if standing.player == player)

    @property
    def winners(self) -> list[Standing]:
        """Those in first place. They have won once there is an `ending`, unless `no_result`."""
        return [standing for standing in self.ranking if standing.place == 1]


class LastDay(NamedTuple):
    """The last on which a running season can be played, by its end date or its length."""

    day: date
    text: str
    brief: str
    """Without the weekday."""


class BattleView(NamedTuple):
    """Where a battle stands, for one viewer. Players are given by id and name."""

    round: int
    """0 while people gather."""
    waiting_for: dict[int, str]
    """The people who have yet to fire, or before the start, who are awaited and have no fleet."""
    left: dict[int, str]
    """Those who went away before the start."""
    seeking: bool
    hosting: bool
    no_starting: Refusal | None
    anyone_starts_at: float
    no_place: Refusal | None
    may_leave: bool
    last_shots: bool
    """The viewer was sunk in this round, and may still fire its shots."""
    ready_again: tuple[str, ...] = ()
    """Once it is over: who has a fleet for the rematch."""
    no_rematch: Refusal | None = None
    rematch: int | None = None
    """The number of the season that the rematch is."""


@dataclass(frozen=True)
class Day:
    """Where one player stands today."""

    now: datetime
    options: Options
    shots_left: int
    next_day: float
    """Seconds until fresh shots can be fired: infinite in practice, or if no such day is left."""
    no_shooting: Refusal | None
    closed: Refusal | None
    """Why nobody at all can fire."""
    no_joining: Refusal | None
    has_fleet: bool
    clock_behind: float
    """Seconds by which this computer's clock is behind the league's latest event."""
    number: int | None
    """Counted only in practice."""
    first_day: date | None
    """The season's first playing date, while that is yet to come."""
    season_day: int | None
    """Counted only in a season with a length."""
    season_ends: float
    """When its end date or its length is up, or infinite."""
    refit_at: float
    """From when this player, being sunk, may hide a new fleet, or infinite."""
    ends: float
    """When unspent shots are lost, or infinite in practice."""
    last_day: LastDay | None
    battle: BattleView | None = None

    @property
    def may_refit(self) -> bool:
        return self.has_fleet and not self.no_joining


def title(name: str, level: int) -> str:
    """A name, and for a bot its level."""
    return gettext("{name} (level {level} bot)", name=name, level=level) if level else name


def rows(marks: str) -> list[str]:
    return [marks[at : at + SIDE] for at in range(0, len(marks), SIDE)]


def zone(season: Season, now: float, viewer: int | None, player: int) -> Zone:
    captain = commands.captain_of(season, player)
    chart = _chart(season, viewer, captain)
    return Zone(
        player,
        season.names[player],
        _marks(captain.taken, chart),
        chart,
        _afloat(captain),
        tuple(Shots(season, captain.taken)),
        season.room_left(player, season.clock(now)),
        captain.level,
        _former(captain),
    )


def zone_summary(season: Season, now: float, viewer: int | None, standing: Standing) -> ZoneSummary:
    captain, moment = season.captains[standing.player], season.clock(now)
    chart, fired = _chart(season, viewer, captain), season.fired_today(captain.player, moment)
    can_fire = not commands.why_not_shoot(season, moment, captain.player)
    return ZoneSummary(
        standing,
        _marks(captain.taken, chart),
        chart,
        _afloat(captain),
        _wrecks(captain.taken),
        season.shots_left(captain.player, moment) if can_fire else 0,
        season.room_left(captain.player, moment),
        bool(fired),
        _former(captain),
    )


def targets(season: Season, now: float, shooter: int) -> list[Target]:
    """Where this player could fire just now."""
    if not season.shots_left(shooter, now):
        return []
    return [
        Target(
            c.player,
            Shots(season, c.taken),
            sum(shot.hit for shot in c.taken) > sum(SHIPS[ship].length for ship in c.sunk),
        )
        for c in _open_to(season, now, shooter)
    ]


def has_target(season: Season, now: float, shooter: int) -> bool:
    """Whether some rival could be fired at just now, leaving aside the day's allowance."""
    return any(_open_to(season, season.clock(now), shooter))


def scoreboard(season: Season) -> Scoreboard:
    captains, out = season.captains.values(), season.rounds.out
    places: dict[tuple[bool, int], int] = {}
    for place, merit in enumerate(sorted((c.player in out, -c.score) for c in captains), 1):
        places.setdefault(merit, place)
    players = tuple(
        Standing(
            c.player,
            season.names[c.player],
            c.score,
            len(SHIPS) - len(c.sunk),
            places[c.player in out, -c.score],
            c.level,
            c.fleet_number,
            c.player in out,
        )
        for c in captains
    )
    ranking = tuple(sorted(players, key=lambda standing: standing.place))
    ending = season.ended.why if season.ended else None
    return Scoreboard(season.number, players, ranking, ending, _no_result(season))


def _no_result(season: Season) -> NoResult | None:
    if not season.ended:
        return None
    if season.ended.why == "given_up":
        return "given_up"
    if len(season.captains) < 2:
        return "too_few_fleets"
    return None if season.shots else "no_shots"


def day(season: Season, now: float, player: int) -> Day:
    moment, calendar = season.clock(now), season.calendar
    captain = season.captains.get(player)
    opens = calendar.next_play(moment)
    if opens == moment and calendar.day_end(moment) < inf:
        opens = calendar.next_play(calendar.day_end(moment))
    if season.options.practice or opens >= season.last_moment:
        opens = inf
    closed, ends = commands.why_closed(season, moment), calendar.day_end(moment)
    idle = closed or player in season.removed or (captain and not captain.afloat)
    if season.options.battle:
        opens = ends = battle.round_ends(season)
        idle = all(one.player != player for one in battle.yet_to_fire(season))
    return Day(
        calendar.local(moment),
        season.options,
        0 if idle else season.shots_left(player, moment),
        opens - now,
        commands.why_not_shoot(season, moment, player),
        closed,
        commands.why_not_join(season, moment, player),
        captain is not None,
        0 if season.options.practice else moment - now,
        season.day if season.options.practice else None,
        None if season.ended else commands.first_day(season, moment),
        season.day_number(moment),
        season.last_moment,
        commands.refit_time(season, player),
        ends,
        last_day(season, moment),
        _battle(season, moment, player) if season.options.battle else None,
    )


def _battle(season: Season, now: float, player: int) -> BattleView:
    rounds, names = season.rounds, season.names
    waiting = sorted(rounds.awaited - season.captains.keys())
    if rounds.number:
        waiting = [one.player for one in battle.yet_to_fire(season) if not one.level]
    return BattleView(
        rounds.number,
        {one: names[one] for one in waiting},
        {one: names[one] for one in sorted(rounds.left) if one in names},
        rounds.seeking,
        player == season.organiser,
        battle.why_not_start(season, now, player),
        battle.anyone_starts_at(season),
        commands.why_no_place(season),
        battle.may_leave(season, player),
        player in rounds.sunk_now,
    )


def with_rematch(over: Day, running: Season, now: float, player: int) -> Day:
    """A finished battle's day, with what has become of the battle after it."""
    if not over.battle:
        return over
    ready = tuple(running.names[one] for one in sorted(battle.people(running)))
    refusal = commands.why_not_join(running, now, player)
    ready = () if running.rounds.number else ready
    told = over.battle._replace(ready_again=ready, no_rematch=refusal, rematch=running.number)
    return replace(over, battle=told)


def last_day(season: Season, now: float) -> LastDay | None:
    calendar, options, ends = season.calendar, season.options, season.length_ends
    by_length = ends < calendar.last_moment
    last = calendar.date_at(ends - 1) if by_length else calendar.last_playing_date()
    if season.ended or not last:
        return None
    if last < calendar.date_at(now):  # A day that was played may have been made a day off since.
        runs = season.shots_by_calendar()
        last = max([last, *(then.date_at(min(shots[-1].at, now)) for then, shots in runs)])

    def told(name: Callable[[date], str]) -> str:
        if by_length and options.day_minutes:
            at = calendar.local(ends)
            return gettext("Ends: {date}, {time}", date=name(at), time=f"{at:%H:%M}")
        far = (last - calendar.date_at(now)).days > _DAYS_WITHOUT_A_YEAR
        named = date_words(last) if far else name(last)
        if options.season_days and ends == inf:
            return gettext("Ends by {date}", date=named)
        return gettext("Last day: {date}", date=named)

    return LastDay(last, told(_weekday_and_date), told(lambda day: date_words(day, "MMMMd")))


def _weekday_and_date(day: date) -> str:
    weekday, rest = date_words(day, "EEEE"), date_words(day, "MMMMd")
    return gettext("{weekday} {date}", weekday=weekday, date=rest)


def _open_to(season: Season, now: float, shooter: int) -> Iterator[Captain]:
    if not commands.why_not_shoot(season, now, shooter):
        for c in season.captains.values():
            if c.player != shooter and c.afloat and season.room_left(c.player, now) != 0:
                yield c


def _chart(season: Season, viewer: int | None, captain: Captain) -> str | None:
    shown = season.ended is not None and season.ended.why != "withdrawn"
    return captain.fleet.chart if viewer == captain.player or shown else None


def _former(captain: Captain) -> tuple[FormerFleet, ...]:
    return tuple(
        FormerFleet(number, fleet.chart, _marks(taken, fleet.chart), _wrecks(taken), at, after)
        for number, (fleet, taken, at, after) in enumerate(captain.former, 1)
    )


def _wrecks(taken: list[Fired]) -> tuple[Square, ...]:
    return tuple(SQUARES[shot.square] for shot in taken if shot.sunk)


def _marks(taken: list[Fired], chart: str | None) -> str:
    marks = list(chart or Fleet().chart)
    for shot in taken:
        marks[shot.square] = "x" if shot.hit else "o"
    return "".join(marks)


def _afloat(captain: Captain) -> tuple[int, ...]:
    return tuple(number for number in SHIPS if number not in captain.sunk)
