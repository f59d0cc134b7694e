"""Backing up and restoring a hall that runs inside the test's process."""

from contextlib import closing

from atoll.local.data import LocalData
from atoll.store import backups


class Restores:
    def __init__(self, hall, folder):
        self._hall, self._folder, self._made = hall, folder, 0

    def take(self):
        backups.take(self._hall.database, path := self._new_path())
        return path

    def restore(self, path):
        """Return the copy of what it replaced."""
        self._hall.kill()
        with closing(LocalData().database()) as database:
            self.carried = backups.restore(database, path, kept := self._new_path()).carried
        self._hall.start()
        return kept

    def _new_path(self):
        self._made += 1
        return self._folder / f"backup-{self._made}.db"
