"""Accounts and their SSH keys. A key is named by its fingerprint.

A public key is no secret, so anyone can offer one. It counts only once its holder has signed.
"""

from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.hall import accounts
from atoll.store import credentials, players
from atoll.store.database import Connection
from atoll.store.players import Player

SSH = "ssh"
PROMISE_SECONDS = 30 * 86400


def check_name(connection: Connection, name: str) -> None:
    """Refuse as registering would, for a caller who has yet to choose how."""
    if players.find(connection, clean_name(name)):
        raise Refusal("name_taken", f"The name {quote(name)} is taken.")
    accounts.check_registration(connection)


def worth_signing(connection: Connection, name: str, key: str, now: float) -> bool:
    """A client stops at the first key that is accepted, and the account's may be a later one."""
    if credentials.owner(connection, key, now, "key") or _promised(connection, name, key, now):
        return True
    holder = players.find(connection, name)
    return not (holder and credentials.of(connection, holder.id, "key", "promise"))


def claim(connection: Connection, name: str, key: str, now: float) -> Player | None:
    """The account that a key which has signed belongs to, or was promised."""
    if owner := credentials.owner(connection, key, now, "key"):
        return owner
    if player := _promised(connection, name, key, now):
        link(connection, player, key, now)
    return player


def register(connection: Connection, name: str, key: str, now: float) -> Player:
    """A new account for a key that has signed, unless its other connection has just made one."""
    if not (player := claim(connection, name, key, now)):
        player = accounts.register(connection, name, SSH)
        link(connection, player, key, now)
    return player


def link(connection: Connection, player: Player, key: str, now: float) -> None:
    """For a key that has signed. If it was another account's, it no longer is."""
    if len(credentials.of(connection, player.id, "key")) >= accounts.MOST_SECRETS:
        raise Refusal("too_many", f"You have {accounts.MOST_SECRETS} keys. Remove one first.")
    credentials.revoke(connection, player.id, "promise")
    credentials.add(connection, "key", key, player.id, now, key)


def promise(connection: Connection, player: Player, key: str, now: float) -> None:
    """For a key that was only offered. It is linked when it signs under this player's name."""
    credentials.revoke(connection, player.id, "promise")
    secret = _promise(player.name, key)
    credentials.add(connection, "promise", secret, player.id, now, key, now + PROMISE_SECONDS)


def guest_code(connection: Connection, player: Player, now: float) -> str | None:
    """A lasting one-time code, for a guest who has no other way back in."""
    current = players.get(connection, player.id)
    ways = credentials.of(connection, player.id, "key", "promise", "session", "door")
    if ways or not current or current.has_password or current.origin != SSH:
        return None
    return accounts.new_code(connection, current, now, recovery=True)


def _promised(connection: Connection, name: str, key: str, now: float) -> Player | None:
    return credentials.owner(connection, _promise(name, key), now, "promise")


def _promise(name: str, key: str) -> str:
    return f"{key} {name_key(name)}"
