"""How often things may be done. Each process counts for itself."""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network

from cachetools import LRUCache

from atoll.games.refusal import Refusal
from atoll.language import gettext


class Rate:
    """A burst at once, and then one more every so many seconds, for each key."""

    def __init__(self, too_many: Callable[[], str], burst: int, seconds: float) -> None:
        self._too_many, self._burst, self._seconds = too_many, burst, seconds
        self._paid_until: LRUCache[Hashable, float] = LRUCache(50_000)

    def take(self, key: Hashable, cost: int = 1) -> None:
        now = time.monotonic()
        paid_until = max(now, self._paid_until.get(key, now)) + cost * self._seconds
        if (wait := paid_until - now - self._burst * self._seconds) > 1e-6:
            when = gettext("Try again in {seconds} s.", seconds=math.ceil(wait))
            raise Refusal("too_fast", f"{self._too_many()} {when}")
        self._paid_until[key] = paid_until

    def charge(self, key: Hashable, cost: int) -> None:
        """After `take`, for a cost that is known only afterwards. It counts against the next."""
        if key in self._paid_until:
            self._paid_until[key] += cost * self._seconds

    def give_back(self, key: Hashable) -> None:
        if key in self._paid_until:
            self._paid_until[key] -= self._seconds


class MostAtOnce:
    """At most so many at once, for each key."""

    def __init__(self, too_many: Callable[[], str], most: int) -> None:
        self._too_many, self._most = too_many, most
        self._counts: Counter[Hashable] = Counter()

    @property
    def total(self) -> int:
        return self._counts.total()

    @contextmanager
    def hold(self, key: Hashable) -> Iterator[None]:
        if self._counts[key] >= self._most:
            most = gettext("The most is {most}.", most=self._most)
            raise Refusal("too_many", f"{self._too_many()} {most}")
        self._counts[key] += 1
        try:
            yield
        finally:
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]


class Limits:
    """Those by address leave room for a school behind one. The manual's hosting page lists them."""

    def __init__(self) -> None:
        self.sign_ups = Rate(lambda: gettext("Too many new players from this address."), 300, 6)
        self.guesses = Rate(lambda: gettext("Too many failed sign-ins from this address."), 300, 1)
        self.guesses_at_name = Rate(
            lambda: gettext("Too many failed sign-ins under this name."), 10, 30
        )
        self.card_guesses = Rate(lambda: gettext("Too many wrong codes. Scan the card."), 20, 600)
        """By address, and by how the code begins."""
        self.card_uses = Rate(lambda: gettext("Too many sign-ins with this card."), 60, 5)
        self.return_requests = Rate(lambda: gettext("Too many requests to be let in."), 120, 10)
        self.passwords = Rate(lambda: gettext("Too many changes of password."), 10, 30)
        self.secrets = Rate(lambda: gettext("Too many new tokens and codes."), 30, 10)
        self.bot_accounts = Rate(lambda: gettext("Too many new bots."), 10, 600)
        self.exports = Rate(lambda: gettext("Too many exports."), 5, 60)
        self.scrubs = Rate(str, 5, 60)
        """Of the database's files, after deletions. One that is refused is done later."""
        self.tables = Rate(lambda: gettext("Too many new tables."), 30, 2)
        self.leagues = Rate(lambda: gettext("Too many new leagues."), 5, 60)
        self.organising = Rate(
            lambda: gettext("Too many changes to leagues and tournaments."), 120, 1
        )
        self.practice = Rate(lambda: gettext("Too many starts of practice."), 120, 1)
        self.reminders = Rate(lambda: gettext("Too many changes to reminders."), 60, 2)
        self.test_posts = Rate(lambda: gettext("Too many tests."), 5, 30)
        self.seating = Rate(lambda: gettext("Too many changes of seat and take-backs."), 120, 0.5)
        self.challenges = Rate(lambda: gettext("Too many challenges and blocks."), 20, 10)
        self.tournaments = Rate(lambda: gettext("Too many new tournaments."), 10, 60)
        self.codes = Rate(lambda: gettext("Too many wrong tournament codes."), 300, 1)
        self.puzzles = Rate(lambda: gettext("Too many puzzle moves."), 300, 0.2)
        self.chat = Rate(lambda: gettext("Too many messages."), 10, 2)
        self.reports = Rate(lambda: gettext("Too many reports."), 20, 30)
        self.thinking = Rate(lambda: gettext("Too many hints and reviews."), 60, 1)
        self.replays = Rate(lambda: gettext("Too many replays and lists."), 600, 0.05)
        self.zones = Rate(lambda: gettext("Too many looks at leagues."), 20_000, 0.001)
        """A look costs as many as the zones that it gives."""
        self.connections = MostAtOnce(lambda: gettext("Too many connections of this player."), 32)
        self.strangers = MostAtOnce(
            lambda: gettext("Too many connections from this address."), 1000
        )

    def count_connections(self) -> int:
        return self.connections.total + self.strangers.total


def network(address: str) -> str:
    """One subscriber has a whole IPv6 /64."""
    try:
        host = IPv6Address(address)
    except ValueError:
        return address
    return str(host.ipv4_mapped or IPv6Network((int(host), 64), strict=False))
