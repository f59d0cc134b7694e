from playwright.sync_api import expect

from tests.browser.pages import (
    HEAVIEST_PAGE,
    PHONE,
    assert_accessible,
    command,
    page_weight,
    pick_name,
)
from tests.browser.sinkem import BERTHS, FLEET, button, player_id, says


def fire(page, at):
    page.locator(f"#board [data-square={at}]").tap()
    button(page, f"Fire at {at}").tap()
    expect(page.locator(f"#board [data-square={at}]")).not_to_have_accessible_name(at)


def test_two_phones_fight_a_battle_from_the_front_page_to_a_rematch(hall, visitors):
    ann, bob = (visitors.new(hall.url, viewport=PHONE, has_touch=True) for _ in range(2))
    ann.goto("")
    button(ann, "Play Sink'em").tap()
    pick_name(ann, "Ann")
    link = ann.get_by_label("Invite link").input_value()
    league = int(ann.url.rpartition("/")[2])
    button(ann, "Sail with a random fleet").tap()
    bob.goto(link)
    pick_name(bob, "Bob")
    button(bob, "Place ships by hand").tap()
    button(bob, "Back").tap()
    command(bob, hall.url, "join", league=league, berths=BERTHS)
    says(bob.locator("#battle-status"), "The host starts the battle.")
    expect(button(ann, "Start the battle")).to_be_visible()
    button(ann, "Start the battle").tap()

    for page in ann, bob:
        says(page.locator("#round"), "Round 1")
        for part in "#round", "#board", "#second-board", "#fire":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    ann.reload()
    says(ann.locator("#round"), "Round 1")
    expect(ann.locator("#fire")).to_be_in_viewport(ratio=0.99)
    assert page_weight(ann) < HEAVIEST_PAGE
    for at in FLEET[:5]:
        fire(ann, at)
    says(ann.locator("#battle-status"), "Waiting for Bob.")
    says(bob.locator("#latest-shot"), "Ann sank your Carrier at A4!")
    bob.locator("#board [data-square=J0]").tap()
    assert_accessible(bob)

    ids, misses = (player_id(ann), player_id(bob)), [f"{r}{n}" for r in "IJ" for n in range(10)]
    for at in range(0, 20, 5):
        for square in misses[at : at + 5]:
            command(bob, hall.url, "fire", league=league, target=ids[0], square=square)
        for square in FLEET[at + 5 : at + 10]:
            command(ann, hall.url, "fire", league=league, target=ids[1], square=square)
    says(ann.locator("#result"), "You won with 34 points")
    bob.reload()
    says(bob.locator("#result"), "Ann won with 34 points")
    button(ann, "Rematch").tap()
    says(bob.locator("#again"), "Ann wants a rematch!")
    expect(bob.locator("#luck-rows")).to_contain_text("%", timeout=60_000)
    assert_accessible(bob)
    button(bob, "Rematch").tap()
    for page in ann, bob:
        says(page.locator("#round"), "Round 1")
    button(bob, "Give up").tap()
    bob.get_by_role("dialog").get_by_role("button", name="Give up").tap()
    says(ann.locator("#result"), "Too few players stayed")

    ann.goto("sinkem")
    button(ann, "Start a battle").tap()
    button(ann, "Sail with a random fleet").tap()
    for level in 1, 2:
        button(ann, "Add a bot").tap()
        button(ann, f"Level {level} bot").tap()
    button(ann, "Start the battle").tap()
    says(ann.locator("#zone-title"), "Robo-Ahab")
    ann.locator("#rivals button").last.tap()
    says(ann.locator("#zone-title"), "Robo-Nemo")
    expect(ann.locator("#shots li")).to_have_count(10)
    assert_accessible(ann)


def test_a_seeker_whose_page_was_out_of_touch_finds_whoever_has_come_meanwhile(hall, visitors, bob):
    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    own = command(page, hall.url, "seek_battle")["league"]
    hall.wait(31)
    other = bob.do("seek_battle")["league"]
    page.goto(f"b/{own}", wait_until="commit")
    expect(page).to_have_url(f"{hall.url}/b/{other}")
    says(page.locator("#gathered"), "Bob")
