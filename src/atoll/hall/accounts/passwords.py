"""Checking and hashing passwords and PINs. Hashing blocks, for tens of milliseconds."""

import secrets
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from atoll.games.refusal import Refusal
from atoll.language import gettext

if TYPE_CHECKING:
    from argon2 import PasswordHasher

_LENGTHS = range(8, 201)
_PIN_LENGTHS = range(4, 13)


def check_password(password: str) -> str:
    if len(password) not in _LENGTHS:
        raise Refusal("bad_password", gettext("A password has 8 to 200 characters."))
    return password


def hash_password(password: str) -> str:
    return _hasher().hash(_typed(check_password(password)))


def check_pin(pin: str) -> str:
    if not (len(pin) in _PIN_LENGTHS and pin.isdecimal()):
        raise Refusal("bad_password", gettext("A PIN has 4 to 12 digits."))
    return pin


def hash_pin(pin: str) -> str:
    return _hasher().hash(_typed(check_pin(pin)))


def password_matches(hashed: str | None, password: str) -> bool:
    """Takes as long with no hash as with one."""
    from argon2.exceptions import VerificationError

    try:
        return _hasher().verify(hashed or _decoy(), _typed(password))
    except VerificationError:
        return False


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    # OWASP's settings for Argon2id, which need 19 MB for each hash.
    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _typed(password: str) -> bytes:
    """Two keyboards may compose one letter differently."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _hasher().hash(secrets.token_bytes())
