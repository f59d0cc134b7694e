"""Accounts, Atoms tables, messages, ratings, and what processes tell each other."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _accounts()
    _tables()
    _results()
    _processes()
    op.add_column("leagues", sa.Column("host_id", sa.Integer))
    op.add_column("leagues", sa.Column("invitation", sa.Text))
    op.create_table(
        "messages",
        sa.Column("id", sa.Integer, primary_key=True),
        _column("place", sa.Text),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id")),
        _column("at", sa.Double),
        _column("text", sa.Text),
        sa.Index("messages_by_place", "place", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table("settings", _key("name"), _column("value", sa.Text))


def _accounts() -> None:
    op.add_column("players", sa.Column("password", sa.Text))
    op.add_column("players", _column("banned", sa.Integer, server_default="0"))
    op.create_table(
        "credentials",
        _key("digest"),
        _column("kind", sa.Text),
        _player(index=True),
        _column("label", sa.Text),
        _column("created", sa.Double),
        sa.Column("expires", sa.Double),
    )


def _tables() -> None:
    op.create_table(
        "tables",
        _key("id"),
        sa.Column("log_id", sa.Integer, sa.ForeignKey("logs.id"), nullable=False),
        _column("card", sa.Text),
        sa.Column("listed", sa.Text),
        sa.Column("due", sa.Double),
    )
    _index_some("tables", "listed IS NOT NULL", "listed", "log_id")
    _index_some("tables", "due IS NOT NULL", "due")
    op.create_table(
        "seats",
        _player(primary_key=True),
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True, index=True),
    )


def _results() -> None:
    op.add_column("seasons", _column("settled", sa.Integer, server_default="0"))
    _index_some("seasons", "settled = 0", "league_id", "number")
    op.create_table(
        "results",
        sa.Column("log_id", sa.Integer, sa.ForeignKey("logs.id"), primary_key=True),
        _player(primary_key=True),
        _column("at", sa.Double),
        sa.Column("table_id", sa.Text),
        sa.Column("league_id", sa.Integer),
        sa.Column("season", sa.Integer),
        _column("place", sa.Integer),
        _column("players", sa.Integer),
        _column("private", sa.Integer),
        sa.Column("rating", sa.Integer),
        sa.Index("results_by_player", "player_id", "at"),
    )
    op.create_table(
        "ratings",
        _player(primary_key=True),
        _key("game"),
        _column("mu", sa.Double),
        _column("sigma", sa.Double),
        _column("rating", sa.Integer),
        _column("games", sa.Integer),
        _column("wins", sa.Integer),
        sa.Index("ratings_by_game", "game", "rating"),
    )


def _processes() -> None:
    op.create_table(
        "receipts",
        _key("command"),
        _column("answer", sa.Text),
        _column("at", sa.Double, index=True),
    )
    op.create_table("nodes", _key("id"), _column("server", sa.Integer), _column("seen", sa.Double))
    op.create_table(
        "presence",
        _key("table_id"),
        sa.Column("node_id", sa.Text, primary_key=True, index=True),
        _player(primary_key=True),
    )
    if op.get_context().dialect.name == "sqlite":
        op.create_table(
            "changes", sa.Column("id", sa.Integer, primary_key=True), _column("topics", sa.Text)
        )
        op.execute(
            "CREATE TRIGGER trim_changes AFTER INSERT ON changes WHEN new.id % 100 = 0"
            " BEGIN DELETE FROM changes WHERE id < new.id - 1000; END"
        )
    else:
        op.create_table("changes", _column("topics", sa.Text))
        op.execute(
            "CREATE FUNCTION notify_change() RETURNS trigger LANGUAGE plpgsql AS"
            " $$ BEGIN PERFORM pg_notify('atoll', new.topics); RETURN NULL; END $$"
        )
        op.execute(
            "CREATE TRIGGER notify_changes BEFORE INSERT ON changes"
            " FOR EACH ROW EXECUTE FUNCTION notify_change()"
        )


def _column(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _player(**options: Any) -> sa.Column[int]:
    return sa.Column(
        "player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, **options
    )


def _index_some(table: str, where: str, *columns: str) -> None:
    op.execute(
        f"CREATE INDEX {table}_by_{columns[0]} ON {table} ({', '.join(columns)}) WHERE {where}"
    )
