"""Who may come into the hall: its kind of registration, and the secrets behind its links."""

from typing import Literal, cast

from atoll.store import hall_settings, players
from atoll.store.database import Connection, announce

Registration = Literal["open", "invite", "closed"]

TOPIC = "admission"


def registration(connection: Connection) -> Registration:
    return cast(Registration, hall_settings.get(connection, "registration") or "open")


def is_private(connection: Connection) -> bool:
    return registration(connection) != "open"


def set_registration(connection: Connection, wanted: Registration) -> None:
    hall_settings.put(connection, "registration", wanted)
    announce(connection, TOPIC, players.NAMES)  # Open pages look again.


def invitation(connection: Connection) -> str | None:
    return hall_settings.get(connection, "invitation")


def set_invitation(connection: Connection, code: str) -> None:
    hall_settings.put(connection, "invitation", code)
    announce(connection, TOPIC, players.NAMES)


def link_salt(connection: Connection, tournament: str) -> str:
    """Empty until the tournament's links are first replaced."""
    return hall_settings.get(connection, f"tournament links {tournament}") or ""


def set_link_salt(connection: Connection, tournament: str, salt: str) -> None:
    hall_settings.put(connection, f"tournament links {tournament}", salt)
    announce(connection, TOPIC, players.NAMES)


def note_brought_in(connection: Connection, player: int) -> None:
    """The player came in by an organiser's word, and not by the operator's."""
    connection.execute("UPDATE players SET brought_in = 1 WHERE id = $1", (player,))


def was_brought_in(connection: Connection, player: int) -> bool:
    row = connection.execute("SELECT brought_in FROM players WHERE id = $1", (player,)).fetchone()
    return bool(row and row[0])
