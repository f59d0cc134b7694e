"""Answering a caller: the line first, a greeting, and then the hall."""

import asyncio
import logging
import os
import sys
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from atoll.games.refusal import Refusal
from atoll.language import Reader, gettext, language_in, speaking_to
from atoll.local.data import LocalData
from atoll.tasks import detached, until_one_ends
from atoll.terminal.door.call import Call
from atoll.terminal.door.launch import Flags, Launch
from atoll.terminal.door.time_limit import TimeLimit
from atoll.terminal.local.hall import open_hall
from atoll.terminal.ui.dialogs import Backdrop
from atoll.terminal.ui.session import Session

if TYPE_CHECKING:
    from atoll.hall.accounts.callers import Arrival
    from atoll.hall.hall import Hall

_LARGEST_LOG = 1 << 20

log = logging.getLogger("atoll")


def answer(local_data: LocalData, path: Path, flags: Flags) -> None:
    _start_log(local_data)
    try:
        launch = Launch.read(path, flags)
        with launch.open_line() as line, speaking_to(Reader(language_in(os.environ))):
            time_limit = TimeLimit(time.monotonic(), launch.drop.seconds, flags.idle * 60)
            call = Call(line, launch.drop.charset, time_limit)
            visit = _DoorVisit(local_data, launch, call)
            asyncio.run(call.run(visit.run))
    except Refusal as refusal:
        log.error("%s", refusal)  # The BBS may clear the screen before anyone has read it.
        raise
    if visit.failed:
        sys.exit(1)


def _start_log(local_data: LocalData) -> None:
    """Standard error may be the caller's screen, so the log never goes there."""
    path = local_data.door_log
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError, Refusal):
        local_data.make_home()
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old"))
        handler = logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.captureWarnings(True)
    logging.raiseExceptions = False


class _DoorVisit:
    def __init__(self, local_data: LocalData, launch: Launch, call: Call) -> None:
        self._local_data, self._launch, self._call = local_data, launch, call
        self.failed = False

    async def run(self, session: Session) -> str:
        """Return the last words for the caller."""
        alias = self._launch.drop.alias
        if not self._launch.drop.ansi:
            question = gettext(
                "Ahoy, {alias}! Atoll's screens need ANSI, and the BBS says that you don't "
                "have it. Press Y to try them anyway, or any other key to go back.",
                alias=alias,
            )
            if (await self._call.ask_plainly(question)).lower() != "y":
                return gettext("Turn ANSI on in your settings on the BBS, and call again.")
        try:
            async with AsyncExitStack() as stack:
                greeting = Backdrop(session, "", gettext("Ahoy, {alias}!", alias=alias))
                hall, arrival = await session.waiting(greeting, self._arrive(stack))
                await self._visit(session, hall, arrival)
        except Exception as error:
            if isinstance(error, Refusal) and error.code in ("banned", "restored"):
                return error.message
            if isinstance(error, Refusal) and error.code == "signed_out":
                return gettext("Your sysop has given this player to another caller.")
            # Any other may name the sysop's files or database.
            log.error("The door failed: %s", error, exc_info=not isinstance(error, Refusal))
            self.failed = True
            return gettext(
                "Atoll can't go on. Please tell your sysop, who will find why in its door.log."
            )
        return ""

    async def _visit(self, session: Session, hall: "Hall", arrival: "Arrival") -> None:
        from atoll.terminal.hall.home import visit_hall

        async def follow_restores() -> None:
            await hall.heartbeat.restored.wait()
            raise Refusal(
                "restored", gettext("The hall was restored from a backup. Please call again.")
            )

        await until_one_ends(
            visit_hall(
                session, hall, arrival.actor, self._launch.flags.game, notice=arrival.notice
            ),
            follow_restores(),
        )

    async def _arrive(self, stack: AsyncExitStack) -> tuple["Hall", "Arrival"]:
        """Imports and a first migration take a while, so the greeting is up during both."""
        await detached(partial(import_module, "atoll.terminal.hall.home"))
        from atoll.hall.accounts.callers import Caller

        hall = await stack.enter_async_context(open_hall(self._local_data, jobs=True))
        drop, flags = self._launch
        caller = Caller(drop.alias, drop.user, drop.lasting, drop.board, flags.bbs)
        return hall, await hall.accounts.callers.sign_in(caller)
