"""Puzzles in the browser."""

from playwright.sync_api import expect

from atoll.bots.atoms import puzzles
from tests.browser.atoms import square
from tests.browser.pages import PHONE, assert_accessible, go_back, pick_name
from tests.support.leagues import DAY
from tests.web.api.test_puzzles import right_moves, wrong_move


def solve(page, id):
    moves = right_moves(id)
    steps = puzzles.solution(puzzles.find(id)).history.steps
    for made, move in enumerate(moves):
        expect(page.locator("h1")).to_have_text(f"Win in {len(moves) - made}")
        if made:
            board = steps[2 * made - 1].game.board
            square(page, str(board.size.squares()[board.owners.index(2)])).click()
            expect(page.locator(".toast")).to_contain_text("is Blue's")
        square(page, move).click()
    expect(page.locator("h1")).to_have_text("Solved!")


def test_a_stranger_solves_the_day_keeps_it_shares_it_and_goes_on(visitors, hall):
    id, page = hall.client().get("/puzzles/daily")["id"], visitors.new(hall.url, viewport=PHONE)
    page.goto("")
    page.get_by_role("link", name="Today's puzzle").click()
    square(page, wrong_move(id)).click()
    expect(page.locator("#words")).to_contain_text(f"Not {wrong_move(id)}: Blue answers")
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    solve(page, id)
    page.reload()
    expect(page.locator("h1")).to_have_text("Solved!")
    page.get_by_role("button", name="Start a streak").click()
    pick_name(page, "Ann")
    page.get_by_role("button", name="Share").click()
    assert page.get_by_label("Your result", exact=True).input_value().startswith("🟥🟩 Atoms")
    page.get_by_role("button", name="Done").click()

    with page.expect_response("**/api/v1/puzzles/run") as first:
        page.get_by_role("button", name="Next").click()
    solve(page, first.value.json()["id"])
    expect(page.locator("#score")).to_have_text("1 in a row · best 1")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#which")).to_contain_text("level 2")

    hall.wait(DAY)
    go_back(page)
    page.get_by_role("button", name="Today's puzzle").click()
    expect(page.locator("h1")).to_contain_text("Win in")
    expect(page.locator("#score")).to_have_text("1 day in a row")


def test_what_a_stranger_did_counts_wherever_they_take_a_name(visitors, hall):
    id = hall.client().get("/puzzles/daily")["id"]
    for name, outcome in ("Ann", "solved"), ("Bob", "shown"):
        page = visitors.new(hall.url)
        page.goto("puzzles")
        if outcome == "solved":
            solve(page, id)
        else:
            page.get_by_role("button", name="Solution").click()
            page.get_by_role("button", name="Show it").click()
            expect(page.locator("h1")).to_have_text("The solution")
        page.goto("tournaments")
        page.request.post("api/v1/players", data={"name": name})
        with page.expect_response(f"**/puzzles/{id}/*"):
            page.reload()
        assert page.request.get("api/v1/puzzles/daily").json()["outcome"] == outcome


def test_midnight_leaves_the_puzzle_on_the_board_until_the_new_one_is_asked_for(visitors, hall):
    first, page = hall.client().get("/puzzles/daily"), visitors.new(hall.url, "Ann")
    page.goto("puzzles")
    expect(page.locator("h1")).to_contain_text("Win in")
    hall.wait(first["ends"] - hall.clock() + 60)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("This one counts for an hour after midnight")).to_be_visible()
    solve(page, first["id"])
    page.get_by_role("button", name="Today's puzzle").click()
    expect(page.locator("#which")).to_have_text("Puzzle of the day")
    expect(page.locator("#score")).to_have_text("1 day in a row")
