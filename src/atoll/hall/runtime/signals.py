"""Hints that something in the database is worth reading again. They never carry the data."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf
from typing import NoReturn

from atoll.games.refusal import Refusal
from atoll.store.database import Database

TEMPORARY = ("unavailable", "restored", "busy")
"""The codes of refusals that trying again may cure."""
RETRY_SECONDS = 0.5
_WOKEN_AT_ONCE, _BETWEEN_WAKINGS = 40, 0.015
"""A crowd that follows one topic is woken a few at a time, so that play goes on meanwhile."""

Listener = Callable[[float], None]
"""Is told how long the topic's log has grown, or infinity where that is not known."""


class Signals:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._followers: dict[str, set[asyncio.Event]] = {}
        self._to_wake: dict[str, dict[asyncio.Event, None]] = {}
        """For each topic, the followers who have yet to hear of it, in order."""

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
        signalled: asyncio.Event | None = None,
    ) -> NoReturn:
        """Call `look` now, and after each signal, until cancelled. Calls are `rest` seconds apart.

        `look` may return the seconds after which it wants calling anyway. While the database is
        out of reach it is tried again and again. Setting `signalled` counts as a signal.
        """
        woken = signalled or asyncio.Event()
        for topic in topics:
            self._followers.setdefault(topic, set()).add(woken)
        try:
            while True:
                woken.clear()
                try:
                    seconds = await look()
                except Refusal as refusal:
                    if refusal.code not in TEMPORARY:
                        raise
                    seconds = RETRY_SECONDS
                await asyncio.sleep(rest)
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await woken.wait()
        finally:
            for topic in set(topics):
                self._followers[topic].discard(woken)
                if not self._followers[topic]:
                    del self._followers[topic]

    def _tell(self, topics: list[str] | None) -> None:
        for announced in {*self._listeners, *self._followers} if topics is None else topics:
            topic, _, length = announced.partition("@")
            for listener in tuple(self._listeners.get(topic, ())):
                listener(int(length) if length else inf)
            if followers := self._followers.get(topic):
                waking = topic in self._to_wake
                self._to_wake.setdefault(topic, {}).update(dict.fromkeys(followers))
                if not waking:
                    self._wake_some(topic)

    def _wake_some(self, topic: str) -> None:
        waiting = self._to_wake[topic]
        for woken in list(islice(waiting, _WOKEN_AT_ONCE)):
            del waiting[woken]
            woken.set()
        if waiting:
            asyncio.get_running_loop().call_later(_BETWEEN_WAKINGS, self._wake_some, topic)
        else:
            del self._to_wake[topic]
