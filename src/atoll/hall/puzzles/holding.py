"""What a player holds in the puzzles. Their progress waits for them, whatever happens."""

from atoll.hall.runtime.holdings import Holding, PlayerRows

_ROWS = (
    PlayerRows("days", "puzzle_days", "player_id", "day, solved, attempt"),
    PlayerRows("run", "puzzle_runs", "player_id", "run"),
)


def puzzles_holding() -> Holding:
    return Holding("puzzles", _ROWS)
