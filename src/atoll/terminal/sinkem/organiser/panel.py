"""The menu from which an organiser runs a league."""

from dataclasses import replace
from functools import partial

from atoll.hall.leagues.organising import MOST_BOTS
from atoll.language import gettext, ngettext
from atoll.present.parts import Action, find_action
from atoll.present.some_of import some_of
from atoll.terminal.sinkem.option_words import not_a_number
from atoll.terminal.sinkem.organiser.channel import ChannelMenu
from atoll.terminal.sinkem.organiser.invitation import show_invitation
from atoll.terminal.sinkem.organiser.members import MembersMenu
from atoll.terminal.sinkem.organiser.menu import NamedItems, OrganiserMenu
from atoll.terminal.sinkem.organiser.options import options_form
from atoll.terminal.sinkem.organiser.wall import WallMenu
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.actions import Run
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import BOLD, DIM, GOOD, SAND, TEXT

_MOST_NAMED = 6


async def run_league(session: Session, visit: LeagueVisit) -> None:
    await _Panel(session, visit, gettext("Run the league")).open()


class _Panel(OrganiserMenu):
    async def read(self) -> NamedItems:
        page, session, visit = self.page, self.session, self.visit
        self.sentences = [(page.state, SAND | BOLD), (page.terms, DIM), (page.idle, TEXT)]
        members = MembersMenu(session, visit, gettext("Members")).open
        wall = WallMenu(session, visit, gettext("Messages")).open
        channel = ChannelMenu(session, visit, gettext("The team's channel")).open
        items = [
            Item("1", gettext("Invite players"), gettext("the link to pass on"), self._invite),
            Item("2", gettext("Members"), gettext("remove, readmit, or recover a guest"), members),
            Item(
                "3", gettext("Options"), gettext("shots, days, refits, who may join"), self._change
            ),
            self._item("4", "bot", gettext("they stay for later seasons"), self._add_bots),
            self._item("5", "pause", gettext("nobody can fire meanwhile"), self.send),
            self._item("5", "resume", gettext("shooting goes on"), self.send),
            self._item("6", "end", gettext("the highest score wins"), self.send),
            Item("7", gettext("Tidy the wall"), gettext("remove a message"), wall),
            Item(
                "8",
                gettext("The team's channel"),
                gettext("post each day's news to a chat"),
                channel,
            ),
            self._item("9", "new_invitation", gettext("the old one stops working"), self._renew),
        ]
        return [(item.key, item) for item in items if item]

    def _item(self, key: str, name: str, note: str, run: Run) -> Item | None:
        if not (action := find_action(self.page.actions, name)):
            return None
        do = self.doing(name, self._offers, run)
        return Item(key, action.label, note, do, urgent=action.tone == "main")

    def _offers(self) -> list[Action]:
        """Here several bots are added at once, and are told by name."""
        return [
            replace(one, choices=tuple(replace(choice, done="") for choice in one.choices))
            for one in self.page.actions
        ]

    async def _invite(self) -> None:
        await show_invitation(self.session, self.hall, self.actor, self.league)

    async def _renew(self, action: Action) -> None:
        await self.send(action)
        await self._invite()

    async def _change(self) -> None:
        # With no season: options hold for the next too, and what was typed must not be lost.
        change = partial(self.hall.leagues.organising.change, self.actor, self.league)
        if await self.session.show(options_form(self.session, self.options, change)):
            self.say(gettext("Options saved."), GOOD)

    async def _add_bots(self, level: Action) -> None:
        season = self.page.season

        async def add(typed: str) -> list[str]:
            if not typed.strip().isdecimal():
                raise not_a_number(typed)
            return await self.hall.leagues.organising.add_bots(
                self.actor, self.league, int(level.name), int(typed), season=season
            )

        text = gettext("How many? A league takes up to {most}.", most=MOST_BOTS)
        if names := await self.session.show(Prompt(self.session, level.label, text, add, "1")):
            joined = some_of(names, _MOST_NAMED)
            self.say(ngettext("{names} joined.", "{names} joined.", len(names), names=joined), GOOD)
