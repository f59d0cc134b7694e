"""Wrong passwords slow down whoever guesses, and bans end only as they began."""

from tests.hall.accounts.test_recovery import NEW, OLD, browser
from tests.support.accounts import as_operator


def sign_in(page, password):
    return page.ask("POST", "/session", name="Ann", password=password).get("error")


def lock_out(page):
    answers = [sign_in(page, "a wrong guess") for _ in range(11)]
    assert answers == ["wrong_password"] * 10 + ["too_fast"]


def test_a_classmates_guesses_do_not_lock_out_a_device_that_the_owner_has_used(hall):
    tablet, laptop, classmate = browser(hall), browser(hall), browser(hall)
    tablet.ok("POST", "/players", name="Ann")
    tablet.ok("PUT", "/me/password", password=OLD)
    assert sign_in(laptop, OLD) is None
    classmate.ok("POST", "/players", name="Bob", password=NEW)
    for page in tablet, laptop, classmate:
        page.ok("DELETE", "/session")
        assert page.get("/session")["me"] is None
    lock_out(classmate)
    assert [sign_in(one, OLD) for one in (tablet, laptop, classmate)] == [None, None, "too_fast"]


def test_a_known_device_has_a_limit_too_and_locks_out_no_other(hall):
    tablet = browser(hall)
    tablet.ok("POST", "/players", name="Ann", password=OLD)
    lock_out(tablet)
    assert sign_in(browser(hall), OLD) is None


def test_a_reset_from_another_process_lifts_the_lockout(hall):
    hall.client("Ann", password=OLD)
    lock_out(page := browser(hall))
    assert sign_in(page, as_operator(hall.database, "reset_password", "Ann").secret) is None


def test_a_bots_own_ban_outlasts_its_owners(hall, ann):
    for name in "Before", "During", "Never":
        ann.ok("POST", "/me/bots", name=name)
    for name in "Before", "Ann", "During", "Ann":
        as_operator(hall.database, "ban", name)
    as_operator(hall.database, "unban", "Ann")
    assert [bot["banned"] for bot in ann.get("/me/bots")] == [True, True, False]
    as_operator(hall.database, "unban", "Before")
    assert [bot["banned"] for bot in ann.get("/me/bots")] == [False, True, False]
