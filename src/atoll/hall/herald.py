"""Telling leagues' webhooks of each day's news and each season's end.

Every process runs one. A post is queued, and each try at it is claimed, by a write that only one
of them can win. No lock is held while a webhook answers.
"""

import logging
import threading
from contextlib import suppress
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.hall import digest
from atoll.hall.league import Clock, League
from atoll.store import leagues, webhooks
from atoll.store.database import Database
from atoll.store.webhooks import Post, Webhook

RETRY_SECONDS = 60, 5 * 60, 30 * 60, 3 * 3600
"""The waits between tries. Each is longer than a try can take."""

_ROUND_SECONDS = 2
_LEADERS = 10
_DAY = 86400

log = logging.getLogger("atoll")


class Delivery(NamedTuple):
    league: str
    trouble: str | None


class Herald:
    """For one thread at a time. Its methods block on the database and the network."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._leagues: dict[int, League] = {}

    def start(self, stop: threading.Event) -> None:
        """In a thread of its own, which neither play nor the end of the program waits for."""

        def keep() -> None:
            while not stop.wait(_ROUND_SECONDS):
                try:
                    with suppress(Refusal):  # The timekeeper reports trouble with the database.
                        for league, trouble in self.make_round():
                            if trouble:
                                log.warning("The webhook of %s failed: %s.", quote(league), trouble)
                except Exception:
                    log.exception("Posting to webhooks failed, and goes on.")

        threading.Thread(target=keep, name="atoll-herald", daemon=True).start()

    def make_round(self) -> list[Delivery]:
        with self._database.read() as connection:
            hooks = webhooks.every(connection)
        deliveries = []
        for hook in hooks:
            league = self._league(hook.league)
            self._queue(hook, league)
            while post := self._claim(hook):
                trouble = self._send(hook, post)
                deliveries.append(Delivery(league.name, trouble))
                if trouble:
                    break
        return deliveries

    def _league(self, league: int) -> League:
        if league not in self._leagues:
            with self._database.read() as connection:
                charter = leagues.charter(connection, league)
            assert charter, "a webhook's row refers to its league"
            self._leagues[league] = League(self._database, charter.row, self._clock)
        return self._leagues[league]

    def _queue(self, hook: Webhook, league: League) -> None:
        now = self._clock()
        with league.running() as season:
            number, (_, day_end) = season.number, digest.yesterday(season.calendar, now)
        # A mark far in the future was left by a wrong clock, and would silence the league.
        new_day = not day_end <= hook.told_until <= now + _DAY
        if not new_day and number == hook.season:
            return
        league.reread_names()
        texts = [_daily(league, now)] if new_day else []
        texts += [_final(league, ended) for ended in range(hook.season, number)]
        with self._database.write() as connection:
            if webhooks.advance(connection, hook, number, day_end if new_day else hook.told_until):
                for text in filter(None, texts):
                    webhooks.add_post(connection, league.id, text, now)

    def _claim(self, hook: Webhook) -> Post | None:
        """The try is counted before it is made, so a crash can't make it go on for ever."""
        now = self._clock()
        with self._database.read() as connection:
            if not webhooks.due_post(connection, hook.league, now):
                return None
        with self._database.write() as connection:
            if post := webhooks.due_post(connection, hook.league, now):
                if post.tries < len(RETRY_SECONDS):
                    webhooks.put_off(connection, post.id, now + RETRY_SECONDS[post.tries])
                else:
                    webhooks.remove_post(connection, post.id)
        return post

    def _send(self, hook: Webhook, post: Post) -> str | None:
        from atoll.hall import webhook  # Most halls have none, and a door has a second to start.

        trouble = webhook.post(hook.service, hook.url, post.text)
        with self._database.write() as connection:
            webhooks.note_try(connection, hook.league, self._clock(), trouble)
            if not trouble:
                webhooks.remove_post(connection, post.id)
        return trouble


def set_webhook(league: League, service: str, url: str) -> None:
    """It starts with yesterday's digest, and the end of the running season."""
    with league.running() as season:
        begins, _ = digest.yesterday(season.calendar, league.clock())
        hook = Webhook(league.id, service, url, season.number, begins)
    with league.database.write() as connection:
        webhooks.put(connection, hook)


def _daily(league: League, now: float) -> str:
    """Nothing, after a day without shots."""
    told = digest.read_digest(league, now)
    if not told.news:
        return ""
    lines = [f"Sink'em, league {told.league}: {told.day}", *told.news]
    if leaders := digest.tell_leaders(told.scoreboard, _LEADERS):
        lines += ["", f"Season {told.scoreboard.season}, so far", *leaders]
    return "\n".join(lines)


def _final(league: League, number: int) -> str:
    with league.season(number) as season:
        board = league.scoreboard(season)
    heading = f"Sink'em, league {league.name}: {digest.tell_end(board)}"
    return "\n".join([heading, *digest.tell_leaders(board, _LEADERS)])
