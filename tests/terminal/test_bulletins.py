import re

import pyte
import pytest

from atoll.games.sinkem.events import SeasonOpened
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.hall.leagues.digest import yesterday
from atoll.terminal.bulletin import ansi_bulletin, plain_bulletin
from tests.support.leagues import DAY, EMPTY_SQUARES, HOUR, SHIP_SQUARES, fire, league_of
from tests.support.programs import run


def plain(league):
    return plain_bulletin(league.digest()).decode("ascii")


def table(text):
    rows = re.findall(r"^ +(\d+)  (.+?) +(\d+)   (\d|sunk)", text, re.MULTILINE)
    return [(int(p), n, int(s), int(left.replace("sunk", "0"))) for p, n, s, left in rows]


def test_the_bulletin_equals_the_scoreboard(database, clock):
    names = [f"Player {n}" for n in range(40)]
    league, first, second, third, *_ = league_of(database, clock, *names, shots=20)
    fire(third, first, *SHIP_SQUARES)
    fire(second, third, "A0", "J9")
    ranking = first.view().scoreboard.ranking
    assert table(plain(league)) == [(s.place, s.name, s.score, s.ships_left) for s in ranking]


def test_the_news_is_of_the_leagues_yesterday_and_names_no_square(database, clock):
    options = {"timezone": "Pacific/Auckland", "shots": 20}
    league, ann, bob, cy = league_of(database, clock, "Ann", "Bob", "Cy", **options)
    fire(bob, cy, *EMPTY_SQUARES[:3])
    clock.set("2027-03-03T23:59+13:00")
    fire(ann, bob, EMPTY_SQUARES[0], *SHIP_SQUARES)
    clock.set("2027-03-04T00:01+13:00")
    fire(cy, ann, "E0", "E1")
    text = plain(league)
    for sentence in (
        "News of Wednesday 3 March",
        "1 player fired 18 shots: 17 hits, 5 ships sunk.",
        "Ann scored most, with 34 points.",
        "Ann sank Bob's Carrier.",
        "Ann sank Bob's last ship, the Destroyer.",
    ):
        assert sentence in text
    assert "Cy sank" not in text
    assert not re.search(r"\b[A-J]\d\b", text)
    clock.now += 2 * DAY
    assert "Nobody fired." in plain(league)


def test_yesterday_may_have_23_hours_or_a_few_minutes(clock):
    clock.set("2027-03-29T00:30+02:00")
    oslo = Season(SeasonOpened(0, 1, Options(timezone="Europe/Oslo")))
    begins, ends = yesterday(oslo, clock())
    assert (ends - begins, clock() - ends) == (23 * HOUR, HOUR / 2)
    assert yesterday(Season(SeasonOpened(1000, 1, Options(day_minutes=5))), 1700) == (1300, 1600)


@pytest.mark.parametrize("fired_today", [False, True])
@pytest.mark.parametrize(
    ("zone", "next_day"), [("Asia/Singapore", "02T17:00"), ("America/Chicago", "03T07:00")]
)
def test_the_news_of_a_day_with_a_new_time_zone_is_whole(
    database, clock, zone, next_day, fired_today
):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    for moment, square in ("01T20:00", "J0"), ("02T01:00", "J1"), ("02T09:00", "J2"):
        clock.set(f"2027-03-{moment}+00:00")
        fire(ann, bob, square)
    league.change({"timezone": zone})
    fire(ann, bob, "J3")
    clock.set(f"2027-03-{next_day}+00:00")
    if fired_today:
        fire(ann, bob, "J4")
    text = plain(league)
    assert re.findall(r"News of .*\w|fired \d shots?", text) == [
        "News of Tuesday 2 March",
        "fired 3 shots",
    ]


def test_a_season_that_ended_yesterday_keeps_its_news_and_scores(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    fire(ann, bob, "E0", "E1")
    league.end_season()
    clock.now += DAY
    text = plain(league)
    assert "Ann sank Bob's Destroyer." in text
    assert "Season 1 is over. Ann won with 4 points." in text
    assert table(text) == [(1, "Ann", 4, 5), (2, "Bob", 0, 4)]
    clock.now += DAY
    assert "Season 1" not in plain(league)


def test_both_files_fit_a_bbs_and_no_name_is_a_code(database, clock):
    names = "|CL@HANGUP@%UN", "Zoë", "海" * 30, "W" * 30
    league, coded, zoe, *_ = league_of(database, clock, *names, league="|07@X0F")
    fire(coded, zoe, "E0", "E1")
    clock.now += DAY
    digest = league.digest()
    ansi, text = ansi_bulletin(digest), plain_bulletin(digest)
    for data in ansi, text:
        assert not set(data) & set(b"|@%\x01\x03\xff")
        assert data.count(b"\n") == data.count(b"\r\n")
    assert set(b";".join(re.findall(rb"\x1b\[([\d;]*)m", ansi)).split(b";")) <= {
        str(n).encode() for n in (0, 1, *range(30, 38), *range(40, 48))
    }
    screen = pyte.Screen(79, 40)
    pyte.Stream(screen).feed(ansi.decode("cp437"))
    assert table("\n".join(screen.display))[1][1] == "Zoë"
    assert [row[1] for row in table(text.decode("ascii"))][:2] == ["!CLaHANGUPa/UN", "Zoe"]
    assert max(map(len, text.splitlines())) <= 79
    assert screen.cursor.y == text.count(b"\n")


def test_the_command_writes_both_files_under_a_safe_name(database, clock, tmp_path):
    league, _ = league_of(database, clock, "Ann", league="../Up")
    folder = tmp_path / "text"
    assert run("admin", "bulletin", folder).returncode == 0
    assert run("admin", "bulletin", "--league", "../up", cwd=folder).returncode == 0
    names = {path.name for path in folder.iterdir()}
    assert names == {"main.ans", "main.txt", f"up_{league.id}.ans", f"up_{league.id}.txt"}
    assert table((folder / f"up_{league.id}.txt").read_text()) == [(1, "Ann", 0, 5)]
