"""What is taken and sent about the inbox and reminders."""

from typing import Annotated, Literal, cast

from pydantic import Field
from typing_extensions import TypedDict

from atoll.commands.fields import Body, Text
from atoll.hall.notifications.inbox import InboxEntry, InboxKind
from atoll.hall.notifications.reminders.service import ReminderKind
from atoll.present.accounts.reminders import RemindersPage
from atoll.present.inbox import entry_fields
from atoll.web.links import qr_code
from atoll.web.site import Site

Hour = Annotated[int, Field(ge=0, le=23)]


class NewChoices(Body):
    """Those left out stay as they are."""

    kinds: Annotated[tuple[ReminderKind, ...], Field(max_length=8)] = ()
    quiet_from: Hour = 22
    quiet_until: Hour = 8
    """If the two are the same, no hour is quiet."""
    timezone: Text = "UTC"


class NewTopic(Body):
    timezone: Text | None = None
    """For the quiet hours, unless the player has chosen already."""


class NewSubscription(NewTopic):
    """A browser's `PushSubscription`. It lasts until this sign-in ends."""

    endpoint: Annotated[str, Field(max_length=2100)]
    p256dh: Text
    auth: Text
    label: Text = "A browser"  # untranslated
    replaces: Annotated[str, Field(max_length=2100)] | None = None
    """To renew unasked, the old endpoint. It is refused if the player had removed the device."""


class InboxEntryJson(TypedDict):
    kind: InboxKind
    text: str
    url: str
    """Of the page where it is dealt with, from the site's root."""
    table: str | None
    league: int | None
    tournament: str | None
    begun: bool
    """A game has begun without the caller, and a short clock is running."""


class InboxFrameJson(TypedDict):
    """The caller's whole inbox. It replaces the last."""

    type: Literal["inbox"]
    entries: list[InboxEntryJson]


class DeviceJson(TypedDict):
    id: int
    kind: Literal["push", "ntfy"]
    label: str
    created: float
    url: str | None
    """An ntfy topic's. Whoever has it can read the reminders."""
    this_one: bool
    """Whether it is the browser that is asking."""


class RemindersJson(TypedDict):
    kinds: list[ReminderKind]
    quiet_from: int
    quiet_until: int
    timezone: str
    devices: list[DeviceJson]
    """With none, nothing is sent."""
    push_key: str
    """The `applicationServerKey` to subscribe with."""
    ntfy_server: str | None
    """Null if the operator has named none."""
    ntfy_qr_code: str | None
    """A picture, as a `data:` URL, of a link that helps a phone subscribe to the caller's topic."""
    page: RemindersPage


def ntfy_qr_code(hall_link: str, topic_url: str) -> str:
    return qr_code(f"{hall_link}account#ntfy={topic_url}")


def inbox(entries: list[InboxEntry], site: Site) -> list[InboxEntryJson]:
    return [
        cast(InboxEntryJson, {**entry_fields(one), "url": f"{site.path}/{one.path}"})
        for one in entries
    ]
