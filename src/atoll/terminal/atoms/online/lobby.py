"""The Atoms lobby: starting a game, and the tables that there are."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial

from atoll.hall.ratings.service import Ladder
from atoll.hall.runtime.signals import Follower
from atoll.language import gettext
from atoll.present.lobby import TableRow, lobby_page
from atoll.terminal.atoms.online import opponents
from atoll.terminal.atoms.online.new_table import set_up_table
from atoll.terminal.atoms.online.past_games import show_past_games
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.leaders import show_leaders
from atoll.terminal.hall.links import table_in
from atoll.terminal.hall.live_menu import LiveMenu, grouped
from atoll.terminal.rules_pages import atoms_rules
from atoll.terminal.tournaments.listing import show_tournaments
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import Item


class LobbyScreen(LiveMenu):
    def __init__(self, context: HallContext, greeting: str = "", more: Sequence[Item] = ()) -> None:
        super().__init__(context, f"Atoms · {gettext('Lobby')}", greeting)
        self.rules = atoms_rules()
        self._actions = grouped(
            gettext("Play"), [(item.key, item) for item in (*_ways_to_play(context), *more)]
        )
        self.offer(self._actions)

    async def live(self) -> None:
        context, moved = self.context, Follower()
        context.inbox_listeners.append(moved.wake)  # The inbox changes as a turn comes or goes.
        try:
            follow = partial(context.hall.pairing.follow_lobby, moved=moved)
            await context.follow(self, follow, self._look)
        finally:
            context.inbox_listeners.remove(moved.wake)

    async def _look(self) -> None:
        await self.in_view.wait()
        actor = self.context.actor
        page = lobby_page(await self.context.hall.pairing.lobby(actor), actor, Ladder([]))
        mine = [self._item(one, "» " * one.calls + one.state) for one in page.mine + page.older]
        self.offer(
            self._actions
            + grouped(gettext("Yours"), mine)
            + grouped(
                gettext("Join"), [self._item(r, f"{r.state}, {r.terms}") for r in page.waiting]
            )
            + grouped(gettext("Watch"), [self._item(row, row.terms) for row in page.playing])
        )

    def _item(self, row: TableRow, note: str) -> tuple[Hashable, Item]:
        joining = bool(row.action.command)
        go = partial(
            perform, self, lambda: row.action, lambda _: visit_table(self.context, row.id, joining)
        )
        return (row.id, joining), Item("", row.title, note, go, urgent=row.calls)


def _ways_to_play(context: HallContext) -> list[Item]:
    def item(key: str, label: str, note: str, go: Callable[[HallContext], Awaitable[None]]) -> Item:
        return Item(key, label, note, partial(go, context))

    return [
        item("1", gettext("Quick game"), gettext("against a bot"), opponents.play_a_bot),
        item("2", gettext("New table"), gettext("seats, bots, board and clock"), set_up_table),
        item("3", gettext("Join a table"), gettext("by its id or link"), _join),
        item("p", gettext("Play someone"), gettext("whoever else wants a game"), opponents.find),
        item("w", gettext("Who is here"), gettext("challenge a player"), opponents.show),
        item("t", gettext("Tournaments"), gettext("join one, or run one"), show_tournaments),
        item("z", gettext("Puzzles"), gettext("one a day, and a run"), opponents.solve_puzzles),
        item("g", gettext("Past games"), gettext("replay and review"), show_past_games),
        Item("l", gettext("Leaderboard"), "", partial(show_leaders, context, "atoms")),
    ]


async def _join(context: HallContext) -> None:
    async def accept(typed: str) -> str:
        return (await context.hall.tables.queries.get(context.actor, table_in(typed))).table.card.id

    session, text = context.session, gettext("Type the table's id, or paste its link.")
    if table := await session.show(Prompt(session, gettext("Join a table"), text, accept)):
        await visit_table(context, table, sit=True)
