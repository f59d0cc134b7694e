"""A player's reminders: an ntfy topic, which kinds, and when not."""

import re
from functools import partial

from atoll.games.refusal import Refusal, quote
from atoll.hall.notifications.reminders.service import ListedDevice, ReminderKind, ReminderSettings
from atoll.language import gettext
from atoll.present.accounts.reminders import RemindersPage, reminders_page
from atoll.present.parts import Action
from atoll.terminal.account.topic import TopicScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.dialogs import Backdrop, Prompt
from atoll.terminal.ui.menu import WIDTH, Item, Menu
from atoll.terminal.ui.styles import GOOD


async def show_reminders(context: HallContext) -> None:
    menu = _RemindersMenu(context)
    await menu.load()
    await context.session.show(menu)


class _RemindersMenu(Menu):
    _settings: ReminderSettings
    _page: RemindersPage

    def __init__(self, context: HallContext) -> None:
        super().__init__(context.session, gettext("Reminders"), [])
        self._context, self._reminders, self._actor = context, context.hall.reminders, context.actor

    async def live(self) -> None:
        follow = partial(self._context.hall.feed.follow, self._actor)
        await self._context.follow(self, follow, self.load)

    async def load(self) -> None:
        self._settings = settings = await self._reminders.settings(self._actor)
        choices, self._page = settings.choices, reminders_page(settings)
        kinds = [
            Item(
                str(key),
                one.label,
                gettext("on: {when}", when=one.when) if one.on else gettext("off"),
                partial(self._switch, one.kind, not one.on),
            )
            for key, one in enumerate(self._page.switches, 1)
        ]
        quiet = gettext(
            "{start} to {end}",
            start=f"{choices.quiet_from:02}:00",
            end=f"{choices.quiet_until:02}:00",
        )
        quiet = gettext("none") if choices.quiet_from == choices.quiet_until else quiet
        times = [
            Item("h", gettext("Quiet hours"), quiet, self._choose_hours),
            Item("z", gettext("Your time zone"), choices.timezone, self._choose_zone),
        ]
        groups = {gettext("Where"): self._devices(), gettext("What"): kinds, gettext("When"): times}
        self.items = [
            item._replace(heading="" if number else heading)
            for heading, items in groups.items()
            for number, item in enumerate(items)
        ]
        self.chosen = min(self.chosen, len(self.items) - 1)

    def draw(self, canvas: Canvas) -> None:
        if self._settings.ntfy_server:
            text = gettext(
                "Reminders call you back when you are away. They come to the free ntfy app "
                "on your phone, through a private topic."
            )
        else:
            text = gettext(
                "Reminders for terminal players go by ntfy, and this hall has no ntfy "
                "server. Its operator can name one with 'atoll admin ntfy URL'. If the hall"
                " is on HTTPS, a browser can get them: see its Account page."
            )
        self.draw_items(canvas, paragraph(canvas, (canvas.width - WIDTH) // 2, 2, WIDTH, text) + 1)
        frame(
            canvas,
            self,
            self.title,
            [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("Esc", gettext("back"))],
        )

    async def run(self, number: int) -> None:
        try:
            await super().run(number)
        finally:
            await self.load()

    def _devices(self) -> list[Item]:
        devices = self._settings.devices
        items = []
        if topic := next((one for one in devices if one.kind == "ntfy"), None):
            items = [
                Item(
                    "n",
                    gettext("Show your ntfy topic"),
                    gettext("to subscribe to"),
                    partial(self._show, topic),
                ),
                Item("t", gettext("Send a test"), "", partial(self._test, topic)),
                Item("x", gettext("Remove the topic"), "", partial(self._remove, topic)),
            ]
        elif self._settings.ntfy_server:
            items = [
                Item("n", gettext("Get an ntfy topic"), gettext("turns reminders on"), self._add)
            ]
        return items + [
            Item("", gettext("Remove a browser"), one.label, partial(self._remove, one))
            for one in devices
            if one.kind != "ntfy"
        ]

    async def _add(self) -> None:
        await self.load()  # A topic made elsewhere meanwhile must not be replaced unseen.
        if not any(one.url for one in self._settings.devices):
            await self._reminders.add_topic(self._actor)
            await self.load()
        if topic := next((one for one in self._settings.devices if one.url), None):
            await self._show(topic)

    async def _show(self, topic: ListedDevice) -> None:
        screen = TopicScreen(
            self.session, topic.url or "", self._page.topic_warning, partial(self._send_test, topic)
        )
        await self.session.show(screen)

    async def _test(self, topic: ListedDevice) -> None:
        self.say(await self._send_test(topic), GOOD)

    async def _send_test(self, topic: ListedDevice) -> str:
        sending = Backdrop(self.session, self.title, gettext("Sending a test..."))
        await self.session.waiting(sending, self._reminders.test(self._actor, topic.id))
        return next((one.test.done for one in self._page.devices if one.id == topic.id), "")

    async def _remove(self, device: ListedDevice) -> None:
        async def remove(_: Action) -> None:
            await self._reminders.remove_device(self._actor, device.id)
            self.chosen = 0

        def offered() -> Action | None:
            return next((one.remove for one in self._page.devices if one.id == device.id), None)

        await perform(self, offered, remove)

    async def _switch(self, kind: ReminderKind, wanted: bool) -> None:
        await self.load()
        kinds = (
            one.kind for one in self._page.switches if (wanted if one.kind == kind else one.on)
        )
        await self._reminders.choose(self._actor, {"kinds": tuple(kinds)})

    async def _choose_hours(self) -> None:
        async def accept(typed: str) -> None:
            start, end = _hours_in(typed)
            await self._reminders.choose(self._actor, {"quiet_from": start, "quiet_until": end})

        choices = self._settings.choices
        text = gettext(
            "Reminders wait until these hours are over. Type two, such as 22-8, or none."
        )
        now = f"{choices.quiet_from}-{choices.quiet_until}"
        now = "none" if choices.quiet_from == choices.quiet_until else now
        await self.session.show(Prompt(self.session, gettext("Quiet hours"), text, accept, now))

    async def _choose_zone(self) -> None:
        async def accept(typed: str) -> None:
            await self._reminders.choose(self._actor, {"timezone": typed.strip().replace(" ", "_")})

        text = gettext("Quiet hours go by it. Type a name such as Europe/Oslo or America/New_York.")
        now = self._settings.choices.timezone
        await self.session.show(Prompt(self.session, gettext("Your time zone"), text, accept, now))


def _hours_in(typed: str) -> tuple[int, int]:
    text = typed.strip().lower()
    if text in ("", "none", "off"):
        return 0, 0
    if found := re.fullmatch(r"(\d\d?)(?::00)? *(?:-|to| ) *(\d\d?)(?::00)?", text):
        return int(found[1]), int(found[2])
    raise Refusal(
        "bad_option", gettext("{typed} is not two whole hours, such as 22-8.", typed=quote(typed))
    )
