"""What a tournament does by itself: it takes each game's result, and begins each round."""

from functools import partial
from math import inf

from atoll.games.atoms.online.table import Card
from atoll.games.tournaments import commands
from atoll.games.tournaments.commands import Events, Room
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.runtime.finished import FinishedGames, FinishedTable
from atoll.hall.runtime.heartbeat import Beat, Heartbeat
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import OFTEN, Job, Scheduler
from atoll.hall.tournaments import admin
from atoll.hall.tournaments.rounds import TournamentCommand, change, rehearse
from atoll.store import tournaments
from atoll.store.database import Connection

_EVERY_HOUR = 3600
"""It is the first run that matters, since a restore makes every process open the hall anew."""


class TournamentJobs:
    def __init__(self, runtime: Runtime, heartbeat: Heartbeat) -> None:
        self._runtime, self._heartbeat = runtime, heartbeat

    def register(self, scheduler: Scheduler, finished: FinishedGames) -> None:
        scheduler.register(Job("rounds", self._begin_rounds, OFTEN))
        scheduler.register(Job("removed tournaments", self._remove_again, _EVERY_HOUR))
        finished.before_tables(self._rehearse)
        finished.on_table(self._record)
        self._heartbeat.on_beat(self._make_up_for_outage)

    async def _begin_rounds(self) -> None:
        now = self._runtime.clock()
        if await self._runtime.peek(tournaments.due, now):
            # A round begins only straight after a beat, which is what finds an outage.
            await self._keep_time(await self._heartbeat.beat(), now)

    async def _make_up_for_outage(self, beat: Beat) -> None:
        if beat.after_outage:
            await self._keep_time(beat, inf)

    async def _keep_time(self, beat: Beat, due_by: float) -> None:
        """A door leaves this to the server, if the hall has one."""
        runtime, command = self._runtime, partial(commands.keep_time, downtime=beat.downtime)
        for id in await runtime.peek(tournaments.due, due_by) if beat.uptime else ():
            await runtime.read(rehearse, id, runtime.clock(), command)
            await runtime.write(_change_if_there, id, runtime.clock(), command)

    async def _remove_again(self) -> None:
        if await self._runtime.read(admin.brought_back):
            await self._runtime.write(admin.remove_again, self._runtime.clock())

    def _rehearse(self, connection: Connection, finished: list[FinishedTable]) -> None:
        """With no pause, a round begins as the last of these results is recorded."""
        for code in {one.card.tournament for one in finished if one.card.tournament}:
            cards = [one.card for one in finished if one.card.tournament == code]
            rehearse(connection, code, self._runtime.clock(), partial(_record_all, cards))

    def _record(self, connection: Connection, table: FinishedTable) -> None:
        card = table.card
        if card.outcome and card.tournament:
            now = self._runtime.clock()
            _change_if_there(connection, card.tournament, now, partial(_record_all, [card]))


def _change_if_there(
    connection: Connection, id: str, now: float, command: TournamentCommand
) -> None:
    """The operator may have removed the tournament meanwhile."""
    if tournaments.log_of(connection, id):
        change(connection, id, now, command)


def _record_all(cards: list[Card], tournament: Tournament, now: float, _: Room) -> Events:
    ended = ((card.id, card.outcome) for card in cards if card.outcome)
    return [event for one in ended for event in commands.record(tournament, now, *one)]
