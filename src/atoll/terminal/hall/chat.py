"""Table chat and league walls."""

from functools import partial
from typing import Any, NoReturn

from atoll.hall.actors import Person
from atoll.hall.chat.service import CHAT_OFF, LONGEST_MESSAGE, ChatPlace, Message
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.present.people import report_action
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.actions import choose_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, key_bar
from atoll.terminal.ui.field import ERASING, Field
from atoll.terminal.ui.reader import scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import ALERT, BOLD, DIM, GOOD, LAGOON, SAND, TEXT
from atoll.terminal.ui.text import clip, pad, wrap

_MOST_CHOICES = 9
_Row = tuple[str, Message, bool]
"""Text, whose it is, and whether it is that message's first row."""


class ChatLog:
    """What has been said in one place."""

    def __init__(self, context: HallContext, place: ChatPlace) -> None:
        self.context, self.place = context, place
        self.said: list[Message] = []
        self._wrapped: tuple[object, int, list[_Row]] = None, 0, []

    @property
    def is_on(self) -> bool:
        return all(one.id != CHAT_OFF for one in self.said)

    async def follow(self, screen: Screen[Any]) -> NoReturn:
        async def look() -> None:
            self.said = await self.context.hall.chat.latest(self.context.actor, self.place)

        follow = partial(self.context.hall.chat.follow, self.context.actor, self.place)
        await self.context.follow(screen, follow, look)

    def rows(self, wide: int) -> list[_Row]:
        if self._wrapped[0] is not self.said or self._wrapped[1] != wide:
            rows = [
                (text, one, not number)
                for one in self.said
                for number, text in enumerate(wrap(f"{_speaker(one)} {one.text}".strip(), wide - 1))
            ]
            self._wrapped = self.said, wide, rows
        return self._wrapped[2]

    def draw(self, canvas: Canvas, x: int, y: int, wide: int, end: int, back: int = 0) -> None:
        """The latest rows that fit, or those so many further `back`."""
        rows = self.rows(wide)
        last = len(rows) - back
        for row, (text, one, first) in enumerate(rows[max(0, last - max(0, end - y)) : last], y):
            # Later rows are indented, so that no message can pass for the start of another.
            canvas.put(x + (not first), row, text, TEXT if one.player else SAND)
            if first:
                own = one.player == self.context.actor.id
                canvas.put(x, row, _speaker(one)[: len(text)], (GOOD if own else LAGOON) | BOLD)


class ChatScreen(Screen[None]):
    """As an overlay it is only the line to type on, and the screen below shows the talk."""

    takes_text = True

    def __init__(self, chat: ChatLog, title: str, overlay: bool = False) -> None:
        super().__init__(chat.context.session)
        self._chat, self._title, self.overlay = chat, title, overlay
        self._at_table = overlay
        self._field = Field(most=LONGEST_MESSAGE)
        self._back, self._furthest, self._wide = 0, 0, 100

    async def live(self) -> None:
        if self._at_table:  # The table follows the talk, but this covers its message line.
            await self._chat.context.tell_outages(self)
        else:
            await self._chat.follow(self)

    def draw(self, canvas: Canvas) -> None:
        keys = [
            ("Enter", gettext("send")),
            ("Tab", gettext("whole chat") if self.overlay else gettext("board")),
        ]
        keys = keys[: 1 + self._at_table]
        if any(one.player not in (None, self._chat.context.actor.id) for one in self._chat.said):
            keys.append(("Ctrl-R", gettext("report")))
        if self.overlay:
            if message := self.trouble or self.message:
                canvas.put(0, canvas.height - 3, pad(f" {message}", canvas.width), ALERT)
            self._field.draw(canvas, 0, canvas.height - 2, canvas.width)
            key_bar(canvas, [*keys, ("Esc", gettext("back"))])
            return
        wide, end = min(canvas.width - 4, 100), canvas.height - 4
        x, self._wide = (canvas.width - wide) // 2, wide
        self._furthest = max(0, len(self._chat.rows(wide)) - (end - 2))
        self._chat.draw(canvas, x, 2, wide, end, min(self._back, self._furthest))
        canvas.put(x, 2, "" if self._chat.said else gettext("No messages yet."), DIM)
        self._field.draw(canvas, x, end + 1, wide)
        frame(
            canvas, self, self._title, [*keys, ("↑↓", gettext("scroll")), ("Esc", gettext("back"))]
        )

    def _reportable(self) -> list[Action]:
        """The latest that others have said, up to where the reader has scrolled."""
        rows, own = self._chat.rows(self._wide), self._chat.context.actor.id
        said = [one for _, one, first in rows[: len(rows) - self._back] if first]
        return [
            report_action(Person(one.player, one.name or ""), one.id, f"{one.name}: {one.text}")
            for one in reversed(said)
            if one.player and one.player != own
        ][:_MOST_CHOICES]

    def paste(self, text: str) -> None:
        self._field.paste(text)

    async def press(self, key: str) -> None:
        context, typed = self._chat.context, self._field.typed.strip()
        self.say("")
        if key == "enter" and typed:
            await context.hall.chat.say(context.actor, self._chat.place, typed)
            self._field.typed, self._back = "", 0
        if key == "esc" or (key == "enter" and self.overlay):
            self.close()
        elif key == "ctrl-r" and (reports := self._reportable()):
            await choose_action(self, gettext("Report a message"), "", lambda: reports, context.run)
        elif key == "tab" and self._at_table:
            self.overlay = not self.overlay
        elif len(key) == 1 or key in ERASING:
            self._field.press(key)
        else:
            last = self._furthest
            self._back = last - scrolled(key, last - self._back, 15, last)


def _speaker(message: Message) -> str:
    return f"{clip(message.name, 20)}:" if message.name else ""
