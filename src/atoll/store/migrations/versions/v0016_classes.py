"""Classes, their pupils, and guests' requests to be let back in."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "organiser_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True
        ),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "pupils",
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id"), nullable=False, index=True),
    )
    op.create_table(
        "return_requests",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("organiser_id", sa.Integer, sa.ForeignKey("players.id")),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.Column("allowed_by", sa.Integer, sa.ForeignKey("players.id")),
        sa.Column("refused", sa.Integer, nullable=False, server_default="0"),
    )
