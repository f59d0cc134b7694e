"""What falls due in battles: the bots' shots, a round's time, and one that never starts."""

from contextlib import suppress
from random import SystemRandom

from atoll.bots.sinkem import captain
from atoll.games.atoms.online.commands import Uptime
from atoll.games.refusal import Refusal
from atoll.games.sinkem import battle
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.season import Season
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.leagues.bots import LeagueBots, take_turns
from atoll.hall.leagues.league import League
from atoll.hall.runtime.heartbeat import Beat, Heartbeat
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import OFTEN, Job, Scheduler
from atoll.store import battles, seeks
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

_SLICE_SECONDS = 0.05
_EVER = 1e18
_SEEKER_SECONDS = 300
"""How often a long seek is looked at, to see whether its player has gone."""


class BattleJobs:
    def __init__(
        self, runtime: Runtime, access: LeagueAccess, bots: LeagueBots, heartbeat: Heartbeat
    ) -> None:
        self._runtime, self._access, self._heartbeat = runtime, access, heartbeat
        self._thinking = bots.workers
        self._attended: set[int] = set()
        self._warmed = False

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("battles", self._do_what_is_due, OFTEN))
        self._heartbeat.on_beat(self._make_up_for_outage)

    async def _do_what_is_due(self) -> None:
        for league, playing in await self._runtime.peek(battles.due, self._runtime.clock()):
            if not playing:
                await self._heartbeat.beat_if_due()  # It finds an outage, which doesn't count.
                await self._runtime.run(self._end_gathering, league)
            elif league not in self._attended:
                self._attended.add(league)
                self._runtime.spawn(self._attend(league))

    async def _make_up_for_outage(self, beat: Beat) -> None:
        if beat.after_outage and beat.uptime:
            for league, playing in await self._runtime.read(battles.due, _EVER):
                if playing:
                    await self._runtime.run(self._call_time, league, beat.uptime)

    async def _attend(self, id: int) -> None:
        """In the background, so that one battle's bots delay no other's."""
        try:
            with suppress(Refusal):  # The heartbeat reports trouble with the database.
                league, level, ends = await self._runtime.look(self._look, id)
                if not (captain.prepared(level) or self._warmed):
                    self._warmed = True
                    self._runtime.spawn(self._thinking(captain.prepare, level))
                while level and not await self._thinking(
                    take_turns, league, SystemRandom(), _SLICE_SECONDS
                ):
                    pass
                # Time is called only straight after a beat, which is what finds an outage.
                if self._runtime.clock() >= ends and (up := (await self._heartbeat.beat()).uptime):
                    await self._runtime.run(self._call_time, id, up)
        finally:
            self._attended.discard(id)

    def _look(self, id: int) -> tuple[League, int, float]:
        """The battle, the highest level of the bots whose shots are due, and the round's end."""
        league = self._access.load(id)
        with league.season() as season:
            due = battle.bots_due(season, league.clock())
            return league, max((bot.level for bot in due), default=0), battle.round_ends(season)

    def _call_time(self, id: int, up: Uptime) -> None:
        self._access.load(id).do(lambda s, now: battle.call_time(s, now, up.since, up.until))
        self._access.settle(id)

    def _end_gathering(self, id: int) -> None:
        """One that was fought before keeps its results, and its link for a later rematch."""
        deserted = False

        def close(connection: Connection, row: LeagueRow, season: Season) -> None:
            nonlocal deserted
            if season.rounds.number:
                return
            now, seeking = self._runtime.clock(), season.rounds.seeking
            ends = self._heartbeat.downtime.after(season.latest, battle.GATHERING_SECONDS)
            if seeking and seeks.is_online(connection, row.organiser or 0):
                ends = max(ends, now + _SEEKER_SECONDS)
            if not (deserted := row.retired or now >= ends):
                battles.put(connection, id, ends, False, seeking)
            elif season.number == 1:
                battles.call_off(connection, id)
            elif not battle.people(season):
                battles.remove(connection, id)

        def send_home(season: Season, now: float) -> list[Event]:
            return battle.send_home(season, now) if deserted and season.number > 1 else []

        self._access.load(id).do(send_home, check=close)
