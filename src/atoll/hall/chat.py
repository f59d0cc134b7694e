"""Table chat and league walls."""

import unicodedata

from atoll.games.refusal import Refusal
from atoll.hall.node import Node
from atoll.store import messages, receipts
from atoll.store.database import Connection
from atoll.store.messages import Message
from atoll.store.players import Player

LONGEST_MESSAGE = 300
SHOWN = 50

# These would turn the text after them around.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Chat:
    """A place is `tables.topic` or `leagues.topic`. Callers check that the player may be there."""

    def __init__(self, node: Node) -> None:
        self._node = node

    async def say(self, player: Player, place: str, text: str, id: str | None = None) -> None:
        text, receipt = clean_message(text), id and f"{player.id}:say:{id}"
        await self._node.ration(self._node.limits.chat, player.id, receipt)

        def add(connection: Connection) -> None:
            if not receipts.find(connection, receipt):
                now = self._node.clock()
                messages.add(connection, place, player.id, now, text)
                receipts.add(connection, receipt, place, now)

        await self._node.write(add)

    async def latest(self, place: str) -> list[Message]:
        """Oldest first. `messages.topic` signals a change."""
        return await self._node.peek(messages.latest, place, SHOWN)


def clean_message(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    kept = "".join(
        c
        for c in " ".join(text.split())
        if unicodedata.category(c) not in ("Cc", "Cs")
        and unicodedata.bidirectional(c) not in _DIRECTIONS
    ).strip()
    if not 1 <= len(kept) <= LONGEST_MESSAGE:
        why = f"A message has 1 to {LONGEST_MESSAGE} characters, not {len(kept)}."
        raise Refusal("bad_message", why)
    return kept
