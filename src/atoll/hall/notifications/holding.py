"""What a player holds in reminders.

A guest who signs out for good could never turn them off, so their devices go. A banned player's
stay for when the ban is lifted, and are sent nothing.
"""

from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows
from atoll.hall.runtime.runtime import Runtime
from atoll.store import reminders

_ROWS = (
    PlayerRows("devices", "devices", "player_id", "created, kind, label"),
    PlayerRows("choices", "reminder_choices", "player_id", "choices"),
)


def notifications_holding(runtime: Runtime) -> Holding:
    async def end(player: int, why: Leaving) -> None:
        if why == "signed_out":
            await runtime.write(reminders.remove_devices_of, player)

    return Holding("notifications", _ROWS, end=end)
