"""Line mode on an SSH channel."""

import asyncio
import time
from collections import deque

from atoll.hall.actors import Actor
from atoll.hall.leagues.defaults import MAIN
from atoll.tasks import until_one_ends
from atoll.terminal.line_mode.atoms_table import at_table
from atoll.terminal.line_mode.dialogue import LONGEST_LINE, converse
from atoll.terminal.line_mode.hall import in_hall
from atoll.terminal.line_mode.practice import in_practice
from atoll.terminal.line_mode.sinkem import in_league
from atoll.terminal.ssh.channel import Channel
from atoll.terminal.ssh.request import SshCommand
from atoll.terminal.ssh.service import SshService, idle_refusal
from atoll.terminal.ui.errors import without_details
from atoll.terminal.ui.field import ERASING, erased
from atoll.terminal.ui.keys import ESCAPE_SECONDS, KeyDecoder, Paste
from atoll.terminal.ui.text import width

_LONGEST_KEPT = LONGEST_LINE + 1
_LINES_AHEAD = 100


async def talk(service: SshService, channel: Channel, actor: Actor, request: SshCommand) -> None:
    hall, idle = service.hall, service.timeouts.idle
    if request.word == "hall":
        opening = in_hall(hall, actor)
    elif request.word == "atoms":
        for line in () if request.json else hall.settings.nameplate.lines:
            channel.say(line)
        opening = at_table(hall, actor, request.table, request.bot)
    elif request.practice:
        notify = (lambda _: None) if request.json else channel.say
        opening = in_practice(hall, actor, request.level, notify)
    else:
        opening = in_league(
            hall, actor, MAIN if request.league is None else request.league, request.invitation
        )
    typed: asyncio.Queue[str | None] = asyncio.Queue(_LINES_AHEAD)

    async def next_line() -> str | None:
        try:
            async with asyncio.timeout(idle):
                await channel.writable.wait()
                return await typed.get()
        except TimeoutError:
            raise idle_refusal(idle) from None

    talking = converse(opening, next_line, channel.say, request.json, without_details)
    await until_one_ends(talking, _read_lines(channel, typed))


async def _read_lines(channel: Channel, typed: asyncio.Queue[str | None]) -> None:
    """Returns only at Ctrl-C. The end of input waits its turn behind the lines before it."""
    decoder = channel.decoder("replace")
    source = _Typing(channel) if channel.has_terminal else _Pipe()
    while not source.ended:
        data = await channel.read()
        if channel.has_terminal and b"\x03" in data:
            return
        source.feed(decoder.decode(data) if data else "\n")
        source.ended |= not data
        while source.lines:
            if (line := source.lines.popleft()).strip():
                await typed.put(line)
        await asyncio.sleep(0.001)
    await typed.put(None)
    await channel.gone.wait()


class _Pipe:
    """Of a line that is too long, only a little too much is kept."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.ended = False
        self._line = ""

    def feed(self, text: str) -> None:
        *whole, rest = (self._line + text).replace("\r", "\n").split("\n")
        self.lines += (line[:_LONGEST_KEPT] for line in whole)
        self._line = rest[:_LONGEST_KEPT]


class _Typing(_Pipe):
    """With a terminal, the client leaves echoing and editing to the server."""

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel, self._keys = channel, KeyDecoder()
        self._heard = 0.0

    def feed(self, text: str) -> None:
        if time.monotonic() - self._heard > ESCAPE_SECONDS:
            self._keys.flush()  # Esc does nothing here, but it must not swallow a later key.
        self._heard, echo = time.monotonic(), []
        for found in self._keys.feed(text):
            key = found.text if isinstance(found, Paste) else found
            if key == "enter":
                self.lines.append(self._line)
                self._line = ""
                echo.append("\r\n")
            elif key in ERASING:
                kept = erased(self._line, key)
                echo.append("\b \b" * (width(self._line) - width(kept)))
                self._line = kept
            elif key == "ctrl-d" and not self._line:
                self.ended = True
                break
            elif isinstance(key, str) and len(key) == 1 and len(self._line) < _LONGEST_KEPT:
                self._line += key
                echo.append(key)
        if self._channel.writable.is_set():
            self._channel.write("".join(echo).encode(self._channel.encoding, "replace"))
