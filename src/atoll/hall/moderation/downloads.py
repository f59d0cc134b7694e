"""Giving an operator a fresh backup, which holds everybody's ships and every password's hash."""

import shutil
import tempfile
from pathlib import Path
from typing import IO

from atoll.games.refusal import Refusal
from atoll.hall.actors import Operator
from atoll.hall.moderation.record import record
from atoll.hall.moderation.roles import Roles
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import health

_ROOM = 4
"""Times the database's size: two copies, and as much again left for play."""


class Downloads:
    def __init__(self, runtime: Runtime, roles: Roles) -> None:
        self._runtime, self._roles = runtime, roles
        self._copying = runtime.workers("downloads", 1, 2)

    async def backup(self, who: Operator, password: str | None) -> IO[bytes]:
        """An open file with no name, which is gone once it is closed or the process ends."""
        runtime = self._runtime
        await self._roles.confirm(who, password)
        size = (await runtime.read(health.read, runtime.database)).stored_bytes
        if shutil.disk_usage(tempfile.gettempdir()).free < _ROOM * size:
            raise Refusal("no_room", gettext("The hall's disk has too little room for a copy."))
        await runtime.write(record, who, runtime.clock(), "backup_downloaded")
        return await self._copying(self._copy)

    def _copy(self) -> IO[bytes]:
        from atoll.store import backups  # It is slow to import, and few processes need it.

        with tempfile.TemporaryDirectory(prefix="atoll-") as folder:
            backups.take(self._runtime.database, path := Path(folder, "backup.db"))
            nameless = tempfile.TemporaryFile()  # noqa: SIM115 - the caller closes it
            with path.open("rb") as taken:
                shutil.copyfileobj(taken, nameless)
        nameless.seek(0)
        return nameless
