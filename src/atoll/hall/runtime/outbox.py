"""The one way out of the hall, for posts to other services.

A post is stored in the transaction that causes it, and sent later by whichever process claims it.
No lock is held while the other side answers, so play never waits for one.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from atoll.hall.runtime.runtime import Runtime, log
from atoll.hall.runtime.scheduler import SELDOM, Job, Scheduler
from atoll.store import outbox
from atoll.store.database import Connection
from atoll.store.outbox import Post
from atoll.tasks import detached

RETRY_SECONDS = 60, 5 * 60, 30 * 60, 3 * 3600
"""The waits between tries. Each is longer than a try can take."""

_LONGEST_WAIT = max(RETRY_SECONDS)
"""A post that is due later than this was timed by a clock set ahead, and counts as due now."""
_SHORTEST_WAIT = 1
"""So that a sender which names a time in the past can't make the outbox spin."""
_CLOCK_DRIFT = 60
_AT_ONCE = 8
_READ_AHEAD = 200
_GAP_SECONDS = 0.01
"""Between the starts of a batch's posts. Each takes about 3 ms of the processor from play."""
_LONGEST_REST = 1
_GOODBYE_SECONDS = 2


class Delivery(NamedTuple):
    to: str
    """In words that hold no secret."""
    trouble: str | None = None
    final: bool = False
    """Whether trying again can't cure the trouble."""
    retry_after: float = 0
    """The seconds that the other side asked for."""


class Postponed(NamedTuple):
    """Nothing was sent, and it counts as no try. The sender may be asked again sooner."""

    until: float


Outcome = Delivery | Postponed | None
"""None says that the post is no longer wanted."""
Sender = Callable[[Post], Outcome]
"""Blocks while it tries once."""


class Outbox:
    def __init__(self, runtime: Runtime, scheduler: Scheduler) -> None:
        self._runtime = runtime
        self._senders: dict[str, Sender] = {}
        self._in_order: list[str] = []
        scheduler.register(Job("outbox", self.send_due, SELDOM))

    def register(self, channel: str, sender: Sender, in_order: bool = False) -> None:
        """With `in_order`, a post waits until earlier ones to its address are sent or dropped."""
        self._senders[channel] = sender
        if in_order:
            self._in_order.append(channel)

    def add(
        self, connection: Connection, channel: str, address: str, body: str, delay: float = 0
    ) -> None:
        outbox.add(connection, channel, address, body, self._runtime.clock() + delay)

    async def send_due(self) -> list[Delivery]:
        """Oldest first, one at a time to each address. After a failure its others wait a round."""
        runtime, deliveries = self._runtime, []
        failing: set[tuple[str, str]] = set()
        while batch := await runtime.read(self._next_batch, failing):
            began, sending = time.monotonic(), asyncio.ensure_future(self._send(batch))
            try:
                sent = await asyncio.shield(sending)
            finally:
                # A hall that closes now would otherwise send these again when it next opens.
                await asyncio.wait([sending], timeout=_GOODBYE_SECONDS)
                sending.cancel()
            for post, outcome in sent:
                if isinstance(outcome, Delivery):
                    deliveries.append(outcome)
                    failing |= {(post.channel, post.address)} if outcome.trouble else set()
            if len(batch) == _AT_ONCE:
                # The busier the computer, the longer a batch takes, and the more play needs a rest.
                await asyncio.sleep(min(time.monotonic() - began, _LONGEST_REST))
        return deliveries

    def _next_batch(self, connection: Connection, skipped: set[tuple[str, str]]) -> list[Post]:
        now, longest = self._runtime.clock(), _LONGEST_WAIT + _CLOCK_DRIFT
        first: dict[tuple[str, str], Post] = {}
        for post in outbox.due(connection, now, _READ_AHEAD, longest, self._in_order):
            if (post.channel, post.address) not in skipped:
                first.setdefault((post.channel, post.address), post)
        return list(first.values())[:_AT_ONCE]

    async def _send(self, batch: list[Post]) -> list[tuple[Post, Outcome]]:
        claimed = await self._runtime.write(self._claim, batch)
        tries = []
        for post in claimed:
            tries.append(detached(partial(self._try, post)))
            await asyncio.sleep(_GAP_SECONDS)
        sent = list(zip(claimed, await asyncio.gather(*tries), strict=True))
        if sent:
            await self._runtime.write(self._settle, sent)
        return sent

    def _claim(self, connection: Connection, batch: list[Post]) -> list[Post]:
        """The try is counted before it is made, so a crash can't make it go on for ever."""
        now, claimed = self._runtime.clock(), []
        for post in batch:
            if post.tries > len(RETRY_SECONDS):
                outbox.remove(connection, post)
            elif now < (held := outbox.held_until(connection, post)) <= now + _LONGEST_WAIT:
                outbox.put_off(connection, post, held, post.tries)
            elif outbox.claim(connection, post, now + _wait_after(post)):
                claimed.append(post)
        return claimed

    def _try(self, post: Post) -> Outcome:
        try:
            return self._senders[post.channel](post)
        except Exception as error:
            # Only its kind, since its text may hold an address that is a secret.
            log.warning("A post by %s failed with %s.", post.channel, type(error).__name__)
            return Delivery(f"a {post.channel}", "the hall could not send it")

    def _settle(self, connection: Connection, sent: list[tuple[Post, Outcome]]) -> None:
        now = self._runtime.clock()
        for post, outcome in sent:
            failed = isinstance(outcome, Delivery) and outcome.trouble
            if failed and not outbox.is_still_claimed(connection, post):
                continue  # Its address was changed during the try, and the new one hasn't failed.
            if isinstance(outcome, Postponed):
                until = min(max(outcome.until, now + _SHORTEST_WAIT), now + _LONGEST_WAIT)
                outbox.put_off(connection, post, until, post.tries)
            elif (
                outcome
                and outcome.trouble
                and not outcome.final
                and post.tries < len(RETRY_SECONDS)
            ):
                asked = now + min(outcome.retry_after, _LONGEST_WAIT)
                outbox.put_off(
                    connection, post, max(asked, now + _wait_after(post)), post.tries + 1
                )
                if outcome.retry_after:
                    outbox.hold(connection, post.channel, post.address, asked, now)
            else:
                outbox.remove(connection, post)


def _wait_after(post: Post) -> float:
    return RETRY_SECONDS[min(post.tries, len(RETRY_SECONDS) - 1)]
