"""Roles, muting, reports, and the record of what operators and moderators do."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("players", sa.Column("role", sa.Text, nullable=False, server_default="player"))
    op.add_column("players", sa.Column("muted", sa.Integer, nullable=False, server_default="0"))
    op.execute("CREATE INDEX players_by_role ON players (role) WHERE role != 'player'")
    op.create_table(
        "acts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        # No foreign keys: an act outlasts a restore that takes its players away.
        sa.Column("done_by", sa.Integer),
        sa.Column("player_id", sa.Integer, index=True),
        sa.Column("detail", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column(
            "reporter_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True
        ),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("message", sa.Integer),
        sa.Column("dismissed", sa.Integer, nullable=False, server_default="0"),
        sqlite_autoincrement=True,
    )
