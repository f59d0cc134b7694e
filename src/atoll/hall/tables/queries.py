"""Looking at tables. Anyone who has a table's id may."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import NamedTuple, NoReturn, TypeVar

from atoll.bots.atoms.coach import Hint
from atoll.bots.atoms.review import Comment, Trial
from atoll.games.atoms.history import History
from atoll.games.atoms.online import commands
from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import STANDARD_TERMS
from atoll.games.atoms.record import parse_record
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Actor, Viewer, check_actor, limit_key
from atoll.hall.runtime.feed import PlayerFeed
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables import starting
from atoll.hall.tables.engines import Engines
from atoll.hall.tables.listing import being_played, own_tables
from atoll.hall.tables.live_table import LiveTable, TableUpdate, Watcher
from atoll.hall.tables.live_tables import LiveTables
from atoll.hall.tables.presence import Presence
from atoll.language import gettext
from atoll.store import nodes, players, tables
from atoll.store.database import Connection

_LOBBY_REST = 0.5

Drawn = TypeVar("Drawn")
Reload = Callable[[], Awaitable[None]]


class ListedTable(NamedTuple):
    card: Card
    labels: tuple[str, ...]


class Lobby(NamedTuple):
    waiting: list[ListedTable]
    playing: list[ListedTable]
    mine: list[ListedTable]


class Finished(NamedTuple):
    """A game under review."""

    history: History
    own_seats: list[int]
    """The viewer's."""


class TableQueries:
    def __init__(
        self,
        runtime: Runtime,
        feed: PlayerFeed,
        live: LiveTables,
        engines: Engines,
        presence: Presence,
    ) -> None:
        self._runtime, self._limits, self._feed = runtime, runtime.limits, feed
        self._live, self._engines, self._presence = live, engines, presence

    async def lobby(self, viewer: Viewer) -> Lobby:
        now = self._runtime.clock()

        def own(connection: Connection) -> list[ListedTable]:
            check_actor(connection, viewer)
            return _labelled(
                connection, own_tables(connection, viewer.id, now) if viewer.id else []
            )

        mine = await self._runtime.read(own)
        waiting, playing = await self._runtime.shared.read(tables.LOBBY, _public_tables, now)
        return Lobby(list(waiting), list(playing), mine)

    async def follow_lobby(self, look: Reload) -> NoReturn:
        await self._runtime.signals.follow([tables.LOBBY, players.NAMES], look, _LOBBY_REST)

    async def get(self, viewer: Viewer, table: str) -> TableUpdate:
        """Watchers are first told of whatever other processes have stored."""
        await self._runtime.check(viewer)
        async with self._live.current(table) as live:
            return live.now()

    async def come_to(self, viewer: Viewer, table: str) -> TableUpdate:
        """As `get`, for a player who looks in without watching, as a program may."""
        await self._runtime.check(viewer)
        async with self._live.current(table) as live:
            if viewer.id:
                await _note_arrival(live, viewer.id)
            return live.now()

    async def watch(
        self,
        viewer: Viewer,
        table: str,
        watcher: Watcher,
        since: int | None = None,
        present: bool = False,
    ) -> ExitStack:
        """Tell of each event after number `since`, then of the table now, then of each new one.

        That goes on until what it returns is closed.
        """
        if not self._feed.is_guarded(viewer):
            await self._runtime.check(viewer)
        with ExitStack() as stack:
            async with self._live.current(table) as live:
                if since and since < live.table.n:
                    self._limits.replays.take(limit_key(viewer))
                if present and viewer.id:
                    await _note_arrival(live, viewer.id)
                stack.callback(await self._live.watch(table, watcher, since))
            if present and viewer.id:
                stack.enter_context(self._presence.at(table, viewer.id))
            return stack.pop_all()

    async def obstacle(self, actor: Actor, table: str) -> str:
        """The block or ban, if any, that bars a seat at this table, or a rematch of two."""
        card = (await self.get(actor, table)).table.card
        if card.state != "waiting" and len(card.players) > 2:
            return ""
        # Without the table's clock, since a game elsewhere is soon over.
        refusal = await self._runtime.peek(starting.why_not, actor.id, card.players, STANDARD_TERMS)
        return str(refusal or "")

    async def present(self, viewer: Viewer, table: str) -> dict[int, str]:
        """The names of those who have the table open, by player."""
        if not self._feed.is_guarded(viewer):
            await self._runtime.check(viewer)
        return await self._runtime.peek(nodes.present, table)

    async def follow_presence(self, table: str, look: Reload) -> NoReturn:
        await self._runtime.signals.follow([nodes.presence_topic(table), players.NAMES], look)

    async def history(
        self, viewer: Viewer, table: str, until: TableUpdate | None = None
    ) -> History:
        await self._runtime.check(viewer)
        self._limits.replays.take(limit_key(viewer))
        async with self._live.current(table) as live:
            return await live.history(until)

    async def replay(self, viewer: Viewer, table: str, draw: Callable[[History], Drawn]) -> Drawn:
        """`draw` gets a thread, since a long game has thousands of waves."""
        return await self._runtime.look(draw, await self.history(viewer, table))

    async def replay_record(
        self, viewer: Viewer, record: str, draw: Callable[[History], Drawn]
    ) -> Drawn:
        self._limits.replays.take(limit_key(viewer))
        return await self._runtime.look(lambda: draw(parse_record(record)))

    async def hint(self, actor: Actor, table: str) -> Hint:
        self._limits.thinking.take(actor.id)
        now = (await self.get(actor, table)).table
        if not (now.card.solo and actor.id in now.card.players):
            raise Refusal(
                "no_hints", gettext("Hints are for games against bots, or on one device.")
            )
        hint = await self._engines.hint(actor.id, now.game)
        await self._live.do(table, commands.note_hint, actor.id, None, "")
        return hint

    async def review(self, viewer: Viewer, table: str) -> tuple[Finished, list[Comment]]:
        """A comment on each move, in the order played."""
        game = await self._finished(viewer, table)
        return game, await self._engines.review(limit_key(viewer), table, game.history)

    async def try_move(
        self, viewer: Viewer, table: str, number: int, square: Square
    ) -> tuple[Finished, Trial]:
        """In place of the step of this number."""
        game = await self._finished(viewer, table)
        return game, await self._engines.try_move(
            limit_key(viewer), table, game.history, number, square
        )

    async def _finished(self, viewer: Viewer, table: str) -> Finished:
        await self._runtime.check(viewer)
        self._limits.thinking.take(limit_key(viewer))
        async with self._live.current(table) as live:
            if live.table.card.state != "over":
                raise Refusal("not_over", gettext("A game is reviewed once it is over."))
            seats = list(live.table.card.seats_of(viewer.id)) if viewer.id else []
            return Finished(await live.history(), seats)


def _public_tables(connection: Connection, now: float) -> list[list[ListedTable]]:
    """Those that wait for players, and those being played."""
    waiting = tables.waiting(connection, 40)
    return [_labelled(connection, cards) for cards in (waiting, being_played(connection, now, 12))]


def _labelled(connection: Connection, cards: list[Card]) -> list[ListedTable]:
    names = players.names(connection, (one for card in cards for one in card.players))
    return [ListedTable(card, card.labels(names)) for card in cards]


async def _note_arrival(live: LiveTable, player: int) -> None:
    if any(map(live.table.must_come, live.table.card.seats_of(player))):
        await live.do(commands.arrive, player)
