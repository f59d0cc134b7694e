"""The codes of the languages that were chosen: a player's, a league's and the hall's."""

from atoll.store import hall_settings, leagues, players
from atoll.store.database import Connection, announce

HALL = "language"
"""A setting, and the topic that is announced when it changes."""


def of_hall(connection: Connection) -> str:
    return hall_settings.get(connection, HALL) or "en"


def set_for_hall(connection: Connection, code: str) -> None:
    hall_settings.put(connection, HALL, code)
    announce(connection, HALL)


def of_player(connection: Connection, player: int) -> str | None:
    return _one(connection, "SELECT language FROM players WHERE id = $1", player)


def set_for_player(connection: Connection, player: int, code: str) -> None:
    connection.execute("UPDATE players SET language = $2 WHERE id = $1", (player, code))
    announce(connection, players.account_topic(player))


def for_reminders(connection: Connection, player: int) -> str:
    """Their own choice, or else what they were reading as they last added a device."""
    query = "SELECT coalesce(language, device_language) FROM players WHERE id = $1"
    return _one(connection, query, player) or of_hall(connection)


def note_device(connection: Connection, player: int, code: str) -> None:
    connection.execute("UPDATE players SET device_language = $2 WHERE id = $1", (player, code))


def of_league(connection: Connection, league: int) -> str:
    """The hall's, until its organiser chooses."""
    query = "SELECT language FROM leagues WHERE id = $1"
    return _one(connection, query, league) or of_hall(connection)


def set_for_league(connection: Connection, league: int, code: str) -> None:
    connection.execute("UPDATE leagues SET language = $2 WHERE id = $1", (league, code))
    announce(connection, *leagues.all_topics(league))


def _one(connection: Connection, query: str, id: int) -> str | None:
    row = connection.execute(query, (id,)).fetchone()
    return row[0] if row else None
