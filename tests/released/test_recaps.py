"""Seasons that were played under the release have their recaps."""

import asyncio
import shutil
from contextlib import closing

import pytest

from atoll.local.data import LocalData
from tests.released.test_stored_data import RELEASES, expected_of
from tests.support.leagues import OpenLeague


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_season_stands_in_the_table_with_its_winner(home, release):
    home.mkdir()
    shutil.copyfile(release / "atoll.db", home / "atoll.db")
    with closing(LocalData().database()) as database:
        # This runs no jobs, which would post to the stored webhook.
        club = OpenLeague(database, "Club", lambda: expected_of(release)["time"])
        viewer = asyncio.run(club.hall.accounts.local_player("Historian"))
        table = asyncio.run(club.hall.recaps.table(viewer, club.id))
        recap = asyncio.run(club.hall.recaps.season(viewer, club.id, 1)).recap
    assert table.seasons == [recap.result]
    assert [(table.names[c.player], c.wins, c.points) for c in table.careers] == [
        ("Ann", 1, 1),
        ("Bob", 0, 0),
    ]
