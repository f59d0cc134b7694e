"""Ids are never given out twice, and processes of the first two releases are shut out."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    if op.get_context().dialect.name == "sqlite":
        # Without this SQLite gives out the highest id plus one, even if a restore freed that.
        for table in "players", "leagues", "logs":
            _count_ids(table)
    # Those releases check the schema only on opening. But in each transaction they read their
    # epoch from `settings`, and give up if it has changed. From this view it always has, even
    # for one that was starting at the moment of the upgrade.
    op.rename_table("settings", "hall_settings")
    op.execute(
        "CREATE VIEW settings AS"
        " SELECT CAST('epoch' AS TEXT) AS name, CAST(random() AS TEXT) AS value"
    )


def _count_ids(table: str) -> None:
    # Reflection passes over a UNIQUE that has no name, unless it is given one.
    names = {"uq": "%(table_name)s_%(column_0_name)s_key"}
    options = {"sqlite_autoincrement": True}
    with op.batch_alter_table(
        table, recreate="always", table_kwargs=options, naming_convention=names
    ):
        pass
