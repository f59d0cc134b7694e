"""One terminal's stack of screens. It knows nothing of where its input and output lead."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import current_reader, gettext, speaking_to
from atoll.terminal.ui import styles
from atoll.terminal.ui.canvas import Canvas, Pointed
from atoll.terminal.ui.errors import without_details
from atoll.terminal.ui.keys import ESCAPE_SECONDS, Input, KeyDecoder, Mouse, Paste, latin_key
from atoll.terminal.ui.painter import Capabilities, Painter
from atoll.terminal.ui.text import wrap
from atoll.terminal.ui.title import WindowTitle

SMALLEST = 79, 24
_LARGEST = 400, 150
_TYPE_AHEAD = 1024
_DOUBLE_CLICK_SECONDS = 0.5
_LULL_SECONDS = 0.7
_LONGEST_WAIT_FOR_LULL = 5

Result = TypeVar("Result")
Other = TypeVar("Other")
Interruption = Callable[[], Awaitable[object]]
_Queued = tuple[Input, float] | Interruption | None
"""An input comes with the time at which it arrived."""


class Screen(Generic[Result]):
    """Inputs come one at a time: the next waits until `press` or `point` has returned.

    A `Refusal` that either raises becomes the screen's message.
    """

    overlay = False
    """Whether the screen below shows around this one."""
    takes_text = False
    """Whether letters are being typed as text. As commands, Cyrillic ones arrive as Latin."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.closed = False
        self.result: Result | None = None
        self.message = ""
        self.message_style = styles.TEXT
        self.only_pointed = False
        """Set by an input that changed nothing but what the canvas's pointers draw."""
        self.trouble = ""
        """Shown in place of the message, for as long as something is out of reach."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    async def press(self, key: str) -> None:
        """Take a key. A click on nothing in particular is the key `click`."""

    async def point(self, square: Square, click: bool) -> None:
        """The mouse is over a cell of the screen's grid."""

    def paste(self, text: str) -> None:
        """Take pasted text."""

    async def live(self) -> None:
        """Runs beside the screen for as long as it is open."""

    def say(self, message: str, style: int = styles.TEXT) -> None:
        self.message, self.message_style = message, style

    def close(self, result: Result | None = None) -> None:
        self.closed, self.result = True, result
        self.session.wake()


class Session:
    def __init__(
        self, write: Callable[[str], object], size: tuple[int, int], capabilities: Capabilities
    ) -> None:
        self.capabilities = capabilities
        self._reader = current_reader()
        self._reader.only_ascii = capabilities.encoding == "ascii"
        self.remote = False
        """Whether the player is somewhere else, and must not learn this computer's paths."""
        self.suspend: Callable[[], None] = lambda: None
        """What Ctrl-Z does."""
        self.status, self.urgent = "", False
        self.badge: Callable[[], str] = lambda: ""
        """A word or two for the title bar of every screen that has room."""
        self._title, self._window_title, self._ringing = "", WindowTitle(), False
        self._held, self._stale = False, True
        self._last_click: tuple[Mouse | None, int, float] = None, 0, 0
        self._delivered: tuple[Input | None, float] = None, 0
        self._repeat: Input | None = None
        """The key or click that began an action. It is dropped if it comes again too soon."""
        self._repeat_until = 0.0
        self._write = write
        self._size = size
        self._painter = Painter(capabilities)
        self._decoder = KeyDecoder()
        self._inputs: asyncio.Queue[_Queued] = asyncio.Queue()
        self._last_input = 0.0
        self._screens: list[Screen] = []  # type: ignore[type-arg]
        self._canvas = Canvas(0, 0)
        self._task: asyncio.Task[object] | None = None
        self._escape_timer: asyncio.TimerHandle | None = None
        self._painting: asyncio.Handle | None = None

    async def run(self, flow: Callable[["Session"], Awaitable[object]]) -> None:
        """Run until the flow ends, or `quit` is called."""

        async def start() -> None:
            await flow(self)

        with speaking_to(self._reader):
            self._task = task = asyncio.create_task(start())
        try:
            await asyncio.wait([task])
        finally:
            self.quit()
            await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    def show_status(self, status: str, urgent: bool = False) -> None:
        """Put a few words in the title bar of every screen, such as a caller's time left."""
        if (status, urgent) != (self.status, self.urgent):
            self.status, self.urgent = status, urgent
            self.refresh()

    @property
    def screens(self) -> Sequence[Screen[Any]]:
        """Those that are open, with the top one last."""
        return self._screens

    def ring(self) -> None:
        self._ringing = True
        self._paint_soon()

    def set_title(self, title: str) -> None:
        """The window's, in ASCII. With none, it gets its own back."""
        self._title = title if self.capabilities.titled else ""
        self.refresh()

    def give_title_back(self) -> str:
        """What to send on leaving the terminal. Painting again sets the title again."""
        return self._window_title.change_to("")

    def explain(self, refusal: Refusal) -> str:
        return (without_details(refusal) if self.remote else refusal).message

    def hold(self, held: bool) -> None:
        """Paint nothing while the terminal is not reading. It then gets only the latest picture."""
        self._held = held
        self.refresh()

    def quit(self) -> None:
        if self._task and not self._task.cancelling():
            self._task.cancel()

    def feed(self, text: str) -> None:
        """Take what the terminal sent."""
        if self._escape_timer:
            self._escape_timer.cancel()
        self._queue(self._decoder.feed(text))
        if self._decoder.pending:
            self._escape_timer = asyncio.get_running_loop().call_later(
                ESCAPE_SECONDS, lambda: self._queue(self._decoder.flush())
            )

    def resize(self, size: tuple[int, int]) -> None:
        self._size = size
        self._painter.forget()
        self.refresh()

    def refresh(self) -> None:
        """Paint again soon. Many calls in a row paint once."""
        self._stale = True
        self._paint_soon()

    def wake(self) -> None:
        self._inputs.put_nowait(None)

    async def interrupt(self, work: Interruption) -> None:
        """Have `work` run as a key's action would, on top of whatever is open.

        It waits for a lull, so that a key meant for one screen does not land on another.
        """
        latest = time.monotonic() + _LONGEST_WAIT_FOR_LULL
        while (wait := min(self._last_input + _LULL_SECONDS, latest) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._inputs.put_nowait(work)

    @contextmanager
    def ignoring_repeats(self) -> Iterator[None]:
        """Drop the present key or click if it comes again at once, or before this has ended."""
        self._repeat, began = self._delivered
        self._repeat_until = began + _DOUBLE_CLICK_SECONDS
        try:
            yield
        finally:
            self._repeat_until = max(self._repeat_until, time.monotonic())

    async def show(self, screen: Screen[Other]) -> Other | None:
        """Put a screen on top until it closes, and return its result."""
        self._screens.append(screen)
        live = asyncio.create_task(screen.live())
        live.add_done_callback(lambda _: self.wake())
        try:
            while not screen.closed:
                if live.done():
                    live.result()
                self._stale |= not screen.only_pointed
                screen.only_pointed = False
                self._paint_soon()
                try:
                    await self._deliver(screen, await self._inputs.get())
                except Refusal as refusal:
                    screen.say(self.explain(refusal), styles.ALERT)
            return screen.result
        finally:
            live.cancel()
            self._screens.pop()

    async def waiting(self, screen: Screen[None], work: Awaitable[Other]) -> Other:
        """Show a screen while work goes on. Keys typed meanwhile are kept for the next."""
        self._screens.append(screen)
        self.refresh()
        try:
            return await work
        finally:
            self._screens.pop()

    def _queue(self, inputs: list[Input]) -> None:
        for found in inputs:
            self._last_input = time.monotonic()
            if found == "ctrl-c":
                self.quit()
            elif found == "ctrl-z":
                self.suspend()
            elif found == "ctrl-l":
                self.resize(self._size)
            elif self._inputs.qsize() < _TYPE_AHEAD:
                self._inputs.put_nowait((found, self._last_input))

    async def _deliver(self, screen: Screen[Other], queued: _Queued) -> None:
        if callable(queued):
            await queued()
            return
        if queued is None or self._too_small:
            return
        found, arrived = queued
        if found == self._repeat and arrived < self._repeat_until:
            return
        if isinstance(found, Mouse) and found.click and self._second_click(screen, found):
            return
        if not isinstance(found, Mouse) or found.click:
            self._delivered, self._repeat = queued, None
        if isinstance(found, Paste):
            screen.paste(found.text)
        elif not isinstance(found, Mouse):
            await screen.press(found if screen.takes_text else latin_key(found))
        elif spot := next((s for s in self._canvas.spots if s.square(found.x, found.y)), None):
            if not spot.key:
                await screen.point(spot.square(found.x, found.y) or Square(0, 0), found.click)
            elif found.click:
                await screen.press(spot.key)
        elif found.click:
            await screen.press("click")

    def _second_click(self, screen: Screen[Other], click: Mouse) -> bool:
        """Half of a double click must not land on the screen that the other half opened."""
        (last, where, when), now = self._last_click, time.monotonic()
        self._last_click = click, id(screen), now
        return click == last and where != id(screen) and now - when < _DOUBLE_CLICK_SECONDS

    @property
    def _too_small(self) -> bool:
        return self._size[0] < SMALLEST[0] or self._size[1] < SMALLEST[1]

    def _paint_soon(self) -> None:
        if self._painting is None:
            self._painting = asyncio.get_running_loop().call_soon(self._paint)

    def _paint(self) -> None:
        self._painting = None
        if self._held or not self._screens:
            return
        if self._stale:
            self._stale = False
            with speaking_to(self._reader):  # Another player's task may have asked for this.
                self._draw()
        changes = self._painter.paint(Pointed(self._canvas))
        changes += self._window_title.change_to(self._title) + "\a" * self._ringing
        self._ringing = False
        if changes:
            with suppress(OSError):  # The terminal has gone; its input is about to say so.
                self._write(changes)

    def _draw(self) -> None:
        columns, rows = map(min, self._size, _LARGEST)
        self._canvas = canvas = Canvas(columns, rows, self.capabilities.rich)
        if self._too_small:
            size = "x".join(map(str, SMALLEST))
            plea = gettext("Please make this window bigger: {size} or more.", size=size)
            lines = *wrap(plea, 16), gettext("Ctrl-C quits.")
            for y, line in enumerate(lines, max(0, canvas.height // 2 - 2)):
                canvas.centre(y, line)
        else:
            lowest = max((n for n, s in enumerate(self._screens) if not s.overlay), default=0)
            for screen in self._screens[lowest:]:
                canvas.spots.clear()
                canvas.settle()
                screen.draw(canvas)
