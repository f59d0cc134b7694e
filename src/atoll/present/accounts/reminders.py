"""The settings of a player's reminders."""

from dataclasses import dataclass

from atoll.hall.notifications.reminders.service import ListedDevice, ReminderKind, ReminderSettings
from atoll.language import gettext
from atoll.present.parts import Action, Question


@dataclass(frozen=True, slots=True)
class ReminderSwitch:
    kind: ReminderKind
    label: str
    when: str
    on: bool


@dataclass(frozen=True, slots=True)
class DeviceRow:
    id: int
    name: str
    created: float
    this_one: bool
    test: Action
    remove: Action


@dataclass(frozen=True, slots=True)
class RemindersPage:
    switches: list[ReminderSwitch]
    devices: list[DeviceRow]
    quiet_hours: str
    topic_warning: str


def reminders_page(settings: ReminderSettings) -> RemindersPage:
    choices = settings.choices
    kinds: list[tuple[ReminderKind, str, str]] = [
        ("turn", gettext("Your turn"), gettext("after ten minutes")),
        ("shots", gettext("Shots unspent"), gettext("once, late in the day")),
        ("losses", gettext("Ships lost"), gettext("once a day")),
        ("season", gettext("A new season"), gettext("when you can enter")),
    ]
    quiet = gettext(
        "In {zone} time. A reminder waits until they are over.",
        zone=choices.timezone.replace("_", " "),
    )
    return RemindersPage(
        [ReminderSwitch(kind, label, when, kind in choices.kinds) for kind, label, when in kinds],
        [_device(one) for one in settings.devices],
        gettext("No hour is quiet.") if choices.quiet_from == choices.quiet_until else quiet,
        gettext("Keep the topic to yourself: whoever has it can read your reminders."),
    )


def _device(device: ListedDevice) -> DeviceRow:
    name, label, question = device.label, gettext("Remove"), None
    if device.kind == "ntfy":
        name = gettext("The ntfy app")
        detail = gettext("Reminders to it stop. A new topic has to be added to the app again.")
        question = Question(gettext("Remove your topic?"), detail, label)
    elif not device.this_one:
        detail = gettext("Reminders to it stop, until you turn them on there again.")
        question = Question(gettext("Remove {name}?", name=name), detail, label)
    test = Action(
        "test",
        gettext("Test"),
        done=gettext("Sent. It should show in a moment."),
        full_label=gettext("Test {name}", name=name),
    )
    full_label = gettext("Remove {name}", name=name)
    remove = Action("remove", label, question=question, full_label=full_label, tone="danger")
    return DeviceRow(device.id, name, device.created, device.this_one, test, remove)
