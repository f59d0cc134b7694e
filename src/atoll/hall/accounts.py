"""Accounts, and the secrets that lead to them. Each function works inside a write transaction."""

import secrets
import unicodedata
from collections.abc import Iterable
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.hall.players import BOT, LOCAL, admit
from atoll.store import credentials, hall_settings, messages, players
from atoll.store.credentials import Kind
from atoll.store.database import Connection
from atoll.store.players import Player

_PASSWORD_LENGTHS = range(8, 201)
MOST_SECRETS = 30
"""Of one kind, for one player."""
CODE_SECONDS = 600
RECOVERY_SECONDS = 7 * 86400

# OWASP's settings for Argon2id, which need 19 MB for each hash.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
"""None looks like another."""


def check_password(password: str) -> str:
    if len(password) not in _PASSWORD_LENGTHS:
        raise Refusal("bad_password", "A password has 8 to 200 characters.")
    return password


def hash_password(password: str) -> str:
    return _HASHER.hash(_typed(check_password(password)))


def password_matches(hashed: str | None, password: str) -> bool:
    """Takes as long with no hash as with one."""
    try:
        return _HASHER.verify(hashed or _decoy(), _typed(password))
    except VerificationError:
        return False


def registration_open(connection: Connection) -> bool:
    return hall_settings.get(connection, "registration") != "closed"


def set_registration(connection: Connection, is_open: bool) -> None:
    hall_settings.put(connection, "registration", "open" if is_open else "closed")


def check_registration(connection: Connection) -> None:
    if not registration_open(connection):
        raise Refusal("registration_closed", "This hall takes no new players. Ask its host.")


def register(connection: Connection, name: str, origin: str, hashed: str | None = None) -> Player:
    check_registration(connection)
    return add(connection, name, origin, hashed)


def add(connection: Connection, name: str, origin: str, hashed: str | None = None) -> Player:
    player = players.add(connection, _free_name(connection, name), origin)
    if hashed:
        players.set_password(connection, player.id, hashed)
    return player._replace(has_password=bool(hashed))


def named(connection: Connection, name: str) -> Player:
    player = players.find(connection, name)
    if player is None or player.origin == BOT:
        raise Refusal("unknown_player", f"There is no player {quote(name)}.")
    return player


def guests(connection: Connection, among: Iterable[int]) -> set[int]:
    """Those for whom losing a cookie would be losing the account."""
    origins = credentials.unkept(connection, among, "key", "door")
    return {player for player, origin in origins.items() if origin not in (LOCAL, BOT)}


def is_guest(connection: Connection, player: Player) -> bool:
    return bool(guests(connection, [player.id]))


def rename(connection: Connection, player: Player, name: str) -> str:
    name = _free_name(connection, name, player.id)
    players.rename(connection, player.id, name)
    return name


def ban(connection: Connection, player: Player, purge: bool) -> None:
    players.set_banned(connection, player.id, True)
    if purge:
        messages.remove_all_by(connection, player.id)


def set_password(connection: Connection, player: Player, hashed: str, sparing: str = "") -> None:
    """Replacing one signs out every browser and call but that of the secret `sparing`."""
    players.set_password(connection, player.id, hashed)
    credentials.revoke(connection, player.id, "code", "recovery")
    if player.has_password:
        credentials.revoke(connection, player.id, "session", "call", sparing=sparing)


def reset_password(connection: Connection, player: Player) -> str:
    """Whoever had the old one may have let themselves in by other ways, so those end too."""
    password = random_code(3).lower()
    set_password(connection, player, hash_password(password))
    credentials.revoke(connection, player.id, "session", "call", "token", "key", "promise")
    return password


def issue(connection: Connection, player: Player, kind: Kind, now: float, label: str = "") -> str:
    """A new session, which pushes out the oldest, or a new token."""
    held = credentials.of(connection, admit(player).id, kind)
    if len(held) >= MOST_SECRETS:
        if kind == "token":
            raise Refusal("too_many", f"You have {MOST_SECRETS} tokens. Revoke one first.")
        credentials.remove(connection, player.id, held[0].digest)
    secret = secrets.token_urlsafe(32)
    credentials.add(connection, kind, secret, player.id, now, label)
    return secret


def new_code(connection: Connection, player: Player, now: float, recovery: bool = False) -> str:
    """A one-time code, which replaces the player's last. One for recovery is longer, and lasts."""
    kind: Kind = "recovery" if recovery else "code"
    code = random_code(5 if recovery else 2)
    credentials.revoke(connection, player.id, kind)
    expires = now + (RECOVERY_SECONDS if recovery else CODE_SECONDS)
    credentials.add(connection, kind, _bare(code), player.id, now, expires=expires)
    return code


def redeem(connection: Connection, code: str, now: float) -> Player:
    """Use a code up. Recovery also signs out the browsers that had the account."""
    if player := credentials.owner(connection, _bare(code), now, "code"):
        credentials.revoke(connection, player.id, "code")
    elif player := credentials.owner(connection, _bare(code), now, "recovery"):
        credentials.revoke(connection, player.id, "recovery", "session", "call")
    else:
        raise Refusal("bad_code", "That code is wrong, used or out of date. Ask for a new one.")
    return admit(player)


def sign_out_guest(connection: Connection, player: Player) -> None:
    credentials.revoke(connection, player.id, "session", "call", "token", "code", "promise")


def random_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(groups))


def _free_name(connection: Connection, name: str, owner: int | None = None) -> str:
    name = clean_name(name)
    if (holder := players.find(connection, name)) and holder.id != owner:
        advice = (
            "Sign in if it is yours, or"
            if holder.has_password
            else "Ask the host if it is yours, or"
        )
        raise Refusal("name_taken", f"The name {quote(name)} is taken. {advice} pick another.")
    return name


def _bare(code: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))


def _typed(password: str) -> bytes:
    """Two keyboards may compose one letter differently."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _HASHER.hash(secrets.token_bytes())
