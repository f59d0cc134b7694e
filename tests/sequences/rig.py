"""A hall's processes and database, made quick and repeatable: no threads, waiting or chance."""

import asyncio
import selectors
import sqlite3
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.store import backups, nodes
from atoll.store.sqlite import SQLite
from tests.support.shortcuts import QUICK_HASHER

START = datetime.fromisoformat("2027-03-01T12:00+00:00").timestamp()
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class _SkippingSelector(selectors.SelectSelector):
    """Moves the loop's time on, where another selector would wait."""

    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting for another"
        self.time += timeout
        return []


class InlineLoop(asyncio.SelectorEventLoop):
    """An event loop whose sleeps take no time, and which does its threads' work itself."""

    def __init__(self):
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.time

    def run_in_executor(self, executor, work, *arguments):
        outcome = self.create_future()
        try:
            outcome.set_result(work(*arguments))
        except Exception as error:
            outcome.set_exception(error)
        return outcome


class _Premigrated(SQLite):
    """Fills an empty file from a template, since migrating it would be most of a backup's cost."""

    def __init__(self, path, *arguments):
        if not path.stat().st_size:
            path.write_bytes(_empty_hall())
        super().__init__(path, *arguments)


class Rig:
    """Two processes on one database: a `server`, which runs the jobs, and a `door`."""

    def __init__(self):
        self.now, self.chance = START, Random(0)
        self._stack = stack = ExitStack()
        self._folder = Path(stack.enter_context(TemporaryDirectory(dir=_IN_MEMORY)))
        self._path, self._backup = self._folder / "hall.db", self._folder / "backup.db"
        self._path.write_bytes(_empty_hall())
        for name, stand_in in {
            "random._urandom": self.chance.randbytes,  # Behind `secrets` and `SystemRandom`.
            "atoll.bots.atoms.bot.Random": lambda *_: self.chance,
            "atoll.hall.runtime.limits.Rate.take": lambda *_: None,
            "atoll.hall.accounts.passwords._hasher": lambda: QUICK_HASHER,
            "atoll.store.backups.SQLite": _Premigrated,
        }.items():
            stack.enter_context(patch(name, stand_in))
        self.online, self._running = set(), ExitStack()

    def close(self):
        self._running.close()
        self._stack.close()

    async def start(self):
        self._database, other = (self._keep(SQLite(self._path)) for _ in range(2))
        self.server = Hall(self._database, lambda: self.now, server=True)
        self.door = Hall(other, lambda: self.now)
        self._connection = self._keep(sqlite3.connect(self._path, isolation_level=None))
        ((self._heard,),) = self.query("SELECT coalesce(max(id), 0) FROM changes")
        await self.server.settings.first_value("id", "hall")
        await self.server.leagues.queries.find(OPERATOR, "main")
        for player in self.online:
            self.keep_online(player)

    async def stop(self):
        """As a crash does: nothing is written on the way out, and no task goes on."""
        for hall in self.server, self.door:
            await hall._runtime.close()
        self._running.close()

    def keep_online(self, player):
        self.online.add(player)
        self._running.enter_context(self.server.tables.presence.at(nodes.ANYWHERE, player))

    def query(self, sql, *parameters):
        return self._connection.execute(sql, parameters).fetchall()

    def pass_time(self, seconds):
        """With the hall up all along."""
        self.now += seconds
        self.query("UPDATE nodes SET seen = seen + ?", seconds)

    async def finish_work(self):
        """Pass signals on until both processes are idle. Return the topics that were announced."""
        announced = set()
        while True:
            while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.gather(*tasks)
            rows = self.query("SELECT id, topics FROM changes WHERE id > ?", self._heard)
            if not rows:
                return announced
            self._heard, topics = rows[-1][0], " ".join(row[1] for row in rows).split()
            for hall in self.server, self.door:
                hall._runtime.signals._tell(topics)
            announced.update(topic.partition("@")[0] for topic in topics)

    def back_up(self):
        self._backup.unlink(missing_ok=True)
        backups.take(self._database, self._backup)

    def restore(self):
        """While the hall is stopped."""
        replaced = self._folder / "replaced.db"
        with closing(SQLite(self._path)) as database:
            backups.restore(database, self._backup, replaced)
        replaced.unlink()

    def _keep(self, opened):
        return self._running.enter_context(closing(opened))


@cache
def _empty_hall():
    with TemporaryDirectory(dir=_IN_MEMORY) as folder:
        path = Path(folder, "hall.db")
        SQLite(path).close()
        return path.read_bytes()
