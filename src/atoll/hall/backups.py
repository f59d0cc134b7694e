"""The daily backup: when it is due, which node takes it, and what came of it."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from atoll.games.refusal import Refusal, quote_path
from atoll.hall.actors import Operator, check_actor
from atoll.hall.moderation.record import record
from atoll.hall.runtime.runtime import Runtime, log
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.language import gettext
from atoll.store import backup_state
from atoll.store.backup_state import BackupState as BackupState
from atoll.store.database import Connection

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_CUT_SHORT = "It was cut short."  # Stored like the other causes, so untranslated.


class BackupPlan(NamedTuple):
    """How this process takes backups."""

    kept: int
    take: Callable[[], Awaitable[Path]]
    """Makes one, checks it and deletes old ones, or refuses."""


class BackupsView(NamedTuple):
    state: BackupState
    kept: int
    """0 where this process takes none."""
    no_taking: Refusal | None


class Backups:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._plan: BackupPlan | None = None
        self._since = 0.0

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("backup", self._take_if_due, _MINUTE))

    def use(self, plan: BackupPlan) -> None:
        """For a server. It takes none in its first minute, while everybody is coming back."""
        self._plan, self._since = plan, self._runtime.clock()

    async def view(self, operator: Operator) -> BackupsView:
        def read(connection: Connection) -> BackupState:
            check_actor(connection, operator)
            return backup_state.get(connection)

        state = await self._runtime.read(read)
        return BackupsView(state, self._plan.kept if self._plan else 0, self._no_taking(state))

    async def take_now(self, operator: Operator) -> None:
        """It goes on in the background, and counts as the day's backup."""

        def claim(connection: Connection) -> None:
            record(connection, operator, now, "backup_taken")
            if refusal := self._no_taking(state := backup_state.get(connection)):
                raise refusal
            backup_state.put(connection, replace(state, tried=now, running=True))

        now = self._runtime.clock()
        await self._runtime.write(claim)
        self._runtime.spawn(self._take(now))

    def _no_taking(self, state: BackupState) -> Refusal | None:
        if not self._plan:
            return Refusal("backups_off", gettext("Daily backups are turned off."))
        if state.running and _within(_HOUR, state.tried, self._runtime.clock()):
            return Refusal("backup_running", gettext("A backup is being taken."))
        return None

    async def _take_if_due(self) -> None:
        def is_due(connection: Connection) -> bool:
            state = backup_state.get(connection)
            fresh = _within(_DAY, state.taken, now) and not state.failure
            return not (fresh or _within(_HOUR, state.tried, now))

        def claim(connection: Connection) -> bool:
            if due := is_due(connection):
                state = backup_state.get(connection)
                # A backup that kills its server each time must not go unnoticed.
                failure = state.failure or (_CUT_SHORT if state.running else "")
                backup_state.put(
                    connection, replace(state, tried=now, running=True, failure=failure)
                )
            return due

        runtime, now = self._runtime, self._runtime.clock()
        if not self._plan or _within(_MINUTE - 1, self._since, now):
            return
        if await runtime.read(is_due) and await runtime.write(claim):
            await self._take(now)

    async def _take(self, began: float) -> None:
        def note_failure(connection: Connection, why: str) -> None:
            state = backup_state.get(connection)
            backup_state.put(connection, replace(state, running=False, failure=why))

        assert self._plan
        try:
            path = await self._plan.take()
            state = BackupState(began, str(path), path.stat().st_size)
        except (Refusal, OSError) as failure:
            log.error("The daily backup failed. %s", failure, extra={"event": "backup_failed"})
            await self._runtime.write(note_failure, str(failure))
        else:
            log.info("Backed up to %s.", quote_path(path), extra={"event": "backup_taken"})
            await self._runtime.write(backup_state.put, state)


def _within(seconds: float, then: float | None, now: float) -> bool:
    """A time that is far ahead was written before the clock was set back."""
    return then is not None and abs(now - then) < seconds
