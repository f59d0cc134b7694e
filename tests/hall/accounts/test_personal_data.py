"""A person takes their data, or deletes it, and then it is nowhere. Idle guests expire."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from atoll.hall.accounts.callers import Caller
from atoll.hall.actors import OPERATOR
from atoll.local.data import LocalData
from atoll.store import backups, erasure, languages, outbox, players
from atoll.store.sqlite import SQLite, side_files
from tests.support.accounts import as_operator
from tests.support.programs import run
from tests.support.servers import eventually
from tests.web.api.test_leagues import berths
from tests.web.api.test_tables import game, play

NAME, DAY = "Zephyrine", 86400
PERSONAL = NAME, "Quixotic", "Marzipan", "Vellum", "Gadabout", "Tintinnab", "Sycamore"


def call(hall, work):
    return asyncio.run_coroutine_threadsafe(work, hall.loop).result(20)


def in_columns(database, tables):
    """The tables in which any column has a personal word."""
    with database.read() as connection:
        dumps = {t: repr(list(connection.execute(f"SELECT * FROM {t}"))).lower() for t in tables}
    return {table for table, dump in dumps.items() if any(w.lower() in dump for w in PERSONAL)}


def in_files(path):
    """The personal words in any byte of the database, be it a free page or its log."""
    data = b"".join(one.read_bytes() for one in (path, side_files(path)[0]) if one.exists())
    return {word for word in PERSONAL if word.lower().encode() in data.lower()}


@pytest.fixture
def busy(hall, bob):
    """A player who has left words in every feature, with her table, league and tournament."""
    her = hall.client(NAME, password="a fine secret")
    her.ok("POST", "/me/tokens", label="Vellum")
    her.ok("POST", "/me/bots", name="Gadabout")
    her.table = game(her, bob)
    play(her.table, (her, "A0"), (bob, "H7"), (her, "C3"), (bob, "E5"))
    her.do("say", table=her.table, text="Quixotic, that was")
    bob.do("say", table=her.table, text=f"Well played, {NAME.upper()}!")
    bob.do("resign", table=her.table)
    her.league = her.do("create_league", name="Marzipan club")["league"]
    for player in her, bob:
        player.do("join", league=her.league, berths=berths())
    her.do("fire", league=her.league, target=bob.id, square="J9")
    her.do("say", league=her.league, text="Quixotic again")
    her.do("end_season", league=her.league)
    her.do("join", league=her.league, berths=berths())
    her.tournament = her.do("create_tournament", name="Tintinnab cup")["tournament"]
    battle = her.do("create_battle")["league"]
    her.do("join", league=battle, berths=berths())
    actor = call(hall, hall.hall.accounts.identify(her.token, "token"))
    call(hall, hall.hall.classes.create(actor, "Sycamore"))
    bob.do("report", player=her.id)
    as_operator(hall.database, "rename", NAME, "Interim")
    as_operator(hall.database, "rename", "Interim", NAME)
    bob.do("block", player=her.id)
    callers = hall.hall.accounts.callers
    call(hall, callers.sign_in(Caller(f"{NAME} 2", "7")))
    call(hall, callers.relink(OPERATOR, f"{NAME} 2", NAME))
    as_operator(hall.database, "rename", f"{NAME} 2", "Spare")
    with hall.database.write() as connection:
        worded = json.dumps({"kind": "worded", "text": f"{NAME} sank a ship."})
        outbox.add(connection, "webhook", "1", worded, hall.clock() + 600)
    hall.wait(0)
    return her


@pytest.mark.usefixtures("either_database")
def test_no_column_free_page_or_restore_keeps_a_deleted_name_or_word(hall, bob, busy, tmp_path):
    database, backup = hall.database, tmp_path / "backup.db"
    tables = backups.take(database, backup)
    assert in_files(backup) == set(PERSONAL)
    exported = json.dumps(busy.get("/me/export"))
    assert [word for word in PERSONAL if word not in exported] == []
    assert "Bob" not in exported
    assert '"square": "J9"' in exported

    opened = (
        f"/tables/{busy.table}",
        f"/leagues/{busy.league}?season=1",
        f"/leagues/{busy.league}/seasons/1",
        f"/tournaments/{busy.tournament}",
        f"/players/{bob.id}",
    )
    assert all(NAME in json.dumps(bob.get(path)) for path in opened)

    busy.ok("DELETE", "/me")
    assert busy.ask("GET", "/me/export")["error"] == "signed_out"
    assert in_columns(database, tables) == set()
    if isinstance(database, SQLite):
        assert in_files(database.path) == set()
    nameless = f"Deleted player {busy.id}"
    eventually(lambda: nameless in json.dumps(bob.get(opened[1])))
    for path in opened:
        shown = json.dumps(bob.get(path))
        assert nameless in shown, path
        assert [word for word in PERSONAL if word in shown] == [], path
    assert bob.get(f"/tournaments/{busy.tournament}")["state"] == "over"

    hall.kill()
    with closing(LocalData().database()) as stopped:
        assert backups.restore(stopped, backup, tmp_path / "kept.db").carried.deleted == 1
    hall.start()
    assert in_columns(hall.database, tables) == set()
    hall.wait(0)
    assert bob.get(f"/tournaments/{busy.tournament}")["state"] == "over"
    if isinstance(database, SQLite):
        assert in_files(database.path) == set()
    assert hall.client(NAME).id != busy.id


def test_pages_that_an_earlier_release_freed_are_wiped_too(hall, ann):
    with closing(sqlite3.connect(hall.database.path, isolation_level=None)) as earlier:
        earlier.execute("PRAGMA secure_delete = OFF")
        earlier.execute("INSERT INTO hall_settings VALUES ('gone', ?)", ("Quixotic" * 20_000,))
        earlier.execute("DELETE FROM hall_settings WHERE name = 'gone'")
    assert in_files(hall.database.path) == {"Quixotic"}
    ann.ok("DELETE", "/me")
    assert in_files(hall.database.path) == set()


def test_a_deletion_outlasts_restoring_an_earlier_backup_and_then_a_later(hall, tmp_path):
    backups.take(hall.database, tmp_path / "early.db")
    her = hall.client(NAME)
    tables = backups.take(hall.database, tmp_path / "late.db")
    her.ok("DELETE", "/me")
    hall.kill()
    for name in "early", "late":
        with closing(SQLite(hall.database.path)) as database:
            backups.restore(database, tmp_path / f"{name}.db", tmp_path / f"before-{name}.db")
        with closing(SQLite(hall.database.path)) as database:
            assert in_columns(database, tables) == set()


def test_a_deleted_player_is_named_in_the_halls_language(hall, ann):
    with hall.database.write() as connection:
        languages.set_for_hall(connection, "pl")
    ann.ok("DELETE", "/me")
    with hall.database.read() as connection:
        assert players.get(connection, ann.id).name == f"Usunięty gracz {ann.id}"


def test_only_the_player_is_given_the_ships_of_a_running_season(hall, ann):
    ann.do("join", league=1, berths=berths())
    (own,) = ann.get("/me/export")["leagues"]["fleets"]
    (given,) = call(hall, hall.hall.personal_data.export_for(OPERATOR, "ann"))["leagues"]["fleets"]
    assert own["chart"]
    assert given == {**own, "chart": None}


def test_who_may_not_delete(hall, ann, bob):
    assert ann.ask("DELETE", f"/me?player={bob.id}")["error"] == "signed_in"
    bot = hall.client(token=ann.ok("POST", "/me/bots", name="Zip")["secret"])
    assert bot.ask("DELETE", "/me")["error"] == "not_allowed"
    boss = hall.client("Boss", password="a fine secret")
    call(hall, hall.hall.roles.give(OPERATOR, "Boss", "operator"))
    assert boss.ask("DELETE", "/me")["error"] == "last_operator"
    assert "no operator" in boss.get("/me/page")["data"]["delete"]["unavailable"]
    league = ann.do("create_league", name="Class")["league"]
    bob.do("join", league=league, berths=berths())
    code = ann.do("recover", league=league, player=bob.id)["secret"]
    let_in = call(hall, hall.hall.accounts.redeem("", "token", code))
    assert hall.client(token=let_in.secret).ask("DELETE", "/me")["error"] == "not_allowed"


def test_taking_a_word_as_a_name_does_not_strike_it_from_what_was_said_before(hall, ann):
    ann.do("say", league=1, text="good game")
    vandal = hall.client("good")
    vandal.do("say", league=1, text="hello")
    ann.do("say", league=1, text="goodbye, Good")
    vandal.ok("DELETE", "/me")
    with hall.database.read() as connection:
        said = [text for (text,) in connection.execute("SELECT text FROM messages ORDER BY id")]
    assert said == ["good game", "goodbye, […]"]


def test_a_deletion_that_was_cut_short_is_finished(hall, ann, bob):
    table = game(ann, bob)
    with hall.database.write() as connection:
        erasure.erase(connection, ann.id)
    hall.wait(0)
    assert bob.get(f"/tables/{table}")["state"] != "playing"


@pytest.mark.usefixtures("either_database")
def test_only_guests_who_never_played_and_stay_away_expire(hall, ann, bob):
    hall.client("Idle").do("say", league=1, text="hello")
    hall.client("Settled", password="a fine secret")
    hall.client("Practising").do("practice")
    ann.do("join", league=1, berths=berths())
    hall.wait(20 * DAY)
    bob.get("/session")
    hall.wait(11 * DAY)
    with hall.database.read() as connection:
        left = [one.name for one in players.every(connection) if one.origin == players.WEB]
    assert left == ["Ann", "Bob", "Settled", "Practising"]


def test_the_shell_deletes_only_when_told_twice(hall, ann):
    asked = run("admin", "player", "delete", "ann")
    assert (bool(asked.returncode), "--yes" in asked.stderr) == (True, True)
    assert run("admin", "player", "delete", "ann", "--yes").stdout == "Deleted Ann.\n"
    assert ann.ask("GET", "/me/export")["error"] == "signed_out"
