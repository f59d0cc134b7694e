"""A backup changes nothing. An upgrade keeps a copy, and shuts older processes out."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command

from atoll.games.atoms.online.table import Table
from atoll.local.data import LocalData
from atoll.store import backups, players, results, tables
from atoll.store.database import SCHEMA, UNCHANGED, Opening
from atoll.store.sqlite import SQLite
from atoll.store.urls import open_database
from tests.released.test_stored_data import RELEASES
from tests.support.programs import run
from tests.support.refusals import refused

RELEASED_CHECK = "SELECT value FROM settings WHERE name = 'epoch'"
"""The releases run this first in each transaction, and give up unless it is as on opening."""


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def old(request, either_database, home, tmp_path):
    """The hall as a release left it, opened without an upgrade."""
    home.mkdir()
    url = LocalData().named_database
    file = shutil.copyfile(request.param / "atoll.db", tmp_path / "a" if url else home / "atoll.db")
    if url:
        with (
            closing(SQLite(file, UNCHANGED)) as source,
            closing(open_database(url, Opening(schema=source.schema))) as target,
        ):
            layout = backups._layout(source)
            with source.read() as reading, target.write() as writing:
                backups._copy(source, reading, target, writing, layout)
    with closing(LocalData().database(create=False, upgrade=False)) as database:
        assert database.schema == request.param.name
        yield database


def contents(database):
    with database.read() as connection:
        tables = database._table_names(connection)
        return {
            table: sorted(connection.execute(f"SELECT * FROM {table}"), key=repr)
            for table in tables & {"atoll_version", "players", "events", "settings", "results"}
        }


def contents_of(file):
    with closing(SQLite(file, UNCHANGED)) as database:
        return contents(database)


def test_a_backup_leaves_an_older_hall_as_it_is_and_has_its_schema(old, home, tmp_path):
    before = contents(old)
    assert run("admin", "backup", tmp_path / "hall.db").returncode == 0
    assert contents(old) == contents_of(tmp_path / "hall.db") == before
    assert list(home.glob("before-*")) == []


@pytest.mark.parametrize("name", ["atoll.db", "backup.db"])
def test_a_backup_changes_no_byte(tmp_path, name):
    (folder := tmp_path / "hall").mkdir()
    file = shutil.copyfile(RELEASES[-1] / name, folder / name)
    assert run("admin", "backup", tmp_path / "copy.db", "--db", file).returncode == 0
    assert [one.read_bytes() for one in folder.iterdir()] == [(RELEASES[-1] / name).read_bytes()]


def test_an_upgrade_keeps_one_copy_and_shuts_the_releases_out(old, home):
    before = contents(old)
    with old.read() as connection:
        epoch = connection.execute(RELEASED_CHECK).fetchone()
    with ThreadPoolExecutor(2) as pool:
        done = list(pool.map(lambda _: run("admin", "player", "list"), range(2)))
    (kept,) = home.glob("before-upgrade-*.db")
    assert ["Ann" in one.stdout for one in done] == [True, True]
    assert sorted(str(kept) in one.stderr for one in done) == [False, True]
    assert contents_of(kept) == before
    with closing(LocalData().database()) as new, new.read() as connection:
        # Also one that read the schema just before the upgrade, and its epoch just after.
        seen = {epoch, *(connection.execute(RELEASED_CHECK).fetchone() for _ in range(2))}
    assert (len(seen), new.epoch) == (3, "")


def test_every_stored_card_becomes_the_one_that_its_log_gives(old):
    with closing(LocalData().database()) as new, new.read() as connection:
        for name, log in list(connection.execute("SELECT id, log_id FROM tables")):
            opened, *rest = tables.read(connection, log)
            table = Table.open(name, opened)
            for event in rest:
                table, _ = table.after(event)
            assert tables.card(connection, name).outcome == table.card.outcome


@pytest.mark.parametrize(
    ("placed", "left", "said", "ending"),
    [
        (1, [2, False], {}, "called_off"),
        (2, [2, False], {}, "resigned"),
        (2, [2, True], {}, "timed_out"),
        (2, [2, False, "claimed"], {"called_off": False}, "dropped"),
        (2, [2, False, "resigned"], {"called_off": True}, "called_off"),
        (0, [2, True, "resigned"], {"called_off": True, "tournament": "cup"}, "forfeited"),
        (9, [3, False], {"places": [1, 2, 3]}, "on_board"),
    ],
)
def test_a_game_that_somebody_left_gets_its_ending(tmp_path, placed, left, said, ending):
    file = shutil.copyfile(RELEASES[0] / "atoll.db", tmp_path / "atoll.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        query = "SELECT id, log_id, card FROM tables JOIN results USING (log_id)"
        name, log, card = connection.execute(query).fetchone()
        card = json.dumps(json.loads(card) | {"places": [1, 2]} | said, separators=(",", ":"))
        connection.execute("UPDATE tables SET card = ? WHERE id = ?", (card, name))
        connection.execute("DELETE FROM events WHERE log_id = ? AND sequence > 0", (log,))
        happened = [["placed", 0, "", 0]] * placed + [["left", 0, "", *left]]
        connection.executemany(
            "INSERT INTO events (log_id, sequence, body) VALUES (?, ?, ?)",
            [(log, n, json.dumps(event)) for n, event in enumerate(happened, 1)],
        )
    with closing(SQLite(file)) as database, database.read() as connection:
        outcome = tables.card(connection, name).outcome
        assert (outcome.how, bool(results.of_game(connection, log))) == (ending, outcome.has_result)


def test_a_failed_upgrade_changes_nothing_and_leaves_no_copy(old, home, monkeypatch):
    before, upgrade = contents(old), command.upgrade

    def fail_at_the_end(config, schema):
        upgrade(config, schema)
        if schema == SCHEMA:
            raise KeyboardInterrupt

    monkeypatch.setattr(command, "upgrade", fail_at_the_end)
    with pytest.raises(KeyboardInterrupt):
        LocalData().database()
    assert (contents(old), list(home.glob("before-*"))) == (before, [])


def test_nothing_is_upgraded_unless_a_copy_can_be_kept(tmp_path):
    file = shutil.copyfile(RELEASES[0] / "atoll.db", tmp_path / "atoll.db")
    before = contents_of(file)
    (tmp_path / "taken").touch()
    with refused("no_folder", "was not upgraded"):
        SQLite(file, Opening(copies=tmp_path / "taken"))
    assert contents_of(file) == before


def test_nothing_is_stored_between_the_copy_and_the_upgrade(tmp_path, monkeypatch):
    file = shutil.copyfile(RELEASES[-1] / "atoll.db", tmp_path / "atoll.db")
    tried = []

    def write_once_kept(_):
        with pytest.raises(sqlite3.OperationalError, match="locked") as caught:
            other.execute("BEGIN IMMEDIATE")
        tried.append(caught)

    monkeypatch.setattr(backups.files, "sync_folder", write_once_kept)
    with closing(sqlite3.connect(file, 0)) as other:
        SQLite(file, Opening(copies=tmp_path)).close()
    assert len(tried) == 1


def test_a_process_stores_nothing_once_a_later_release_has_upgraded(either_database, database):
    with database.write() as connection:
        connection.execute("UPDATE atoll_version SET version_num = '9999'")
    with refused("restored", "upgraded"), database.write() as connection:
        players.add(connection, "Late", players.WEB)


def test_moving_an_older_hall_leaves_it_and_a_used_target_as_they_are(tmp_path):
    source, used = (shutil.copyfile(RELEASES[0] / "atoll.db", tmp_path / n) for n in "ab")
    before = contents_of(source)
    assert "already has players" in run("admin", "copy", used, "--db", source).stderr
    assert "Copied" in run("admin", "copy", tmp_path / "new", "--db", source).stdout
    assert contents_of(source) == contents_of(used) == before
    assert "Ann" in run("admin", "player", "list", "--db", tmp_path / "new").stdout
