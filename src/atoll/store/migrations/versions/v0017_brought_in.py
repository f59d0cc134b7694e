"""Which players came into a private hall by an organiser's link."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("brought_in", sa.Integer, nullable=False, server_default="0")
    )
