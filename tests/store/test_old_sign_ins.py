"""Organisers' links and bots' bans that a release stored come under today's rules."""

import sqlite3
import time
from contextlib import closing
from hashlib import sha256

import pytest

from atoll.store import credentials, migrations, players
from atoll.store.credentials import LetIn
from atoll.store.sqlite import SQLite

NOW, DAY = int(time.time()), 86400
ANN, UNOPENED, OPENED, TEACHER, LONG_AGO, OPERATORS, BANNED, ITS_BOT, BAD_BOT = range(1, 10)


def write_release(connection):
    """Ann organises a league. The teacher, and the guest from long ago, organise tournaments."""

    def add(table, **row):
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        connection.execute(query, list(row.values()))

    for id in range(1, 10):
        owner = {ITS_BOT: BANNED, BAD_BOT: ANN}.get(id)
        kind = {"origin": "bot account" if owner else "web", "owner_id": owner}
        add("players", id=id, name=f"P{id}", name_key=f"p{id}", banned=id >= BANNED, **kind)
    add("leagues", id=1, name="Crew", name_key="crew", host_id=ANN)
    for id, kind, age in [
        (UNOPENED, "recovery", DAY),
        (OPENED, "session", DAY),
        (TEACHER, "session", DAY),
        (LONG_AGO, "session", 30 * DAY),
        (OPERATORS, "recovery", DAY),
    ]:
        digest = sha256(f"{kind}:secret {id}".encode()).hexdigest()
        add("credentials", digest=digest, kind=kind, player_id=id, label="", created=NOW - age)
        if id != OPERATORS:
            add("members", player_id=id, league_id=1, season=1, played=1)
            text = f"The organiser made a recovery link for P{id}."
            add("messages", place="league:1", at=NOW - age, text=text)
    for id in TEACHER, LONG_AGO:
        add("logs", id=id)
        add("events", log_id=id, sequence=0, body=f'["created",{NOW - 40 * DAY}]')
        row = {"plan": "{}", "state": "waiting", "listed": 0, "players": 0}
        add("tournaments", id=f"CUP{id}", log_id=id, organiser_id=id, **row)


@pytest.fixture
def upgraded(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        with migrations.transaction("sqlite://", connection, "SELECT 1") as migrate:
            migrate("0010")
        write_release(connection)
        connection.commit()
    with closing(SQLite(tmp_path / "old.db")) as database, database.read() as connection:
        yield connection


def test_what_came_of_an_organisers_link_is_marked_or_ended(upgraded):
    def found(id):
        held = credentials.find(upgraded, f"secret {id}", NOW, "session", "recovery")
        return held and (held.kind, held.let_in)

    assert found(UNOPENED) == ("link", LetIn(ANN, NOW - DAY))
    assert found(OPENED) == ("session", LetIn(ANN, NOW - DAY))
    assert found(TEACHER) is None
    assert found(LONG_AGO) == ("session", LetIn(ANN, NOW - 30 * DAY))
    assert found(OPERATORS) == ("recovery", None)


def test_a_bot_comes_back_with_its_owner_only_if_they_were_both_banned(upgraded):
    assert [players.banned_with(upgraded, owner) for owner in (BANNED, ANN)] == [[ITS_BOT], []]
