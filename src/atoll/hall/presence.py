"""Who has which table open, in any process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from atoll.hall.node import Node
from atoll.store import nodes
from atoll.store.nodes import Seating


class Presence:
    def __init__(self, node: Node, name: str) -> None:
        self._node, self._name = node, name
        self._open: Counter[Seating] = Counter()
        self._changed: set[Seating] = set()

    @contextmanager
    def at(self, table: str, player: int) -> Iterator[None]:
        """Counted, so that an old connection which closes late leaves its player present."""
        seating = table, player
        self._open[seating] += 1
        self._changed.add(seating)
        try:
            yield
        finally:
            self._open[seating] -= 1
            if not self._open[seating]:
                del self._open[seating]
                self._changed.add(seating)

    async def here(self, table: str) -> dict[int, str]:
        """Names by player. `nodes.presence_topic` signals a change."""
        return await self._node.peek(nodes.present, table)

    def republish(self) -> None:
        """For when another process took this one for dead, and cleared its rows."""
        self._changed.update(self._open)

    async def publish(self) -> None:
        if changed := self._changed:
            self._changed, came = set(), changed & self._open.keys()
            try:
                await self._node.write(nodes.change_presence, self._name, came, changed - came)
            except BaseException:
                self._changed |= changed
                raise
