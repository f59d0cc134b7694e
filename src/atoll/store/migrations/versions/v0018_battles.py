"""The battles that are gathering or being played, and which results are a battle's."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("playing", sa.Integer, nullable=False),
        sa.Column("seeking", sa.Integer, nullable=False),
    )
    op.add_column("results", sa.Column("battle", sa.Integer, nullable=False, server_default="0"))
