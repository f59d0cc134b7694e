"""Hints that something in the database is worth reading again. They never carry the data."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from typing import NoReturn

from atoll.games.refusal import Refusal
from atoll.hall.runtime.turns import Turns
from atoll.store.database import Database

TEMPORARY = ("unavailable", "restored", "busy")
"""The codes of refusals that trying again may cure."""
RETRY_SECONDS = 0.5

Listener = Callable[[float], None]
"""Is told how long the topic's log has grown, or infinity where that is not known."""


class Follower:
    """What `Signals.follow` waits on. Every page has six, so it is kept small."""

    __slots__ = "_waiting", "_woken", "topics"

    def __init__(self) -> None:
        self.topics: Sequence[str] = ()
        self._woken = False
        self._waiting: asyncio.Future[None] | None = None

    def wake(self) -> None:
        """This counts as a signal."""
        self._woken = True
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)

    async def wait(self, least: float, most: float | None) -> None:
        """For `least` seconds, and then until it has been woken, or `most` more have passed."""
        loop = asyncio.get_running_loop()
        rested = loop.time() + least
        if not self._woken:
            self._waiting = loop.create_future()
            timer = None if most is None else loop.call_later(least + most, self.wake)
            try:
                await self._waiting
            finally:
                self._waiting = None
                if timer:
                    timer.cancel()
        else:
            await asyncio.sleep(0)
        if (left := rested - loop.time()) > 0:
            await asyncio.sleep(left)
        self._woken = False


class Signals:
    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._listeners: dict[str, set[Listener]] = {}
        self._followers: dict[str, set[Follower]] = {}

    def start(self, database: Database, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def listen() -> None:
            # A RuntimeError here says that the loop has closed.
            with suppress(RuntimeError):
                while True:
                    with suppress(Refusal):
                        for topics in database.changes(stop):
                            loop.call_soon_threadsafe(self._tell, topics)
                    if stop.wait(RETRY_SECONDS):
                        return

        threading.Thread(target=listen, name="atoll-signals", daemon=True).start()

    def add(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def discard(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    @contextmanager
    def listening(self, topics: Sequence[str], listener: Listener) -> Iterator[None]:
        for topic in topics:
            self.add(topic, listener)
        try:
            yield
        finally:
            for topic in topics:
                self.discard(topic, listener)

    async def follow(
        self,
        topics: Sequence[str],
        look: Callable[[], Awaitable[float | None]],
        rest: float = 0.1,
        follower: Follower | None = None,
    ) -> NoReturn:
        """Call `look` now, and after each signal, until cancelled. Calls are `rest` seconds apart.

        `look` may return the seconds after which it wants calling anyway. While the database is
        out of reach it is tried again and again. A crowd is woken a few at a time.
        """
        follower = follower or Follower()
        self.set_topics(follower, topics)
        try:
            while True:
                try:
                    seconds = await look()
                except Refusal as refusal:
                    if refusal.code not in TEMPORARY:
                        raise
                    seconds = RETRY_SECONDS
                await follower.wait(rest, seconds)
        finally:
            self.set_topics(follower, ())

    def set_topics(self, follower: Follower, topics: Sequence[str]) -> None:
        """For a follower whose `look` has found that other topics matter now."""
        for topic in set(follower.topics).difference(topics):
            self._followers[topic].discard(follower)
            if not self._followers[topic]:
                del self._followers[topic]
        for topic in topics:
            self._followers.setdefault(topic, set()).add(follower)
        follower.topics = topics

    def _tell(self, topics: list[str] | None) -> None:
        for announced in {*self._listeners, *self._followers} if topics is None else topics:
            topic, _, length = announced.partition("@")
            for listener in tuple(self._listeners.get(topic, ())):
                listener(int(length) if length else inf)
            if followers := self._followers.get(topic):
                self._turns.add(topic, [one.wake for one in followers])
