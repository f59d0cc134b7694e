"""Notices, receipts and commands that a release stored take today's form."""

import sqlite3
from contextlib import closing

import pytest

from atoll.hall.actors import Person
from atoll.hall.chat.notices import worded
from atoll.hall.runtime.receipts import Receipt
from atoll.store import messages, players
from atoll.store.sqlite import SQLite
from tests.support.files import STORED
from tests.support.refusals import refused

# Bob was called Rude when the first three were written, and Nemo was called Gone.
OLD_ROWS = """
INSERT INTO events VALUES(7, 1, '["removed",1803902500.25,2,true]');
INSERT INTO receipts VALUES('1:recover:2:c20', '2', 1803902501.5);
INSERT INTO messages VALUES
  (2, 'league:2', NULL, 1803902500.25,
   'The organiser removed Rude from season 2. Points scored on that fleet no longer count.'),
  (3, 'league:2', NULL, 1803902501.5, 'The host made a recovery link for Rude.'),
  (4, 'table:czpk5imgz45p', NULL, 1803902502, 'Rude declined the rematch.'),
  (5, 'league:2', NULL, 1803902503, 'The organiser made a recovery link for Bob.'),
  (6, 'league:2', NULL, 1803902504, 'The organiser made a recovery link for Gone.'),
  (7, 'league:2', 1, 1803902505, 'The organiser made a recovery link for Bob.');
"""


@pytest.fixture
def upgraded(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((STORED / "database-0003.sql").read_text("utf-8") + OLD_ROWS)
    with closing(SQLite(tmp_path / "old.db")) as database, database.write() as connection:
        yield connection


def test_old_notices_follow_a_rename_and_what_people_said_stays(upgraded):
    players.rename(upgraded, 2, "Rob")
    assert [one.text for one in worded(upgraded, messages.latest(upgraded, None, 6))] == [
        "The organiser removed Rob from season 2. Points scored on that fleet no longer count.",
        "The organiser made a recovery link for Rob.",
        "Rob declined the rematch.",
        "The organiser made a recovery link for Rob.",
        "The organiser made a recovery link for a player.",
        "The organiser made a recovery link for Bob.",
    ]


def test_an_old_command_still_counts_once_and_an_old_recovery_holds_for_its_guest_only(upgraded):
    ann = Person(1, "Ann")
    assert Receipt.of(ann, "fire:2", "c16", 2, "A0", None).earlier_answer(upgraded) == "1 0"
    assert Receipt.of(ann, "recover:2", "c20", 2).earlier_answer(upgraded) == "2"
    with refused("id_reused"):
        Receipt.of(ann, "recover:2", "c20", 3).earlier_answer(upgraded)
