"""What the operator can turn off for the whole hall."""

from typing import NamedTuple

from atoll.store import hall_settings, players
from atoll.store.database import Connection, announce


class Switches(NamedTuple):
    chat: bool = True
    free_names: bool = True
    """Whether newcomers choose their names. If not, the hall gives them one."""


def read(connection: Connection) -> Switches:
    return Switches(
        hall_settings.get(connection, "chat") != "off",
        hall_settings.get(connection, "free names") != "off",
    )


def put(connection: Connection, switches: Switches) -> None:
    hall_settings.put(connection, "chat", "on" if switches.chat else "off")
    hall_settings.put(connection, "free names", "on" if switches.free_names else "off")
    announce(connection, players.NAMES)  # Every open chat and page follows this.
