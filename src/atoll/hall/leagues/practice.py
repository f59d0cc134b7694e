"""Practice: one player's private league against bots, where the day ends when they say."""

from contextlib import suppress
from random import SystemRandom

from msgspec.structs import replace

from atoll.bots.sinkem import captain
from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.events import Event, SeasonOpened
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Shots
from atoll.hall.accounts.registration import bot_players
from atoll.hall.actors import Actor, check_actor
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.bots import LeagueBots, take_turns
from atoll.hall.leagues.defaults import computer_timezone
from atoll.hall.leagues.league import AlreadyDone, check_receipt
from atoll.hall.leagues.queries import bookmark_at
from atoll.hall.leagues.views import News
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import leagues
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

RIVALS = 3
DEFAULT_LEVEL = 2


class Practice:
    """The bots fire when the player ends the day, and at no other time."""

    def __init__(self, runtime: Runtime, access: LeagueAccess, bots: LeagueBots) -> None:
        self._runtime, self._access, self._thinking = runtime, access, bots.workers

    async def open(
        self, actor: Actor, level: int | None = None, afresh: bool = False, id: str | None = None
    ) -> int:
        """This player's league, made on first use. A `level` replaces its own."""
        runtime, receipt = self._runtime, Receipt.of(actor, "practice:", id, level, afresh)
        if level is not None:
            captain.check_level(level)
        await runtime.rate_limit(runtime.limits.practice, actor, receipt)
        row = await runtime.read(leagues.find_practice, actor.id)
        row = row or await runtime.write(_create, actor, level or DEFAULT_LEVEL, runtime.clock())

        def give_up(season: Season, now: float) -> list[Event]:
            return commands.give_up(season, now, actor.id) if afresh else []

        def set_level(season: Season, now: float) -> list[Event]:
            if level in (None, season.options.practice):
                return []
            return commands.change(season, now, replace(season.options, practice=level))

        def prepare() -> None:
            changing = self._access.changing(actor, row.id, Right.PRACTISE, give_up, receipt)
            with suppress(AlreadyDone), changing as (league, _):
                league.do(set_level)

        await runtime.run(prepare)
        return row.id

    async def warm_up(self, level: int) -> None:
        """Compile what bots of this level need, ahead of their first turn."""
        await self._thinking(captain.prepare, level)

    async def end_day(
        self, actor: Actor, league: int, id: str | None = None, season: int | None = None
    ) -> News | None:
        """Let the bots fire, and begin the next day. Sent again, it has no answer.

        Once the player is sunk there is nothing to wait for, so the bots play the season out.
        """
        await self._runtime.run(self._access.check, actor, league, Right.PRACTISE)
        with suppress(AlreadyDone):
            receipt = Receipt.of(actor, f"end_day:{league}", id, season)
            async with self._thinking.turn_of(actor.id):
                return await self._thinking(self._end_day, actor, league, receipt, season)
        return None

    async def odds(self, actor: Actor, league: int, target: int) -> list[float]:
        """Each square's chance of a hit, from public shots only."""

        def read() -> views.Zone:
            with self._access.reading(actor, league, Right.PRACTISE) as (found, season):
                return views.zone(season, found.clock(), actor.id, target)

        zone = await self._runtime.look(read)
        if not zone.afloat:
            raise Refusal("target_sunk", gettext("{name}'s fleet is already sunk.", name=zone.name))
        async with self._thinking.turn_of(actor.id):
            await self.warm_up(captain.TOP)
            return await self._thinking(captain.odds, captain.reports(zone.shots))

    def _end_day(self, actor: Actor, id: int, receipt: Receipt, expected: int | None) -> News:
        league = self._access.load(id)
        with league.season() as season, league.database.read() as connection:
            check_receipt(connection, receipt)
            commands.check_season(season, expected)
            if actor.id not in season.captains:
                raise Refusal("no_fleet", gettext("Enter your fleet before you end the day."))
            number, day, seen = season.number, season.day, len(season.shots)

        def turn_day(running: Season, now: float) -> list[Event]:
            return commands.end_day(running, now) if running.today == (number, day) else []

        while True:
            take_turns(league, SystemRandom())
            if not league.do(turn_day, receipt)[1] and receipt.key:  # The bots ended the season.
                with league.database.write(league.id) as connection:
                    check_receipt(connection, receipt)
                    receipt.keep(connection, f"{number} {seen}", league.clock())
            receipt = NO_RECEIPT
            with league.season(number) as season:
                if season.ended or season.captains[actor.id].afloat:
                    board = league.scoreboard(season) if season.ended else None
                    return News(
                        board, None, Shots(season, season.shots[seen:]), bookmark_at(season)
                    )
                day = season.day


def _create(connection: Connection, actor: Actor, level: int, now: float) -> LeagueRow:
    check_actor(connection, actor)
    if row := leagues.find_practice(connection, actor.id):
        return row
    options = Options(timezone=computer_timezone(), invite_only=True, practice=level)
    bots = [
        commands.enlist(now, bot.id, level, Fleet.random(SystemRandom()))
        for bot in bot_players(connection, RIVALS)
    ]
    opened = SeasonOpened(now, 1, options, invited=(actor.id,))
    return leagues.add_practice(connection, actor.id, opened, bots)
