"""Every feature says what a player holds in it, and a ban or a sign-out for good ends that."""

import json
import re

import pytest

from atoll.hall.hall import Hall
from atoll.hall.runtime.holdings import Holding, Stake
from atoll.store import players, seeks
from tests.support.accounts import as_operator
from tests.support.files import ROOT
from tests.support.programs import run
from tests.web.api.test_leagues import berths
from tests.web.api.test_tables import game, play

NOT_PLAYERS = {"results.league_id", "acts.league_id"}
"""Numbers that are named like an id, have no foreign key, and are not a player's."""


def columns_that_name_a_player(connection):
    for (table,) in list(connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")):
        keys = {row[3]: row[2] for row in connection.execute(f"PRAGMA foreign_key_list({table})")}
        for _, column, kind, *_ in list(connection.execute(f"PRAGMA table_info({table})")):
            like_one = kind == "INTEGER" and re.search(r"(_id|_by|^player)$", column)
            if keys.get(column) == "players" or (like_one and column not in keys):
                yield f"{table}.{column}"


def test_every_feature_has_a_holding(database):
    folders = {path.parent.name for path in (ROOT / "src/atoll/hall").glob("*/__init__.py")}
    assert sorted(one.feature for one in Hall(database).holdings) == sorted(folders - {"runtime"})


def test_every_column_that_names_a_player_is_in_one_holding(database):
    held = [f"{rows.table}.{rows.column}" for one in Hall(database).holdings for rows in one.rows]
    with database.read() as connection:
        found = {"players.id", *columns_that_name_a_player(connection)}
    assert sorted(held) == sorted(found - NOT_PLAYERS)


@pytest.mark.usefixtures("either_database")
def test_the_operator_sees_what_a_player_holds_and_no_secret(hall, bob):
    ann = hall.client("Ann", password="a fine secret")
    league = ann.do("create_league", name="Class")["league"]
    ann.do("join", league=league, berths=berths())
    table = game(ann, bob)
    shown = run("admin", "player", "show", "ann").stdout
    held = json.loads(shown)
    assert held["leagues"]["organised"] == [{"id": league, "name": "Class"}]
    assert held["tables"]["seats"] == [{"table_id": table}]
    assert not re.search(r"argon2|[0-9a-f]{64}|Bob", shown)


def test_stakes_are_what_a_player_organises_or_has_under_an_organiser(hall, ann, bob):
    cy = hall.client("Cy")
    bob.do("join", league=ann.do("create_league", name="Class")["league"], berths=berths())
    bob.do("join", league=1, berths=berths())
    game(cy, bob)
    stakes = {Stake(ann.id, ann.id), Stake(bob.id, ann.id), Stake(bob.id, None)}
    assert hall.hall.holdings.stakes([ann.id, bob.id, cy.id]) == stakes


def test_a_ban_gives_up_seats_at_once(hall, ann, bob):
    table = game(ann, bob)
    play(table, (ann, "A0"), (bob, "H7"))
    as_operator(hall.database, "ban", "Ann")
    assert as_operator(hall.database, "export", "Ann")["tables"]["seats"] == []


def test_a_ban_that_was_cut_short_is_finished(hall, ann, bob):
    game(ann, bob)
    with hall.database.write() as connection:
        players.set_banned(connection, ann.id, True)
    hall.wait(0)
    assert as_operator(hall.database, "export", "Ann")["tables"]["seats"] == []


def test_signing_out_for_good_tells_every_feature_and_ends_a_seek(hall, ann):
    told = []

    async def end(player, why):
        told.append((player, why))

    hall.hall.holdings.add(Holding("new", (), end=end))
    ann.do("seek")
    ann.ok("DELETE", "/session?for_good=true")
    assert told == [(ann.id, "signed_out")]
    with hall.database.read() as connection:
        assert seeks.every(connection) == []
