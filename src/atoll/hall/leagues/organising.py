"""Running a league, as its organiser or as the hall's operator."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from atoll.bots.sinkem.captain import check_level
from atoll.games.names import BOT_MARK, name_key
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import battle, commands
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.accounts import let_in, registration
from atoll.hall.actors import Actor, Operator
from atoll.hall.leagues import recovery
from atoll.hall.leagues.access import LeagueAccess, Right, check_owner_is_member, only_for_a_league
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.league import (
    AlreadyDone,
    Check,
    League,
    LeagueCommand,
    check_receipt,
    in_season,
)
from atoll.hall.moderation.record import record
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext, ngettext
from atoll.store import leagues, members, players, webhooks
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

MOST_BOTS = 50

Organiser = Actor | Operator
Answer = TypeVar("Answer")


class Organising:
    """A command that is sent again with its `id` does nothing, and has no answer.

    One with a `season` is refused if another is running.
    """

    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access

    async def change(
        self,
        who: Organiser,
        league: int,
        changes: Mapping[str, Any],
        id: str | None = None,
        season: int | None = None,
    ) -> Options | None:
        """`changes` are fields of `Options`. The others stay as they are."""

        def look_back() -> tuple[int | None, set[int]]:
            with self._access.reading(who, league, Right.ORGANISE) as (found, running):
                return running.number, found.last_players()

        closing = changes.get("invite_only")
        number, last_players = await self._runtime.run(look_back) if closing else (None, set())

        def command(running: Season, now: float) -> list[Event]:
            commands.check_season(running, number)
            return commands.change(running, now, replace(running.options, **changes), last_players)

        receipt = Receipt.of(
            who, f"change:{league}", id, json.encode(changes, order="sorted"), season
        )
        return await self._do(
            who,
            league,
            "changed_league",
            in_season(season, command),
            receipt,
            lambda _, s: s.options,
        )

    async def pause(
        self, who: Organiser, league: int, id: str | None = None, season: int | None = None
    ) -> None:
        receipt = Receipt.of(who, f"pause:{league}", id, season)
        await self._do(who, league, "paused_league", in_season(season, commands.pause), receipt)

    async def resume(
        self, who: Organiser, league: int, id: str | None = None, season: int | None = None
    ) -> None:
        receipt = Receipt.of(who, f"resume:{league}", id, season)
        await self._do(who, league, "resumed_league", in_season(season, commands.resume), receipt)

    async def end_season(
        self, who: Organiser, league: int, id: str | None = None, season: int | None = None
    ) -> Scoreboard | None:
        receipt = Receipt.of(who, f"end_season:{league}", id, season)
        return await self._do(
            who, league, "ended_season", in_season(season, commands.end), receipt, League.scoreboard
        )

    async def remove_player(
        self,
        who: Organiser,
        league: int,
        player: int,
        void_points: bool,
        id: str | None = None,
        season: int | None = None,
        may_end_season: bool = True,
    ) -> Scoreboard | None:
        """Take away a fleet, or the invitation of somebody who has none.

        The scoreboard's `ending` says whether that ended the season.
        """

        def command(running: Season, now: float) -> list[Event]:
            return commands.remove(running, now, player, void_points, may_end_season)

        receipt = Receipt.of(who, f"remove_fleet:{league}", id, player, void_points, season)
        return await self._do(
            who,
            league,
            "removed_fleet",
            in_season(season, command),
            receipt,
            League.scoreboard,
            player,
            Right.HOST,
        )

    async def readmit(
        self, who: Organiser, league: int, player: int, id: str | None = None
    ) -> None:
        """Invite somebody who was removed in this season."""
        receipt = Receipt.of(who, f"readmit:{league}", id, player)
        await self._do(
            who,
            league,
            "invited",
            lambda s, now: commands.readmit(s, now, player),
            receipt,
            player=player,
        )

    async def add_bots(
        self,
        who: Organiser,
        league: int,
        level: int,
        count: int = 1,
        id: str | None = None,
        season: int | None = None,
    ) -> list[str]:
        """They join the running season, and every later one. Return their names."""
        receipt = Receipt.of(who, f"add_bot:{league}", id, level, count, season)
        await self._runtime.rate_limit(self._runtime.limits.organising, who, receipt)
        with suppress(AlreadyDone):
            return await self._runtime.run(
                self._add_bots, who, league, level, count, receipt, season
            )
        return []

    async def admit_bot(self, who: Organiser, league: int, name: str, id: str | None = None) -> str:
        """Let a bot account in, until it is removed. Return its name as it is stored."""
        found = await self._runtime.run(self._access.check, who, league, Right.HOST)
        bot = await self._runtime.read(_bot_account, name)

        def command(running: Season, now: float) -> list[Event]:
            check_owner_is_member(found.row, running, bot.owner or 0)
            if running.options.battle and not running.rounds.number:
                return battle.ask_in(running, now, bot.id)
            return commands.invite(running, now, bot.id)

        receipt = Receipt.of(who, f"admit_bot:{league}", id, bot.id)
        await self._do(who, league, "invited", command, receipt, player=bot.id, right=Right.HOST)
        return bot.name

    async def new_invitation(self, actor: Actor, league: int, id: str | None = None) -> None:
        """The old link stops working."""
        runtime, receipt = self._runtime, Receipt.of(actor, f"new_invitation:{league}", id)

        def write(connection: Connection) -> None:
            if not receipt.earlier_answer(connection):
                hand_league(connection, league, actor.id)
                receipt.keep(connection, league, runtime.clock())

        await runtime.rate_limit(runtime.limits.organising, actor, receipt)
        await runtime.run(self._access.check, actor, league, Right.HOST)
        await runtime.write(write)

    async def recover(self, actor: Actor, league: int, guest: int, id: str | None = None) -> str:
        """A code that signs a guest back in. Sent again, it gives a new one in its place."""
        runtime, receipt = self._runtime, Receipt.of(actor, f"recover:{league}", id, guest)
        await runtime.rate_limit(runtime.limits.organising, actor, receipt)
        await runtime.run(recovery.check_recoverable, runtime, self._access, actor, league, guest)
        return await runtime.write(recovery.recover, actor, league, guest, receipt, runtime.clock())

    async def invite(self, who: Operator, league: int, name: str) -> str:
        """Any account, or a player of this computer who is made if new."""
        player = await self._runtime.write(
            registration.find_or_add_local, name, self._runtime.clock()
        )
        if player.owner:
            return await self.admit_bot(who, league, player.name)

        def gift(connection: Connection, row: LeagueRow, season: Season) -> None:
            record(connection, who, self._runtime.clock(), "invited", player.id, league=row.id)
            if season.options.invite_only:
                let_in.note_gift(connection, player.id, row.organiser, self._runtime.clock())

        def command(season: Season, now: float) -> list[Event]:
            return commands.invite(season, now, player.id)

        await self._runtime.run(self._access.do, who, league, Right.ORGANISE, command, also=gift)
        return player.name

    async def set_organiser(self, who: Operator, league: int, name: str) -> str:
        player = await self._runtime.read(registration.named, name)
        row = (await self._runtime.run(self._access.check, who, league, Right.ORGANISE)).row

        def write(connection: Connection) -> None:
            record(
                connection, who, self._runtime.clock(), "set_organiser", player.id, league=row.id
            )
            hand_league(connection, league, player.id)
            for member in {player.id, *members.everybody_in(connection, league)}:
                let_in.note_gift(connection, member, player.id, self._runtime.clock())

        await self._runtime.write(write)
        return await self.invite(who, league, player.name)

    async def retire(self, who: Operator, league: int) -> None:
        """Take the league off every list, and free its name. Its logs stay."""

        def write(connection: Connection) -> None:
            record(connection, who, self._runtime.clock(), "removed_league", league=league)
            leagues.retire(connection, league)
            webhooks.remove(connection, league)

        found = await self._runtime.run(self._access.check, who, league, Right.ORGANISE)
        if name_key(found.row.name) == MAIN:
            raise Refusal(
                "not_allowed", gettext("The league 'main' can't be removed. Pause it instead.")
            )
        await self._runtime.write(write)

    async def fix_clock(self, who: Operator, league: int) -> bool:
        """Say whether that reopened a season."""
        runtime = self._runtime
        found = await runtime.run(self._access.load, league)
        if found.row.battle:
            raise only_for_a_league()
        reopened = await runtime.run(found.fix_clock)
        await runtime.write(partial(record, league=league), who, runtime.clock(), "fixed_clock")
        return reopened

    def _recording(self, who: Organiser, kind: str, player: int | None = None) -> Check:
        """It runs in the command's transaction, so a refusal leaves no record."""
        clock = self._runtime.clock
        return lambda connection, row, _: record(
            connection, who, clock(), kind, player, league=row.id
        )

    async def _do(
        self,
        who: Organiser,
        league: int,
        kind: str,
        command: LeagueCommand,
        receipt: Receipt = NO_RECEIPT,
        answer: Callable[[League, Season], Answer] | None = None,
        player: int | None = None,
        right: Right = Right.ORGANISE,
    ) -> Answer | None:
        """`kind` and `player` are for the record, if it is the operator who does it."""

        def do() -> Answer | None:
            also = self._recording(who, kind, player)
            changing = self._access.changing(who, league, right, command, receipt, also)
            with suppress(AlreadyDone), changing as (found, season):
                return answer(found, season) if answer else None
            return None

        await self._runtime.rate_limit(self._runtime.limits.organising, who, receipt)
        return await self._runtime.run(do)

    def _add_bots(
        self,
        who: Organiser,
        league: int,
        level: int,
        count: int,
        receipt: Receipt,
        expected: int | None,
    ) -> list[str]:
        with self._access.reading(who, league, Right.HOST) as (found, season):
            taken = season.captains.keys() | season.removed
        check_level(level)
        with found.database.write() as connection:
            check_receipt(connection, receipt)
            commands.check_season(season, expected)
            _check_room_for_bots(season, count)
            bots = registration.bot_players(connection, count, taken)

        def enlist(season: Season, now: float) -> list[Event]:
            _check_room_for_bots(season, count)
            if any(bot.id in season.captains or bot.id in season.removed for bot in bots):
                return []
            return [commands.enlist(now, b.id, level, Fleet.random(SystemRandom())) for b in bots]

        if found.do(in_season(expected, enlist), receipt, self._recording(who, "added_bots"))[1]:
            return [bot.name for bot in bots]
        # Somebody else added the same bots meanwhile.
        return self._add_bots(who, league, level, count, receipt, expected)


def hand_league(connection: Connection, league: int, organiser: int) -> None:
    """The league gets a new invitation code with it."""
    leagues.set_organiser(connection, league, organiser, leagues.new_code())


def _bot_account(connection: Connection, name: str) -> players.Player:
    for player in players.find(connection, name), players.find(connection, BOT_MARK + name):
        if player and player.owner and not player.banned:
            return player
    raise Refusal("unknown_player", gettext("There is no bot account {name}.", name=quote(name)))


def _check_room_for_bots(season: Season, count: int) -> None:
    if season.options.battle and (refusal := commands.why_no_place(season, count)):
        raise refusal
    if count < 1 or len(season.bots) + count > MOST_BOTS:
        why = ngettext(
            "Can't add {asked} bot. A league takes 1 to {most}, and this one has {bots}.",
            "Can't add {asked} bots. A league takes 1 to {most}, and this one has {bots}.",
            count,
            asked=quote(count),
            most=MOST_BOTS,
            bots=len(season.bots),
        )
        raise Refusal("bad_option", why)
