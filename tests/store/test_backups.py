"""Backup, restore, and the move to PostgreSQL."""

import sqlite3
from contextlib import closing, suppress

import httpx
import pytest

from atoll import Refusal
from atoll.store import backups
from atoll.store.urls import open_database
from tests.support.files import STORED
from tests.support.leagues import OpenLeague, arrive
from tests.support.programs import run
from tests.support.refusals import refused
from tests.support.servers import eventually
from tests.web.api.test_leagues import fire, league_of
from tests.web.api.test_tables import game, play


def healthy(client):
    with suppress(httpx.TransportError):
        return client.http.get("/session").is_success


def test_a_backup_is_taken_and_restored_while_the_hall_runs(either_database, serve, tmp_path):
    server = serve()
    ann, bob = server.client("Ann"), server.client("Bob")
    table, league = game(ann, bob), league_of(ann, bob)
    play(table, (ann, "A0"))
    fire(ann, league, bob, "A0")
    assert "2 players" in run("admin", "backup", tmp_path / "hall.db").stdout
    play(table, (bob, "H7"), (ann, "A0"))
    fire(ann, league, bob, "A1", "A2")
    late = server.client("Late")
    restored = run("admin", "restore", tmp_path / "hall.db")
    assert restored.returncode == 0, restored.stderr
    eventually(lambda: healthy(ann))
    play(table, (bob, "C3"))
    assert ann.get(f"/tables/{table}")["moves"] == 2
    assert fire(ann, league, bob, "A2")["shot"]["n"] == 2
    assert (late.refusal("create_table"), server.client("New").id) == ("signed_out", 4)
    replaced = restored.stdout.split("'")[-2]
    assert "Late" in run("admin", "player", "list", "--db", replaced).stdout


def test_a_process_that_outlives_a_restore_stores_nothing_more(either_database, database, tmp_path):
    ann = arrive(OpenLeague(database), "Ann")
    backups.take(database, tmp_path / "hall.db")
    backups.restore(database, tmp_path / "hall.db", tmp_path / "before.db")
    with refused("restored"):
        ann.view()


@pytest.mark.parametrize("sample", sorted(STORED.glob("database-*.sql")), ids=lambda p: p.stem)
def test_a_backup_from_any_release_is_restored_and_left_as_it_was(
    either_database, tmp_path, sample
):
    with closing(sqlite3.connect(old := tmp_path / "old.db")) as connection:
        connection.executescript(sample.read_text("utf-8"))
    before = old.read_bytes()
    assert run("admin", "restore", old).returncode == 0
    assert ("Ann" in run("admin", "player", "list").stdout, old.read_bytes()) == (True, before)


def test_nothing_is_overwritten_by_a_backup_or_by_a_file_that_is_none(database, tmp_path):
    arrive(OpenLeague(database), "Ann")
    (tmp_path / "notes").write_text("Dear diary, " * 100)
    (tmp_path / "empty").touch()
    with refused("file_exists", "notes"):
        backups.take(database, tmp_path / "notes")
    for name in "notes", "empty", "missing":
        with refused("bad_backup", name):
            backups.restore(database, tmp_path / name, tmp_path / "before.db")
    assert OpenLeague(database).name == "main"


def test_a_hall_moves_to_postgresql_and_plays_on(cluster, open_hall, ann, bob, monkeypatch):
    table, league, url = game(ann, bob), league_of(ann, bob), cluster.new_database()
    play(table, (ann, "A0"))
    assert "compared" in run("admin", "copy", url).stdout
    assert "already has players" in run("admin", "copy", url).stderr
    monkeypatch.setenv("ATOLL_DB", url)
    moved = open_hall()
    bob_there = moved.client(token=bob.token)
    play(table, (bob_there, "H7"))
    assert fire(bob_there, league, ann, "A0")["shot"]["result"] == "hit"
    assert game(moved.client("Cy"), bob_there) != table


def test_a_database_url_is_never_shown_with_its_password(cluster):
    missing = (
        cluster.new_database().replace("atoll@", "atoll:hunter2@").replace("/postgres?", "/no?")
    )
    for url in missing, "postgresql://atoll:hunter2@[", "mysql://atoll:hunter2@host/db":
        with pytest.raises(Refusal, match="database") as caught:
            open_database(url)
        assert "hunter2" not in str(caught.value)
