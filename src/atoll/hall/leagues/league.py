"""One league in one process, kept in step with the database that other processes also write to."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom
from threading import RLock

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import battle, commands, events, views
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.season import Season
from atoll.hall.leagues import battle_places
from atoll.hall.leagues.effects import note_members, post_notices, topics_of
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Clock
from atoll.language import gettext
from atoll.store import leagues, members, players
from atoll.store.database import Connection, Database, announce
from atoll.store.leagues import LeagueRow

LeagueCommand = Callable[[Season, float], list[Event]]
Check = Callable[[Connection, LeagueRow, Season], None]
"""Refuses whoever is asking, or doesn't. It sees the running season with all that is stored."""
EventSubscriber = Callable[[Connection, int, Season, list[Event]], None]
"""Runs in the transaction that stores a league's events, and sees the season as it was before."""


class AlreadyDone(Exception):
    """A command was sent again. It was carried out in this season, after this many shots."""

    def __init__(self, season: int, shots: int) -> None:
        self.season, self.shots = season, shots


class League:
    """It holds hidden ships. Safe to share between threads; every method blocks on the database."""

    row: LeagueRow

    def __init__(
        self,
        database: Database,
        id: int,
        clock: Clock,
        subscribers: Sequence[EventSubscriber] = (),
        renames: Callable[[], int] = int,
    ) -> None:
        self._subscribers = subscribers
        self.database, self.id, self.clock = database, id, clock
        self.lock = RLock()
        self._renames, self._names_as_of = renames, renames()
        self._scoreboard: tuple[tuple[Season, int], views.Scoreboard] | None = None
        self._past: tuple[int, Season] | None = None
        self._past_players: tuple[list[int], set[int]] = [], set()
        with database.read() as connection:
            self._read_row(connection)
            self._load_running(connection)

    @contextmanager
    def season(self, number: int | None = None, check: Check | None = None) -> Iterator[Season]:
        """The running season with all that is stored so far, or an earlier one, held still."""
        with self.lock:
            while not self._read(check):
                self.do(lambda *_: [])
            yield self._season if number in (None, self._season.number) else self._earlier(number)

    @property
    def running_number(self) -> int:
        return self._season.number

    def scoreboard(self, season: Season) -> views.Scoreboard:
        """The same object until the season changes, since screens ask several times a second."""
        with self.lock:
            if self._scoreboard is None or self._scoreboard[0] != (season, season.length):
                self._scoreboard = (season, season.length), views.scoreboard(season)
            return self._scoreboard[1]

    def past_players(self) -> set[int]:
        """The people who had a fleet in any season before the running one."""
        with self.lock:
            logs, found = self._past_players
            if len(logs) != self._season.number - 1:
                with self.database.read() as connection:
                    past = leagues.season_logs(connection, self.id)[: self._season.number - 1]
                    if len(past) < len(logs):  # `fix_clock` has reopened one.
                        logs, found = [], set()
                    new = [leagues.people_in(connection, log) for log in past[len(logs) :]]
                self._past_players = past, found.union(*new)
            return self._past_players[1]

    def last_players(self) -> set[int]:
        """The people who finished the last season that had a shot, or entered one after it."""
        people: set[int] = set()
        removed: set[int] = set()
        with self.lock:
            for number in range(self._season.number - 1, 0, -1):
                season = self._earlier(number)
                people |= (season.captains.keys() | season.banned) - season.enlisted - removed
                removed |= season.removed
                if people and season.shots:
                    break
        return people

    def do(
        self, command: LeagueCommand, receipt: Receipt = NO_RECEIPT, check: Check | None = None
    ) -> tuple[Season, list[Event]]:
        """Run a command against everything stored so far, and store what it causes.

        A second command with the same `receipt` raises `AlreadyDone`.
        """
        self.database.wait_until_writable()
        with self.lock:
            while True:
                lock, renames = self._write_lock, self._renames()
                with self.database.write(lock) as connection:
                    self._catch_up(connection, renames)
                    if lock != self._write_lock:
                        continue
                    season = self._season
                    now = season.clock(self.clock())
                    caused = due = self._due(connection, now)
                    if not due:
                        if check:
                            check(connection, self.row, season)
                        check_receipt(connection, receipt)
                        caused = command(season, now)
                    if caused:
                        self._store(connection, caused, now)
                    if caused and not due:
                        receipt.keep(connection, f"{season.number} {len(season.shots)}", now)
                    names = _new_names(connection, caused)
                season.names.update(names)
                season.apply(caused)
                if not due:
                    return season, caused

    def fix_clock(self) -> bool:
        """Undo the effect of a clock that was set ahead. Say whether that reopened a season.

        A season that the wrong date ended is reopened, unless shots were fired in the next.
        """
        renames = self._renames()
        with self.lock, self.database.write(self.id) as connection:
            self._catch_up(connection, renames)
            season, log, now = self._season, self._log, self.clock()
            if season.latest <= now:
                raise Refusal(
                    "clock_is_right", gettext("Nothing in the league is dated in the future.")
                )
            if season.number > 1 and not season.shots:
                earlier_log = leagues.season_logs(connection, self.id)[-2]
                earlier = _load(connection, earlier_log)
                if commands.ended_early(earlier, now):
                    leagues.append(connection, log, season.length, [events.Ended(now, "withdrawn")])
                    leagues.withdraw_season(connection, self.id, season.number)
                    season, log = earlier, earlier_log
            leagues.append(connection, log, season.length, [events.Rewound(now)])
            announce(connection, *leagues.all_topics(self.id))
            return season is not self._season

    @property
    def _write_lock(self) -> int:
        """A battle gathers under the hall's own lock, like every game that is about to start."""
        return 0 if self._season.options.battle and not self._season.rounds.number else self.id

    def _store(self, connection: Connection, caused: list[Event], now: float) -> None:
        season = self._season
        leagues.append(connection, self._log, season.length, caused)
        if isinstance(caused[-1], events.Ended):
            bots = [
                commands.enlist(now, bot.player, bot.level, Fleet.random(SystemRandom()))
                for bot in commands.returning_bots(season, caused)
            ]
            following = commands.next_season(season, now, caused)
            awaited = battle.rematch(season, now) if season.options.battle else []
            leagues.open_season(connection, self.id, following, [*bots, *awaited])
        if season.options.battle:
            battle_places.note(connection, self.id, season, caused)
        post_notices(connection, self.id, season, caused)
        note_members(connection, self.id, season, caused)
        for subscriber in self._subscribers:
            subscriber(connection, self.id, season, caused)
        announce(connection, *topics_of(self.id, season, caused))

    def _due(self, connection: Connection, now: float) -> list[Event]:
        """Bans are looked up, not heard of, so those that a restore or an upgrade brings count."""
        season, banned = self._season, members.banned(connection, self.id)
        if not season.options.battle:
            return commands.catch_up(season, now, banned)
        if self.row.retired:
            return []
        kept_away = battle_places.kept_away(connection, season)
        return battle.catch_up(season, now, banned, kept_away, self.database.epoch)

    def _read(self, check: Check | None) -> bool:
        """Say whether the season is up to date. If something is due instead, nothing is checked."""
        renames = self._renames()
        with self.database.read() as connection:
            self._catch_up(connection, renames)
            if self._due(connection, self._season.clock(self.clock())):
                return False
            if check:
                check(connection, self.row, self._season)
            return True

    def _earlier(self, number: int | None) -> Season:
        running = self._season.number
        if number is None or not 1 <= number < running:
            why = gettext(
                "There is no season {number}. This is season {running}.",
                number=quote(number),
                running=running,
            )
            raise Refusal("unknown_season", why)
        with self.database.read() as connection:
            log = leagues.season_logs(connection, self.id)[number - 1]
            if self._past is None or self._past[0] != log:
                self._past = log, _load(connection, log)
            else:
                _read_on(connection, *self._past)
        return self._past[1]

    def _catch_up(self, connection: Connection, renames: int) -> None:
        """`renames` is how many had been heard of before the transaction began."""
        self._read_row(connection)
        _read_on(connection, self._log, self._season)
        if self._season.ended:
            self._past = self._log, self._season
            self._load_running(connection)
        if renames > self._names_as_of:
            self._season.names.update(players.names(connection, self._season.names))
            self._scoreboard = self._past = None
            self._names_as_of = renames
        self._season.organiser = self.row.organiser

    def _read_row(self, connection: Connection) -> None:
        if not (row := leagues.get(connection, self.id)):
            raise unknown_league(self.id)
        self.row = row

    def _load_running(self, connection: Connection) -> None:
        log = leagues.season_logs(connection, self.id)[-1]
        self._log, self._season = log, _load(connection, log)


def in_season(number: int | None, command: LeagueCommand) -> LeagueCommand:
    """The command, refused unless the season of this number is running. None stands for any."""

    def checked(season: Season, now: float) -> list[Event]:
        commands.check_season(season, number)
        return command(season, now)

    return checked


def check_receipt(connection: Connection, receipt: Receipt) -> None:
    if answer := receipt.earlier_answer(connection):
        raise AlreadyDone(*map(int, answer.split()))


def unknown_league(league: object) -> Refusal:
    return Refusal("unknown_league", gettext("There is no league {league}.", league=quote(league)))


def _load(connection: Connection, log: int) -> Season:
    opened, *rest = leagues.read(connection, log)
    assert isinstance(opened, events.SeasonOpened)
    season = Season(opened)
    season.names.update(_new_names(connection, rest))
    season.apply(rest)
    return season


def _read_on(connection: Connection, log: int, season: Season) -> None:
    new = leagues.read(connection, log, season.length)
    season.names.update(_new_names(connection, new))
    season.apply(new)


def _new_names(connection: Connection, new: list[Event]) -> dict[int, str]:
    named = events.Joined, events.Awaited
    return players.names(connection, [e.player for e in new if isinstance(e, named)])
