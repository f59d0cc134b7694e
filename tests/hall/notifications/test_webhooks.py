import asyncio
import json
import re
import threading
import time
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import pytest

from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.hall.runtime.outbox import RETRY_SECONDS
from atoll.store import languages
from tests.support.languages import english_in
from tests.support.languages import pseudo as pseudo
from tests.support.leagues import DAY, FLEET, HOUR, fire, league_of
from tests.support.programs import run
from tests.support.servers import eventually
from tests.web.api.test_leagues import berths

SECRET = "s3cr3t-t0ken"


@pytest.fixture
def service(receiver):
    receiver.hook = f"{receiver.url}/hooks/{SECRET}"
    return receiver


def set_webhook(league, service, url):
    asyncio.run(league.hall.webhooks.set(OPERATOR, league.id, url, service))


def post_what_is_due(database, clock):
    return asyncio.run(Hall(database, clock).post_what_is_due())


@pytest.fixture
def league(database, clock, service):
    """With a webhook, and a day of news that is not yet over."""
    league, ann, bob = league_of(database, clock, "Ann", "Bob")
    set_webhook(league, "ntfy", service.hook)
    fire(ann, bob, "E0", "E1")
    league.players = ann, bob
    return league


def test_each_day_with_shots_and_each_seasons_end_is_posted_once(database, clock, league, service):
    for days, posts in (0, 0), (1, 1), (0, 1), (1, 1):
        clock.now += days * DAY
        post_what_is_due(database, clock)
        assert len(service.posts) == posts
    league.end_season()
    post_what_is_due(database, clock)
    post_what_is_due(database, clock)
    daily, final = service.texts()
    assert "Monday 1 March\n1 player fired 2 shots" in daily
    assert "1. Ann: 4 points, 5 ships left\n2. Bob: 0 points, 4 ships left" in daily
    assert "Season 1 is over. Ann won with 4 points." in final


def test_a_season_that_lapses_with_nobody_there_is_posted(database, clock, league, service):
    clock.now += 20 * DAY
    post_what_is_due(database, clock)
    assert ["Season 1 is over" in post for post in service.texts()] == [True]


def test_many_nodes_post_once_between_them(either_database, database, clock, league, service):
    ann, bob = league.players
    clock.now += DAY
    fire(ann, bob, "A0")
    league.end_season()
    together = threading.Barrier(6)

    def node(_):
        together.wait()
        post_what_is_due(database, clock)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(node, range(6)))
    assert len(service.posts) == len(set(service.texts())) == 2


@pytest.mark.parametrize(("mended_after", "tries"), [(2, 3), (99, len(RETRY_SECONDS) + 1)])
def test_a_post_is_retried_later_and_not_for_ever(
    database, clock, league, service, mended_after, tries
):
    for _ in range(8):
        clock.now += DAY
        service.status = 500 if len(service.posts) < mended_after else 200
        post_what_is_due(database, clock)
        assert post_what_is_due(database, clock) == []
    assert len(service.posts) == tries


@pytest.mark.parametrize("status", [302, 403, 404, 410])
def test_a_post_that_can_never_arrive_is_tried_once(database, clock, league, service, status):
    service.status, service.headers = status, {"Location": "/elsewhere"}
    for _ in range(2):
        clock.now += DAY
        post_what_is_due(database, clock)
    assert len(service.posts) == 1


def test_a_service_that_asks_for_time_gets_it(database, clock, league, service):
    service.status, service.headers = 429, {"Retry-After": str(HOUR)}
    for wait, posts in (DAY, 1), (HOUR - 1, 1), (1, 2):
        clock.now += wait
        post_what_is_due(database, clock)
        assert len(service.posts) == posts


def test_a_post_that_failed_still_comes_before_later_ones(
    either_database, database, clock, league, service
):
    clock.now += DAY
    service.status = 503
    post_what_is_due(database, clock)
    service.status = 200
    league.end_season()
    for wait in 0, RETRY_SECONDS[0]:
        clock.now += wait
        post_what_is_due(database, clock)
    assert ["Season 1 is over" in text for text in service.texts()] == [False, False, True]


def test_a_new_url_gets_at_once_what_the_old_one_kept_waiting(database, clock, league, service):
    clock.now += DAY
    service.status, service.headers = 429, {"Retry-After": str(HOUR)}
    post_what_is_due(database, clock)
    set_webhook(league, "ntfy", service.url.replace("//", "//me:grün#€@") + "/new")
    post_what_is_due(database, clock)
    path, headers, _ = service.posts[1]
    assert (path, b64decode(headers["Authorization"][6:]).decode()) == ("/new", "me:grün#€")


def test_a_late_digest_is_not_lost_and_knows_nothing_of_later_days(
    database, clock, league, service
):
    ann, bob = league.players
    clock.now += DAY
    fire(bob, ann, "A0", "A1", "A2", "A3", "A4")
    clock.now += 3 * DAY
    fire(ann, bob, "A0")
    post_what_is_due(database, clock)
    monday, tuesday = service.texts()
    assert monday.endswith("1. Ann: 4 points, 5 ships left\n2. Bob: 0 points, 4 ships left")
    assert tuesday.endswith("1. Bob: 10 points, 4 ships left\n2. Ann: 4 points, 4 ships left")


def test_a_seasons_last_post_comes_last_with_its_links_and_no_invitation(
    either_database, database, clock, league, service
):
    ann, bob = league.players
    asyncio.run(league.hall.settings.set_link("https://hall.example/games/"))
    league.set_organiser("Ann")
    league.change({"invite_only": True})
    clock.now += DAY
    fire(ann, bob, "A0")
    league.end_season()
    for player in ann, bob:
        player.join(FLEET)
    fire(bob, ann, "A0")
    clock.now += DAY
    post_what_is_due(database, clock)
    monday, final, following = service.texts()
    page = f"https://hall.example/games/l/{league.id}"
    assert monday.endswith(f"Fire your shots: {page}")
    assert "Ann won with 5 points. The organiser ended the season.\nSeason 2 is open" in final
    assert "Tuesday 2 March\n1 player fired 1 shot" in final
    assert final.endswith(f"Recap of season 1: {page}/seasons/1\nEnter season 2: {page}")
    assert "Season 2, after that day\n1. Bob: 1 point" in following
    assert league.hall.leagues.access.load(league.id).row.invitation not in "".join(service.texts())


def test_the_operator_sets_shows_tests_and_removes_one_and_its_secret_never_shows(
    database, service, tmp_path
):
    said = []

    def admin(*arguments, status=0, **options):
        done = run("admin", *arguments, **options)
        said.append(done.stdout + done.stderr)
        assert done.returncode == status, said[-1]
        return said[-1]

    league, _ = league_of(database, time.time, "Ann")
    admin("webhook", "set", "test", "-", "--service", "slack", typed=f"{service.hook}\r\n")
    admin("webhook", "test", "test")
    league.end_season()
    service.status = 503
    assert "HTTP 503" in admin("webhook", "test", "test", status=1)
    assert "HTTP 503" in admin("bulletin", tmp_path)
    assert "Season 1 is over" in service.texts()[2]
    shown = admin("webhook", "show")
    assert f"test: slack at http://127.0.0.1:{service.server_port}/..." in shown
    assert "1 post will be tried again" in shown
    admin("webhook", "set", service.hook, service.hook, "--service", "ntfy", status=1)
    admin("webhook", "set", "test", f"nosuch://{SECRET}", status=1)
    admin("webhook", "set", "test", f"mmost://127.0.0.1:{service.server_port}/{SECRET}")
    assert "HTTP 503" in admin("webhook", "test", "test", status=1)
    admin("webhook", "remove", "test")
    assert "has no webhook" in admin("webhook", "show", "test", status=1)
    assert SECRET not in "".join(said)


def test_a_server_posts_and_a_failing_or_hanging_webhook_leaves_play_alone(
    database, service, server
):
    league, _ = league_of(database, time.time, "Ann")
    set_webhook(league, "discord", service.hook)
    service.status = 500
    league.end_season()
    eventually(lambda: "HTTP 500" in server.log())
    service.status = None
    set_webhook(league, "discord", service.hook)
    eventually(lambda: len(service.posts) == 2)
    server.client("Bob").do("join", league=league.id, berths=berths())
    server.process.terminate()
    server.process.communicate(timeout=60)
    assert server.process.returncode == 0
    assert SECRET not in server.log()


@pytest.mark.parametrize("status", [404, 500])
def test_a_post_that_fails_as_its_webhook_is_replaced_goes_to_the_new_one(
    database, clock, league, service, status
):
    class ReplacedMeanwhile(list):
        def append(self, post):
            if not self:
                set_webhook(league, "discord", service.hook)
            super().append(post)

    league.end_season()
    service.posts, service.status = ReplacedMeanwhile(), status
    post_what_is_due(database, clock)
    service.status = 200
    post_what_is_due(database, clock)
    failed, sent = service.texts()
    assert "Ann won" in failed and "Ann won" in json.loads(sent)["content"]


def test_posts_that_had_to_wait_give_no_name_that_has_changed(database, clock, league, service):
    ann, bob = league.players
    clock.now += DAY
    fire(ann, bob, "A0")
    league.end_season()
    service.status = 503
    post_what_is_due(database, clock)
    asyncio.run(league.hall.accounts.admin.rename(OPERATOR, "Ann", "Pupil 7"))
    service.status = 200
    clock.now += HOUR
    post_what_is_due(database, clock)
    failed, daily, final = service.texts()
    assert daily == failed.replace("Ann", "Pupil 7") != failed
    assert "Pupil 7 won with 5 points" in final
    assert "Tuesday 2 March\n1 player fired 1 shot" in final
    assert "Ann" not in final


def test_a_post_is_in_its_leagues_language(database, clock, league, service, pseudo):
    with database.write() as connection:
        ((id,),) = connection.execute("SELECT league_id FROM webhooks")
        languages.set_for_league(connection, id, pseudo)
    clock.now += DAY
    post_what_is_due(database, clock)
    (daily,) = service.texts()
    assert "Ann" in daily and not english_in(daily) & {"March", "fired", "points"}


@pytest.mark.parametrize(
    ("zone", "changed", "posts"),
    [
        ("Asia/Singapore", "01T16:30", ["Monday 1 March 4 shots", "Wednesday 3 March 1 shot"]),
        (
            "America/Chicago",
            "02T02:00",
            ["Monday 1 March 2 shots", "Tuesday 2 March 2 shots", "Wednesday 3 March 1 shot"],
        ),
    ],
)
def test_a_new_time_zone_splits_no_days_digest(
    league, database, clock, service, zone, changed, posts
):
    ann, bob = league.players
    clock.set(f"2027-03-{changed}+00:00")
    post_what_is_due(database, clock)
    league.change({"timezone": zone})
    for moment, square in (changed, "J0"), ("02T12:00", "J1"), ("03T12:00", "J2"):
        clock.set(f"2027-03-{moment}+00:00")
        post_what_is_due(database, clock)
        fire(bob, ann, square)
    clock.now += DAY
    post_what_is_due(database, clock)
    told = (re.findall(r"\w+day \d March|\d shots?", text)[:2] for text in service.texts())
    assert list(map(" ".join, told)) == posts


def test_a_password_in_an_apprise_url_may_have_a_hash(league, database, clock, service):
    service.status = 200
    set_webhook(league, None, f"ntfy://me:a#b@127.0.0.1:{service.server_port}/crew?mode=private")
    clock.now += DAY
    assert [one.trouble for one in post_what_is_due(database, clock)] == [None]
