"""The languages of players and of leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.Text))
    op.add_column("players", sa.Column("device_language", sa.Text))
    op.add_column("leagues", sa.Column("language", sa.Text))
