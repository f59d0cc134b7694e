"""The hall as one process sees it: its services, and how they are wired together."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from atoll.hall.accounts.holding import accounts_holding
from atoll.hall.accounts.personal_data import PersonalData
from atoll.hall.accounts.service import Accounts
from atoll.hall.actors import OPERATOR
from atoll.hall.admission.holding import admission_holding
from atoll.hall.admission.service import Admission
from atoll.hall.backups import Backups
from atoll.hall.chat.holding import chat_holding
from atoll.hall.chat.service import Chat
from atoll.hall.classes.holding import classes_holding
from atoll.hall.classes.returns import Returns
from atoll.hall.classes.service import Classes
from atoll.hall.languages import Languages
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.holding import leagues_holding
from atoll.hall.leagues.recaps import Recaps
from atoll.hall.leagues.service import Leagues
from atoll.hall.moderation.downloads import Downloads
from atoll.hall.moderation.holding import moderation_holding
from atoll.hall.moderation.roles import Roles
from atoll.hall.moderation.service import Moderation
from atoll.hall.notifications.holding import notifications_holding
from atoll.hall.notifications.inbox import Inbox
from atoll.hall.notifications.reminders.jobs import ReminderJobs
from atoll.hall.notifications.reminders.service import Reminders
from atoll.hall.notifications.webhooks import Webhooks
from atoll.hall.pairing.holding import pairing_holding
from atoll.hall.pairing.jobs import PairingJobs
from atoll.hall.pairing.service import Pairing
from atoll.hall.puzzles.holding import puzzles_holding
from atoll.hall.puzzles.service import Puzzles
from atoll.hall.ratings.holding import ratings_holding
from atoll.hall.ratings.service import Ratings
from atoll.hall.runtime.feed import PlayerFeed
from atoll.hall.runtime.finished import FinishedGames
from atoll.hall.runtime.heartbeat import Heartbeat
from atoll.hall.runtime.outbox import Delivery, Outbox
from atoll.hall.runtime.runtime import Clock, Runtime
from atoll.hall.runtime.scheduler import OFTEN, Job, Scheduler
from atoll.hall.settings import HallSettings
from atoll.hall.tables.holding import tables_holding
from atoll.hall.tables.jobs import TableJobs
from atoll.hall.tables.presence import Presence
from atoll.hall.tables.service import Tables
from atoll.hall.tournaments.holding import tournaments_holding
from atoll.hall.tournaments.jobs import TournamentJobs
from atoll.hall.tournaments.service import Tournaments
from atoll.present.inbox import word_reminder
from atoll.present.sinkem.posts import word_post
from atoll.store.database import Database


class Hall:
    """Every way in calls these services, and nothing beneath them. Get one from `open`."""

    id = ""
    """The same in every process of one hall."""

    def __init__(self, database: Database, clock: Clock = time.time, server: bool = False) -> None:
        """Players depend on a `server` being up, so clocks make up for its absence."""
        self._runtime = runtime = Runtime(database, clock)
        self.epoch = database.epoch
        """Changes with each restore from a backup."""
        self.clock, self.limits, self.pools = clock, runtime.limits, runtime.pools
        self.spawn, self.turns = runtime.spawn, runtime.turns
        self.heartbeat = Heartbeat(runtime, server)

        # What features plug into.
        self.scheduler = scheduler = Scheduler(self.heartbeat)
        scheduler.register(Job("lock", runtime.check_not_locked, OFTEN))
        self.finished = finished = FinishedGames()
        presence = Presence(runtime, self.heartbeat)
        self.feed = PlayerFeed(runtime, presence)
        self.outbox = Outbox(runtime, scheduler)

        self.settings = HallSettings(runtime)
        self.admission = Admission(runtime)
        self.accounts = Accounts(runtime)
        self.roles = Roles(runtime, self.accounts.hashing)
        self.moderation = Moderation(runtime)
        self.downloads = Downloads(runtime, self.roles)
        self.personal_data = PersonalData(runtime)
        self.classes, self.returns = Classes(runtime), Returns(runtime)
        self.tables = Tables(runtime, self.feed, self.heartbeat, presence)
        TableJobs(runtime, self.tables, self.heartbeat, finished).register(scheduler)
        self.leagues = Leagues(runtime, scheduler, finished, self.heartbeat)
        self.recaps = Recaps(runtime, self.leagues.access)
        self.chat = Chat(runtime, self.leagues.access)
        self.ratings = Ratings(runtime, finished)
        self.webhooks = Webhooks(
            runtime, self.leagues.access, scheduler, finished, self.outbox, word_post
        )
        live, access = self.tables.live, self.leagues.access
        self.languages = Languages(runtime, access)
        self.pairing = Pairing(runtime, self.tables)
        PairingJobs(runtime).register(scheduler)
        self.tournaments = Tournaments(runtime)
        TournamentJobs(runtime, self.heartbeat).register(scheduler, finished)
        self.puzzles = Puzzles(runtime, access)
        self.inbox = Inbox(runtime, live, access)
        self.reminders = Reminders(runtime, self.outbox, access, word_reminder)
        ReminderJobs(runtime, self.outbox, live, access).register(scheduler, finished)

        self.holdings = runtime.holdings
        self.holdings.add(
            accounts_holding(runtime),
            admission_holding(),
            tournaments_holding(runtime),  # Before tables, since it may stop their games.
            tables_holding(runtime, live),
            pairing_holding(runtime),
            leagues_holding(runtime, access),
            ratings_holding(),
            chat_holding(),
            classes_holding(runtime),
            moderation_holding(runtime),
            puzzles_holding(),
            notifications_holding(runtime),
        )
        self.accounts.admin.register(scheduler)
        self.personal_data.register(scheduler)
        self.accounts.company.register(scheduler)
        self.backups = Backups(runtime)
        self.backups.register(scheduler)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, database: Database, clock: Clock = time.time, server: bool = False, jobs: bool = True
    ) -> AsyncIterator["Hall"]:
        """A process that runs no `jobs` leaves clocks, ratings and posts to those that do."""
        hall = cls(database, clock, server)
        try:
            hall._runtime.start()
            await hall.settings.follow_nameplate()
            await hall.admission.follow()
            await hall.languages.follow()
            if jobs:
                hall.id = await hall.settings.first_value("id", secrets.token_hex(4))
                await hall.leagues.queries.find(OPERATOR, MAIN)
                async with hall.scheduler.running():
                    yield hall
            else:
                yield hall
        finally:
            await hall._runtime.close()

    async def post_what_is_due(self) -> list[Delivery]:
        """The jobs that lead to posts, once: for a hall that no process keeps open."""
        await self.webhooks.queue_digests()
        await self.leagues.seasons.tell_of_finished()
        return await self.outbox.send_due()
