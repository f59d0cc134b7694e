"""Who is playing."""

from collections.abc import Container
from itertools import count

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.store import players
from atoll.store.database import Connection, Database
from atoll.store.players import Player

LOCAL, BOT, WEB = "local", "bot", "web"

_BOT_NAMES = "Ahab", "Nemo", "Hook", "Flint", "Silver", "Sinbad", "Jason", "Queequeg"


def local_player(database: Database, name: str) -> Player:
    """The player of this name, made if new. The name is taken on trust."""
    name = clean_name(name)
    with database.read() as connection:
        player = players.find(connection, name)
    if player is None:
        with database.write() as connection:
            player = players.find(connection, name) or players.add(connection, name, LOCAL)
    if player.origin != LOCAL:
        owner = "a bot" if player.origin == BOT else "an account"
        raise Refusal("name_taken", f"The name {quote(name)} belongs to {owner}. Pick another.")
    return admit(player)


def admit(player: Player) -> Player:
    if player.banned:
        raise Refusal("banned", f"The host has banned {quote(player.name)} from this hall.")
    return player


def bot_players(connection: Connection, wanted: int, taken: Container[int] = ()) -> list[Player]:
    """Bots that are not among `taken`, made if new. One bot can serve in many leagues."""
    names = (f"Robo-{name}{n if n > 1 else ''}" for n in count(1) for name in _BOT_NAMES)
    bots: list[Player] = []
    while len(bots) < wanted:
        name = next(names)
        player = players.find(connection, name) or players.add(connection, name, BOT)
        if player.origin == BOT and player.id not in taken:
            bots.append(player)
    return bots
