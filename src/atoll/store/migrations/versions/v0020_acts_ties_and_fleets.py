"""An act's league, a place that is shared with a bot, and which sign-in hid a fleet."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    # No foreign key: an act outlasts a restore that takes its league away.
    op.add_column("acts", sa.Column("league_id", sa.Integer))
    op.add_column("known_fleets", sa.Column("placed_with", sa.Text))
    op.add_column(
        "entrants", sa.Column("tied_with_bot", sa.Integer, nullable=False, server_default="0")
    )
