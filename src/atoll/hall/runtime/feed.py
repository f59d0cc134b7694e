"""A feed for each player: word that something of their own has changed, from any process.

A write tells it by announcing `store.players.feed_topic`. That is done for a player's seats at
tables and their places in leagues, and a change to their account counts too.
"""

from collections import Counter
from collections.abc import Awaitable, Callable
from math import inf
from typing import NoReturn

from atoll.hall.actors import Actor, Viewer, check_actor
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables.presence import Presence
from atoll.language import current_reader
from atoll.store import languages, nodes, players
from atoll.store.database import Connection

_HALL_REST_SECONDS = 0.5


class PlayerFeed:
    def __init__(self, runtime: Runtime, presence: Presence) -> None:
        self._runtime, self._presence = runtime, presence
        self._guarded: Counter[str | None] = Counter()
        """By credential."""

    async def follow(self, actor: Actor, look: Callable[[], Awaitable[float | None]]) -> NoReturn:
        """Call `look` now and after each change. It reads what it needs from the services."""
        topics = players.account_topic(actor.id), players.feed_topic(actor.id)
        await self._runtime.signals.follow(topics, look)

    async def follow_hall(self, changed: Callable[[bool], None]) -> NoReturn:
        """Call `changed` after what any page may show has changed: a name, a ban, a setting.

        It is told whether only names have.
        """
        heard: list[float] = []

        async def look() -> None:
            if heard:
                changed(inf not in heard)
                heard.clear()

        signals = self._runtime.signals
        with signals.listening([players.NAMES], lambda player: heard.append(player)):
            await signals.follow([players.NAMES], look, _HALL_REST_SECONDS)

    async def guard(self, actor: Actor) -> NoReturn:
        """Wait, and raise a refusal once the actor is banned or signed out.

        Each lasting connection runs one, so that it ends even if it is only watching. That
        is also what shows its player as online, and keeps it in the language that they chose.
        """

        def read(connection: Connection) -> str | None:
            check_actor(connection, actor)
            return languages.of_player(connection, actor.id)

        async def look() -> None:
            current_reader().prefer(await self._runtime.peek(read))

        topics = [players.account_topic(actor.id)]
        self._guarded[actor.credential] += 1
        try:
            with self._presence.at(nodes.ANYWHERE, actor.id):
                await self._runtime.signals.follow(topics, look)
        finally:
            self._guarded[actor.credential] -= 1
            if not self._guarded[actor.credential]:
                del self._guarded[actor.credential]

    def is_guarded(self, viewer: Viewer) -> bool:
        """If so, a ban would have been heard of, short of one in the last moment."""
        return isinstance(viewer, Actor) and (viewer.credential or "") in self._guarded
