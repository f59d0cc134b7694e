"""What calls for a reminder. There are few: each is queued once, and checked again when sent."""

from collections import defaultdict

from atoll.games.sinkem import views
from atoll.games.sinkem.events import Event, Fired
from atoll.games.sinkem.fleet import SHIPS
from atoll.games.sinkem.season import Season
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.notifications.inbox import at_table
from atoll.hall.notifications.reminders.quiet_hours import time_to_tell_of_shots
from atoll.hall.notifications.reminders.reminder import Reminder, remind
from atoll.hall.runtime.finished import FinishedGames, FinishedSeason
from atoll.hall.runtime.outbox import Outbox
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.hall.tables.live_table import TableUpdate
from atoll.hall.tables.live_tables import LiveTables
from atoll.store import receipts, reminders
from atoll.store.database import Connection
from atoll.store.reminders import ReminderChoices

AWAY_SECONDS = 10 * 60
"""How long a turn waits, with its player not at the table."""
LOSSES_SECONDS = 5 * 60
"""Ships often go down together, and one reminder tells of them all."""

_LOOK_SECONDS = 30
_DAY = 86400
_OLDEST_TURN = 366 * _DAY
"""The hall remembers this long that it told of a turn, and tells of none that is older."""
_SHORTEST_DAY = 3 * 3600
"""A league of shorter days is played with its page open."""


class ReminderJobs:
    def __init__(
        self, runtime: Runtime, outbox: Outbox, live: LiveTables, access: LeagueAccess
    ) -> None:
        self._runtime, self._outbox, self._live, self._access = runtime, outbox, live, access
        self._turns: dict[str, tuple[int, float | None]] = {}
        """By table: its latest event, and when to look closer, or None once that was done."""

    def register(self, scheduler: Scheduler, finished: FinishedGames) -> None:
        scheduler.register(Job("reminders of turns", self._remind_of_turns, _LOOK_SECONDS))
        scheduler.register(Job("reminders of shots", self.remind_of_shots, _LOOK_SECONDS))
        finished.on_season(self._remind_of_season)
        self._access.on_events(self._remind_of_losses)

    async def _remind_of_turns(self) -> None:
        latest, known = await self._runtime.read(reminders.tables_to_remind), self._turns
        self._turns = {table: known[table] for table in latest.keys() & known.keys()}
        for table, number in latest.items():
            seen, due = self._turns.get(table, (0, None))
            if seen != number or (due is not None and due <= self._runtime.clock()):
                async with self._live.current(table) as live:
                    update = TableUpdate(live.table, live.labels)
                self._turns[table] = update.table.n, await self._remind_of_turn(update)

    async def _remind_of_turn(self, update: TableUpdate) -> float | None:
        """Return when to look again, if nobody has moved by then. A bot can wait."""
        table, card, now = update.table, update.table.card, self._runtime.clock()
        if card.state != "playing" or len(card.players) < 2 or now > table.latest + _OLDEST_TURN:
            return None
        if now < table.latest + AWAY_SECONDS:
            return table.latest + AWAY_SECONDS
        once, reminder = f"turn:{card.id}:{table.latest}", Reminder("turn", card.id, number=table.n)
        for player in card.players:
            if at_table(update, player):
                await self._runtime.write(
                    remind, self._outbox, player, once, reminder, now, remembered=_OLDEST_TURN
                )
        return None

    async def remind_of_shots(self) -> None:
        for league in await self._runtime.read(reminders.leagues_to_remind):
            await self._runtime.run(self._remind_league, league)

    def _remind_league(self, id: int) -> None:
        """Once a day, at each player's own time. Whoever may hide a new fleet hears of that."""
        league = self._access.load(id)
        with league.season() as season:
            now, minutes = league.clock(), season.options.day_minutes
            length, ends = minutes * 60 if minutes else _DAY, season.calendar.day_end(now)
            if length < _SHORTEST_DAY or season.options.practice or season.options.battle:
                return
            if season.paused:
                return  # Play may yet resume today.
            once, number = f"shots:{id}:{season.number}:{_day_name(season, now)}", season.number
            with league.database.read() as connection:
                groups = _groups_due(connection, id, once, now, ends, length)
            days = {
                player: views.day(season, now, player)
                for group in groups.values()
                for player in group
                if player in season.captains
            }
        for receipt, group in groups.items():
            with league.database.write() as connection:
                if not receipts.claim(connection, receipt, now):
                    continue
                for player in group & days.keys():
                    if days[player].shots_left:
                        reminder = Reminder("shots", league=id, number=number, until=ends)
                        remind(connection, self._outbox, player, once, reminder, now)
                    elif not (days[player].no_joining or days[player].closed):
                        reminder = Reminder("season", league=id, number=number)
                        remind(connection, self._outbox, player, once, reminder, now)

    def _remind_of_season(self, connection: Connection, season: FinishedSeason) -> None:
        board, now = season.scoreboard, self._runtime.clock()
        reminder = Reminder("season", league=season.league, number=board.season + 1)
        for one in board.players if not (season.options.practice or season.options.battle) else ():
            # A moment first, for those who saw it end and are entering the next already.
            once = f"season:{season.log}"
            remind(connection, self._outbox, one.player, once, reminder, now, LOSSES_SECONDS)

    def _remind_of_losses(
        self, connection: Connection, league: int, season: Season, caused: list[Event]
    ) -> None:
        """Of ships once a day at most, and then of the whole fleet."""
        for shot in caused if not season.options.battle else ():
            if isinstance(shot, Fired) and shot.sunk and not season.options.practice:
                last = len(season.captains[shot.target].sunk) == len(SHIPS) - 1
                once = f"lost:{league}:{season.number}:{_day_name(season, shot.at)}:{last}"
                reminder = Reminder("losses", "", league, season.number, len(season.shots))
                remind(
                    connection, self._outbox, shot.target, once, reminder, shot.at, LOSSES_SECONDS
                )


def _day_name(season: Season, now: float) -> str:
    """By when it began, which no change of the calendar alters."""
    calendar, today = season.day_opening(now)
    return f"from:{calendar.day_start(today)}"


def _groups_due(
    connection: Connection, league: int, once: str, now: float, day_ends: float, day_length: float
) -> dict[str, set[int]]:
    """The players whose time to hear of today's shots has come, by the receipt for that time."""
    by_choices: dict[ReminderChoices, set[int]] = defaultdict(set)
    groups: dict[str, set[int]] = defaultdict(set)
    for player, choices in reminders.members_to_remind(connection, league).items():
        by_choices[choices].add(player)
    for choices, players in by_choices.items():
        if (due := time_to_tell_of_shots(choices, day_ends, day_length)) <= now:
            groups[f"{once}:{due}"] |= players
    return {key: players for key, players in groups.items() if not receipts.find(connection, key)}
