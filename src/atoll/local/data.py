"""Where this computer keeps Atoll's data, and who is sitting at it."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atoll.games.atoms.history import History
from atoll.games.refusal import Refusal
from atoll.language import Reader, gettext, language_in
from atoll.local.games import LocalGames
from atoll.store import files, settings
from atoll.store.records import save_record

if TYPE_CHECKING:
    from atoll.store.database import Database


@dataclass
class LocalData:
    database_url: str | None = None

    @cached_property
    def home(self) -> Path:
        if chosen := os.environ.get("ATOLL_HOME"):
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("atoll", appauthor=False)

    @cached_property
    def settings(self) -> settings.Settings:
        return settings.load(self.home / "settings.json")

    @property
    def games(self) -> LocalGames:
        return LocalGames(self.home / "atoms")

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def door_log(self) -> Path:
        return self.home / "door.log"

    @property
    def named_database(self) -> str | None:
        return self.database_url or os.environ.get("ATOLL_DB")

    @property
    def last_name(self) -> str:
        return self.settings.name or login_name()

    def reader(self) -> Reader:
        """Whoever is at this terminal. A language that they pick outside the hall is kept here."""

        async def keep(code: str) -> None:
            self.settings.language = code
            self.keep_settings()

        reader = Reader(language_in(os.environ, self.settings.language))
        reader.keep = keep
        return reader

    def keep_settings(self) -> None:
        settings.save(self.home / "settings.json", self.settings)

    def make_home(self) -> None:
        files.make_folder(self.home, 0o700)  # It will hold fleets, and hashes of passwords.

    @property
    def database_file(self) -> Path | None:
        """None for PostgreSQL."""
        from atoll.store.urls import sqlite_path

        return sqlite_path(url) if (url := self.named_database) else self.home / "atoll.db"

    def database(self, create: bool = True, upgrade: bool = True) -> "Database":
        """An upgrade first keeps a copy in the data folder."""
        from atoll.store.database import SCHEMA, Opening
        from atoll.store.sqlite import SQLite
        from atoll.store.urls import open_database

        opening = Opening(create, SCHEMA if upgrade else None, self.home)
        if url := self.named_database:
            return open_database(url, opening)
        if create:
            self.make_home()
        return SQLite(self.home / "atoll.db", opening)


def login_name() -> str:
    import getpass

    try:
        return getpass.getuser()[:30]
    except (OSError, KeyError, ImportError):
        return "Player"  # An account's name, so untranslated.


def typed_path(text: str) -> Path:
    """A path as people type or paste one, perhaps in quotes or starting with `~`."""
    if not (text := text.strip().strip("\"'")):
        raise Refusal("bad_path", gettext("Type the name of a file."))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def save_typed(name: str, history: History) -> str:
    path = typed_path(name)
    save_record(path, history)
    return str(path.absolute())
