"""A player's reminders: where they go, which kinds, and when not. Nobody has any until they ask."""

from collections.abc import Mapping
from dataclasses import replace as replace_device
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from msgspec.structs import replace

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, refusal_of
from atoll.games.sinkem.options import check_timezone
from atoll.hall.accounts import let_in
from atoll.hall.accounts.credentials import token_behind
from atoll.hall.actors import Actor, Operator, check_actor
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.leagues.defaults import computer_timezone
from atoll.hall.moderation.record import record
from atoll.hall.notifications.reminders import ntfy
from atoll.hall.notifications.reminders.reminder import CHANNEL, Notice, WordReminder
from atoll.hall.notifications.reminders.sender import (
    NTFY_SERVER,
    PUSH_KEY,
    ReminderSender,
    is_in_use,
)
from atoll.hall.runtime.outbox import Outbox
from atoll.hall.runtime.runtime import Runtime
from atoll.language import current_language, gettext, ngettext
from atoll.store import credentials, hall_settings, languages, players, reminders
from atoll.store import outbox as waiting
from atoll.store.database import Connection, announce
from atoll.store.reminders import Device, DeviceKind
from atoll.store.reminders import ReminderChoices as ReminderChoices
from atoll.store.reminders import ReminderKind as ReminderKind
from atoll.tasks import detached

MOST_DEVICES = 10


class ListedDevice(NamedTuple):
    id: int
    kind: DeviceKind
    label: str
    created: float
    url: str | None
    """An ntfy topic's, to subscribe to."""
    this_one: bool
    """Whether it is the browser that is asking."""


class ReminderSettings(NamedTuple):
    choices: ReminderChoices
    devices: list[ListedDevice]
    ntfy_server: str | None
    """None if the operator has named none."""


class Reminders:
    def __init__(
        self, runtime: Runtime, outbox: Outbox, access: LeagueAccess, word: WordReminder
    ) -> None:
        self._runtime, self._sender = runtime, ReminderSender(runtime, access, word)
        outbox.register(CHANNEL, self._sender.send)

    async def settings(self, actor: Actor) -> ReminderSettings:
        def read(connection: Connection) -> ReminderSettings:
            check_actor(connection, actor)
            server = hall_settings.get(connection, NTFY_SERVER)
            server = ntfy.public_part(server) if server else None
            own = _added_by(connection, actor)
            listed = [
                ListedDevice(
                    one.id,
                    one.kind,
                    one.label,
                    one.created,
                    f"{server}/{one.address}" if one.kind == "ntfy" and one in own else None,
                    one.kind == "push" and one.credential == actor.credential,
                )
                for one in _within_reach(connection, actor, self._runtime.clock())
                if is_in_use(connection, one) and not one.expired
            ]
            return ReminderSettings(_choices(connection, actor), listed, server)

        return await self._runtime.read(read)

    async def choose(self, actor: Actor, changes: Mapping[str, Any]) -> None:
        """`changes` are fields of `ReminderChoices`. The others stay as they are."""

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            chosen = replace(before := _choices(connection, actor), **changes)
            check_timezone(chosen.timezone)
            if not {chosen.quiet_from, chosen.quiet_until} <= set(range(24)):
                raise Refusal(
                    "bad_option", gettext("Quiet hours begin and end at an hour from 0 to 23.")
                )
            reminders.set_choices(connection, actor.id, chosen)
            announce(connection, players.feed_topic(actor.id))
            if replace(chosen, kinds=before.kinds) != before:  # The quiet hours have changed.
                for one in reminders.devices_of(connection, actor.id):
                    waiting.wake(connection, CHANNEL, str(one.id), self._runtime.clock())

        self._runtime.limits.reminders.take(actor.id)
        await self._runtime.write(write)

    async def push_key(self) -> str:
        """The public half. The key is made once, since every subscription is bound to it."""
        runtime = self._runtime
        await runtime.look(import_module, "atoll.hall.notifications.reminders.push")
        from atoll.hall.notifications.reminders import push

        key = await runtime.read(hall_settings.get, PUSH_KEY)
        key = key or await runtime.write(hall_settings.setdefault, PUSH_KEY, push.new_key())
        return push.public_key(key)

    async def add_browser(
        self,
        actor: Actor,
        endpoint: str,
        p256dh: str,
        auth: str,
        label: str,
        timezone: str | None,
        replaces: str | None = None,
    ) -> None:
        """It lasts as long as this sign-in. `timezone` counts if the player has chosen none.

        A browser that renews by itself gives `replaces`, and is refused if it was removed. It may
        not know its latest endpoint, so it is recognised by its sign-in.
        """

        def write(connection: Connection) -> None:
            kept = new if replaces is None else _renewed(connection, actor, new)
            _add(connection, actor, kept, timezone, now)

        await self.push_key()
        from atoll.hall.notifications.reminders import push

        keys, now = push.check_subscription(endpoint, p256dh, auth), self._runtime.clock()
        new = Device(0, actor.id, "push", endpoint, keys, clean_name(label), actor.credential, now)
        self._runtime.limits.reminders.take(actor.id)
        await self._runtime.write(write)

    async def add_topic(self, actor: Actor, timezone: str | None = None) -> None:
        """A private ntfy topic, in place of any that the player had.

        One that is made by way of a token, a card or an organiser's link ends with that sign-in.
        """

        def write(connection: Connection) -> None:
            if not hall_settings.get(connection, NTFY_SERVER):
                raise Refusal("no_ntfy", gettext("This hall's operator has named no ntfy server."))
            is_let_in = let_in.mark_of(connection, actor)
            ends_with = actor.credential if is_let_in else token_behind(connection, actor)
            _add(
                connection, actor, replace_device(new, credential=ends_with), timezone, new.created
            )

        new = Device(0, actor.id, "ntfy", ntfy.new_topic(), "", "ntfy", None, self._runtime.clock())
        self._runtime.limits.reminders.take(actor.id)
        await self._runtime.write(write)

    async def remove_device(self, actor: Actor, device: int) -> None:
        def write(connection: Connection) -> None:
            found = _own_device(connection, actor, device, self._runtime.clock())
            reminders.remove_device(connection, actor.id, found.id)
            announce(connection, players.feed_topic(actor.id))

        await self._runtime.write(write)

    async def test(self, actor: Actor, device: int) -> None:
        """Send one now, whatever the hour."""
        found = await self._runtime.read(_own_device, actor, device, self._runtime.clock())
        self._runtime.limits.test_posts.take(actor.id)
        test = Notice("Atoll", gettext("Reminders are on. This is how they look."), "account", 600)
        if trouble := (await detached(partial(self._sender.deliver, found, test))).trouble:
            raise Refusal(
                "reminder_failed",
                gettext("The test was not delivered: {trouble}.", trouble=trouble),
            )

    async def ntfy_server(self, _: Operator) -> str | None:
        server = await self._runtime.read(hall_settings.get, NTFY_SERVER)
        return ntfy.public_part(server) if server else None

    async def set_ntfy_server(self, who: Operator, url: str | None) -> None:
        """Players' topics are on one server, so they end if it is another, or none."""
        server = ntfy.check_server(url) if url is not None else ""

        def write(connection: Connection) -> None:
            old = hall_settings.get(connection, NTFY_SERVER) or ""
            if ntfy.public_part(old) != ntfy.public_part(server):
                reminders.remove_devices(connection, "ntfy")
            record(connection, who, self._runtime.clock(), "set_ntfy")
            hall_settings.put(connection, NTFY_SERVER, server)

        await self._runtime.write(write)


def _choices(connection: Connection, actor: Actor) -> ReminderChoices:
    return reminders.choices(connection, actor.id) or ReminderChoices(timezone=computer_timezone())


def _within_reach(connection: Connection, actor: Actor, now: float) -> list[Device]:
    """Those that this sign-in may list and remove. After its week, a link's may remove any."""
    if refusal_of(let_in.check_trusted, connection, actor, now):
        return _added_by(connection, actor)
    return reminders.devices_of(connection, actor.id)


def _added_by(connection: Connection, actor: Actor) -> list[Device]:
    """An organiser may hold a card's or a link's sign-in, so it learns no other's topic."""
    devices = reminders.devices_of(connection, actor.id)
    if not (mark := let_in.mark_of(connection, actor)):
        return devices
    own = credentials.of(connection, actor.id, *credentials.KINDS, let_in=mark)
    return [one for one in devices if any(one.credential == held.digest for held in own)]


def _own_device(connection: Connection, actor: Actor, id: int, now: float) -> Device:
    check_actor(connection, actor)
    device = next((one for one in _within_reach(connection, actor, now) if one.id == id), None)
    if not device or device.expired:
        raise Refusal("unknown_device", gettext("You have no such device."))
    return device


def _renewed(connection: Connection, actor: Actor, new: Device) -> Device:
    check_actor(connection, actor)
    for one in reminders.devices_of(connection, actor.id):
        if one.kind == "push" and one.credential == actor.credential:
            return replace_device(new, label=one.label, created=one.created)
    raise Refusal("unknown_device", gettext("Reminders to this browser were turned off."))


def _add(
    connection: Connection, actor: Actor, new: Device, timezone: str | None, now: float
) -> None:
    """A browser's new subscription, or a new topic, takes over what waited for the old one."""
    check_actor(connection, actor)
    if not reminders.choices(connection, actor.id):
        zone = check_timezone(timezone) if timezone else computer_timezone()
        reminders.set_choices(connection, actor.id, ReminderChoices(timezone=zone))
    kept, old, reach = 0, None, _within_reach(connection, actor, now)
    for one in reminders.devices_of(connection, actor.id):
        is_replaced = one in reach if new.kind == "ntfy" else one.credential == new.credential
        is_replaced = is_replaced and one.kind == new.kind
        if is_replaced and not old:
            old = one
        elif is_replaced or (one.credential and not credentials.get(connection, one.credential)):
            reminders.remove_device(connection, actor.id, one.id)
        elif not one.expired:
            kept += 1
    if kept >= MOST_DEVICES:
        raise Refusal(
            "too_many",
            ngettext(
                "Reminders go to {count} device already. Remove one.",
                "Reminders go to {count} devices already. Remove one.",
                MOST_DEVICES,
            ),
        )
    if old:
        reminders.update_device(connection, replace_device(new, id=old.id))
        waiting.wake(connection, CHANNEL, str(old.id), now)
    else:
        reminders.add_device(connection, new)
    languages.note_device(connection, actor.id, current_language().code)
    announce(connection, players.feed_topic(actor.id))
