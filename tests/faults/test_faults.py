"""A short run of the fault harness. `python -m benchmarks faults` is the long one."""

import sys
from contextlib import closing

import pytest

from tests.faults import planted
from tests.faults.ledger import Ledger
from tests.faults.phones import audit_reminders
from tests.faults.run import Run
from tests.support.postgres import Cluster
from tests.web.api.test_leagues import fire, league_of
from tests.web.api.test_tables import game

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the harness uses prlimit and ptys")

COMMON = {"node_kills": 2, "door_kills": 1, "cut_connections": 3, "stalled_readers": 1}


def test_nothing_is_lost_on_sqlite(tmp_path):
    harm, at_stake = Run(tmp_path, 1).suffer(**COMMON, file_player_kills=3, full_disks=1)
    assert (set(harm.values()), all(at_stake.values())) == ({0}, True), (harm, at_stake)


@pytest.mark.usefixtures("cluster")
def test_nothing_is_lost_on_postgresql(tmp_path, monkeypatch):
    with closing(Cluster()) as own:
        monkeypatch.setenv("ATOLL_DB", own.new_database())
        harm, at_stake = Run(tmp_path, 2, own).suffer(**COMMON, database_crashes=1)
    assert (set(harm.values()), all(at_stake.values())) == ({0}, True), (harm, at_stake)


@pytest.mark.slow
def test_a_planted_doubling_of_ratings_is_caught(tmp_path):
    harm, _ = Run(tmp_path, 3, command=planted.command("doubled_rating")).suffer()
    assert {kind for kind, count in harm.items() if count} == {"wrong_results"}


def test_the_audit_tells_a_doubled_reminder_from_a_second_try():
    harm = {"lost": 0, "doubled": 0}
    audit_reminders([[0], [0, 61], [0, 30], []], harm)
    assert harm == {"lost": 1, "doubled": 1}


def test_the_audit_notices_harm(ann, bob, database):
    table, league, ledger = game(ann, bob), league_of(ann, bob, shots=6, day_minutes=60), Ledger()
    ledger.moves.append((table, 3, ann.id, "never stored"))
    ledger.shots.append((league, bob.id, ann.id, "A0", "hit"))
    fire(ann, league, bob, "J0", "J1", "J2", "J3", "J4", "J5")
    ledger.asked.update((league, ann.id, bob.id, f"J{n}") for n in range(5))
    ledger.see_league(bob.id, ann.get(f"/leagues/{league}"))
    expected = {"lost": 2, "doubled": 1, "sixth_shots": 1, "hidden_ships_seen": 1}
    assert ledger.audit(database) == {**expected, "events_missed": 0, "wrong_results": 0}
