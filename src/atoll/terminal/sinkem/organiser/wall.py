"""Taking messages off a league's wall."""

from atoll.hall.chat.service import Message, Wall
from atoll.language import gettext
from atoll.present.parts import Action, Question
from atoll.terminal.sinkem.organiser.menu import NamedItems, OrganiserMenu
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.styles import DIM


class WallMenu(OrganiserMenu):
    async def read(self) -> NamedItems:
        said = [m for m in await self.hall.chat.latest(self.actor, Wall(self.league)) if m.player]
        told = gettext("Latest first. Choose one to remove.")
        self.sentences = [(told if said else gettext("No player has written anything."), DIM)]
        return [(one.id, self._item(one)) for one in reversed(said)]

    def _item(self, message: Message) -> Item:
        title = gettext("Remove the message from {name}?", name=message.name)
        remove = Action(
            "remove",
            gettext("Remove"),
            {"do": "remove_message", "league": self.league, "message": message.id},
            question=Question(title, message.text, gettext("Remove")),
            done=gettext("The message was removed."),
        )
        do = self.doing("remove", lambda: [remove], self.send)
        return Item("", f"{message.name}: {message.text}", "", do)
