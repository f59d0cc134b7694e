"""Practice: one player's private league against bots, where the day ends when they say."""

import time
from random import Random, SystemRandom

from msgspec.structs import replace

from atoll.bots.sinkem import captain
from atoll.games.refusal import Refusal
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.events import Event, Opened
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Shots
from atoll.hall.bot_captains import take_turns
from atoll.hall.league import Clock, League, check_receipt, computer_timezone
from atoll.hall.players import bot_players
from atoll.hall.visit import News, Visit
from atoll.store import leagues, receipts
from atoll.store.database import Database
from atoll.store.players import Player

RIVALS = 3
FIRST_LEVEL = 2


class Practice(Visit):
    """The bots fire when the player ends the day, and at no other time."""

    @classmethod
    def open(
        cls, database: Database, player: Player, level: int | None = None, clock: Clock = time.time
    ) -> "Practice":
        """This player's practice as they left it, made on first use. A `level` replaces its own."""
        if level is not None:
            captain.check_level(level)
        with database.read() as connection:
            row = leagues.find_practice(connection, player.id)
        row = row or _create(database, player, level or FIRST_LEVEL, clock())
        practice = cls(League(database, row, clock), player)
        if level is not None:
            practice.set_level(level)
        return practice

    @property
    def level(self) -> int:
        with self.league.running() as season:
            return season.options.practice or FIRST_LEVEL

    def set_level(self, level: int) -> None:
        """The game goes on, against bots of this level."""
        captain.check_level(level)
        if level != self.level:
            self.league.do(
                lambda s, now: commands.change(s, now, replace(s.options, practice=level))
            )

    def start_afresh(self, receipt: str | None = None) -> None:
        self.league.do(lambda season, now: commands.give_up(season, now, self.player.id), receipt)

    def end_day(self, rng: Random, receipt: str | None = None) -> News:
        """Let the bots fire, and begin the next day. Blocks, for a first compile too.

        Once the player is sunk there is nothing to wait for, so the bots play the season out.
        """
        me, league = self.player.id, self.league
        with league.running() as season, league.database.read() as connection:
            check_receipt(connection, receipt)
            if me not in season.captains:
                raise Refusal("no_fleet", "Enter your fleet before you end the day.")
            number, day, seen = season.number, season.day, len(season.shots)

        def turn_day(running: Season, now: float) -> list[Event]:
            return commands.end_day(running, now) if running.today == (number, day) else []

        while True:
            take_turns(league, rng)
            if not league.do(turn_day, receipt)[1] and receipt:  # The bots ended the season.
                with league.database.write(league.id) as connection:
                    check_receipt(connection, receipt)
                    receipts.add(connection, receipt, f"{number} {seen}", league.clock())
            receipt = None
            with league.season(number) as season:
                if season.ended or season.captains[me].afloat:
                    board = league.scoreboard(season) if season.ended else None
                    return News(board, None, Shots(season, season.shots[seen:]))
                day = season.day

    def odds(self, zone: views.Zone) -> list[float]:
        """Each square's chance of a hit, from public shots only. Blocks for a first compile."""
        if not zone.afloat:
            raise Refusal("target_sunk", f"{zone.name}'s fleet is already sunk.")
        captain.prepare(captain.TOP)
        return captain.odds(captain.reports(zone.shots))


def _create(database: Database, player: Player, level: int, now: float) -> leagues.LeagueRow:
    options = Options(timezone=computer_timezone(), invite_only=True, practice=level)
    with database.write() as connection:
        if row := leagues.find_practice(connection, player.id):
            return row
        bots = [
            commands.enlist(now, bot.id, level, Fleet.random(SystemRandom()))
            for bot in bot_players(connection, RIVALS)
        ]
        opened = Opened(now, 1, options, invited=(player.id,))
        return leagues.add_practice(connection, player.id, opened, bots)
