"""What a player holds in moderation: a role, their reports, and their part in the record."""

from collections.abc import Collection

from atoll.hall.runtime.holdings import Holding, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.store import roles

_ROWS = (
    PlayerRows("acts_done", "acts", "done_by", "at, kind"),
    PlayerRows("acts_done_to_them", "acts", "player_id", "at, kind, detail"),
    PlayerRows("reports_made", "reports", "reporter_id", "at, dismissed"),
    PlayerRows("reports_about_them", "reports", "player_id", "at, message, dismissed"),
)


def moderation_holding(runtime: Runtime) -> Holding:
    def stakes(players: Collection[int]) -> list[Stake]:
        """No organiser's link may lead to a role."""
        with runtime.database.read() as connection:
            return [Stake(one, one) for one in roles.staff(connection) if one in players]

    return Holding("moderation", _ROWS, stakes)
