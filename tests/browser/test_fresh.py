"""A page shows the hall as it is now, or says that it can't."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.atoms import headline, open_table
from tests.browser.pages import SERVER_DOWN, command, go_back, script
from tests.support.programs import run

COUNT_LOADS = """async () => {
    const scripts = document.querySelector("script[src$='/theme.js']").src;
    const from = (name) => import(new URL(`${name}.js`, scripts));
    const { keepFresh } = await from("fresh");
    const { get } = await from("api");
    Object.assign(window, { loads: 0, running: 0, overlapped: false });
    window.fresh = keepFresh(async () => {
        window.overlapped ||= window.running++ > 0;
        await get("lobby").finally(() => window.running--);
        window.loads++;
    });
    await window.fresh.loaded;
}"""


def wait_for_a_load(page, cause):
    before = page.evaluate("loads")
    cause()
    page.wait_for_function("(before) => loads > before", arg=before)


def test_a_page_loads_again_whenever_it_may_have_missed_something(visitors, hall):
    page = visitors.new(hall.url, "Ann")
    page.goto("leaders")
    page.evaluate(COUNT_LOADS)
    for cause in [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new Event('online'))",
        "fresh.reloadAt(Date.now() / 1000)",
        "fresh.reload(); setTimeout(fresh.reload, 1); setTimeout(fresh.reload, 2)",
    ]:
        wait_for_a_load(page, lambda cause=cause: page.evaluate(cause))
    wait_for_a_load(page, lambda: (page.goto("account"), go_back(page)))
    assert not page.evaluate("overlapped")


def test_a_failed_load_is_owned_up_to_and_tried_again(visitors, hall):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    page.route("**/leaderboards/*", lambda route: route.abort())
    page.goto("leaders")
    expect(page.get_by_text("Can't reach the hall")).to_be_visible()
    expect(page.get_by_text("Nobody is rated yet").first).to_be_hidden()
    page.unroute("**/leaderboards/*")
    expect(page.get_by_text("Nobody is rated yet").first).to_be_visible()
    expect(page.get_by_text("Can't reach the hall")).to_be_hidden()


@pytest.mark.parametrize("lost", ["js/leaders.js", "js/live.js", "css/base.css"])
def test_a_page_whose_files_did_not_arrive_loads_again_once_the_hall_is_back(visitors, hall, lost):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    page.route(f"**/static-*/{lost}", lambda route: route.abort(), times=1)
    page.route(
        "**/leaders", lambda r: r.continue_() if r.request.is_navigation_request() else r.abort()
    )
    page.goto("leaders")
    expect(page.get_by_text("Part of this page didn't load")).to_be_visible()
    with page.expect_event("load"):
        page.unroute("**/leaders")
    expect(page.get_by_text("Nobody is rated yet").first).to_be_visible()
    expect(page.locator("#connection")).to_be_empty()


def test_a_page_loads_again_if_a_script_that_it_asks_for_later_is_lost(visitors, hall):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    page.goto("leaders")
    page.route("**/summons.js", lambda route: route.abort(), times=1)
    with page.expect_event("load"):
        page.evaluate(f"() => {{ {script('summons')} }}")
    expect(page.get_by_text("Nobody is rated yet").first).to_be_visible()


def test_an_unanswered_handshake_is_given_up(visitors, hall):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url, "Ann")
    open_table(page, hall.url, ["me", 1])
    expect(headline(page)).to_have_text("Your turn")
    hall.kill()
    with socket.create_server(("127.0.0.1", hall.port)) as silent:
        silent.settimeout(20)
        held = [silent.accept()[0]]
        while b"websocket" not in held[-1].recv(4096):
            held.append(silent.accept()[0])
    hall.start()
    expect(page.locator("#connection")).to_be_empty()
    for connection in held:
        connection.close()


def test_a_request_that_hangs_is_given_up(visitors, hall):
    page = visitors.new(hall.url)
    page.clock.install()
    page.add_init_script("""const { fetch } = window;
        window.fetch = (url, options) => {
            if (window.hung || !url.includes("leaderboards")) return fetch(url, options);
            window.hung = true;
            return new Promise((_, reject) => options.signal.addEventListener("abort", reject));
        }""")
    page.goto("leaders")
    page.wait_for_function("() => window.hung")
    page.clock.run_for(9000)
    expect(page.get_by_text("Nobody is rated yet").first).to_be_visible()


def test_a_failed_request_is_not_taken_for_a_missing_player(visitors, hall, ann):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url)
    page.route("**/players/*/page", lambda route: route.abort(), times=1)
    page.goto(f"p/{ann.id}")
    expect(headline(page)).to_have_text("Ann")


def test_a_restore_starts_every_tab_afresh_and_says_so(visitors, hall, tmp_path):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(hall.url, "Ann")
    run("admin", "backup", tmp_path / "copy")
    open_table(page, hall.url, ["me", 1])
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto("")
        expect(tab.get_by_text("Waiting for you")).to_be_visible()
    session = script("session")
    page.evaluate(f"{session}.then((s) => s.rememberForPlayer('draft', 1))")
    hall.kill()
    assert not run("admin", "restore", tmp_path / "copy").returncode
    hall.start()
    for tab in tabs:
        expect(tab.get_by_text("restored this hall from a backup")).to_be_visible()
        expect(tab.get_by_text("Waiting for you")).to_be_hidden()
    assert page.evaluate(f"{session}.then((s) => s.recallForPlayer('draft'))") is None
    page.reload()
    expect(page.locator("#account-name")).to_have_text("Ann")
    expect(page.get_by_text("restored this hall")).to_be_hidden()


def test_the_front_page_follows_shots_days_and_seasons(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann")
    league = bob.do("create_league", name="Reef")["league"]
    berths = bob.get("/sinkem/random-fleet")["berths"]
    command(page, hall.url, "join", league=league, berths=berths)
    entries = page.locator("#inbox li")
    page.goto("")
    bob.do("join", league=league, berths=berths)
    expect(entries).to_have_text(["5 shots to fire in Reef"])
    page.goto("leaders")
    command(page, hall.url, "fire", league=league, target=bob.id, square="J9")
    go_back(page)
    expect(entries).to_have_text(["4 shots to fire in Reef"])
    page.goto("leaders")
    hall.wait(86400)
    go_back(page)
    expect(entries).to_have_text(["5 shots to fire in Reef"])
    bob.do("end_season", league=league)
    expect(entries).to_have_text(["Enter your fleet for season 2 of Reef"])
