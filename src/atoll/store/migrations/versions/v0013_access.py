"""Who let each sign-in in, what such a sign-in knows of fleets, PINs, and bots' own bans."""

import json
import time
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_RESENT_WITHIN = 3600
"""Seconds. A command that was sent again made a new link, with no notice of its own."""
_A_WEEK = 7 * 86400


def upgrade() -> None:
    op.add_column("credentials", sa.Column("let_in_by", sa.Integer))
    op.add_column("credentials", sa.Column("let_in_at", sa.Double))
    op.execute(
        "CREATE INDEX credentials_by_organiser ON credentials (let_in_by)"
        " WHERE let_in_by IS NOT NULL"
    )
    op.add_column("players", sa.Column("pin", sa.Text))
    op.add_column("players", sa.Column("wrong_guesses_until", sa.Double))
    op.add_column(
        "players", sa.Column("banned_with_owner", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "known_fleets",
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True),
        sa.Column("fleet", sa.Integer, primary_key=True),
        sa.Column("let_in_at", sa.Double, primary_key=True),
        sa.Column("let_in_by", sa.Integer, nullable=False),
        sa.Column("placed", sa.Integer, nullable=False),
    )
    op.execute(
        "UPDATE players SET banned_with_owner = 1 WHERE origin = 'bot account' AND banned = 1"
        " AND owner_id IN (SELECT id FROM players WHERE banned = 1)"
    )
    for guest, (at, organiser) in _latest_links().items():
        _mark(guest, organiser, at)


def _latest_links() -> dict[int, tuple[float, int]]:
    """By guest, when an organiser last made them a link, and who. Walls and receipts tell."""
    links = []
    organisers = {f"league:{id}": host for id, host in _run("SELECT id, host_id FROM leagues")}
    for place, at, body in _run("SELECT place, at, notice FROM messages WHERE notice IS NOT NULL"):
        if (notice := json.loads(body))["kind"] == "recovery_link" and organisers.get(place):
            links.append((notice["player"], at, organisers[place]))
    for command, answer, at in _run("SELECT command, answer, at FROM receipts"):
        if command.split(":")[1:2] == ["recover"]:
            links.append((int(answer), at, int(command.partition(":")[0])))
    # A receipt names the very organiser, so it comes after the notice of the same moment.
    return {guest: (at, by) for guest, at, by in sorted(links, key=lambda link: link[1])}


def _mark(guest: int, organiser: int, at: float) -> None:
    """Making a link signed the guest out, so all that they have had since came of it."""
    since = "player_id = :guest AND created >= :at"
    given = {"guest": guest, "by": organiser, "at": at}
    _run(
        "UPDATE credentials SET kind = 'link', let_in_by = :by, let_in_at = created"
        f" WHERE {since} AND kind = 'recovery' AND created < :at + {_RESENT_WITHIN}",
        **given,
    )
    used = f"{since} AND kind IN ('session', 'call', 'token', 'code', 'key', 'promise')"
    first = _run(f"SELECT min(created) FROM credentials WHERE {used}", guest=guest, at=at).scalar()
    if first is None or guest == organiser:
        return
    if first > time.time() - _A_WEEK and _organised_before(guest, at):
        _run(f"DELETE FROM credentials WHERE {used}", guest=guest, at=at)
        _run("UPDATE players SET password = NULL WHERE id = :guest", guest=guest)
        return
    query = f"UPDATE credentials SET let_in_by = :by, let_in_at = :first WHERE {used}"
    _run(query, first=first, **given)
    _run(
        "INSERT INTO credentials (digest, kind, player_id, label, created, let_in_by, let_in_at)"
        " SELECT :digest, 'password', id, '', :first, :by, :first FROM players"
        " WHERE id = :guest AND password IS NOT NULL",
        digest=sha256(f"password:{guest}".encode()).hexdigest(),
        first=first,
        by=organiser,
        guest=guest,
    )


def _organised_before(guest: int, at: float) -> bool:
    """Such a link should never have been made: it gave away the guest's tournament."""
    query = (
        "SELECT body FROM tournaments JOIN events ON events.log_id = tournaments.log_id"
        " WHERE organiser_id = :guest AND sequence = 0"
    )
    return any(json.loads(body)[1] < at for (body,) in _run(query, guest=guest))


def _run(query: str, **parameters: object) -> Any:
    return op.get_bind().execute(sa.text(query), parameters)
