"""Screens on a caller's line, until they leave, hang up or run out of time."""

import asyncio
import codecs
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from atoll.language import gettext
from atoll.tasks import detached
from atoll.terminal.door.line import Line
from atoll.terminal.door.telnet import Telnet
from atoll.terminal.door.time_limit import TimeLimit
from atoll.terminal.ui.painter import Capabilities, Glyphs
from atoll.terminal.ui.session import SMALLEST, Session
from atoll.terminal.ui.text import wrap

# ANSI-BBS can't hide the cursor, so it waits where it is least in the way.
_PARK = "\x1b[{1};{0}H".format(*SMALLEST)
_CLEAR = "\x1b[0m\x1b[2J\x1b[1;1H"
_HANG_UPS = {"SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"} & set(signal.Signals.__members__)
_TICK_SECONDS = 0.25
_LAST_WORDS_SECONDS = 2
"""Synchronet allows five between its signals."""


class Call:
    def __init__(self, line: Line, charset: str, time_limit: TimeLimit) -> None:
        self._line, self._charset, self._time_limit = line, charset, time_limit
        self.session = Session(self._paint, SMALLEST, Capabilities(16, charset == "utf-8", charset))
        self.session.remote = True
        self._unsent = bytearray()
        self._to_send, self._all_sent = asyncio.Event(), asyncio.Event()
        self._all_sent.set()
        self._question: asyncio.Future[str] | None = None
        self._painted = self._gone = False
        self._why_over = ""

    async def run(self, flow: Callable[[Session], Awaitable[str]]) -> None:
        """The flow returns its last words for the caller."""

        async def visit(session: Session) -> None:
            self._why_over = await flow(session)

        loop = asyncio.get_running_loop()
        for name in _HANG_UPS:
            with suppress(NotImplementedError):  # On Windows a hang-up only closes the line.
                loop.add_signal_handler(signal.Signals[name], self._hang_up)
        tasks = [loop.create_task(work()) for work in (self._listen, self._speak, self._keep_time)]
        try:
            await self.session.run(visit)
            self._tell(self._why_over or gettext("Goodbye. Every move is saved."))
            with suppress(TimeoutError):
                async with asyncio.timeout(_LAST_WORDS_SECONDS):
                    await self._all_sent.wait()
        finally:
            for task in tasks:
                task.cancel()

    async def ask_plainly(self, question: str) -> str:
        """One key, asked for with no escape sequences."""
        self._tell(question)
        self._question = asyncio.get_running_loop().create_future()
        return await self._question

    def _tell(self, text: str) -> None:
        lines = "".join(f"{line}\r\n" for line in wrap(text, SMALLEST[0] - 1))
        self._send(
            (_CLEAR if self._painted else "") + lines.translate(Glyphs(self.session.capabilities))
        )

    def _paint(self, changes: str) -> None:
        self._painted = True
        self._send(changes + _PARK)
        # Until this has gone, so that a slow line gets the latest picture and not a backlog.
        self.session.hold(True)

    def _send(self, text: str) -> None:
        if not self._gone:
            self._unsent += text.encode(self._charset)
            self._all_sent.clear()
            self._to_send.set()

    def _hang_up(self) -> None:
        self._gone = True
        self.session.quit()

    async def _speak(self) -> None:
        while await self._to_send.wait():
            self._to_send.clear()
            data, self._unsent = bytes(self._unsent), bytearray()
            if not await detached(partial(self._line.write, data)):
                self._hang_up()
            if not self._unsent:
                self._all_sent.set()
                self.session.hold(False)

    async def _listen(self) -> None:
        telnet, decoder = Telnet(), codecs.getincrementaldecoder(self._charset)(errors="ignore")
        while data := await detached(self._line.read):
            # A client's keep-alives are no sign that anyone is there.
            if not (typed := decoder.decode(telnet.keys(data))).strip("\0"):
                continue
            self._time_limit.note_key(time.monotonic())
            if not self._question or self._question.done():
                self.session.feed(typed)
            elif answer := typed.strip("\0\n"):  # These trail the Enter that opened the door.
                self._question.set_result(answer[0])
        self._hang_up()

    async def _keep_time(self) -> None:
        while not (check := self._time_limit.at(time.monotonic())).ending:
            self.session.show_status(check.status, check.urgent)
            await asyncio.sleep(_TICK_SECONDS)
        self._why_over = check.ending
        self.session.quit()
