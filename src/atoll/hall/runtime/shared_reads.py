"""Reads whose answer is the same for everybody, done once for all who ask at the same time."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from itertools import count
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

from atoll.language import current_language

Answer = TypeVar("Answer")

_MOST_KEPT = 100


class SharedReads:
    """An answer is never older than the question, so a caller always sees their own writes.

    Those who ask while a read is under way share the next one. Nobody may change an answer.
    Only readers of one language share it, since even a bot's name is in a language.
    """

    def __init__(self, read: Callable[..., Awaitable[Any]]) -> None:
        self._read = read
        self.now = count().__next__
        """Gives a moment, later than any that it gave before."""
        self._answers: LRUCache[Hashable, tuple[int, Any]] = LRUCache(_MOST_KEPT)
        """Each with the moment at which its read began."""
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def read(self, key: Hashable, query: Callable[..., Answer], *arguments: object) -> Answer:
        """What `query(connection, *arguments)` gives. `key` names both."""
        return cast(Answer, await self.renew(key, lambda _: self._read(query, *arguments)))

    async def renew(
        self,
        key: Hashable,
        work: Callable[[Answer | None], Awaitable[Answer]],
        since: int | None = None,
    ) -> Answer:
        """As `read`, for work that is given its last answer, which may still hold.

        With `since`, such as the moment of the latest signal, any read begun after that will do.
        """
        since, key = self.now() if since is None else since, (key, current_language())
        async with self._turns.setdefault(key, asyncio.Lock()):
            began, answer = self._answers.get(key, (-1, None))
            if began < since:
                began = self.now()
                answer = await work(answer)
                self._answers[key] = began, answer
            return cast(Answer, answer)
