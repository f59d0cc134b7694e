"""A player's visit to the hall, from its first screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import current_language, current_reader, gettext
from atoll.tasks import until_one_ends
from atoll.terminal.account.screen import show_account
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.atoms.online.lobby import LobbyScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.inbox import TerminalInbox
from atoll.terminal.hall.leaders import show_leaders
from atoll.terminal.hall.live_menu import grouped
from atoll.terminal.sinkem.league_list import LeagueList
from atoll.terminal.ui.home_menu import HomeMenu
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import SAND

_MOST_ENTRIES = 5


async def visit_hall(
    session: Session,
    hall: Hall,
    actor: Actor,
    game: Literal["atoms", "sinkem"] | None = None,
    *,
    notice: str = "",
    account_items: Callable[[], Sequence[Item]] = tuple,
    tools: AtomsTools | None = None,
) -> None:
    """Returns when the player leaves, and raises a refusal if they are banned or signed out.

    With a `game`, its lobby is the first screen. `notice` is that screen's message. Only a player
    at this computer brings `tools`, which may save files.
    """
    session.remote = tools is None
    context = HallContext(session, hall, actor, tools or AtomsTools())
    await hall.languages.speak_to(actor)
    inbox, worded_in, stale = TerminalInbox(context), current_language(), False

    def first_screen() -> Menu:
        greeting = gettext("Welcome, {name}!", name=context.actor.name)
        account = partial(show_account, context, account_items)
        mine = Item("a", gettext("Your account"), gettext("password, web code, reminders"), account)
        if game:
            return (LobbyScreen if game == "atoms" else LeagueList)(context, greeting, [mine])
        return _HallHome(context, inbox, greeting, mine, reword)

    def reword() -> None:
        """In another language the first screen is made afresh, once those above it have closed."""
        nonlocal worded_in, stale
        if worded_in != current_language():
            worded_in, stale = current_language(), True
            first.close()

    first = first_screen()
    first.say(notice, SAND)

    async def show() -> None:
        nonlocal first, stale
        await session.show(first)
        while stale:
            first, stale = first_screen(), False
            await session.show(first)

    following = hall.feed.guard(actor), _follow_account(context, reword), inbox.follow()
    await until_one_ends(show(), *following)


class _HallHome(HomeMenu):
    """The inbox comes first, as far as there is room."""

    def __init__(
        self,
        context: HallContext,
        inbox: TerminalInbox,
        greeting: str,
        mine: Item,
        reword: Callable[[], None],
    ) -> None:
        session = context.session
        super().__init__(session, [], greeting)
        self._context, self._inbox, self._reword = context, inbox, reword
        atoms, sinkem = (
            (lambda: session.show(LobbyScreen(context))),
            lambda: session.show(LeagueList(context)),
        )
        leaders, note = partial(show_leaders, context), gettext("ratings in both games")
        items = [
            Item("1", "Atoms", gettext("people and bots, live"), atoms, gettext("Play")),
            Item("2", "Sink'em", gettext("a battle now, or a league"), sinkem),
            Item("l", gettext("Leaderboards"), note, leaders, gettext("Hall")),
            mine,
        ]
        self._always = [(item.key, item) for item in items]
        context.inbox_listeners.append(self._list)
        self._list()

    def reword(self) -> None:
        self._reword()

    def close(self, result: None = None) -> None:
        if not self.closed:
            self._context.inbox_listeners.remove(self._list)
        super().close()

    def nameplate(self) -> tuple[str, str]:
        return self._context.hall.settings.nameplate

    def _list(self) -> None:
        waiting = self._inbox.items()
        if len(waiting) > _MOST_ENTRIES:
            more = gettext("and {number} more", number=len(waiting) - _MOST_ENTRIES + 1)
            waiting[_MOST_ENTRIES - 1 :] = [("i", Item("i", more, "", self._show_all))]
        self.offer(grouped(gettext("Inbox"), waiting) + self._always)

    async def _show_all(self) -> None:
        menu = Menu(self.session, gettext("Inbox"), [])

        def list_all() -> None:
            if items := self._inbox.items():
                menu.offer(items)
            else:
                menu.close()

        list_all()
        self._context.inbox_listeners.append(list_all)
        try:
            await self.session.show(menu)
        finally:
            self._context.inbox_listeners.remove(list_all)


async def _follow_account(context: HallContext, reword: Callable[[], None]) -> None:
    told = None

    async def look() -> None:
        nonlocal told
        account = await context.hall.accounts.account(context.actor)
        current_reader().prefer(account.language)
        reword()
        if account.later_sign_in != told:
            told = account.later_sign_in
            status = gettext("Recovery link: see your account") if told else ""
            context.session.show_status(status, urgent=bool(told))
        if account.name != context.actor.name:
            context.actor = replace(context.actor, name=account.name)
            context.session.refresh()

    await context.hall.feed.follow(context.actor, look)
