"""The backups that a server takes by itself."""

import asyncio
import shutil
from functools import partial
from types import SimpleNamespace

import pytest

from atoll.games.refusal import Refusal
from atoll.hall.actors import OPERATOR
from atoll.hall.backups import BackupPlan
from atoll.local.data import LocalData
from atoll.server.backups import take_backup
from atoll.store import backups, daily_backups
from tests.support.accounts import give_role

HOUR, DAY = 3600, 86400


def operate(hall, work):
    return asyncio.run_coroutine_threadsafe(work, hall.loop).result()


def state(hall):
    return operate(hall, hall.hall.backups.view(OPERATOR)).state


class Taker:
    def __init__(self, path):
        self.path, self.tries, self.failure = path, 0, None
        path.write_text("a backup")

    async def __call__(self):
        self.tries += 1
        await asyncio.sleep(0)
        if self.failure:
            raise Refusal("not_saved", self.failure)
        return self.path


@pytest.mark.usefixtures("either_database")
def test_a_minute_after_it_starts_a_server_takes_one_that_can_be_restored(hall, ann, home):
    hall.hall.backups.use(BackupPlan(7, partial(take_backup, LocalData(), hall.hall.id, 7)))
    hall.wait(0)
    assert not (home / "backups").exists()
    hall.wait(60)
    (file,) = (home / "backups").iterdir()
    assert (state(hall).file, state(hall).size) == (str(file), file.stat().st_size)
    with backups.open_copy(file, home) as copy, copy.read() as connection:
        assert ("Ann",) in connection.execute("SELECT name FROM players")


def test_of_several_nodes_one_takes_one_a_day(open_hall, tmp_path):
    nodes, take = [open_hall(), open_hall()], Taker(tmp_path / "copy")
    for node in nodes:
        node.hall.backups.use(BackupPlan(7, take))
    for seconds, tries in (60, 1), (DAY - HOUR, 1), (HOUR, 2), (-30 * DAY, 3):
        nodes[0].clock.ahead += seconds
        looks = [
            asyncio.run_coroutine_threadsafe(node.hall.scheduler.run_once(), node.loop)
            for node in nodes
        ]
        for look in looks:
            look.result()
        assert take.tries == tries


def test_a_failure_is_in_the_operators_inbox_until_a_backup_succeeds(hall, ann, tmp_path, caplog):
    boss, take = hall.client("Boss", password="a fine secret"), Taker(tmp_path / "copy")
    give_role(hall.database, "Boss", "operator")
    socket, take.failure = boss.socket(), "The disk is full."
    socket.do("watch", inbox=True)
    hall.hall.backups.use(BackupPlan(7, take))
    hall.wait(60)
    (entry,) = socket.next("inbox", lambda frame: frame["entries"])["entries"]
    assert (entry["kind"], ann.get("/me/inbox")) == ("backup", [])
    assert "The disk is full." in boss.get("/operator/backups")["failure"]
    assert boss.get("/operator/page")["verdict"] == "The hall needs attention"
    assert "The disk is full." in caplog.text
    caplog.clear()

    take.failure = None
    hall.wait(HOUR - 120)
    assert take.tries == 1
    hall.wait(120)
    assert (take.tries, boss.get("/me/inbox")) == (2, [])
    assert "1 minute ago" in boss.get("/operator/backups")["last"]


def test_the_newest_are_kept_and_other_files_are_left(database, tmp_path):
    others = {tmp_path / "b" / name for name in ("mine.db", "daily-other-2020.db")}
    (tmp_path / "b").mkdir()
    for other in others:
        other.touch()
    taken = [daily_backups.take(database, tmp_path / "b", "hall", 2) for _ in range(3)]
    assert set((tmp_path / "b").iterdir()) == {*others, *taken[1:]}


def test_a_full_disk_costs_old_backups_only_if_that_helps(database, tmp_path, monkeypatch):
    def take(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
        return daily_backups.take(database, tmp_path / "b", "hall", 7)

    needed = 2 * daily_backups._size(database) + daily_backups.SPARE_BYTES
    older = [take(needed) for _ in range(2)]
    with pytest.raises(Refusal, match="MB free"):
        take(needed - older[0].stat().st_size - 1)
    assert set((tmp_path / "b").iterdir()) == set(older)
    newest = take(needed - 1)
    assert set((tmp_path / "b").iterdir()) == {older[1], newest}


def test_a_copy_that_does_not_open_replaces_none(database, tmp_path, monkeypatch):
    def take_badly(database, path, take=backups.take):
        counts = take(database, path)
        path.write_bytes(path.read_bytes()[:5000])
        return counts

    good = daily_backups.take(database, tmp_path / "b", "hall", 1)
    monkeypatch.setattr(backups, "take", take_badly)
    with pytest.raises(Refusal, match="did not read back"):
        daily_backups.take(database, tmp_path / "b", "hall", 1)
    assert list((tmp_path / "b").iterdir()) == [good]
