"""Which database a URL names."""

from pathlib import Path

from atoll.games.refusal import Refusal, quote_path
from atoll.store.database import USUAL, Database, Opening
from atoll.store.sqlite import SQLite


def open_database(url: str, opening: Opening = USUAL) -> Database:
    """Takes `postgresql://...`, `sqlite:///PATH` or a plain path."""
    if path := sqlite_path(url):
        return SQLite(path, opening)
    from atoll.store.postgres import Postgres

    return Postgres(f"postgresql://{url.partition('://')[2]}", opening)


def sqlite_path(url: str) -> Path | None:
    """None for PostgreSQL."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return Path(url).expanduser()
    if scheme in ("postgresql", "postgres", "postgresql+psycopg"):
        return None
    if scheme != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        # Only the scheme of another kind of URL is quoted: the rest may hold a password.
        shown = quote_path(url if scheme == "sqlite" else f"{scheme}://...")
        raise Refusal(
            "bad_database", f"The database {shown} is not sqlite:///PATH or postgresql://HOST/NAME."
        )
    return Path(rest[1:]).expanduser()
