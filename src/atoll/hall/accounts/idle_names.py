"""Names that give way to a newcomer, so that nobody holds one for good without using it."""

from atoll.games.names import LONGEST_NAME
from atoll.store import activity, acts, players
from atoll.store.database import Connection
from atoll.store.players import SSH, WEB, Player

AWAY_SECONDS = 365 * 86400


def gives_way(connection: Connection, holder: Player, is_guest: bool) -> bool:
    """It does if its holder is banned and has no result, or is a guest who has been away a year."""
    if holder.origin not in (WEB, SSH) or players.namesake(connection, _numbered(holder)):
        return False
    if holder.banned and not activity.has_a_result(connection, holder.id):
        return True
    return is_guest and activity.seconds_away(connection, holder.id) > AWAY_SECONDS


def step_aside(connection: Connection, holder: Player, now: float) -> None:
    """The account stays, with its number after its name. A deletion needs the old name too."""
    acts.add(connection, now, "gave_way", None, holder.id, holder.name)
    players.rename(connection, holder.id, _numbered(holder))


def _numbered(holder: Player) -> str:
    number = f" {holder.id}"
    return holder.name[: LONGEST_NAME - len(number)].rstrip() + number
