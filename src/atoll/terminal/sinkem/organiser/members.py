"""The list of a league's members."""

from collections.abc import Sequence
from functools import partial

from atoll import commands
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.present.sinkem.members import LeagueMember
from atoll.terminal.sinkem.organiser.invitation import show_recovery
from atoll.terminal.sinkem.organiser.menu import NamedItems, OrganiserMenu
from atoll.terminal.ui.actions import choose_action
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.styles import DIM


class MembersMenu(OrganiserMenu):
    @property
    def _members(self) -> list[LeagueMember]:
        return [*self.page.fleets, *self.page.fleetless]

    async def read(self) -> NamedItems:
        told = gettext("Choose a player to remove, readmit or recover.")
        self.sentences = [(told if self._members else gettext("Nobody has joined yet."), DIM)]
        return [
            (one.id, Item("", one.name, one.facts, partial(self._choose, one)))
            for one in self._members
        ]

    async def _choose(self, member: LeagueMember) -> None:
        def offers() -> Sequence[Action]:
            return next((one.actions for one in self._members if one.id == member.id), ())

        async def run(action: Action) -> None:
            done = await commands.send(self.hall, self.actor, action.command or {})
            if code := done.get("secret"):
                await show_recovery(self.session, self.hall, self.league, member.name, code)

        await choose_action(self, member.name, member.facts, self.this_season(offers), run)
