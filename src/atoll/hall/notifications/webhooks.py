"""Leagues' webhooks: each day's news and each season's end.

An organiser may set one at a well-known service, and the operator one anywhere. The operator's is
not the organiser's to see, replace or remove.
"""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.hall.actors import Operator
from atoll.hall.leagues import digest
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.digest import LogPart
from atoll.hall.leagues.jobs import SeasonJob
from atoll.hall.leagues.organising import Organiser
from atoll.hall.moderation.record import record
from atoll.hall.notifications import addresses, league_news
from atoll.hall.notifications.channel_post import ChannelPost
from atoll.hall.notifications.league_news import DayNews, LeagueReport, QueuedNews, SeasonNews
from atoll.hall.runtime.finished import FinishedGames, FinishedSeason
from atoll.hall.runtime.outbox import Delivery, Outbox
from atoll.hall.runtime.receipts import NO_RECEIPT
from atoll.hall.runtime.runtime import Runtime, log
from atoll.hall.runtime.scheduler import SELDOM, Job, Scheduler
from atoll.language import ENGLISH, gettext, language_named, speaking
from atoll.store import languages, leagues, outbox, webhooks
from atoll.store.database import Connection
from atoll.store.outbox import Post
from atoll.store.webhooks import CHANNEL, Webhook
from atoll.tasks import detached

_DAY = 86400


class WebhookStatus(NamedTuple):
    league: str
    service: str
    public_url: str | None
    """Without its secret part. An organiser gets none of the operator's."""
    by_operator: bool
    tried: float | None
    trouble: str | None
    waiting: int


class _Prepared(threading.local):
    """The days of a finished season that were untold when this thread looked, before writing."""

    asked: tuple[int, float] | None = None
    """The season's log, and until when its news had been told."""
    days: Sequence[LogPart] = ()


class Webhooks:
    """`posting` is imported only when needed: most halls have none, and a door must be quick."""

    def __init__(
        self,
        runtime: Runtime,
        access: LeagueAccess,
        scheduler: Scheduler,
        finished: FinishedGames,
        posts: Outbox,
        word_post: Callable[[LeagueReport], ChannelPost],
    ) -> None:
        self._word_post = word_post
        self._runtime, self._access, self._outbox = runtime, access, posts
        self._seasons = SeasonJob(runtime, access, finished)
        scheduler.register(Job("digests", self.queue_digests, SELDOM))
        self._prepared = _Prepared()
        finished.before_season(self._prepare_result)
        finished.on_season(self._queue_result)
        posts.register(CHANNEL, self._send, in_order=True)

    async def set(
        self, who: Organiser, league: int, url: str, service: str | None = None
    ) -> WebhookStatus:
        """It starts with yesterday's digest. Only the operator's word for `service` is taken."""

        def put() -> WebhookStatus:
            with self._access.reading(who, league, Right.ORGANISE) as (found, season):
                number, (begins, _) = season.number, digest.yesterday(season, found.clock())
            by_operator = isinstance(who, Operator)
            kind, address = _service(who, url, service), addresses.with_login_encoded(url)
            hook = Webhook(league, kind, address, number, begins, by_operator)
            with found.database.write(league) as connection:
                _check_theirs(connection, who, league)
                record(connection, who, found.clock(), "set_webhook", league=league)
                webhooks.put(connection, hook)
                outbox.start_over(connection, CHANNEL, str(league), found.clock())
                return _status(connection, who, hook)

        await self._runtime.rate_limit(self._runtime.limits.organising, who, NO_RECEIPT)
        return await self._runtime.run(put)

    async def status(self, who: Organiser, league: int) -> WebhookStatus | None:
        def read(connection: Connection) -> WebhookStatus | None:
            hook = webhooks.get(connection, league)
            return _status(connection, who, hook) if hook else None

        await self._runtime.look(self._access.check, who, league, Right.ORGANISE)
        return await self._runtime.read(read)

    async def every(self, who: Operator) -> list[WebhookStatus]:
        return await self._runtime.read(lambda c: [_status(c, who, h) for h in webhooks.every(c)])

    async def test(self, who: Organiser, league: int) -> str:
        """Post a line now. Return the service that took it."""
        runtime = self._runtime
        row = (await runtime.look(self._access.check, who, league, Right.ORGANISE)).row
        if not (hook := await runtime.read(webhooks.get, league)):
            raise no_webhook(who, row.name)
        await runtime.rate_limit(runtime.limits.test_posts, who, NO_RECEIPT)
        post = await runtime.read(lambda c: self._word(c, league, league_news.trial(c, row)))
        if trouble := (await detached(partial(self._deliver, hook, row.name, post))).trouble:
            why = gettext(
                "The webhook of {league} failed: {why}.", league=quote(row.name), why=trouble
            )
            raise Refusal("webhook_failed", why)
        return hook.service

    async def remove(self, who: Organiser, league: int) -> bool:
        """Say whether there was one."""

        def remove() -> bool:
            found = self._access.check(who, league, Right.ORGANISE)
            with found.database.write(league) as connection:
                _check_theirs(connection, who, league)
                if removed := webhooks.remove(connection, league):
                    record(connection, who, found.clock(), "removed_webhook", league=league)
                return removed

        await self._runtime.rate_limit(self._runtime.limits.organising, who, NO_RECEIPT)
        return await self._runtime.run(remove)

    async def queue_digests(self) -> None:
        for hook in await self._runtime.read(webhooks.every):
            if await self._runtime.run(self._is_behind, hook):
                await self._seasons.tell_of_finished()  # An earlier season's posts come first.
                await self._runtime.run(self._queue_days, hook.league)

    def _is_behind(self, hook: Webhook) -> bool:
        # This also ends a season whose time is up.
        with self._access.load(hook.league).season() as season:
            _, ends = digest.yesterday(season, self._runtime.clock())
        return hook.told_until < ends or self._is_ahead(hook)

    def _is_ahead(self, hook: Webhook) -> bool:
        """A mark far in the future was left by a wrong clock, and would silence the league."""
        return hook.told_until > self._runtime.clock() + _DAY

    def _queue_days(self, league: int) -> None:
        """One post for each day of the running season that is over and has had none."""
        found, posts = self._access.load(league), []
        with found.season() as season:
            begins, ends = digest.yesterday(season, self._runtime.clock())
            number, latest = season.number, season.shots[-1].at if season.shots else -inf
        with found.database.read() as connection:
            hook = webhooks.get(connection, league)
            if not hook or webhooks.awaits_a_result(connection, league):
                return
            since = begins if self._is_ahead(hook) else hook.told_until
            if since >= ends:
                return
            if latest >= since:
                season_log = leagues.season_logs(connection, league)[number - 1]
                days = digest.read_days(connection, season_log, (since, ends))
                posts = [DayNews(season_log, day.part) for day in days]
        with found.database.write() as connection:
            self._queue(connection, hook, ends, posts)

    def _prepare_result(self, connection: Connection, season: FinishedSeason) -> None:
        """Replaying a large season takes most of a second, which no move should wait for."""
        self._prepared.asked = None
        if (hook := webhooks.get(connection, season.league)) and (
            season.scoreboard.season >= hook.season
        ):
            self._untold_days(connection, season.log, hook.told_until)

    def _untold_days(self, connection: Connection, log: int, since: float) -> Sequence[LogPart]:
        if self._prepared.asked != (log, since):
            days = [day.part for day in digest.read_days(connection, log, (since, inf))]
            self._prepared.asked, self._prepared.days = (log, since), days
        return self._prepared.days

    def _queue_result(self, connection: Connection, season: FinishedSeason) -> None:
        while hook := webhooks.get(connection, season.league):
            if season.scoreboard.season < hook.season:
                return
            days = self._untold_days(connection, season.log, hook.told_until)
            posts: list[QueuedNews] = [DayNews(season.log, day) for day in days[:-1]]
            posts.append(SeasonNews(season.log, days[-1] if days else None))
            if self._queue(connection, hook, max(hook.told_until, season.at), posts):
                return

    def _queue(
        self, connection: Connection, hook: Webhook, until: float, posts: Sequence[QueuedNews]
    ) -> bool:
        """Say whether they were queued, as they are unless another process has told more."""
        if first := webhooks.advance(connection, hook, until):
            for post in posts:
                self._outbox.add(connection, CHANNEL, str(hook.league), league_news.stored(post))
        return first

    def _send(self, post: Post) -> Delivery | None:
        league = int(post.address)
        with self._runtime.database.read() as connection:
            hook, row = webhooks.get(connection, league), leagues.get(connection, league)
            if not (hook and row):
                return None
            news = league_news.report(connection, row, post.body)
            worded = news if isinstance(news, ChannelPost) else self._word(connection, league, news)
        delivery = self._deliver(hook, row.name, worded)
        if delivery.trouble:
            log.warning("The webhook of %s failed: %s.", quote(row.name), delivery.trouble)
        return delivery

    def _word(self, connection: Connection, league: int, report: LeagueReport) -> ChannelPost:
        with speaking(language_named(languages.of_league(connection, league)) or ENGLISH):
            return self._word_post(report)

    def _deliver(self, hook: Webhook, league: str, post: ChannelPost) -> Delivery:
        from atoll.hall.notifications.posting import send

        to = f"the webhook of {quote(league)}"  # untranslated: for the log.
        with speaking(ENGLISH):  # Its trouble is stored, and logged.
            delivery = send(to, hook.service, hook.url, post)
        with self._runtime.database.write() as connection:
            webhooks.note_try(connection, hook, self._runtime.clock(), delivery.trouble)
        return delivery


def no_webhook(who: Organiser, league: str) -> Refusal:
    why = gettext("The league {league} has no webhook.", league=quote(league))
    if isinstance(who, Operator):
        why += " " + gettext("See 'atoll admin webhook set'.")
    return Refusal("no_webhook", why)


def _service(who: Organiser, url: str, named: str | None) -> str:
    if not isinstance(who, Operator):
        return addresses.service_for_organiser(url)
    if (service := addresses.service_for_operator(url, named)) == "apprise":
        from atoll.hall.notifications.posting import check_apprise_url

        check_apprise_url(addresses.with_login_encoded(url))
    return service


def _check_theirs(connection: Connection, who: Organiser, league: int) -> None:
    hook = webhooks.get(connection, league)
    if hook and hook.by_operator and not isinstance(who, Operator):
        why = gettext("The hall's operator set this league's webhook. Ask them to change it.")
        raise Refusal("not_allowed", why)


def _status(connection: Connection, who: Organiser, hook: Webhook) -> WebhookStatus:
    row = leagues.get(connection, hook.league)
    assert row, "a webhook's row refers to its league"
    shown = isinstance(who, Operator) or not hook.by_operator
    return WebhookStatus(
        row.name,
        hook.service,
        addresses.public_part(hook.service, hook.url) if shown else None,
        bool(hook.by_operator),
        hook.tried,
        hook.trouble,
        outbox.waiting(connection, CHANNEL, str(hook.league)),
    )
