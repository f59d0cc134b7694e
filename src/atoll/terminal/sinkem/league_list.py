"""The Sink'em leagues that a player may enter."""

import asyncio
from collections.abc import Hashable, Sequence
from functools import partial
from random import SystemRandom

from atoll.games.refusal import Refusal
from atoll.hall.chat.service import Wall
from atoll.hall.leagues.views import LeagueName, ListedLeague
from atoll.language import gettext
from atoll.present.sinkem.battle import create_action, seek_action
from atoll.present.sinkem.listing import brief_facts
from atoll.tasks import until_one_ends
from atoll.terminal.hall.chat import ChatLog, ChatScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.leaders import show_leaders
from atoll.terminal.hall.links import invitation_in
from atoll.terminal.hall.live_menu import LiveMenu, grouped
from atoll.terminal.rules_pages import sinkem_rules
from atoll.terminal.sinkem.battle import play_battle
from atoll.terminal.sinkem.flow import play_league, play_practice
from atoll.terminal.sinkem.organiser.founding import found_league
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.text import width

_NOTE_ROOM = 29
_MOMENT = 1
"""Keys typed ahead wait this long for the list."""


class LeagueList(LiveMenu):
    def __init__(self, context: HallContext, greeting: str = "", more: Sequence[Item] = ()) -> None:
        super().__init__(context, gettext("Sink'em · Leagues"), greeting)
        self.rules = sinkem_rules()
        actions = [
            Item("p", gettext("Practice"), gettext("against bots, at your pace"), self._practise),
            Item(
                "i",
                gettext("Use an invitation"),
                gettext("a league's link or code"),
                self._invitation,
            ),
            Item("f", gettext("Found a league"), gettext("for your own crowd"), self._found),
            Item("l", gettext("Leaderboard"), "", partial(show_leaders, context, "sinkem")),
            *more,
        ]
        notes = gettext("2 to 10, in about ten minutes"), gettext("whoever wants a battle now")
        battles = [
            Item(one.key, one.label, note, partial(context.run, one))
            for one, note in zip((create_action(), seek_action()), notes, strict=True)
        ]
        self._actions = grouped(gettext("Battles"), [(item.key, item) for item in battles])
        self._actions += grouped(gettext("More"), [(item.key, item) for item in actions])
        self._stale, self._listed = asyncio.Event(), asyncio.Event()
        self.offer(self._actions)

    async def live(self) -> None:
        hall, actor = self.context.hall, self.context.actor
        while True:
            entries = await self.context.retry(self, lambda: hall.leagues.queries.listing(actor))
            entries.sort(key=lambda entry: not entry.has_fleet)
            items = [self._item(number, entry) for number, entry in enumerate(entries, 1)]
            self.offer(grouped(gettext("Leagues"), items) + self._actions)
            if not self._listed.is_set():
                self.chosen = 0
                self._listed.set()
            await self._stale.wait()
            self._stale.clear()

    async def press(self, key: str) -> None:
        if not self._listed.is_set():
            waiting = asyncio.create_task(self._listed.wait())
            await asyncio.wait([waiting], timeout=_MOMENT)
            waiting.cancel()
        await super().press(key)

    async def run(self, number: int) -> None:
        try:
            await super().run(number)
        finally:
            self._stale.set()

    def _item(self, number: int, entry: ListedLeague) -> tuple[Hashable, Item]:
        key, visit = str(number) if number < 10 else "", partial(self._visit, entry.id)
        facts = brief_facts(entry)
        while len(facts) > 1 and width(", ".join(facts)) > _NOTE_ROOM:
            del facts[0]
        return entry.id, Item(key, entry.summary.name, ", ".join(facts), visit)

    async def _found(self) -> None:
        if league := await found_league(self.session, self.context.hall, self.context.actor):
            await self._visit(league.id)

    async def _visit(self, league: int) -> None:
        hall, actor = self.context.hall, self.context.actor
        visit = await LeagueVisit.begin(hall, actor, league)
        if visit.first_view.day.options.practice:
            raise Refusal("bad_code", gettext("That is your practice. P opens it."))
        if visit.first_view.day.battle:
            await play_battle(self.context, visit, self._show_wall)
            return
        playing = play_league(self.session, visit, SystemRandom(), self._show_wall)
        await until_one_ends(playing, hall.leagues.guard_entry(actor, league))

    async def _practise(self) -> None:
        hall, actor = self.context.hall, self.context.actor
        await play_practice(self.session, hall, actor, SystemRandom(), wall=self._show_wall)

    async def _show_wall(self, league: LeagueName) -> None:
        chat = ChatLog(self.context, Wall(league.id))
        await self.session.show(
            ChatScreen(chat, gettext("Sink'em · The wall of {league}", league=league.name))
        )

    async def _invitation(self) -> None:
        leagues, actor = self.context.hall.leagues, self.context.actor

        async def accept(typed: str) -> int:
            league, code = invitation_in(typed)
            if league is None or code:
                league = await leagues.accept_invitation(actor, league, code)
            await leagues.check_entry(actor, league)
            return league

        text = gettext(
            "Paste the link that the league's organiser gave you, or type the code at its end."
        )
        if league := await self.session.show(
            Prompt(self.session, gettext("Invitation"), text, accept)
        ):
            await self._visit(league)
