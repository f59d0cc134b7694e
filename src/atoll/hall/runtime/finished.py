"""Telling features that a game or a season has finished.

Subscribers run inside the transaction that marks it as told. So each hears of it exactly once,
whichever process is up, and even across a crash. They only write; what must leave the hall goes
into the outbox.
"""

from collections.abc import Callable
from typing import NamedTuple

from atoll.games.atoms.online.table import Card
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.store import leagues, tables
from atoll.store.database import Connection


class FinishedTable(NamedTuple):
    log: int
    card: Card


class FinishedSeason(NamedTuple):
    """One that a wrong clock ended, and that was reopened, finishes a second time."""

    log: int
    league: int
    name: str
    at: float
    options: Options
    scoreboard: Scoreboard


class FinishedGames:
    def __init__(self) -> None:
        self._of_tables: list[Callable[[Connection, FinishedTable], None]] = []
        self._of_seasons: list[Callable[[Connection, FinishedSeason], None]] = []
        self._table_preparers: list[Callable[[Connection, list[FinishedTable]], None]] = []
        self._season_preparers: list[Callable[[Connection, FinishedSeason], None]] = []

    def on_table(self, subscriber: Callable[[Connection, FinishedTable], None]) -> None:
        self._of_tables.append(subscriber)

    def on_season(self, subscriber: Callable[[Connection, FinishedSeason], None]) -> None:
        self._of_seasons.append(subscriber)

    def before_season(self, prepare: Callable[[Connection, FinishedSeason], None]) -> None:
        """For a subscriber's slow reading. It runs just before the write lock is taken."""
        self._season_preparers.append(prepare)

    def before_tables(self, prepare: Callable[[Connection, list[FinishedTable]], None]) -> None:
        """As `before_season`, for the games that one transaction is about to count."""
        self._table_preparers.append(prepare)

    def prepare_for_tables(self, connection: Connection, finished: list[FinishedTable]) -> None:
        for prepare in self._table_preparers:
            prepare(connection, finished)

    def prepare_for_season(self, connection: Connection, season: FinishedSeason) -> None:
        for prepare in self._season_preparers:
            prepare(connection, season)

    def tell_of_tables(self, connection: Connection, finished: list[FinishedTable]) -> None:
        for table in finished:
            if tables.settle(connection, table.card.id) and table.card.ended:
                for subscriber in self._of_tables:
                    subscriber(connection, table)

    def tell_of_season(self, connection: Connection, season: FinishedSeason) -> None:
        if leagues.set_settled(connection, season.league, season.scoreboard.season, True):
            for subscriber in self._of_seasons:
                subscriber(connection, season)
