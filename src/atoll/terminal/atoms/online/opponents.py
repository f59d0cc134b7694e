"""Finding an opponent: who is here, what they seek, and the player's own seek."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.hall.actors import Person
from atoll.language import gettext
from atoll.present.opponents import OpponentsPage, opponents_page
from atoll.present.parts import Action
from atoll.present.terms import offered_terms
from atoll.terminal.atoms.bot_choice import choose_bot
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.live_menu import LiveMenu, grouped
from atoll.terminal.hall.players import ask_about
from atoll.terminal.puzzles.screen import play_puzzles
from atoll.terminal.rules_pages import atoms_rules
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.styles import SAND

_Named = list[tuple[Hashable, Item]]


async def play_a_bot(context: HallContext) -> None:
    ladder = await context.hall.ratings.ladder(context.actor)
    default = ladder.next if ladder.beaten else 2
    if level := await choose_bot(context.session, gettext("Quick game"), ladder.beaten, default):
        seats = Seat(context.actor.id), Seat(None, level)
        table = await context.hall.tables.create(context.actor, seats, public=False)
        await visit_table(context, table)


async def solve_puzzles(context: HallContext) -> None:
    await play_puzzles(context.session, context.hall, context.actor, context.tools)


async def find(context: HallContext) -> None:
    await context.hall.pairing.seek(context.actor, offered_terms()[0][1])
    await show(context)


async def show(context: HallContext) -> None:
    """Leaving the screen ends the seek. A game that is found comes through the inbox."""
    screen = _Opponents(context)
    await screen.look()
    await context.session.show(screen)
    if screen.seeking:
        await context.hall.pairing.unseek(context.actor)


class _Opponents(LiveMenu):
    def __init__(self, context: HallContext) -> None:
        super().__init__(context, f"Atoms · {gettext('Find an opponent')}", "")
        self._pairing, self.rules = context.hall.pairing, atoms_rules()
        self.seeking: Terms | None = None

    async def live(self) -> None:
        await self.context.follow(self, self._pairing.follow, self._look_when_shown)

    async def _look_when_shown(self) -> None:
        await self.in_view.wait()
        sought = self.seeking
        await self.look()
        if sought and sought.over_days and not self.seeking:
            self.say(gettext("A game was found. It is in the lobby, under Yours."), SAND)

    async def look(self) -> None:
        actor = self.context.actor
        here, privacy = await self._pairing.here(actor), await self._pairing.privacy(actor)
        page, self.seeking = opponents_page(here, actor), here.seeking
        games = [
            Item(
                str(key), "» " * one.sought + one.seek.label, "", self._do(one.seek), "", one.sought
            )
            for key, one in enumerate(page.games, 1)
        ]
        seeks: _Named = [
            (one.terms, Item("", one.action.full_label, "", self._do(one.action)))
            for one in page.seeks
        ]
        self.offer(
            grouped(gettext("Waiting"), _by_key(self._while_waiting(page)))
            + grouped(gettext("Seek"), _by_key(games))
            + grouped(gettext("Seeking"), seeks)
            + grouped(gettext("Online"), self._people(here.online) + self._more(privacy.hidden))
            + grouped(gettext("Blocked"), self._people(privacy.blocked, "blocked"))
        )

    def _do(self, action: Action) -> Callable[[], Awaitable[None]]:
        async def do() -> None:
            await perform(self, lambda: action, self.context.run)
            await self.look()

        return do

    def _while_waiting(self, page: OpponentsPage) -> list[Item]:
        if not page.own_seek:
            return []
        bot, puzzle = partial(play_a_bot, self.context), partial(solve_puzzles, self.context)
        return [
            Item("b", gettext("Play a bot meanwhile"), gettext("until somebody comes"), bot),
            Item("z", gettext("Solve a puzzle"), "", puzzle),
            Item("x", gettext("Stop waiting"), page.company, self._do(page.own_seek.action)),
        ]

    def _people(self, people: list[Person], group: str = "") -> _Named:
        return [((group, p.id), Item("", p.name, "", partial(self._ask, p))) for p in people]

    def _more(self, hidden: bool) -> _Named:
        label = gettext("Show me here") if hidden else gettext("Hide me")
        note = gettext("you are hidden") if hidden else gettext("from this list")
        hide = Action("hide", label, {"do": "hide", "hidden": not hidden})
        by_name = Item("c", gettext("Challenge by name"), gettext("online or not"), self._by_name)
        return _by_key([by_name, Item("h", label, note, self._do(hide))])

    async def _ask(self, other: Person) -> None:
        if table := await ask_about(self.context, self, other):
            await visit_table(self.context, table)

    async def _by_name(self) -> None:
        find = partial(self._pairing.find, self.context.actor)
        asking = Prompt(self.session, gettext("Challenge"), gettext("Whom?"), find)
        if other := await self.session.show(asking):
            await self._ask(other)


def _by_key(items: list[Item]) -> _Named:
    return [(item.key, item) for item in items]
