"""Notices become a kind and its parameters, and rows of earlier releases take today's form.

Leagues look for the banned among their members, so those get an index.
"""

import json
import re
from contextlib import suppress
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_REMOVED = re.compile(r"The organiser removed (.+) from season (\d+)\.( Points scored on .+)?")
_RECOVERY = re.compile(r"The (?:organiser|host) made a recovery link for (.+)\.")
_DECLINED = re.compile(r"(.+) declined the (challenge|rematch)\.")


def upgrade() -> None:
    op.add_column("messages", sa.Column("notice", sa.Text))
    op.execute("CREATE INDEX players_banned ON players (id) WHERE banned = 1")
    _notices()
    _receipts()
    _table_commands()
    _channel_posts()
    _endings()


def _notices() -> None:
    query = "SELECT id, place, at, text FROM messages WHERE player_id IS NULL ORDER BY id"
    taken: set[tuple[int, int]] = set()
    for message, place, at, text in _rows(query):
        where = place.partition(":")[2]
        notice: dict[str, Any]
        if found := _REMOVED.fullmatch(text):
            season = int(found[2])
            player = _removed(int(where), season, at, taken) or _member(int(where), found[1])
            notice = {"kind": "removed", "season": season, "void_points": bool(found[3])}
        elif found := _RECOVERY.fullmatch(text):
            player = _member(int(where), found[1]) or _recovered(int(where), at)
            notice = {"kind": "recovery_link"}
        elif found := _DECLINED.fullmatch(text):
            player = _decliner(where, found[1])
            notice = {"kind": "declined", "offer": found[2]}
        else:
            continue
        _run(
            "UPDATE messages SET text = '', notice = :notice WHERE id = :id",
            notice=_encode(notice | {"player": player}),
            id=message,
        )


def _removed(league: int, season: int, at: float, taken: set[tuple[int, int]]) -> int:
    """The player of the first removal at that moment that is not `taken` by an earlier notice."""
    query = (
        "SELECT events.log_id, sequence, body FROM seasons"
        " JOIN events ON events.log_id = seasons.log_id"
        " WHERE league_id = :league AND number = :season AND substr(body, 3, 7) = 'removed'"
        " ORDER BY sequence"
    )
    for log, sequence, body in _rows(query, league=league, season=season):
        _, removed_at, player, _ = json.loads(body)
        if removed_at == at and (log, sequence) not in taken:
            taken.add((log, sequence))
            return int(player)
    return 0


def _member(league: int, name: str) -> int:
    query = (
        "SELECT id FROM players JOIN members ON player_id = id"
        " WHERE league_id = :league AND name = :name"
    )
    return next((int(player) for (player,) in _rows(query, league=league, name=name)), 0)


def _recovered(league: int, at: float) -> int:
    """A receipt names the guest, whatever they are now called, but is kept for only a week."""
    query = "SELECT command, answer FROM receipts WHERE at = :at"
    wanted = ["recover", str(league)]
    guests = (answer for key, answer in _rows(query, at=at) if key.split(":")[1:3] == wanted)
    return int(next(guests, 0))


def _decliner(table: str, name: str) -> int:
    """Of those for whom a seat was kept, the only one, or else the one who has that name."""
    query = (
        "SELECT body FROM tables JOIN events ON events.log_id = tables.log_id"
        " WHERE tables.id = :table AND sequence = 0"
    )
    for (body,) in _rows(query, table=table):
        host, seats = json.loads(body)[3:5]
        asked = {int(seat[0]) for seat in seats if seat and seat[0] not in (None, host)}
        if len(asked) > 1:
            asked &= {one for (one,) in _rows("SELECT id FROM players WHERE name = :n", n=name)}
        return next(iter(asked), 0)
    return 0


def _receipts() -> None:
    """A recovery's one argument is its answer. The others' are lost, so they match any."""
    for key, answer in _rows("SELECT command, answer FROM receipts WHERE arguments IS NULL"):
        arguments = "*"
        if key.split(":")[1:2] == ["recover"]:
            arguments = sha256(ascii((int(answer),)).encode()).hexdigest()[:32]
        query = "UPDATE receipts SET arguments = :arguments WHERE command = :key"
        _run(query, arguments=arguments, key=key)


def _table_commands() -> None:
    """Likewise. An event's command is its player, a colon and its id; then a space, if any."""
    query = (
        "SELECT events.log_id, sequence, body FROM tables"
        " JOIN events ON events.log_id = tables.log_id"
        " WHERE body LIKE :with_id AND body NOT LIKE :with_arguments"
    )
    for log, sequence, body in _rows(query, with_id="%:%", with_arguments="% %"):
        did, at, command, *rest = json.loads(body)
        if command:
            _run(
                "UPDATE events SET body = :body WHERE log_id = :log AND sequence = :sequence",
                body=_encode([did, at, f"{command} *", *rest]),
                log=log,
                sequence=sequence,
            )


def _channel_posts() -> None:
    """Those that are waiting were worded when they were queued: as bare text, or with links."""
    for post, body in _rows("SELECT id, body FROM outbox WHERE channel = 'webhook'"):
        worded = json.loads(body) if body.startswith("{") else {"text": body}
        query = "UPDATE outbox SET body = :body WHERE id = :id"
        _run(query, body=_encode({"kind": "worded", **worded}), id=post)


def _endings() -> None:
    """A finished table's card says how it ended, and a game with no result has no rows of one."""
    query = "SELECT id, log_id, card FROM tables WHERE card LIKE :over"
    for table, log, body in _rows(query, over='%"state":"over"%'):
        with suppress(ValueError):  # A damaged table must not keep the whole hall from opening.
            card = json.loads(body)
            card["ending"] = _ending(log, card)
            card.pop("called_off", None)
            _run("UPDATE tables SET card = :card WHERE id = :id", card=_encode(card), id=table)
            if card["ending"] in ("called_off", "forfeited"):
                _run("DELETE FROM results WHERE log_id = :log", log=log)


def _ending(log: int, card: dict[str, Any]) -> str:
    query = "SELECT body FROM events WHERE log_id = :log ORDER BY sequence"
    bodies = [body for (body,) in _rows(query, log=log)]
    if not (left := [body for body in bodies if body.startswith('["left"')]):
        return "on_board"
    # The first release's cards don't say if a game was called off.
    if card.get("called_off", sum(body.startswith('["placed"') for body in bodies) < 2):
        return "forfeited" if card.get("tournament") else "called_off"
    seat, timed_out, *why = json.loads(left[-1])[3:]
    if card["places"][seat - 1] != 2:  # The others played on.
        return "on_board"
    return "timed_out" if timed_out else "resigned" if why in ([], ["resigned"]) else "dropped"


def _rows(query: str, **parameters: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), parameters))


def _run(query: str, **parameters: object) -> None:
    op.get_bind().execute(sa.text(query), parameters)


def _encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
