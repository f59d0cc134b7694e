"""Atoms tables: a log each, and a row that finds them for the lobby and the scheduler."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, json

from atoll.games.atoms.online.events import Event, Opened
from atoll.games.atoms.online.table import Card, Table
from atoll.store import logs, players, shares
from atoll.store.database import Connection, announce, marks

LOBBY = "lobby"

_EVENTS: json.Decoder[Event] = json.Decoder(Event)
_CARD = json.Decoder(Card)
_WITH_LATEST_EVENT = (
    "SELECT card, (SELECT body FROM events WHERE events.log_id = tables.log_id"
    " ORDER BY sequence DESC LIMIT 1) FROM tables"
)


class PendingEvent(NamedTuple):
    """An event to be stored, and its table on either side of it."""

    log: int
    event: Event
    before: Table
    after: Table


class TimedCard(NamedTuple):
    card: Card
    latest: float
    """When its latest event happened."""


def topic(table: str) -> str:
    """It is announced with `@` and the number of the latest event."""
    return f"table:{table}"


def card_topic(table: str) -> str:
    """Announced when its seats or its state change."""
    return f"card:{table}"


def add(connection: Connection, table: Table, opened: Opened) -> int:
    log, card = logs.create(connection), table.card
    logs.append(connection, log, 0, [json.encode(opened).decode()])
    connection.execute(
        "INSERT INTO tables (id, log_id, card, listed, due) VALUES ($1, $2, $3, $4, $5)",
        (card.id, log, json.encode(card).decode(), _listed(card), table.due),
    )
    _seat(connection, card)
    announce(connection, LOBBY, *map(players.feed_topic, card.players))
    return log


def append(connection: Connection, entries: Sequence[PendingEvent]) -> list[bool]:
    """Add an event to each of several tables. Say which did not lose a race with another writer."""
    rows = [(entry.log, entry.before.n, json.encode(entry.event).decode()) for entry in entries]
    stored = logs.offer(connection, rows)
    topics, dues = set(), []
    for entry in (entry for entry, won in zip(entries, stored, strict=True) if won):
        _, _, before, after = entry
        card = after.card
        topics.add(f"{topic(card.id)}@{after.n}")
        if after.due != before.due:
            dues.append((after.due, card.id))
        if card != before.card:
            query = "UPDATE tables SET card = $1, listed = $2 WHERE id = $3"
            connection.execute(query, (json.encode(card).decode(), _listed(card), card.id))
            connection.execute("DELETE FROM seats WHERE table_id = $1", (card.id,))
            _seat(connection, card)
            feeds = map(players.feed_topic, before.card.players | card.players)
            topics |= {LOBBY, card_topic(card.id), *feeds}
    if dues:
        connection.executemany("UPDATE tables SET due = $1 WHERE id = $2", dues)
    announce(connection, *topics)
    return stored


def log_of(connection: Connection, table: str) -> int | None:
    row = connection.execute("SELECT log_id FROM tables WHERE id = $1", (table,)).fetchone()
    return row[0] if row else None


def logs_of(connection: Connection, player: int) -> list[tuple[str, int]]:
    """Each table at which they have a seat or a result, with its log. Oldest first."""
    query = (
        "SELECT id, log_id FROM tables WHERE id IN (SELECT table_id FROM seats WHERE player_id = $1"
        " UNION SELECT table_id FROM results WHERE player_id = $1) ORDER BY log_id"
    )
    return list(connection.execute(query, (player,)))


def read(connection: Connection, log: int, since: int = 0) -> list[Event]:
    return logs.decode(connection, log, since, _EVENTS)


def card(connection: Connection, table: str) -> Card:
    ((body,),) = connection.execute("SELECT card FROM tables WHERE id = $1", (table,))
    return _CARD.decode(body)


def tournament_of(connection: Connection, table: str) -> str | None:
    row = connection.execute("SELECT card FROM tables WHERE id = $1", (table,)).fetchone()
    return _CARD.decode(row[0]).tournament if row else None


def listed(connection: Connection, state: str, most: int) -> list[TimedCard]:
    """Public tables, newest first."""
    return _timed_cards(connection, "listed = $1 ORDER BY log_id DESC LIMIT $2", state, most)


def waiting(connection: Connection, most: int) -> list[Card]:
    """Public tables with a free seat, newest first. Too many are shared out among their hosts."""
    query = "SELECT card FROM tables WHERE listed = 'waiting' ORDER BY log_id DESC"
    cards = []
    for (body,) in connection.execute(query):
        with suppress(DecodeError):
            cards.append(_CARD.decode(body))
    return shares.share_out(connection, cards, lambda card: card.host, most)


def unfinished(connection: Connection, *who: int) -> list[TimedCard]:
    """The tables at which any of these players has a seat, newest first."""
    seated = f"SELECT table_id FROM seats WHERE player_id IN ({marks(who)})"
    return _timed_cards(connection, f"id IN ({seated}) ORDER BY log_id DESC", *who) if who else []


def without_clock(connection: Connection) -> list[TimedCard]:
    """The games being played in which nothing will ever fall due."""
    return _timed_cards(connection, "id IN (SELECT table_id FROM seats) AND due IS NULL")


def due(connection: Connection, by: float, most: int) -> list[tuple[int, Card]]:
    """The logs and cards of tables that need attention by this time, the most overdue first."""
    query = "SELECT log_id, card FROM tables WHERE due <= $1 ORDER BY due LIMIT $2"
    return [(log, _CARD.decode(body)) for log, body in connection.execute(query, (by, most))]


def due_after(connection: Connection, time: float) -> list[tuple[int, Card, float]]:
    """Logs and cards, with their due times."""
    rows = connection.execute("SELECT log_id, card, due FROM tables WHERE due > $1", (time,))
    return [(log, _CARD.decode(body), at) for log, body, at in rows]


def settle(connection: Connection, table: str) -> bool:
    """Claim a finished table for counting. Only one caller ever gets True."""
    query = "UPDATE tables SET due = NULL WHERE id = $1 AND due IS NOT NULL"
    return bool(connection.execute(query, (table,)).rowcount)


def _timed_cards(connection: Connection, where: str, *given: object) -> list[TimedCard]:
    found = []
    for body, event in connection.execute(f"{_WITH_LATEST_EVENT} WHERE {where}", given):
        # A damaged log is reported to whoever opens its table, and must not close the lobby.
        with suppress(DecodeError):
            found.append(TimedCard(_CARD.decode(body), _EVENTS.decode(event).at))
    return found


def _listed(card: Card) -> str | None:
    return card.state if card.public and not card.finished else None


def _seat(connection: Connection, card: Card) -> None:
    if not card.finished:
        query = "INSERT INTO seats (player_id, table_id) VALUES ($1, $2)"
        connection.executemany(query, [(player, card.id) for player in card.players])
