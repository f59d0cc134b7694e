"""Alembic migrations. A new one goes in `versions`, and its number in `database.SCHEMA`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError


def upgrade(dialect: str, driver: object, lock: str) -> None:
    """Bring the schema up to date in one transaction. `lock` makes other processes wait."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    engine = create_engine(dialect, creator=lambda: driver, poolclass=StaticPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(lock)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise (error.orig or error) from None
