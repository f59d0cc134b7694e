import asyncio
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from alembic.script import ScriptDirectory

from atoll.hall.accounts import callers
from atoll.hall.hall import Hall
from atoll.store import hall_settings, migrations, webhooks
from atoll.store.database import SCHEMA, announce
from atoll.store.sqlite import SQLite
from tests.support.files import STORED
from tests.support.leagues import EMPTY_SQUARES, OpenLeague, arrive
from tests.support.refusals import refused


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_schema_number_is_the_last_migration():
    assert ScriptDirectory(str(Path(migrations.__file__).parent)).get_current_head() == SCHEMA


def test_commits_are_synced_to_a_write_ahead_log(database):
    with database.read() as connection:
        modes = [
            connection.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")
        ]
    assert modes == ["wal", 2]


def test_a_query_is_sent_as_it_is_written(either_database, database):
    with database.write() as connection:
        query = "SELECT '? 100% %s $1', $2 || '?', $1 || $2"
        assert list(connection.execute(query, ("%", "b"))) == [("? 100% %s $1", "b?", "%b")]
        assert list(connection.execute("SELECT '?%'")) == [("?%",)]
        query = "INSERT INTO hall_settings (value, name) VALUES ($2 || '?%', $1)"
        connection.executemany(query, [("asked", "why")])
        assert hall_settings.get(connection, "asked") == "why?%"


def test_a_database_of_schema_0001_opens_whole(tmp_path, clock):
    execute(
        tmp_path / "old.db",
        (STORED / "database-0001.sql").read_text("utf-8"),
    )
    with closing(SQLite(tmp_path / "old.db")) as database:
        ann = arrive(OpenLeague(database, "test", clock), "Ann")
        scores = [[(s.name, s.score) for s in ann.view(None, n).scoreboard.ranking] for n in (1, 2)]
        assert scores == [[("Ann", 4), ("Bob", 0)], [("Bob", 1), ("Ann", 0)]]
        assert (len(ann.news().shots), ann.view().day.options.shots) == (1, 7)


def test_a_database_of_schema_0003_opens_whole(home, open_hall):
    home.mkdir()
    execute(home / "atoll.db", (STORED / "database-0003.sql").read_text("utf-8"))
    hall = open_hall()
    ann = hall.client()
    ann.ok("POST", "/session", name="Ann", password="a fine secret")
    profile = ann.get("/players/1")
    assert [(one["game"], one["wins"]) for one in profile["ratings"]] == [
        ("atoms", 1),
        ("sinkem", 1),
    ]
    season, won = (
        ann.get("/leagues/2?season=1"),
        ann.get(f"/tables/{profile['history'][1]['table']}"),
    )
    assert [zone["score"] for zone in season["zones"]] == [1, 0]
    assert ann.get(f"/tables/{won['rematch']}")["seats"][0]["name"] == "Bob"
    socket = ann.socket()
    socket.do("watch", table=won["id"])
    assert socket.next("messages")["messages"][0]["text"] == "Good game"
    with hall.database.write() as connection:
        for (table,) in list(connection.execute("SELECT id FROM tables")):
            assert ann.get(f"/tables/{table}/replay")["names"]
        assert webhooks.get(connection, 2).service == "ntfy"
    calling = Hall(hall.database).accounts.callers.sign_in(callers.Caller("Nemo", "7"))
    assert asyncio.run(calling).actor.id == 3


def test_a_foreign_or_newer_database_is_named_and_left_alone(tmp_path, database):
    (tmp_path / "text").write_text("Dear diary, " * 100)
    execute(tmp_path / "other", "CREATE TABLE recipes (name)")
    for name, code in ("text", "unavailable"), ("other", "bad_database"):
        before = (tmp_path / name).read_bytes()
        with refused(code, name):
            SQLite(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    execute(database.path, "UPDATE atoll_version SET version_num = '9999'")
    with refused("newer_format"):
        SQLite(database.path)


def test_processes_that_start_and_fire_at_once_lose_and_double_nothing(either_database, program):
    names = "Ann", "Ann", "Bob", "Cy", "Target"
    *shooters, target = programs = [program("sinkem", "--name", name) for name in names]
    for one in programs:
        one.send("random\nready")
    joined = [[one.read()["ok"], one.read()["ok"]][1] for one in programs]
    assert joined.count(True) == 4
    for one in shooters:
        one.send("\n".join(f"fire {square} target" for square in EMPTY_SQUARES[:30]))
    answers = [[one.read() for _ in range(30)] for one in shooters]
    counted = [sum(answer["ok"] for answer in own) for own in answers]
    assert [counted[0] + counted[1], *counted[2:]] == [5, 5, 5]
    assert {a["error"] for own in answers for a in own if not a["ok"]} == {
        "already_shot",
        "no_shots",
    }
    assert sorted(shot["square"] for shot in target.ask("log")["shots"]) == sorted(
        EMPTY_SQUARES[:15]
    )


def test_what_a_transaction_announces_reaches_others_only_if_it_commits(either_database, database):
    heard = database.changes(stop := Event())
    assert next(heard) is None
    with suppress(KeyError), database.write() as connection:
        announce(connection, "lost")
        raise KeyError
    with database.write() as connection:
        announce(connection, "kept")
    assert next(topics for topics in heard if {"kept", "lost"} & set(topics)) == ["kept"]
    stop.set()
    heard.close()


def test_a_listener_that_falls_far_behind_is_told_to_read_everything(database):
    heard = database.changes(Event())
    next(heard)
    with database.write() as connection:
        for _ in range(1200):
            announce(connection, "topic")
    assert next(heard) is None
    heard.close()
