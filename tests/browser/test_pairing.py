"""Finding an opponent: seeks, challenges, blocks and who is online."""

import re

from playwright.sync_api import expect

from tests.browser.atoms import headline
from tests.browser.pages import PHONE, assert_accessible, command, pick_name
from tests.support.servers import eventually

QUICK = {"board": "5x5", "bank": 60, "increment": 2}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def games(client):
    return [card["id"] for card in client.get("/lobby")["mine"]]


def test_a_newcomer_seeks_plays_a_bot_meanwhile_and_is_called(visitors, hall, bob):
    page = visitors.new(hall.url, viewport=PHONE)
    bob.socket()
    bob.do("seek", board="6x6", clock=30)
    page.goto("")
    button(page, "Play someone").first.click()
    pick_name(page, "Ann")
    expect(page.locator("#seeking")).to_contain_text(
        "5x5, 1 min each + 2 secs a move · about 3 min"
    )
    expect(page.locator("#seeks")).to_contain_text("Bob wants a game")
    expect(button(page, "Challenge Bob")).to_be_visible()
    assert_accessible(page)
    button(page, "Play a bot meanwhile").click()
    expect(headline(page)).to_have_text("Your turn")
    expect(page.locator("#seek-notice")).to_be_in_viewport()
    bob.do("seek", **QUICK)
    expect(page.locator("#seek-notice")).to_be_hidden()
    page.get_by_role("link", name="Go to the game").click()
    expect(page.locator("#commentary")).to_contain_text("first move in time")
    expect(page.locator("#clock")).to_have_text(re.compile(r"1:00|0:\d\d"))
    expect(page.locator("#banks").get_by_role("timer")).to_have_text(["1:00", "1:00"])


def test_two_tabs_hold_one_seek_which_either_cancels_and_closing_both_ends(visitors, hall, bob):
    first = visitors.new(hall.url, "Ann")
    second = first.context.new_page()
    first.goto("atoms")
    second.goto("")
    button(first, "Find an opponent").click()
    expect(second.locator("#seek-notice")).to_contain_text("5x5")
    assert_accessible(second)
    button(second, "Cancel").click()
    button(first, "Find an opponent").click()
    button(second, "Play someone").first.click()
    expect(second.locator("#seeking")).to_be_visible()
    assert len(eventually(lambda: bob.get("/online")["seeks"])) == 1
    for tab in first, second:
        tab.close()
    eventually(lambda: not bob.get("/online")["seeks"])
    bob.do("seek", **QUICK)
    hall.wait(7)
    assert games(bob) == []


def test_cancelling_as_a_match_is_made_leads_to_that_game(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann")
    # The news of the game is still on its way as Cancel is pressed.
    page.add_init_script(
        """WebSocket = class extends WebSocket {
            set onmessage(read) {
                super.onmessage = read && ((event) => {
                    if (!window.late || JSON.parse(event.data).type === "reply") read(event);
                });
            }
        }"""
    )
    page.goto("leaders")
    command(page, hall.url, "seek", **QUICK)
    expect(button(page, "Cancel")).to_be_visible()
    page.evaluate("window.late = true")
    bob.do("seek", **QUICK)
    (table,) = eventually(lambda: games(bob))
    button(page, "Cancel").click()
    expect(page).to_have_url(f"{hall.url}/t/{table}")


def test_one_tap_takes_up_the_seek_of_another(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann")
    bob.socket()
    bob.do("seek", board="4x4", clock=30)
    page.goto("atoms")
    button(page, "Play Bob: 4x4, 30 secs a move").click()
    expect(page.locator("#players")).to_contain_text("Bob")
    assert page.url.endswith(games(bob)[0])


def test_a_challenge_is_declined_withdrawn_and_accepted(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann")
    bob.socket()
    page.goto("atoms")
    button(page, "Challenge Bob").click()
    expect(page.get_by_role("dialog")).to_contain_text("See their profile")
    assert_accessible(page)
    page.get_by_role("button", name="Medium").click()
    expect(headline(page)).to_have_text("Waiting for Bob to answer")
    expect(page.locator("#expiry")).to_contain_text(re.compile("expires in (10:00|9:)"))
    assert_accessible(page)
    (entry,) = bob.get("/me/inbox")
    assert entry["text"] == "Ann challenges you: 6x6, 3 mins each + 2 secs a move"
    bob.do("stand", table=entry["table"])
    expect(page.locator("#dead-end")).to_contain_text("Bob declined the challenge.")

    page.goto(f"t/{command(page, hall.url, 'challenge', player=bob.id)['table']}")
    button(page, "Withdraw").click()
    expect(page).to_have_url(f"{hall.url}/atoms")
    assert bob.get("/me/inbox") == []

    bob.do("challenge", player="Ann", **QUICK)
    page.locator("#summons").get_by_role("link", name="Answer").click()
    expect(headline(page)).to_have_text("Bob challenges you")
    button(page, "Accept").click()
    expect(page.locator("#banks")).to_be_visible()


def test_a_name_in_the_chat_leads_to_a_block_which_the_account_page_lifts(visitors, hall, bob):
    page = visitors.new(hall.url, "Ann")
    table = bob.do("create_table")["table"]
    bob.do("say", table=table, text="Boo")
    page.goto(f"t/{table}")
    page.get_by_role("log").get_by_role("link", name="Bob").click()
    button(page, "Block").click()
    button(page.get_by_role("dialog"), "Block").click()
    expect(button(page, "Unblock")).to_be_visible()
    assert bob.refusal("challenge", player="Ann") == "blocked"

    page.goto("account")
    expect(button(page, "Unblock Bob")).to_be_visible()
    assert_accessible(page)
    button(page, "Unblock Bob").click()
    expect(page.locator("#none-blocked")).to_be_visible()
    eventually(lambda: bob.get("/online")["online"])
    page.get_by_label("Hide me from who is online").check()
    eventually(lambda: not bob.get("/online")["online"])
