"""What a player holds in reminders.

A guest who signs out for good could never turn them off, so their devices go. A banned player's
stay for when the ban is lifted, and are sent nothing.
"""

from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows
from atoll.hall.runtime.runtime import Runtime
from atoll.store import reminders
from atoll.store.database import Connection

_ROWS = (
    PlayerRows("devices", "devices", "player_id", "created, kind, label"),
    PlayerRows("choices", "reminder_choices", "player_id", "choices"),
)


def notifications_holding(runtime: Runtime) -> Holding:
    async def end(player: int, why: Leaving) -> None:
        if why == "signed_out":
            await runtime.write(_remove_devices, player)

    return Holding("notifications", _ROWS, end=end)


def _remove_devices(connection: Connection, player: int) -> None:
    for device in reminders.devices_of(connection, player):
        reminders.remove_device(connection, player, device.id)
