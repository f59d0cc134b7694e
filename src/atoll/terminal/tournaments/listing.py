"""The tournaments that a player can see, and the ways to join or found one."""

from collections.abc import Hashable
from functools import partial

from atoll.hall.tournaments.service import TournamentRow
from atoll.language import gettext
from atoll.present.tournaments import words
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.links import tournament_in
from atoll.terminal.hall.live_menu import LiveMenu, grouped
from atoll.terminal.tournaments.founding import found_tournament
from atoll.terminal.tournaments.screen import visit_tournament
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import Item


async def show_tournaments(context: HallContext) -> None:
    menu = _TournamentList(context)
    await menu.look()
    await context.session.show(menu)


class _TournamentList(LiveMenu):
    def __init__(self, context: HallContext) -> None:
        super().__init__(context, f"Atoms · {gettext('Tournaments')}", "")
        self.rules = words.rules()
        actions = (
            Item("j", gettext("Join with a code"), gettext("or a link"), self._join),
            Item("n", gettext("Run a tournament"), gettext("Swiss or round robin"), self._found),
        )
        self._actions = grouped(gettext("Play"), [(item.key, item) for item in actions])

    async def live(self) -> None:
        await self.context.follow(self, self.context.hall.tournaments.follow_lists, self.look)

    async def look(self) -> None:
        mine, others = await self.context.hall.tournaments.lists(self.context.actor)
        self.offer(
            self._actions
            + grouped(gettext("Your tournaments"), list(map(self._item, mine)))
            + grouped(gettext("Open to everyone"), list(map(self._item, others)))
        )

    def _item(self, row: TournamentRow) -> tuple[Hashable, Item]:
        summary = words.summary(row, self.context.actor.id)
        note = f"{summary.players}, {summary.stage}"
        return row.id, Item(
            "", row.plan.name, note, partial(visit_tournament, self.context, row.id)
        )

    async def _found(self) -> None:
        if code := await found_tournament(self.context):
            await visit_tournament(self.context, code)

    async def _join(self) -> None:
        context = self.context

        async def accept(typed: str) -> str:
            return (await context.hall.tournaments.get(context.actor, tournament_in(typed))).id

        text = gettext("Type the tournament's code, or paste its link.")
        if code := await self.session.show(Prompt(self.session, gettext("Join"), text, accept)):
            await visit_tournament(context, code, enter=True)
