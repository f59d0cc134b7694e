"""What a player holds in pairing. Their seek ends when they leave, and blocks stay."""

from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows
from atoll.hall.runtime.runtime import Runtime
from atoll.store import seeks

_ROWS = (
    PlayerRows("seek", "seeks", "player_id", "since, terms"),
    PlayerRows("blocked", "blocks", "player_id", "blocked_id"),
    PlayerRows("blocked_by", "blocks", "blocked_id"),
)


def pairing_holding(runtime: Runtime) -> Holding:
    async def end(player: int, _: Leaving) -> None:
        if await runtime.peek(seeks.sought_by, player):
            await runtime.write(seeks.remove, [player])

    return Holding("pairing", _ROWS, end=end)
