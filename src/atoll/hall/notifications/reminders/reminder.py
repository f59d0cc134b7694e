"""One reminder: how it is queued, and the facts to tell if it still holds when its time comes."""

from collections.abc import Callable
from hashlib import sha256
from math import isfinite
from typing import Literal, NamedTuple

from msgspec import Struct, json

from atoll.games.atoms.online.events import Opened
from atoll.games.atoms.online.table import Table
from atoll.games.sinkem.commands import refit_time
from atoll.games.sinkem.fleet import SHIPS
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Scoreboard, Shot, Shots
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.leagues.league import League
from atoll.hall.notifications.inbox import InboxEntry, at_table, in_league
from atoll.hall.runtime.outbox import Outbox, Postponed
from atoll.hall.tables.live_table import TableUpdate
from atoll.store import leagues, members, nodes, players, receipts, reminders, tables
from atoll.store.database import Connection, Database
from atoll.store.reminders import ReminderKind

CHANNEL = "reminder"
"""In the outbox, where the address is a device's id."""

_DAY = 86400
PRESENT_SECONDS = 2 * 60
"""How often a turn's reminder looks whether its player has left the table."""
_PAUSED_SECONDS = 10 * 60
"""How often a reminder of shots looks whether a pause has ended."""


class Reminder(Struct, frozen=True, omit_defaults=True):
    """The outbox stores it as JSON, so a new field needs a default."""

    kind: ReminderKind
    table: str = ""
    league: int = 0
    number: int = 0
    """How many events the table had, or the season."""
    shots: int = 0
    """For losses: how many had been fired before the one that caused this."""
    until: float = 0
    """For shots: the end of their day."""


class Notice(NamedTuple):
    """What a device shows."""

    title: str
    text: str
    path: str
    """Of the page that it opens, from the hall's root."""
    seconds: float = _DAY
    """How long it is worth delivering."""
    not_before: float = 0
    kind: ReminderKind | None = None
    """None for a test."""

    @property
    def topic(self) -> str:
        """A notice replaces an earlier one with this topic, at the push service and on screen."""
        return sha256(f"{self.kind} {self.path}".encode()).hexdigest()[:32]

    @property
    def urgent(self) -> bool:
        """Whether it should wake a device that is saving power, because time is running."""
        return self.kind not in ("losses", "season")


class ShotsDue(NamedTuple):
    entry: InboxEntry
    seconds_left: float


class FleetDue(NamedTuple):
    entry: InboxEntry
    ended: Scoreboard | None
    """The season before, if the player has yet to enter this one."""


class Losses(NamedTuple):
    league: str
    sinkings: list[Shot]
    afloat: int
    refit: Literal["now", "next_day"] | None


ReminderFacts = InboxEntry | ShotsDue | FleetDue | Losses
WordReminder = Callable[[ReminderFacts], str]


class _Due(NamedTuple):
    facts: ReminderFacts
    path: str
    seconds: float = _DAY
    not_before: float = 0


def remind(
    connection: Connection,
    outbox: Outbox,
    player: int,
    once: str,
    reminder: Reminder,
    now: float,
    delay: float = 0,
    remembered: float = receipts.KEPT_SECONDS,
) -> None:
    """Queue it for each of the player's devices, unless one was queued under the same `once`.

    That is `remembered` for so many seconds.
    """
    dated = now + remembered - receipts.KEPT_SECONDS
    devices = reminders.devices_of(connection, player)
    if devices and receipts.claim(connection, f"remind:{player}:{once}", dated):
        for device in devices:
            outbox.add(connection, CHANNEL, str(device.id), json.encode(reminder).decode(), delay)


def compose(
    database: Database,
    access: LeagueAccess,
    player: int,
    reminder: Reminder,
    now: float,
    word: WordReminder,
) -> Notice | Postponed | None:
    """Blocks. None if the player has dealt with it, or it has passed."""
    due: _Due | Postponed | None
    if reminder.kind == "turn":
        with database.read() as connection:
            title, due = "Atoms", _turn(connection, player, reminder, now)
    else:
        title, due = "Sink'em", _of_league(access, player, reminder)
    if not isinstance(due, _Due):
        return due
    return Notice(title, word(due.facts), due.path, due.seconds, due.not_before, reminder.kind)


def _of_league(access: LeagueAccess, player: int, reminder: Reminder) -> _Due | Postponed | None:
    league = access.load(reminder.league)
    with league.season() as season:
        if league.row.retired or season.number != reminder.number or player in season.removed:
            return None
        if reminder.kind == "losses":
            return _losses(league, season, player, reminder)
        if season.paused and league.clock() < reminder.until:
            return Postponed(league.clock() + _PAUSED_SECONDS)
        entry = _entry(league, season, player)
        if reminder.kind == "shots":
            return _shots(league, entry, reminder)
        return _fleet(league, season, player, entry)


def _turn(connection: Connection, player: int, reminder: Reminder, now: float) -> _Due | None:
    """An event that leaves the turn as it was, such as time given back, leaves the reminder too."""
    if (log := tables.log_of(connection, reminder.table)) is None:
        return None
    opened, *later = tables.read(connection, log)
    assert isinstance(opened, Opened)
    table = Table.open(reminder.table, opened)
    turn_began = table.latest
    for event in later:
        table, _ = table.after(event)
        if table.n <= reminder.number:
            turn_began = table.latest
    labels = table.card.labels(players.names(connection, table.card.players))
    if table.latest != turn_began or not (entry := at_table(TableUpdate(table, labels), player)):
        return None
    present = player in nodes.present(connection, reminder.table)
    not_before = now + PRESENT_SECONDS if present else 0
    return _Due(entry, entry.path, not_before=not_before)


def _shots(league: League, entry: InboxEntry | None, reminder: Reminder) -> _Due | None:
    left = reminder.until - league.clock()
    if not entry or entry.kind != "shots_left" or left <= 0:
        return None
    return _Due(ShotsDue(entry, left), entry.path, left)


def _fleet(league: League, season: Season, player: int, entry: InboxEntry | None) -> _Due | None:
    if not entry or entry.kind != "enter_fleet":
        return None
    ended = None
    if season.number > 1 and player not in season.captains:
        with league.season(season.number - 1) as past:
            ended = league.scoreboard(past)
    # An office's season ends on a Friday, and a call on Saturday would be forgotten by Monday.
    opens = season.calendar.next_play(league.clock())
    return _Due(FleetDue(entry, ended), entry.path, not_before=opens)


def _losses(league: League, season: Season, player: int, reminder: Reminder) -> _Due | None:
    """It names ships that have sunk, which every player knows, and no square."""
    with league.database.read() as connection:
        read = leagues.bookmark(connection, league.id, player)
    seen = max(reminder.shots, read.shots if read and read.season == season.number else 0)
    captain, taken = season.captains[player], Shots(season, season.shots[seen:]).at(player)
    lost = [shot for shot in taken if shot.ship and shot.fleet > len(captain.former)]
    # The last ship has a reminder of its own, which makes one about earlier ships needless.
    if not lost or (lost[-1].fatal and season.shots[reminder.shots] not in season.fatal):
        return None
    losses = Losses(league.row.name, lost, len(SHIPS) - len(captain.sunk), None)
    if not losses.afloat and isfinite(refit := refit_time(season, player)):
        losses = losses._replace(refit="now" if refit <= league.clock() else "next_day")
    return _Due(losses, f"l/{league.id}")


def _entry(league: League, season: Season, player: int) -> InboxEntry | None:
    with league.database.read() as connection:
        own = [one for one in members.of(connection, player) if one.league == league.id]
    return in_league(league.row, season, league.clock(), player, own[0]) if own else None
