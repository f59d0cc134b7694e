"""What all of a server's SSH connections share."""

import asyncio
from collections.abc import Coroutine
from typing import Any, NamedTuple

from asyncssh import SSHServerConnection

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.language import duration, gettext

_GOODBYE_SECONDS = 2


class Timeouts(NamedTuple):
    """In seconds."""

    login: float = 120
    """To sign in, and then to ask for something."""
    idle: float = 30 * 60
    warning: float = 60
    """How long before the end an idle player is told."""


def idle_refusal(seconds: float) -> Refusal:
    return Refusal(
        "idle",
        gettext(
            "Nothing was typed for {time}. Every move is saved.",
            time=duration(max(1, round(seconds))),
        ),
    )


class SshService:
    def __init__(self, hall: Hall, timeouts: Timeouts) -> None:
        self.hall, self.timeouts = hall, timeouts
        self.connections: set[SSHServerConnection] = set()
        self._sessions: set[asyncio.Task[None]] = set()
        self._closing: asyncio.Future[Refusal] = asyncio.get_running_loop().create_future()

    def start(self, session: Coroutine[Any, Any, None]) -> None:
        task = self.hall.spawn(session)
        self._sessions.add(task)
        task.add_done_callback(self._sessions.discard)

    async def guard(self) -> None:
        """Wait, and raise a refusal once the server closes."""
        raise Refusal(*(await asyncio.shield(self._closing)).args)

    async def close(self, why: Refusal) -> None:
        """Sessions get a moment to put their terminals back and say why."""
        self._closing.set_result(why)
        if self._sessions:
            await asyncio.wait(self._sessions, timeout=_GOODBYE_SECONDS)
        leaving = [asyncio.create_task(one.wait_closed()) for one in self.connections]
        if leaving:
            await asyncio.wait(leaving, timeout=_GOODBYE_SECONDS / 4)
        for connection in tuple(self.connections):
            connection.abort()
