"""The benchmarks' clients ask for what Chromium asks for, and are sent the same kinds of frame.

When this fails because a page has changed, make `benchmarks/pages.py` follow it.
"""

import asyncio
import json
import threading
import time
from urllib.parse import parse_qsl

import pytest

from atoll.web.guard import Guard
from benchmarks.pages import Browser, Tab
from tests.browser.sinkem import BERTHS
from tests.support.servers import PATIENCE
from tests.support.tournaments import Cup


class Record:
    """The kinds of request and frame that have passed."""

    def __init__(self):
        self.seen = set()

    def requested(self, scope):
        names = sorted(dict(parse_qsl(scope["query_string"].decode())))
        self.seen.add((scope["method"], scope["path"], *names))

    def sent(self, request):
        self.seen.add(("sent", request["do"], *sorted(request.keys() - {"do", "id"})))

    def received(self, frame):
        self.seen.add(("received", frame["type"], *sorted(frame.keys() & {"page", "changes"})))

    def take(self):
        """A ping comes of a quiet spell, so a busy machine may add one."""
        seen, self.seen = self.seen, set()
        return seen - {("sent", "ping")}


@pytest.fixture
def record(monkeypatch):
    record, guard, send, hear = Record(), Guard.__call__, Tab.send, Tab.hear

    async def guarded(self, scope, *rest):
        if scope["type"] == "http" and b"cookie" in dict(scope["headers"]):
            record.requested(scope)
        await guard(self, scope, *rest)

    monkeypatch.setattr(Guard, "__call__", guarded)
    monkeypatch.setattr(
        Tab, "send", lambda tab, **asked: (record.sent(asked), send(tab, **asked))[1]
    )
    monkeypatch.setattr(Tab, "hear", lambda tab, told: (record.received(told), hear(tab, told)))
    return record


@pytest.fixture
def on_loop():
    """Runs a coroutine on a loop beside Playwright's."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield lambda work: asyncio.run_coroutine_threadsafe(work, loop).result(PATIENCE)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def test_the_benchmarks_clients_do_as_the_pages_do(hall, visitors, record, on_loop):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di", clock=86400, rounds=2, pause=3600)
    cup.run("start_tournament")
    game, other_game = cup.round(1)
    ann, bob = (cup.players[id] for id in game["players"])
    league = bob.do("create_league", name="Lunch")["league"]
    for player in ann, bob:
        player.do("join", league=league, berths=BERTHS)
    invitation = bob.do("create_table")["table"]
    squares = iter(["J0", "J1"])

    def set_a_result():
        cup.run("correct_result", table=other_game["table"], winner=None)

    def fire():
        bob.do("fire", league=league, target=ann.id, square=next(squares))

    # Each page, its client, and something that happens while it is open.
    scenes = [
        ("", Tab.front, (), set_a_result),
        (f"t/{invitation}", Tab.table, (invitation,), set_a_result),
        (f"t/{game['table']}", Tab.table, (game["table"],), set_a_result),
        (f"c/{cup.code}", Tab.tournament, (cup.code,), set_a_result),
        (f"c/{cup.code}/projector", Tab.projector, (cup.code,), set_a_result),
        (f"l/{league}", Tab.league, (league,), fire),
    ]
    page, cookie = visitors.new(hall.url), (f"atoll-{hall.hall.id}", ann.token)
    page.context.add_cookies([{"name": cookie[0], "value": cookie[1], "url": hall.url}])

    def listen(socket):
        socket.on("framesent", lambda text: record.sent(json.loads(text)))
        socket.on("framereceived", lambda text: record.received(json.loads(text)))

    def settle(wanted):
        """Until all that is `wanted` has passed, and for a moment more."""
        deadline = time.monotonic() + PATIENCE / 3
        while not wanted <= record.seen and time.monotonic() < deadline:
            page.wait_for_timeout(50)
        page.wait_for_timeout(700)

    async def leave(tab):
        tab.leave()
        tab.browser.close()
        await asyncio.sleep(0.05)

    page.on("websocket", listen)
    drift = {}
    for path, open_tab, arguments, happen in scenes:
        page.goto(path, wait_until="networkidle")  # Which fills the browser's cache.
        page.goto("about:blank")
        record.take()

        tab = on_loop(open_tab(Browser(hall.port, "=".join(cookie)), *arguments))
        settle({("received", "inbox")})
        opening = record.take()
        happen()
        settle({("received", "shot")} if happen is fire else set())
        later = record.take()
        on_loop(leave(tab))

        page.goto(path)
        settle(opening)
        drift[path, "opening"] = record.take() ^ opening
        happen()
        settle(later)
        # Frames may be late on a busy machine. What matters here is what a change makes a page ask.
        asked = {one for one in record.take() ^ later if one[0] != "received"}
        drift[path, "later"] = asked
        page.goto("about:blank")
    assert not {scene: kinds for scene, kinds in drift.items() if kinds}
