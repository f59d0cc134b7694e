"""When each account was made and last seen, its network, deletions, and who founded a league."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("players", sa.Column("joined_at", sa.Double))
    op.add_column("players", sa.Column("seen_at", sa.Double))
    op.add_column("players", sa.Column("network", sa.Integer))
    op.add_column("players", sa.Column("leaving", sa.Integer, nullable=False, server_default="0"))
    op.add_column("leagues", sa.Column("founder_id", sa.Integer))
    op.create_index("messages_by_player", "messages", ["player_id"])
    op.create_index("members_by_league", "members", ["league_id"])
    connection = op.get_bind()
    openings = sa.text(
        "SELECT league_id, body FROM seasons JOIN events ON events.log_id = seasons.log_id"
        " JOIN leagues ON leagues.id = league_id"
        " WHERE number = 1 AND sequence = 0 AND substr(name_key, 1, 9) != 'PRACTICE '"
    )
    for league, body in list(connection.execute(openings)):
        if founder := _first_invited(body):
            query = sa.text("UPDATE leagues SET founder_id = :founder WHERE id = :id")
            connection.execute(query, {"founder": founder, "id": league})


def _first_invited(opening: str) -> int | None:
    """A league that a player founds opens with them invited. The operator's opens with nobody."""
    try:
        return int(json.loads(opening)[5][0])
    except (ValueError, IndexError):  # A damaged log must not keep the hall from opening.
        return None
