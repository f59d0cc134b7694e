"""Connecting a league to its team's chat channel."""

from atoll.language import NAMES, gettext
from atoll.present.parts import Action
from atoll.terminal.sinkem.organiser.menu import NamedItems, OrganiserMenu
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.languages import ask_language
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.styles import ALERT, DIM, TEXT


class ChannelMenu(OrganiserMenu):
    async def read(self) -> NamedItems:
        channel = self.page.channel
        self.sentences = [
            (channel.where, TEXT),
            (channel.last_post, ALERT if channel.failing else DIM),
        ]
        choice = self.page.language
        language = Item("l", choice.title, NAMES[choice.chosen], self._choose_language)
        return [*((one.name, self._item(one)) for one in channel.actions), ("language", language)]

    async def _choose_language(self) -> None:
        choice = self.page.language
        if code := await ask_language(self.session, choice.title, choice.meaning):
            await self.hall.languages.set_for_league(self.actor, self.league, code)

    def _item(self, action: Action) -> Item:
        do = self.doing(action.name, lambda: self.page.channel.actions, self._run)
        return Item(action.key, action.label, "", do)

    async def _run(self, action: Action) -> None:
        webhooks = self.hall.webhooks
        if action.name == "connect":
            text = gettext("Make an incoming webhook in the channel's settings, and paste its URL.")
            title = gettext("Connect a channel")
            await self.session.show(Prompt(self.session, title, text, self._connect))
        elif action.name == "test":
            self.say(gettext("Sending..."), DIM)
            self.session.refresh()
            await webhooks.test(self.actor, self.league)
        else:
            await webhooks.remove(self.actor, self.league)

    async def _connect(self, typed: str) -> None:
        await self.hall.webhooks.set(self.actor, self.league, typed.strip())
