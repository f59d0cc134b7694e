"""Keeping one's place in a review."""

from playwright.sync_api import expect

from tests.browser.atoms import headline
from tests.browser.pages import PHONE


def test_the_move_outlasts_a_scroll_that_starts_on_the_graph_and_a_reload(visitors, server):
    ann = server.client("Ann")
    table = ann.do("create_table", seats=["me", "me"], board="3x3")["table"]
    for name in "A0", "C2", "B1", "C2", "A0", "A2":
        ann.do("place", table=table, square=name)
    ann.do("resign", table=table, seat=1)
    page = visitors.new(server.url, viewport=PHONE, has_touch=True)
    page.goto(f"t/{table}/review")
    page.get_by_role("button", name="Forward a move").click()
    # The first review of a run may have to compile the engine.
    graph = page.locator("#chances")
    graph.scroll_into_view_if_needed(timeout=120_000)
    touch = page.context.new_cdp_session(page)

    def swipe(right, down):
        box = graph.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            point = {"x": x + right * share, "y": y + down * share}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(4, 60)
    page.reload()
    expect(headline(page)).to_have_text("Move 2 of 6")
    graph.scroll_into_view_if_needed()
    swipe(-graph.bounding_box()["width"] / 2, 0)
    expect(headline(page)).to_have_text("Move 1 of 6")
