"""Restoring on a bad day: over damage, after bans, during play, and when killed."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from atoll import Refusal
from atoll.store import backups, credentials, damaged, drafts, players
from atoll.store.sqlite import SQLite
from tests.store.test_backups import healthy
from tests.support.programs import run
from tests.support.refusals import refused
from tests.support.servers import eventually
from tests.web.api.test_tables import game, play

PAGE = 4096


def zero(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def cut(path, size):
    os.truncate(path, size)


def add_player(database, name, password="old"):
    with database.write() as connection:
        player = players.add(connection, name, players.WEB).id
        players.set_password(connection, player, password)
        for kind in "session", "token", "key":
            credentials.add(connection, kind, name, player, 0)
    return player


def sign_ins(path, player):
    with closing(SQLite(path)) as database, database.read() as connection:
        held = credentials.of(connection, player, "session", "token", "key")
        banned = players.get(connection, player).banned
        return banned, players.password(connection, player), len(held)


@pytest.fixture
def hall_file(tmp_path):
    """Ann was banned and signed out everywhere after `good.db` was taken."""
    with closing(SQLite(tmp_path / "atoll.db")) as database:
        ann = add_player(database, "Ann")
        backups.take(database, tmp_path / "good.db")
        with database.write() as connection:
            players.set_banned(connection, ann, True)
            players.set_password(connection, ann, "new")
            players.rename(connection, ann, "Anne")
            credentials.revoke(connection, ann, "session", "token", "key")
    return tmp_path / "atoll.db"


def test_any_damaged_database_is_replaced_and_kept_as_it_was(hall_file, tmp_path):
    whole = hall_file.read_bytes()
    harms = [(zero, page) for page in range(1, len(whole) // PAGE + 1, 3)]
    harms += [(cut, size) for size in (len(whole) // 2, len(whole) - PAGE, PAGE + 7, 150, 50)]
    for number, (harm, where) in enumerate(harms):
        (path := tmp_path / f"{number}.db").write_bytes(whole)
        harm(path, where)
        harmed, keep = path.read_bytes(), tmp_path / f"kept-{number}.db"
        assert damaged.is_damaged(path), (harm, where)
        carried = backups.restore_over_damage(path, tmp_path / "good.db", keep).carried
        assert (keep.read_bytes() == harmed, damaged.is_damaged(path)) == (True, False)
        banned, password, held = sign_ins(path, 1)
        assert (banned, password) == ((True, "new") if carried.known else (False, "old"))
        assert held == (0 if carried.known and "credentials" not in carried.unreadable else 3)


def test_a_ban_is_carried_over_from_a_database_that_is_damaged_elsewhere(hall_file, tmp_path):
    with closing(sqlite3.connect(hall_file)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    zero(hall_file, page)
    said = run("admin", "restore", tmp_path / "good.db", "--db", hall_file).stdout
    assert ("the ban on Ann" in said, "was damaged" in said) == (True, True)
    assert sign_ins(hall_file, 1) == (True, "new", 0)


def test_a_restore_says_when_it_could_carry_nothing_over(hall_file, tmp_path):
    zero(hall_file, 1)
    assert "admin restore" in run("admin", "player", "list", "--db", hall_file).stderr
    assert "Ban again" in run("admin", "restore", tmp_path / "good.db", "--db", hall_file).stdout


@pytest.mark.parametrize(
    "harm",
    [
        "half",
        *(pytest.param(one, marks=pytest.mark.slow) for one in ("first page", "later page", "all")),
    ],
)
def test_a_running_server_plays_on_after_its_damaged_database_is_restored(
    serve, home, tmp_path, harm
):
    server, path = serve(), home / "atoll.db"
    ann, bob = server.client("Ann"), server.client("Bob")
    play(table := game(ann, bob), (ann, "A0"))
    run("admin", "backup", tmp_path / "good.db")
    play(table, (bob, "H7"))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'logs'")
    if "page" in harm:
        zero(path, 1 if harm == "first page" else page)
    else:
        cut(path, path.stat().st_size // 2 if harm == "half" else 0)
    restored = run("admin", "restore", tmp_path / "good.db")
    assert "was damaged" in restored.stdout, restored.stderr
    eventually(lambda: "open again" in server.log() and healthy(ann))
    play(table, (bob, "C3"))
    assert (ann.get(f"/tables/{table}")["moves"], damaged.is_damaged(path)) == (2, False)


def test_a_damaged_backup_is_blamed_and_changes_nothing(hall_file, tmp_path):
    zero(tmp_path / "good.db", 12)
    with closing(SQLite(hall_file)) as database, refused("bad_backup", "good.db"):
        backups.restore(database, tmp_path / "good.db", tmp_path / "before.db")
    assert sign_ins(hall_file, 1) == (True, "new", 0)


def test_a_backup_of_a_damaged_database_names_the_database(hall_file, tmp_path):
    with closing(sqlite3.connect(hall_file)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    zero(hall_file, page)
    with closing(SQLite(hall_file)) as database, refused("unavailable", "atoll.db"):
        backups.take(database, tmp_path / "new.db")


def test_a_restore_lets_nobody_back_in(either_database, database, tmp_path):
    ann, bob = add_player(database, "Ann"), add_player(database, "Bob")
    backups.take(database, tmp_path / "good.db")
    with database.write() as connection:
        players.set_banned(connection, ann, True)
        players.rename(connection, bob, "Robert")
        players.set_password(connection, bob, "new")
        credentials.revoke(connection, bob, "session", "token", "key")
        credentials.add(connection, "session", "later", bob, 0)
    said = run("admin", "restore", tmp_path / "good.db").stdout
    assert "the ban on Ann, 1 changed password and the end of 3 of" in said
    run("admin", "backup", after := tmp_path / "after.db")
    assert [sign_ins(after, ann), sign_ins(after, bob)] == [(True, "old", 3), (False, "new", 1)]


def test_a_stranger_with_a_players_name_and_id_gets_nothing_of_theirs(tmp_path):
    with closing(SQLite(tmp_path / "atoll.db")) as database:
        add_player(database, "Bob")
        backups.take(database, tmp_path / "good.db")
    with closing(SQLite(path := tmp_path / "other.db")) as database:
        assert add_player(database, "Bob", password="a stranger's") == 1
        carried = backups.restore(database, tmp_path / "good.db", tmp_path / "before.db").carried
    assert (sign_ins(path, 1), carried.known) == ((False, "old", 3), 0)


@pytest.mark.parametrize("over_damage", [True, False])
def test_nothing_is_stored_between_the_safety_copy_and_the_restore(
    hall_file, tmp_path, monkeypatch, over_damage
):
    keep, sync, outcomes = tmp_path / "before.db", backups.files.sync_folder, []

    def write_once_kept(folder):
        sync(folder)
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        outcomes.append(keep.exists())

    monkeypatch.setattr(backups.files, "sync_folder", write_once_kept)
    with closing(SQLite(hall_file)) as hall, closing(sqlite3.connect(hall_file, 0)) as other:
        if over_damage:
            backups.restore_over_damage(hall_file, tmp_path / "good.db", keep)
        else:
            backups.restore(hall, tmp_path / "good.db", keep)
        with pytest.raises(Refusal, match="restored"):
            add_player(hall, "Late")
    assert outcomes == [True]


def test_a_killed_backups_draft_is_cleared_away_and_a_live_ones_is_not(database, tmp_path):
    die = (
        "import os, pathlib, sys; from atoll.store.drafts import draft\n"
        "with draft(pathlib.Path(sys.argv[1])): os._exit(0)"
    )
    with drafts.draft(tmp_path) as live:
        subprocess.run([sys.executable, "-c", die, tmp_path], check=True)
        assert len(list(tmp_path.glob(".atoll-*"))) == 2
        backups.take(database, tmp_path / "hall.db")
        assert list(tmp_path.glob(".atoll-*")) == [live.parent]
    assert list(tmp_path.glob(".atoll-*")) == []
