"""Every action on offer is tapped twice. It acts once, and the second tap reaches nothing."""

import json

from playwright.sync_api import expect

from tests.browser.pages import PHONE, REFUSED, call, command
from tests.permissions.world import BERTHS
from tests.support.tournaments import Cup

_NOTE_TAPS = """addEventListener("click", ({ target, isTrusted }) => {
    if (isTrusted && target.closest("button, a, summary, label, [data-quick]"))
        sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""
_BY_ITSELF = "watch", "unwatch", "ping", "mark_read", "see_result"
_OFFERED = "main button[data-action]:not([aria-disabled], [data-quick] *):visible"


class Finger:
    """The page's clock is ours, so the taps are 300 ms apart however slow the computer is."""

    def __init__(self, page):
        self.page, self.sent, self.tapped = page, [], set()
        page.clock.install()
        page.add_init_script(_NOTE_TAPS)
        page.on("websocket", lambda socket: socket.on("framesent", self._note_frame))
        page.on("request", lambda one: one.method == "GET" or self.sent.append(one.url))

    def _note_frame(self, frame):
        if (asked := json.loads(frame))["do"] not in _BY_ITSELF:
            self.sent.append(asked["do"])

    def double_tap(self, button):
        page = self.page
        button.click(trial=True)
        page.evaluate("sessionStorage.taps = 0")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
        box = button.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.touchscreen.tap(*spot)
        for _ in range(3):
            page.wait_for_timeout(60)
            page.clock.run_for(100)
        page.touchscreen.tap(*spot)
        page.clock.resume()
        assert page.evaluate("sessionStorage.taps") == "1"

    def try_each(self, path, unfold=None):
        """Each once, in the page's order, but with what is dangerous last."""
        page, tried = self.page, set()
        page.goto("about:blank")  # Or a change of `#` alone would leave the last page in view.
        page.goto(path)
        if unfold:
            page.locator("main summary", has_text=unfold).first.click()
        expect(page.locator(_OFFERED).first).to_be_visible()
        while names := [name for name in self._offered() if name not in tried]:
            tried.add(name := names[0])
            before = len(self.sent)
            self.double_tap(page.locator(f"{_OFFERED}[data-action='{name}']").first)
            while (answers := page.locator("dialog[open] button[data-action]")).count():
                assert self.sent[before:] == [], f"{name} was answered before it was read"
                self.double_tap(answers.first)
            page.keyboard.press("Escape")
            expect(page.locator("button[aria-busy]")).to_have_count(0)
            assert len(self.sent[before:]) <= 1, f"{name} sent {self.sent[before:]}"
        self.tapped |= tried

    def _offered(self):
        return self.page.locator(_OFFERED).evaluate_all(
            """(all) => all.sort((a, b) => a.matches(".danger") - b.matches(".danger"))
                .map((one) => one.dataset.action)"""
        )


def test_each_action_acts_once(visitors, hall, bob):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url, "Olga", viewport=PHONE, has_touch=True)
    finger = Finger(page)

    def do(name, /, **fields):
        return command(page, hall.url, name, **fields)

    table = do("create_table", seats=["me", "me"])["table"]
    for square in "A0", "C2", "B1":
        do("place", table=table, square=square)
    finger.try_each(f"t/{table}")

    me = page.request.get("api/v1/session").json()["me"]["id"]
    finger.try_each(f"t/{bob.do('challenge', player=me, clock=86400)['table']}")

    plan = {"name": "Cup", "board": "3x3", "clock": 86400, "pause": 3600, "rounds": 3}
    code = do("create_tournament", **plan)["tournament"]
    for name in "Cy", "Di", "Eve", "Fay":
        hall.client(name).do("enter_tournament", tournament=code)
    do("start_tournament", tournament=code)
    finger.try_each(f"c/{code}")
    finger.try_each(f"c/{Cup(hall, organiser=bob).code}")

    league = do("create_league", name="Lunch", options={"invite_only": False})["league"]
    bob.do("join", league=league, berths=BERTHS)
    for text in "One", "Two", "Three":
        bob.do("say", league=league, text=text)
    finger.try_each(f"l/{league}/host")

    once = "take_back", "pause_tournament", "correct_result", "end_tournament", "remove_message"
    assert {name: finger.sent.count(name) for name in once} == dict.fromkeys(once, 1)
    assert len(finger.tapped) > 10


def test_each_action_of_an_operator_acts_once(visitors, hall, bob):
    visitors.allow(REFUSED)
    page = visitors.new(hall.url, viewport=PHONE, has_touch=True)
    call(page, hall.url, "players", {"name": "Olga", "password": "open sesame"})
    with hall.database.write() as connection:
        connection.execute("UPDATE players SET role = 'operator' WHERE name = 'Olga'")
    bob.do("join", league=1, berths=BERTHS)
    hall.client("Cy").do("join", league=1, berths=BERTHS)
    for text in "One", "Two", "Three":
        bob.do("say", league=1, text=text)
    Cup(hall, organiser=bob)
    finger = Finger(page)
    for section in "messages", "tournaments", "leagues/1", "registration":
        finger.try_each(f"operator#{section}")
    finger.try_each("operator#players", unfold="Cy")

    once = "delete_message", "operate_tournament", "let_back_in", "reset_password", "delete_player"
    assert {name: finger.sent.count(name) for name in once} == dict.fromkeys(once, 1)
