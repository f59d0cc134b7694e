"""What a player holds as an account: their name, their ways in and their bots."""

from atoll.hall.runtime.holdings import Holding, PlayerRows
from atoll.hall.runtime.runtime import Runtime

_ROWS = (
    PlayerRows("account", "players", "id", "id, name, origin, banned, hidden"),
    PlayerRows("bots", "players", "owner_id", "id, name, origin, banned"),
    PlayerRows("sign_ins", "credentials", "player_id", "created, kind, expires"),
)


def accounts_holding(runtime: Runtime) -> Holding:
    return Holding("accounts", _ROWS)
