"""Who is playing."""

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.store import players
from atoll.store.database import Database
from atoll.store.players import Player

LOCAL = "local"


def local_player(database: Database, name: str) -> Player:
    """The player of this name, made if new. The name is taken on trust."""
    name = clean_name(name)
    with database.read() as connection:
        player = players.find(connection, name)
    if player is None:
        with database.write() as connection:
            player = players.find(connection, name) or players.add(connection, name, LOCAL)
    if player.origin != LOCAL:
        raise Refusal("name_taken", f"The name {quote(name)} belongs to an account. Pick another.")
    return player
