"""What players do in Sink'em leagues."""

import secrets
from dataclasses import replace
from random import SystemRandom
from typing import NoReturn

from msgspec import json

from atoll.games.look_alikes import check_distinct
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import commands
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Shots
from atoll.games.square import Square
from atoll.hall.accounts import let_in
from atoll.hall.actors import Actor, Operator, check_actor, check_person, is_bot_account
from atoll.hall.leagues import own_ships, room
from atoll.hall.leagues.access import LeagueAccess, Right, not_let_in
from atoll.hall.leagues.battle_jobs import BattleJobs
from atoll.hall.leagues.battles import Battles
from atoll.hall.leagues.bots import LeagueBots
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.jobs import SeasonJob
from atoll.hall.leagues.league import AlreadyDone, in_season
from atoll.hall.leagues.organising import Organising, hand_league
from atoll.hall.leagues.practice import Practice
from atoll.hall.leagues.queries import LeagueQueries, bookmark_at
from atoll.hall.leagues.views import Bookmark, Firing, LeagueName
from atoll.hall.moderation.record import record
from atoll.hall.runtime.finished import FinishedGames
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import SELDOM, Job, Scheduler
from atoll.language import gettext
from atoll.store import league_use, leagues, members, players
from atoll.store.database import Connection, announce
from atoll.store.leagues import LeagueRow
from atoll.store.members import Membership


class Leagues:
    """A command with an `id` counts once, however often it is sent.

    One with a `season` is refused if another is running.
    """

    def __init__(
        self, runtime: Runtime, scheduler: Scheduler, finished: FinishedGames, heartbeat: Heartbeat
    ) -> None:
        self._runtime = runtime
        self.access = access = LeagueAccess(runtime)
        self._bots = bots = LeagueBots(runtime)
        self.queries = LeagueQueries(runtime, access, bots)
        self.organising = Organising(runtime, access)
        self.practice = Practice(runtime, access, bots)
        self.battles = Battles(runtime, access)
        BattleJobs(runtime, access, bots, heartbeat).register(scheduler)
        self.seasons = SeasonJob(runtime, access, finished)
        scheduler.register(Job("finished seasons", self.seasons.tell_of_finished, SELDOM))

    async def create(
        self, who: Actor | Operator, name: str, options: Options, id: str | None = None
    ) -> LeagueName:
        """A player becomes its organiser."""
        check_person(who, gettext("A bot account can't run a league."))
        runtime, rate = self._runtime, self._runtime.limits.leagues
        name = clean_name(name)
        # Stored receipts from before battles were made without this field.
        asked = json.encode(options).replace(b',"round_seconds":null', b"")
        receipt = Receipt.of(who, "create_league:", id, name, asked)

        def add(connection: Connection) -> int:
            check_actor(connection, who)
            if earlier := receipt.earlier_answer(connection):
                return int(earlier)
            first = commands.first_season(options, runtime.clock())
            if leagues.find(connection, name):
                raise Refusal(
                    "league_exists", gettext("There is already a league {name}.", name=quote(name))
                )
            others = [MAIN, *(row.name for row in leagues.every(connection))]
            check_distinct(name, others, "league_exists")
            if isinstance(who, Operator):
                league = leagues.add(connection, name, first).id
                record(connection, who, first.at, "created_league", league=league)
                return league
            room.make_room(connection, who, first.at)
            league = leagues.add(connection, name, commands.organised(first, who.id)).id
            hand_league(connection, league, who.id)
            league_use.set_founder(connection, league, who.id)
            let_in.note_stake(connection, who, who.id, first.at)
            members.note(connection, who.id, Membership(league, 1, played=False))
            announce(connection, players.feed_topic(who.id))
            receipt.keep(connection, league, first.at)
            return league

        await runtime.rate_limit(rate, who, receipt)
        try:
            return LeagueName(await runtime.write(add), name)
        except Refusal:
            rate.give_back(who.id)
            raise

    async def accept_invitation(self, actor: Actor, league: int | None, code: str) -> int:
        """A code alone is enough to find its league."""

        def invite(season: Season, now: float) -> list[Event]:
            return commands.accept(season, now, actor.id)

        def stake(connection: Connection, row: LeagueRow, season: Season) -> None:
            if season.options.invite_only and not season.options.battle:
                let_in.note_stake(connection, actor, row.organiser, self._runtime.clock())

        await self._runtime.check(actor)
        if is_bot_account(actor):
            raise not_let_in(actor)
        if league is None:
            rows = await self._runtime.read(leagues.with_invitation, code)
        else:
            rows = [
                (await self._runtime.run(self.access.check, actor, league, Right.ASK_TO_ENTER)).row
            ]
        for row in rows:
            if row.invitation and secrets.compare_digest(code.encode(), row.invitation.encode()):
                await self._runtime.run(
                    self.access.do, actor, row.id, Right.ASK_TO_ENTER, invite, also=stake
                )
                return row.id
        raise Refusal("bad_code", gettext("That invitation no longer works. Ask for a new link."))

    async def check_entry(self, actor: Actor, league: int) -> None:
        """Refuse a league that the player's list would not hold."""
        await self._runtime.run(self.access.check, actor, league, Right.ENTER)

    async def guard_entry(self, actor: Actor, league: int) -> NoReturn:
        """Wait, and raise the refusal of `check_entry` once there is one."""
        topics = [leagues.members_topic(league)]
        await self._runtime.signals.follow(topics, lambda: self.check_entry(actor, league))

    async def join(
        self,
        actor: Actor,
        league: int,
        fleet: Fleet | None,
        id: str | None = None,
        season: int | None = None,
    ) -> None:
        """Enter a first fleet, or in a refit a new one. None stands for a random fleet."""
        hidden = fleet or Fleet.random(SystemRandom())

        def stake(connection: Connection, row: LeagueRow, running: Season) -> None:
            if row.practice_of is None:
                room.check_room_for_fleet(connection, actor, running)
                if not running.options.battle:
                    let_in.note_stake(connection, actor, row.organiser, self._runtime.clock())
                own_ships.note_placing(connection, actor, league, running, hidden)

        await self._runtime.run(
            self.access.do,
            actor,
            league,
            Right.WATCH,
            in_season(season, lambda running, now: commands.join(running, now, actor.id, hidden)),
            Receipt.of(actor, f"join:{league}", id, fleet and fleet.chart, season),
            stake,
        )
        await self._runtime.run(self.access.settle, league)

    async def fire(
        self,
        actor: Actor,
        league: int,
        target: int,
        square: Square,
        id: str | None = None,
        season: int | None = None,
    ) -> Firing:
        """Sent again, it tells of the first shot and fires no other."""
        receipt = Receipt.of(actor, f"fire:{league}", id, target, str(square), season)
        shoot = in_season(season, lambda s, now: commands.fire(s, now, actor.id, target, square))

        def unseen(connection: Connection, _: LeagueRow, running: Season) -> None:
            own_ships.check_unseen(connection, actor, league, running, target)

        def fire() -> Firing:
            try:
                with self.access.changing(actor, league, Right.WATCH, shoot, receipt, unseen) as (
                    _,
                    shot_in,
                ):
                    firing = _firing(shot_in, len(shot_in.shots) - 1)
                if shot_in.options.battle and (firing.fleet_sunk or not firing.shots_left):
                    self.access.settle(league)
                return replace(firing, season_over=shot_in.ended is not None)
            except AlreadyDone as done:
                with self.access.reading(actor, league, Right.WATCH, done.season) as (_, shot_in):
                    return _firing(shot_in, done.shots)

        return await self._runtime.run(fire)

    async def mark_read(self, actor: Actor, league: int, seen: Bookmark) -> None:
        def mark() -> None:
            with self.access.reading(actor, league) as (found, season):
                bookmark = min(seen, bookmark_at(season))
            with found.database.write(None) as connection:
                leagues.set_bookmark(connection, league, actor.id, bookmark)

        await self._runtime.run(mark)

    async def wait_for_bots(self, actor: Actor, league: int) -> None:
        """Return when the league's bots have taken all of today's shots."""
        found = await self._runtime.run(self.access.check, actor, league, Right.WATCH)
        await self._bots.take_turns(found)


def _firing(season: Season, earlier: int) -> Firing:
    (shot,) = Shots(season, season.shots[earlier : earlier + 1])
    return Firing(
        shot,
        earlier + 1,
        season.shots_left(shot.shooter_id, season.latest),
        shot.fatal,
        season.ended is not None,
    )
