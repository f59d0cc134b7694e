"""One player's place at the Atoms table in a shared file."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path
from threading import Lock, Thread

from msgspec import DecodeError, json

from atoll.bots.atoms.bot import check_level
from atoll.bots.atoms.coach import Coach
from atoll.games.atoms import file_table as rules
from atoll.games.atoms.board import Size
from atoll.games.atoms.file_table import Event, FileTable
from atoll.games.atoms.history import moved_on
from atoll.games.look_alikes import check_distinct
from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote_path
from atoll.games.square import Square
from atoll.language import gettext
from atoll.store.shared_file import SharedFile
from atoll.store.shared_file import Unreachable as Unreachable
from atoll.store.shared_file import Unusable as Unusable

POLL_SECONDS = 0.08
_BOT_PAUSE_SECONDS = 0.4

_DECODER: json.Decoder[Event] = json.Decoder(Event)


class SharedTable:
    """Every method blocks on the file, and may raise `Unreachable` or `Unusable`."""

    def __init__(self, path: Path, size: Size | None = None, bot: int | None = None) -> None:
        self.path = path
        self.table = FileTable()
        self.name = ""
        self.size = size
        """The board for games that this player starts. None keeps the last game's."""
        self._file = SharedFile(path)
        self._applied = 0
        self._visit = os.urandom(4).hex()
        self._lock = Lock()
        self._first_bot = bot
        """The level of one to bring along."""
        self._bots_play = Lock()
        """Taken once a thread plays for this player's bots."""

    @property
    def seat(self) -> int | None:
        return self.table.seat(self.name)

    def arrive(self, name: str) -> None:
        """Sit down, take this name's seat back, or watch."""
        name = clean_name(name)

        def arrival(table: FileTable) -> Event:
            check_distinct(name, [*table.players, *table.watchers], "name_taken")
            return rules.Arrived(name, self._visit)

        self._act(arrival)
        self.name = name
        returning = self._own_bots
        for bot in returning:
            self._act(partial(_arrival, bot, self._visit))
            self._wake_bots()
        if self._first_bot and self._first_bot not in returning.values():
            self.add_bot(self._first_bot)

    def add_bot(self, level: int) -> None:
        """It plays from this process, and is away while this player is."""
        check_level(level)
        self._act(lambda table: table.add_bot(self.name, level, self._visit))
        self._wake_bots()

    def look(self) -> None:
        """Catch up. A player whom somebody took for absent shows that they are not."""
        with self._lock, self._file.locked(thorough=False):
            self._catch_up()
        if self.name and not self.table.guest(self.name):
            self._act(lambda _: None)

    def start(self) -> None:
        self._act(lambda table: table.start(self.name, self.size))

    def place(self, square: Square, seen: FileTable | None = None) -> None:
        self._act(lambda table: table.place(self.name, square), seen)

    def resign(self, seen: FileTable | None = None) -> None:
        self._act(lambda table: table.resign(self.name), seen)

    def drop(self, seat: int, seen: FileTable | None = None) -> None:
        self._act(lambda table: table.drop(self.name, seat), seen)

    def clear(self, seen: FileTable | None = None) -> None:
        self._act(lambda _: rules.Cleared(self.name), seen)

    def leave(self) -> None:
        """Say goodbye if that is possible. If not, the others can drop this player."""
        names = [self.name, *filter(self.table.guest, self._own_bots)] if self.name else []
        self.name = ""
        with suppress(Unreachable, Unusable):
            for name in names:
                self._act(partial(_departure, name, self._visit))

    @property
    def _own_bots(self) -> dict[str, int]:
        """The levels of those at the table, by name."""
        levels = {name_key(bot): level for bot, level in rules.bot_names(self.name).items()}
        here = *self.table.players, *self.table.watchers
        return {name: levels[name_key(name)] for name in here if name_key(name) in levels}

    def _wake_bots(self) -> None:
        if self._bots_play.acquire(blocking=False):
            Thread(target=self._play_bots, daemon=True).start()

    def _play_bots(self) -> None:
        coach = Coach()
        while self.name:
            time.sleep(_BOT_PAUSE_SECONDS)
            # The player's own screen tells of trouble with the file.
            with suppress(Refusal):
                self.look()
                self._play_bot(coach, self.table)

    def _play_bot(self, coach: Coach, seen: FileTable) -> None:
        if (history := seen.history) and (turn := history.game.turn):
            name = history.name(turn)
            if level := self._own_bots.get(name):
                square = coach.move(history.game, level, lambda: not self.name)
                if self.name:
                    self._act(lambda table: table.place(name, square), seen)

    def _act(
        self, decide: Callable[[FileTable], Event | None], seen: FileTable | None = None
    ) -> None:
        """`seen` is the table that the player decided on, where a retry could come much later."""
        with self._lock, self._file.locked(thorough=True) as file:
            self._catch_up()
            if self.name and not self.table.guest(self.name):
                self._store(file, rules.Arrived(self.name, self._visit))
            if seen and _progress(seen) != _progress(self.table):
                raise moved_on()
            if event := decide(self.table):
                self._store(file, event)

    def _store(self, file: FileIO, event: Event) -> None:
        self._file.append(file, json.encode(event))
        self._catch_up()

    def _catch_up(self) -> None:
        entries, table = self._file.entries[self._applied :], self.table
        try:
            events = [_DECODER.decode(entry) for entry in entries]
            # Only the latest game is shown, so the moves of earlier ones need no replaying.
            starts = [n for n, event in enumerate(events) if isinstance(event, rules.Started)]
            for n, event in enumerate(events):
                if not (starts and n < starts[-1] and isinstance(event, rules.Played)):
                    table = table.after(event)
        except (DecodeError, UnicodeDecodeError, RecursionError, Refusal) as error:
            raise Unusable(
                "damaged",
                gettext(
                    "{path} is damaged, and was left untouched. It holds an impossible entry: "
                    "{error}",
                    path=quote_path(self.path),
                    error=error,
                ),
            ) from error
        self.table, self._applied = table, self._applied + len(entries)


def _arrival(name: str, visit: str, _: FileTable) -> Event:
    return rules.Arrived(name, visit)


def _departure(name: str, visit: str, _: FileTable) -> Event:
    return rules.Departed(name, visit)


def _progress(table: FileTable) -> object:
    return table.round, table.players, len(table.history.steps) if table.history else 0
