"""How the hall's daily backups are going, as all its nodes see it."""

from msgspec import Struct, json

from atoll.store import hall_settings, players, roles
from atoll.store.database import Connection, announce

_NAME = "daily backup"


class BackupState(Struct, frozen=True):
    taken: float | None = None
    """When the last good one was begun."""
    file: str = ""
    """Its path, on the node that took it."""
    size: int = 0
    tried: float | None = None
    """When a node began one that has not succeeded. No other tries for a while."""
    failure: str = ""
    """Why the last try failed. It stands until one succeeds."""
    running: bool = False

    def is_failing(self, now: float) -> bool:
        """A failure that no node has tried again for a day is past: backups were turned off."""
        return bool(self.failure) and self.tried is not None and now - self.tried < 86400


def get(connection: Connection) -> BackupState:
    return json.decode(hall_settings.get(connection, _NAME) or "{}", type=BackupState)


def put(connection: Connection, state: BackupState) -> None:
    hall_settings.put(connection, _NAME, json.encode(state).decode())
    announce(connection, *map(players.feed_topic, roles.staff(connection)))
