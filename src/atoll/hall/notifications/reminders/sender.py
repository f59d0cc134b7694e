"""Taking a reminder from the outbox to its device, if the player still wants it."""

from hashlib import sha256
from math import inf

from msgspec import json

from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.notifications.reminders import ntfy
from atoll.hall.notifications.reminders.quiet_hours import quiet_until
from atoll.hall.notifications.reminders.reminder import Notice, Reminder, WordReminder, compose
from atoll.hall.runtime.outbox import Delivery, Outcome, Postponed
from atoll.hall.runtime.runtime import Runtime, log
from atoll.language import ENGLISH, language_named, speaking
from atoll.store import (
    company_logins,
    credentials,
    hall_settings,
    languages,
    players,
    receipts,
    reminders,
)
from atoll.store.database import Connection
from atoll.store.outbox import Post
from atoll.store.reminders import Device, ReminderChoices

PUSH_KEY, NTFY_SERVER = "push key", "ntfy server"  # untranslated
"""Among the hall's settings, and so in its backups."""
_RENEWAL_SECONDS = 60
"""A browser may be renewing its subscription just as the old one is refused."""


class ReminderSender:
    """Every method blocks."""

    def __init__(self, runtime: Runtime, access: LeagueAccess, word: WordReminder) -> None:
        self._word = word
        self._database, self._clock, self._access = runtime.database, runtime.clock, access

    def send(self, post: Post) -> Outcome:
        reminder = json.decode(post.body, type=Reminder)
        with self._database.read() as connection:
            device = reminders.device(connection, int(post.address))
            if not device or not is_in_use(connection, device):
                return None
            player = players.get(connection, device.player)
            choices = reminders.choices(connection, device.player) or ReminderChoices()
            language = language_named(languages.for_reminders(connection, device.player))
        if not player or player.banned or reminder.kind not in choices.kinds:
            return None
        with speaking(language or ENGLISH):
            notice = compose(
                self._database, self._access, device.player, reminder, self._clock(), self._word
            )
        if not isinstance(notice, Notice):
            return notice
        now = self._clock()  # Read afterwards, since `not_before` may be the moment of composing.
        if device.expired:
            return Postponed(inf)  # A renewal wakes it.
        if (until := quiet_until(choices, now)) is not None:
            return Postponed(until)
        if notice.not_before > now:
            return Postponed(notice.not_before)
        delivery, expired = self._deliver(device, notice)
        return Postponed(now + _RENEWAL_SECONDS) if expired else delivery

    def deliver(self, device: Device, notice: Notice) -> Delivery:
        """Send it now, whatever the hour."""
        return self._deliver(device, notice)[0]

    def _deliver(self, device: Device, notice: Notice) -> tuple[Delivery, bool]:
        """Also say whether the subscription turned out to have expired."""
        with self._database.read() as connection:
            link, key, server = (
                hall_settings.get(connection, name) or ""
                for name in ("link", PUSH_KEY, NTFY_SERVER)
            )
        if device.kind == "ntfy":
            delivery = ntfy.send(server, device.address, notice, link)
        else:
            from atoll.hall.notifications.reminders import push

            delivery, status = push.send(device, notice, key, link)
            if status in push.GONE:
                with self._database.write() as connection:
                    if reminders.mark_expired(connection, device):
                        receipts.claim(connection, _expiry(device), self._clock())
                return delivery, True
        if delivery.trouble:
            log.warning("A reminder to %s failed: %s.", delivery.to, delivery.trouble)
        return delivery, False


def is_in_use(connection: Connection, device: Device) -> bool:
    """Whether reminders are kept for it.

    A browser that was signed out may have gone to somebody else. A browser whose subscription has
    expired may renew it at any time, but its reminders wait only while a receipt is kept: a week.
    """
    if device.expired and not receipts.find(connection, _expiry(device)):
        return False
    if company_logins.is_shut_out(connection, device.player):
        return False
    return not device.credential or credentials.get(connection, device.credential) is not None


def _expiry(device: Device) -> str:
    digest = sha256(device.address.encode()).hexdigest()
    return f"push ended:{device.credential}:{digest}"  # untranslated
