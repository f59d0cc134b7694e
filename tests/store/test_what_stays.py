"""In a restore, games go back, and people's wishes and access stay."""

import asyncio
from contextlib import closing
from itertools import count

import pytest

from atoll.hall.actors import OPERATOR
from atoll.local.data import LocalData
from atoll.store import (
    backups,
    blocks,
    callers,
    credentials,
    hall_settings,
    leagues,
    messages,
    outbox,
    players,
    webhooks,
)
from atoll.store.carry_over import IDS_SKIPPED
from atoll.store.sqlite import SQLite
from atoll.store.webhooks import Webhook
from tests.released.make_data import BERTHS
from tests.support.leagues import FLEET, SHIP_SQUARES, OpenLeague, arrive, fire, league_of
from tests.support.programs import run
from tests.support.refusals import refused


class Backups:
    """Of the test's hall. Each step opens it afresh, as a process must after a restore."""

    def __init__(self, folder):
        self._paths = (folder / f"{n}.db" for n in count())
        self._opened = []

    def open(self):
        self._opened.append(LocalData().database())
        return self._opened[-1]

    def take(self):
        backups.take(self.open(), path := next(self._paths))
        return path

    def restore(self, path):
        """Return the copy of what it replaced."""
        self.carried = backups.restore(self.open(), path, kept := next(self._paths)).carried
        return kept

    def do(self, change, *arguments):
        with self.open().write() as connection:
            return change(connection, *arguments)

    def add(self, *names):
        return [self.do(players.add, name, players.WEB).id for name in names]

    def names(self):
        return {one.id: one.name for one in self.do(players.every)}

    def said(self):
        return [one.text for one in self.do(messages.latest, None, 99)]

    def close(self):
        for database in self._opened:
            database.close()


@pytest.fixture
def saved(tmp_path):
    with closing(Backups(tmp_path)) as made:
        yield made


def admin(*arguments):
    done = run("admin", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_wishes_made_in_the_hall_stay_and_a_shot_goes_back(either_database, open_hall, saved):
    hall = open_hall()
    operate = hall.hall.accounts.admin
    ann, bob, eve, troll = map(hall.client, ("Ann", "Bob", "Eve", "Troll"))
    league = ann.do("create_league", name="Club", options={"invite_only": True})["league"]
    old_code = ann.get(f"/leagues/{league}")["invitation"]
    for player in ann, bob, eve:
        player.do("accept_invitation", league=league, code=old_code)
        player.do("join", league=league, berths=BERTHS)
    troll.do("say", league=1, text="Rude")
    ann.do("say", league=1, text="Kind")
    saved.do(hall_settings.put, "ntfy server", "https://ntfy.invalid")
    ann.ok("PUT", "/me/reminders", kinds=[])
    (device,) = ann.ok("POST", "/me/reminders/ntfy", timezone="UTC")["devices"]
    saved.do(webhooks.put, Webhook(1, "ntfy", "https://ntfy.invalid/topic", 9, 9e9, 1))
    backup = saved.take()

    ann.do("fire", league=league, target=bob.id, square="A0")
    ann.do("say", league=1, text="Later")
    ann.do("block", player=troll.id)
    ann.do("hide", hidden=True)
    ann.ok("PUT", "/me/reminders", kinds=[], quiet_from=18)
    ann.ok("DELETE", f"/me/reminders/devices/{device['id']}")
    ann.do("remove_fleet", league=league, player=eve.id)
    ann.do("new_invitation", league=league)
    saved.do(webhooks.remove, 1)
    for command in (
        operate.ban(OPERATOR, "Troll", True),
        operate.rename(OPERATOR, "Troll", "Gnome"),
        hall.hall.admission.set_registration(OPERATOR, "closed"),
        hall.hall.settings.set_nameplate(OPERATOR, "Harbour", None),
    ):
        asyncio.run_coroutine_threadsafe(command, hall.loop).result()
    paths = "/me/privacy", "/me/reminders"
    wishes, code = list(map(ann.get, paths)), ann.get(f"/leagues/{league}")["invitation"]
    hall.kill()
    saved.restore(backup)
    hall.start()

    assert list(map(ann.get, paths)) == wishes
    assert ann.get(f"/leagues/{league}/shots") == []
    assert ann.get(f"/leagues/{league}")["invitation"] == code != old_code
    assert eve.ask("GET", f"/leagues/{league}")["error"] == "not_invited"
    assert eve.refusal("accept_invitation", league=league, code=code) == "not_invited"
    assert (saved.said(), saved.names()[troll.id]) == (["Kind"], "Gnome")
    assert (saved.do(webhooks.every), saved.do(hall_settings.get, "name")) == ([], "Harbour")
    assert ann.get("/session")["registration_open"] is False


def test_a_blocked_players_challenge_does_not_come_back(either_database, open_hall, saved):
    hall = open_hall()
    ann, bob, troll = map(hall.client, ("Ann", "Bob", "Troll"))
    offered = [one.do("challenge", player=ann.id, clock=86400)["table"] for one in (bob, troll)]
    backup = saved.take()
    ann.do("block", player=troll.id)
    hall.kill()
    saved.restore(backup)
    hall.start()
    hall.wait(0)
    assert [ann.get(f"/tables/{table}")["state"] for table in offered] == ["waiting", "closed"]


def test_no_id_is_given_out_twice(either_database, saved, clock):
    def newcomers(name):
        league, visit = league_of(saved.open(), clock, name, league=name)
        saved.do(messages.add, "place", visit.player.id, 0, "Hello")
        return visit.player.id, league.id, saved.do(messages.latest, None, 1)[0].id

    first, backup = newcomers("Ann"), saved.take()
    second = newcomers("Bob")
    saved.restore(backup)
    saved.restore(saved.take())
    saved.restore(backup)
    assert (first, second, newcomers("Cy")) == ((1, 1, 1), (2, 2, 2), (3, 3, 3))


def test_a_hall_rebuilt_from_a_backup_skips_the_ids_that_it_may_have_lost(saved, monkeypatch, home):
    saved.add("Ann")
    backup = saved.take()
    monkeypatch.setenv("ATOLL_HOME", f"{home}2")
    assert "a new one was made" in run("admin", "restore", backup).stderr
    assert saved.add("Bob") == [IDS_SKIPPED + 2]


def test_a_restore_can_be_undone_and_only_what_was_removed_stays_away(either_database, saved):
    (ann,) = saved.add("Ann")
    backup = saved.take()
    (late,) = saved.add("Late")
    saved.do(blocks.put, ann, late, True)
    for text in "Kept", "Removed":
        saved.do(messages.add, "place", ann, 0, text)
    later_backup = saved.take()
    saved.do(messages.remove, saved.do(messages.latest, None, 1)[0])
    saved.restore(backup)
    assert (saved.names(), saved.said(), saved.carried.gone) == ({ann: "Ann"}, [], 1)
    saved.do(players.rename, ann, "Late")
    saved.restore(later_backup)
    assert saved.names() == {ann: "Late", late: "Late 2"}
    assert (saved.said(), list(saved.do(blocks.of, ann))) == (["Kept"], [late])


def test_players_who_swapped_names_keep_them(saved):
    ann, bob = saved.add("Ann", "Bob")
    backup = saved.take()
    for player, name in (ann, "Spare"), (bob, "Ann"), (ann, "Bob"):
        saved.do(players.rename, player, name)
    saved.restore(backup)
    assert (saved.names(), saved.do(players.find, "ann").id) == ({ann: "Bob", bob: "Ann"}, bob)


def test_a_caller_who_came_and_was_banned_after_the_backup_stays_banned(either_database, saved):
    backup, (troll,) = saved.take(), saved.add("Troll")
    digest = saved.do(credentials.add, "door", "7", troll, 0)
    saved.do(callers.note, digest, "main", "7", "Troll", 0)
    saved.do(players.set_banned, troll, True)
    saved.restore(backup)
    assert [(link.alias, link.player.banned) for link in saved.do(callers.every)] == [
        ("Troll", True)
    ]
    assert saved.do(players.find, "troll").id == troll


def test_a_post_that_has_gone_is_not_sent_again(saved):
    for body in "sent", "waiting":
        saved.do(outbox.add, "webhook", "1", body, 0)
    backup = saved.take()
    saved.do(lambda connection: connection.execute("DELETE FROM outbox WHERE body = 'sent'"))
    saved.restore(backup)
    assert saved.do(lambda c: list(c.execute("SELECT body FROM outbox"))) == [("waiting",)]


def test_a_league_that_went_private_stays_so_with_the_members_that_it_has_now(saved, clock):
    league, *_ = league_of(saved.open(), clock, "Ann", "Bob", "Eve")
    arrive(league, "Guest"), arrive(league, "Stranger")
    backup = saved.take()
    league.change({"invite_only": True})
    league.invite("Guest")
    league.remove_fleet("Eve")
    league.end_season()
    saved.restore(backup)
    league = OpenLeague(saved.open(), "test", clock)
    arrive(league, "Guest").join(FLEET)
    for name, code in ("Stranger", "not_invited"), ("Eve", "removed"):
        with refused(code):
            arrive(league, name).join(FLEET)
    board = arrive(league, "Ann").view().scoreboard
    assert (board.season, [one.name for one in board.players]) == (1, ["Ann", "Bob", "Guest"])


def test_a_removal_that_leaves_one_fleet_afloat_ends_the_restored_season(saved, clock):
    league, ann, bob, _ = league_of(saved.open(), clock, "Ann", "Bob", "Eve", shots=20)
    league.change({"invite_only": True})
    fire(ann, bob, *SHIP_SQUARES)
    backup = saved.take()
    league.remove_fleet("Eve")
    saved.restore(backup)
    league = OpenLeague(saved.open(), "test", clock)
    assert arrive(league, "Ann").view().scoreboard.season == 2
    arrive(league, "Bob").join(FLEET)
    with refused("not_invited"):
        arrive(league, "Eve").join(FLEET)


def test_a_fleet_removed_from_an_open_league_comes_back(saved, clock):
    league, *_ = league_of(saved.open(), clock, "Ann", "Bob", "Eve")
    backup = saved.take()
    league.remove_fleet("Eve")
    saved.restore(backup)
    assert OpenLeague(saved.open(), "test", clock).captain("Eve").name == "Eve"


def test_a_removed_league_stays_removed_and_the_operator_is_told(saved, clock):
    league, _ = league_of(saved.open(), clock, "Ann")
    backup = saved.take()
    league.retire()
    assert "stay removed: test." in admin("restore", backup)
    assert saved.do(leagues.find, "test") is None


def test_an_out_of_date_copy_does_not_overrule_a_later_backup(saved, tmp_path):
    """The hall moves to another database, and much later is restored into the first."""
    ann, bob = saved.add("Ann", "Bob")
    with closing(SQLite(tmp_path / "moved.db")) as moved:
        backups.move(saved.open(), moved)
    with closing(SQLite(tmp_path / "moved.db")) as moved:
        with moved.write() as connection:
            players.set_banned(connection, ann, True)
            players.rename(connection, ann, "Anne")
        backups.take(moved, tmp_path / "later.db")
    saved.do(players.set_banned, bob, True)
    assert "later or a separate copy" in admin("restore", tmp_path / "later.db")
    assert [(one.name, one.banned) for one in saved.do(players.every)] == [
        ("Anne", True),
        ("Bob", True),
    ]


def test_a_rebuilt_hall_overrules_its_own_backup_but_not_a_later_one(saved, monkeypatch, home):
    (ann,), monday = saved.add("Ann"), saved.take()
    saved.do(players.rename, ann, "Tuesday")
    tuesday = saved.take()
    monkeypatch.setenv("ATOLL_HOME", f"{home}2")
    saved.restore(monday)
    saved.do(players.rename, ann, "Rebuilt")
    saved.restore(monday)
    assert saved.names() == {ann: "Rebuilt"}
    saved.restore(tuesday)
    assert saved.names() == {ann: "Tuesday"}
