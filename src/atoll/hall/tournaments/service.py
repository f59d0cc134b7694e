"""Founding, entering and running tournaments. A tournament's code is the invitation to it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple, NoReturn

from atoll.bots.atoms.bot import check_level
from atoll.games.refusal import Refusal
from atoll.games.tournaments import commands
from atoll.games.tournaments.commands import Events, Room
from atoll.games.tournaments.events import Plan, WhyOut
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.accounts import let_in
from atoll.hall.actors import Actor, Viewer, check_actor, limit_key, player_of
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.admin import TournamentAdmin
from atoll.hall.tournaments.rounds import (
    TournamentCommand,
    change,
    clean_code,
    is_banned,
    new_code,
    rehearse,
)
from atoll.hall.tournaments.shared_view import shared_view
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext
from atoll.store import players, tables, tournaments
from atoll.store.database import Connection
from atoll.store.tournaments import TournamentRow as TournamentRow

MOST_UNFINISHED = 20
"""That one player organises."""
_MOST_LISTED = 30
_REST_SECONDS = 0.3
_REST_FOR_EACH_ENTRANT = 0.005
"""A larger field has more pages and more changes, so more changes are gathered into one."""
_LIST_REST_SECONDS = 1


class TournamentLists(NamedTuple):
    mine: list[TournamentRow]
    open: list[TournamentRow]


class Tournaments:
    """A `code` may be as a person typed it. A command with an `id` counts once."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits
        self.admin = TournamentAdmin(runtime)

    async def lists(self, viewer: Viewer) -> TournamentLists:
        def read(connection: Connection) -> TournamentLists:
            check_actor(connection, viewer)
            mine = tournaments.of_player(connection, viewer.id, _MOST_LISTED) if viewer.id else []
            listed = tournaments.listed(connection, _MOST_LISTED)
            return TournamentLists(mine, [row for row in listed if row not in mine])

        return await self._runtime.read(read)

    async def follow_lists(self, look: Callable[[], Awaitable[None]]) -> NoReturn:
        """Call `look` now, and whenever `lists` may give something new."""
        await self._runtime.signals.follow([tables.LOBBY], look, _LIST_REST_SECONDS)

    async def get(self, viewer: Viewer, code: str) -> TournamentView:
        # A code is short enough to be read aloud, so wrong ones are counted as guesses.
        self._limits.replays.take(limit_key(viewer))
        self._limits.codes.take(limit_key(viewer))
        await self._runtime.check(viewer)
        shown = await shared_view(self._runtime, clean_code(code))
        self._limits.codes.give_back(limit_key(viewer))
        return shown

    async def follow(self, code: str, look: Callable[[], Awaitable[None]]) -> NoReturn:
        """Call `look` now, and whenever `get` may give something new."""
        topics = tournaments.topic(clean_code(code)), players.NAMES
        await self._runtime.signals.follow(topics, look, _REST_SECONDS)

    async def watch(
        self, viewer: Viewer, code: str, show: Callable[[TournamentView, Viewer], None]
    ) -> NoReturn:
        """Call `show` with what `get` gives, now and after changes. One read serves all watchers.

        It is also given the viewer, under their present name. The caller guards an actor, as
        every lasting connection does.
        """
        runtime, id = self._runtime, clean_code(code)
        signalled = runtime.shared.now()
        renamed = True

        def hear(_: float) -> None:
            nonlocal signalled
            signalled = runtime.shared.now()

        def hear_of_account(_: float) -> None:
            nonlocal renamed
            renamed = True

        async def look() -> None:
            nonlocal viewer, renamed
            if not isinstance(viewer, Actor):
                await runtime.check(viewer)
            elif renamed:
                renamed = False
                viewer = replace(viewer, name=(await runtime.peek(player_of, viewer)).name)
            show(shown := await shared_view(runtime, id, signalled), viewer)
            await asyncio.sleep(len(shown.standings) * _REST_FOR_EACH_ENTRANT)

        with (
            runtime.signals.listening([tournaments.topic(id), players.NAMES], hear),
            runtime.signals.listening([players.account_topic(viewer.id or 0)], hear_of_account),
        ):
            await self.follow(id, look)

    async def create(self, actor: Actor, plan: Plan, id: str | None = None) -> str:
        """The organiser is not entered by this."""
        receipt = Receipt.of(actor, "tournament", id, plan)
        created = commands.create(self._runtime.clock(), actor.id, plan)
        await self._runtime.rate_limit(self._limits.tournaments, actor, receipt)

        def write(connection: Connection) -> str:
            check_actor(connection, actor)
            if earlier := receipt.earlier_answer(connection):
                return earlier
            if tournaments.count_unfinished(connection, actor.id) >= MOST_UNFINISHED:
                why = gettext(
                    "You organise {most} tournaments already. End one first.", most=MOST_UNFINISHED
                )
                raise Refusal("too_many", why)
            tournaments.add(connection, code := new_code(connection), created)
            let_in.note_stake(connection, actor, actor.id, created.at)
            receipt.keep(connection, code, created.at)
            return code

        return await self._runtime.write(write)

    async def enter(self, actor: Actor, code: str, id: str | None = None) -> None:
        await self._do(actor, code, lambda t, now, _: commands.enter(t, now, actor.id), id, "enter")

    async def withdraw(self, actor: Actor, code: str, id: str | None = None) -> None:
        """It gives up the game in progress."""
        await self._do(actor, code, _take_out(actor.id, "withdrew"), id, "withdraw")

    async def see_result(self, actor: Actor, code: str) -> None:
        """Take it out of the inbox."""

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            tournaments.mark_seen(connection, clean_code(code), actor.id)

        self._limits.seating.take(actor.id)
        await self._runtime.write(write)

    async def start(self, actor: Actor, code: str, id: str | None = None) -> None:
        await self._organise(actor, code, commands.start, id, "start")

    async def add_bot(self, actor: Actor, code: str, level: int, id: str | None = None) -> None:
        check_level(level)
        await self._organise(
            actor, code, lambda t, now, _: commands.enter_bot(t, now, level), id, "bot", level
        )

    async def pause(self, actor: Actor, code: str, paused: bool, id: str | None = None) -> None:
        await self._organise(
            actor, code, lambda t, now, _: commands.hold(t, now, paused), id, "pause", paused
        )

    async def remove(self, actor: Actor, code: str, entrant: int, id: str | None = None) -> None:
        await self._organise(actor, code, _take_out(entrant, "removed"), id, "remove", entrant)

    async def readmit(self, actor: Actor, code: str, entrant: int, id: str | None = None) -> None:
        banned = await self._runtime.peek(is_banned, entrant)

        def command(tournament: Tournament, now: float, _: Room) -> Events:
            return commands.readmit(tournament, now, entrant, banned)

        await self._organise(actor, code, command, id, "readmit", entrant)

    async def correct(
        self, actor: Actor, code: str, table: str, winner: int | None, id: str | None = None
    ) -> None:
        """A game that is on is stopped. One that has ended keeps the ratings that came of it."""

        def command(tournament: Tournament, now: float, _: Room) -> Events:
            return commands.correct(tournament, now, table, winner)

        await self._organise(actor, code, command, id, "correct", table, winner)

    async def end(self, actor: Actor, code: str, id: str | None = None) -> None:
        await self._organise(actor, code, lambda t, now, _: commands.end(t, now), id, "end")

    async def _organise(
        self, actor: Actor, code: str, command: TournamentCommand, id: str | None, *words: object
    ) -> None:
        def checked(tournament: Tournament, now: float, room: Room) -> Events:
            if tournament.organiser != actor.id:
                raise Refusal("not_host", gettext("Only the tournament's organiser can do that."))
            return command(tournament, now, room)

        await self._do(actor, code, checked, id, *words)

    async def _do(
        self, actor: Actor, code: str, command: TournamentCommand, id: str | None, *words: object
    ) -> None:
        """`words` name the command and its arguments."""
        code = clean_code(code)
        receipt = Receipt.of(actor, "in tournament", id, code, *words)
        await self._runtime.rate_limit(self._limits.organising, actor, receipt)

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            if receipt.earlier_answer(connection):
                return
            receipt.keep(connection, code, now := self._runtime.clock())
            entered = tournaments.has_entered(connection, code, actor.id)
            after = change(connection, code, now, command)
            if not entered and actor.id in after.entrants:
                let_in.note_stake(connection, actor, after.organiser, now)

        await self._runtime.read(rehearse, code, self._runtime.clock(), command)
        await self._runtime.write(write)


def _take_out(entrant: int, why: WhyOut) -> TournamentCommand:
    return lambda tournament, now, _: commands.take_out(tournament, now, entrant, why)
