"""Alembic migrations. A new one goes in `versions`, and its number in `database.SCHEMA`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from atoll.store.database import Migrate


@contextmanager
def transaction(dialect: str, driver: object, lock: str) -> Iterator[Migrate]:
    """A transaction on `driver` in which to run migrations. `lock` makes other processes wait."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    engine = create_engine(dialect, creator=lambda: driver, poolclass=StaticPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(lock)
            config.attributes["connection"] = connection
            yield partial(command.upgrade, config)
    except DBAPIError as error:
        raise (error.orig or error) from None
