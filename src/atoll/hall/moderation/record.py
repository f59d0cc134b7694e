"""Adding to the record of acts. `present/operator/acts.py` words each kind."""

from atoll.hall.actors import Anyone, Moderator, Operator, check_actor
from atoll.store import acts
from atoll.store.database import Connection


def record(
    connection: Connection,
    who: Anyone | Moderator,
    now: float,
    kind: str,
    player: int | None = None,
    detail: str = "",
    league: int | None = None,
) -> None:
    """Note an operator's or a moderator's act, in the transaction that does it.

    It refuses one who has lost their role meanwhile, so call it before changing their own sign-in.
    What an organiser does is not recorded. `detail` holds no secret, and no name but `player`'s.
    """
    if isinstance(who, Operator | Moderator):
        check_actor(connection, who)
        acts.add(connection, now, kind, who.by.id if who.by else None, player, detail, league)
