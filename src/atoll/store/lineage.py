"""Which copies of a hall come from which, so that a restore knows whose wishes are the later.

Every backup, restore or move makes a copy with an epoch of its own. The copy notes each earlier
epoch whose wishes it has, and up to what time.
"""

import secrets
import time
from collections.abc import Mapping
from math import inf

from msgspec import json

from atoll.store import hall_settings
from atoll.store.database import Connection

Ancestors = dict[str, float]

_SETTING = "ancestors"
_FIRST = ""
"""Stands for the epoch of a hall that has no note of its ancestors."""


def begin_epoch(copy: Connection) -> None:
    """Mark a copy that was made just now, and still has its original's settings."""
    note(copy, of_hall(hall_settings.every(copy), time.time()))
    hall_settings.put(copy, "epoch", secrets.token_hex(8))


def note(connection: Connection, ancestors: Ancestors) -> None:
    hall_settings.put(connection, _SETTING, json.encode(ancestors).decode())


def of_hall(settings: Mapping[str, str], until: float) -> Ancestors:
    """With the hall's own epoch."""
    noted = _noted(settings)
    return noted | {settings.get("epoch", _FIRST) if noted else _FIRST: until}


def of_backup(backup: Connection) -> Ancestors:
    """One of an older schema has no note, but was taken no earlier than its last heartbeat."""
    ((seen,),) = backup.execute("SELECT coalesce(max(seen), 0) FROM nodes")
    return _noted(hall_settings.every(backup)) or {_FIRST: min(seen, time.time())}


def follows(hall: Mapping[str, str], backup: Ancestors) -> bool:
    """Whether the hall with these settings has been through all that the backup has."""
    known = of_hall(hall, inf)
    return all(known.get(epoch, -inf) >= until for epoch, until in backup.items())


def _noted(settings: Mapping[str, str]) -> Ancestors:
    return json.decode(settings.get(_SETTING, "{}"), type=Ancestors)
