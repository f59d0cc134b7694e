"""What a player holds in admission. Their links end with their leagues and tournaments."""

from atoll.hall.runtime.holdings import Exported, Holding
from atoll.store import players
from atoll.store.database import Connection


def admission_holding() -> Holding:
    return Holding("admission", (), logged=_arrival)


def _arrival(connection: Connection, player: int, _: bool) -> Exported:
    brought_in = players.by_id(connection, [player], "brought_in")[player]
    return {"arrival": [{"brought_in_by_an_organiser": bool(brought_in)}]}
