"""A Sink'em league, kept in step with the database that other processes also write to."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import SystemRandom
from threading import RLock

from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import commands, events, views
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.store import leagues, players, receipts
from atoll.store.database import Connection, Database, announce
from atoll.store.players import Player

MAIN = "main"

Clock = Callable[[], float]
Command = Callable[[Season, float], list[Event]]


class AlreadyDone(Exception):
    """A command was sent again. It was carried out in this season, after this many shots."""

    def __init__(self, season: int, shots: int) -> None:
        self.season, self.shots = season, shots


class League:
    """Safe to share between threads. Every method blocks on the database."""

    def __init__(self, database: Database, row: leagues.LeagueRow, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.id, self.name = row
        self._lock = RLock()
        self._scoreboard: tuple[tuple[Season, int], views.Scoreboard] | None = None
        self._past: tuple[int, Season] | None = None
        with database.read() as connection:
            self._load_running(connection)

    @classmethod
    def create(
        cls, database: Database, name: str, options: Options, clock: Clock = time.time
    ) -> "League":
        name, first = clean_name(name), commands.first_season(options, clock())
        with database.write() as connection:
            if leagues.find(connection, name):
                raise Refusal("league_exists", f"There is already a league {quote(name)}.")
            row = leagues.add(connection, name, first)
        return cls(database, row, clock)

    @classmethod
    def open(cls, database: Database, name: str = MAIN, clock: Clock = time.time) -> "League":
        """The league of this name. `main` is made on first use."""
        with database.read() as connection:
            row = leagues.find(connection, name)
        if row is None and name_key(name) == MAIN:
            first = commands.first_season(Options(timezone=computer_timezone()), clock())
            with database.write() as connection:
                row = leagues.find(connection, MAIN) or leagues.add(connection, MAIN, first)
        if row is None:
            raise Refusal(
                "unknown_league",
                f"There is no league {quote(name)}. See 'atoll admin league list'.",
            )
        return cls(database, row, clock)

    @contextmanager
    def running(self) -> Iterator[Season]:
        """The running season with all that is stored so far, held still for building views."""
        with self._lock:
            with self.database.read() as connection:
                self._catch_up(connection)
            if commands.lapse(self._season, self._season.clock(self.clock())):
                self.do(lambda *_: [])
                with self.database.read() as connection:
                    self._catch_up(connection)
            yield self._season

    @contextmanager
    def season(self, number: int) -> Iterator[Season]:
        """Any season, running or finished."""
        with self.running() as running:
            if not 1 <= number <= running.number:
                raise Refusal(
                    "unknown_season",
                    f"There is no season {quote(number)}. This is season {running.number}.",
                )
            if number == running.number:
                yield running
                return
            with self.database.read() as connection:
                log = leagues.season_logs(connection, self.id)[number - 1]
                if self._past is None or self._past[0] != log:
                    self._past = log, _load(connection, log)
                _read_on(connection, *self._past)
            yield self._past[1]

    def captain(self, name: str) -> Player:
        """The player who has a fleet under this name in the running season."""
        with self.running() as season, self.database.read() as connection:
            player = players.find(connection, name)
            if player is None or player.id not in season.captains:
                raise Refusal(
                    "unknown_player", f"Nobody named {quote(name)} has a fleet in this season."
                )
        return player

    def scoreboard(self, season: Season) -> views.Scoreboard:
        """The same object until the season changes, since screens ask several times a second."""
        with self._lock:
            if self._scoreboard is None or self._scoreboard[0] != (season, season.length):
                self._scoreboard = (season, season.length), views.scoreboard(season)
            return self._scoreboard[1]

    def do(self, command: Command, receipt: str | None = None) -> tuple[Season, list[Event]]:
        """Run a command against everything stored so far, and store what it causes.

        A second command with the same `receipt` raises `AlreadyDone`.
        """
        with self._lock:
            while True:
                with self.database.write(self.id) as connection:
                    check_receipt(connection, receipt)
                    self._catch_up(connection)
                    season = self._season
                    now = season.clock(self.clock())
                    lapsed = commands.lapse(season, now)
                    caused = lapsed or command(season, now)
                    leagues.append(connection, self._log, season.length, caused)
                    if caused and isinstance(caused[-1], events.Ended):
                        following = commands.next_season(season, now, caused)
                        bots = [
                            commands.enlist(now, b.player, b.level, Fleet.random(SystemRandom()))
                            for b in commands.returning_bots(season, caused)
                        ]
                        leagues.open_season(connection, self.id, following, bots)
                    names = _new_names(connection, caused)
                    if caused:
                        announce(connection, leagues.topic(self.id))
                    if caused and not lapsed:
                        receipts.add(
                            connection, receipt, f"{season.number} {len(season.shots)}", now
                        )
                season.names.update(names)
                season.apply(caused)
                if not lapsed:
                    return season, caused

    def fix_clock(self) -> bool:
        """Undo the effect of a clock that was set ahead. Say whether that reopened a season.

        A season that the wrong date ended is reopened, unless shots were fired in the next.
        """
        with self._lock, self.database.write(self.id) as connection:
            self._catch_up(connection)
            season, log, now = self._season, self._log, self.clock()
            if season.latest <= now:
                raise Refusal("clock_is_right", "Nothing in the league is dated in the future.")
            if season.number > 1 and not season.shots:
                earlier_log = leagues.season_logs(connection, self.id)[-2]
                earlier = _load(connection, earlier_log)
                if commands.ended_early(earlier, now):
                    leagues.append(connection, log, season.length, [events.Ended(now, "withdrawn")])
                    leagues.withdraw_season(connection, self.id, season.number)
                    season, log = earlier, earlier_log
            leagues.append(connection, log, season.length, [events.Rewound(now)])
            announce(connection, leagues.topic(self.id))
            return season is not self._season

    def reread_names(self) -> None:
        """After a player was renamed."""
        with self._lock, self.database.read() as connection:
            self._season.names.update(players.names(connection, self._season.names))
            self._scoreboard = self._past = None

    def _catch_up(self, connection: Connection) -> None:
        _read_on(connection, self._log, self._season)
        if self._season.ended:
            self._past = self._log, self._season
            self._load_running(connection)

    def _load_running(self, connection: Connection) -> None:
        log = leagues.season_logs(connection, self.id)[-1]
        self._log, self._season = log, _load(connection, log)


def check_receipt(connection: Connection, receipt: str | None) -> None:
    if answer := receipts.find(connection, receipt):
        raise AlreadyDone(*map(int, answer.split()))


def league_names(database: Database) -> list[str]:
    """Every league, with `main` first, whether or not it has been used yet."""
    with database.read() as connection:
        return [
            MAIN,
            *(row.name for row in leagues.every(connection) if name_key(row.name) != MAIN),
        ]


def computer_timezone() -> str:
    import tzlocal

    try:
        name = tzlocal.get_localzone_name() or "UTC"
        Options(timezone=name).check()
    except (LookupError, ValueError, OSError, Refusal):
        return "UTC"
    return name


def _load(connection: Connection, log: int) -> Season:
    opened, *rest = leagues.read(connection, log)
    assert isinstance(opened, events.Opened)
    season = Season(opened)
    season.names.update(_new_names(connection, rest))
    season.apply(rest)
    return season


def _read_on(connection: Connection, log: int, season: Season) -> None:
    new = leagues.read(connection, log, season.length)
    season.names.update(_new_names(connection, new))
    season.apply(new)


def _new_names(connection: Connection, new: list[Event]) -> dict[int, str]:
    return players.names(connection, [e.player for e in new if isinstance(e, events.Joined)])
