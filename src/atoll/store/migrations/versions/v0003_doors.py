"""Callers from BBSes, leagues' webhooks, and the posts that wait to go to them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "callers",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("bbs", sa.Text, nullable=False),
        sa.Column("number", sa.Text, nullable=False),
        sa.Column("alias", sa.Text, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
    )
    op.create_table(
        "webhooks",
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("told_until", sa.Double, nullable=False),
        sa.Column("tried", sa.Double),
        sa.Column("trouble", sa.Text),
    )
    op.create_table(
        "posts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id"), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
