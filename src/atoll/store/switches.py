"""What the operator can turn off for the whole hall."""

from typing import NamedTuple

from atoll.store import hall_settings, players
from atoll.store.database import Connection, announce

_SETTINGS = "chat", "free names"


class Switches(NamedTuple):
    chat: bool = True
    free_names: bool = True
    """Whether newcomers choose their names. If not, the hall gives them one."""


def read(connection: Connection) -> Switches:
    return Switches(*(hall_settings.get(connection, name) != "off" for name in _SETTINGS))


def put(connection: Connection, switches: Switches) -> None:
    for name, is_on in zip(_SETTINGS, switches, strict=True):
        hall_settings.put(connection, name, "on" if is_on else "off")
    announce(connection, players.NAMES)  # Every open chat and page follows this.
