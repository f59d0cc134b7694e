import re

from playwright.sync_api import expect

from tests.browser.pages import (
    HEAVIEST_PAGE,
    LAN_NAME,
    PHONE,
    REFUSED,
    SERVER_DOWN,
    assert_accessible,
    command,
    page_weight,
    pick_name,
)
from tests.browser.sinkem import (
    BERTHS,
    FLEET,
    await_entry,
    button,
    create_league,
    says,
    set_sail,
    shows,
    square,
)
from tests.support.servers import eventually


def test_a_season_is_shared_with_a_terminal_player_and_then_replayed(server, visitors, program):
    ann = visitors.new(server.url)
    ann.goto("sinkem")
    button(ann, "Found a league").click()
    pick_name(ann, "Ann")
    ann.get_by_label("League name").fill("Lunch")
    ann.get_by_role("radio", name=re.compile("^Original")).check()
    ann.get_by_text("All options").click()
    ann.get_by_label("Shots a day", exact=True).fill("100")
    assert_accessible(ann)
    button(ann, "Open the league").click()
    set_sail(ann)
    expect(button(ann, "Practise against bots")).to_be_visible()
    expect(button(ann, "Add a password")).to_be_visible()

    tom = program("sinkem", "--name", "Tom", "--league", "Lunch")
    for berth in BERTHS:
        tom.ask(f"place {berth['ship']} {berth['square']} E")
    assert tom.ask("ready")["ok"]
    says(ann.locator("#zone-title"), "Tom's zone")
    expect(ann).to_have_title(re.compile("100 shots to take"))
    watcher = visitors.new(server.url)
    watcher.goto(ann.url)
    watcher.get_by_role("radio", name="Tom").click()

    square(ann, "J9").dblclick()
    shows(ann, "J9", "miss")
    expect(ann.locator("#shots-status")).to_have_text("99 shots left")
    shows(watcher, "J9", "miss")
    shows(watcher, "A0", "")
    assert tom.ask("look")["zone"][9][9] == "o"
    scored = tom.ask("fire E4 Ann")["points"]
    says(ann.locator("#shots"), f"Tom {'hit' if scored else 'missed'} you at E4.")

    for name in FLEET[:5]:
        square(ann, name).dblclick()
    shows(ann, "A4", "hit and sunk")
    assert_accessible(ann)
    for name in FLEET[5:]:
        square(ann, name).dblclick()
    says(ann.locator("#result"), "You won with 34 points")
    says(watcher.locator("#result"), "Ann won with 34 points")
    shows(watcher, "A0", "Carrier, hit")
    assert [(s["name"], s["score"]) for s in tom.ask("scores 1")["scores"]] == [
        ("Ann", 34),
        ("Tom", scored),
    ]
    assert_accessible(watcher)
    button(ann, "On to season 2").click()
    expect(button(ann, "Set sail")).to_be_disabled()

    watcher.get_by_role("link", name="Recap and replay").click()
    watcher.get_by_role("slider").fill("6")
    expect(watcher.get_by_role("radio", name="Ann, place 1, 4 points")).to_be_visible()
    shows(watcher, "A4", "Carrier")
    button(watcher, "Next shot").click()
    expect(watcher.get_by_role("radio", name="Ann, place 1, 10 points")).to_be_visible()
    assert_accessible(watcher)
    watcher.get_by_label("Speed").select_option("64")
    button(watcher, "Play").click()
    expect(watcher.get_by_role("radio", name="Ann, place 1, 34 points")).to_be_visible()


def test_a_fleet_is_entered_by_drag_and_keyboard(server, visitors):
    visitors.allow(REFUSED)
    page = visitors.new(server.url, "Ann")
    league = create_league(server, page)
    page.goto(f"l/{league}")
    page.get_by_role("button", name="Carrier").drag_to(square(page, "A2"))
    shows(page, "A0", "Carrier")
    square(page, "A1").drag_to(square(page, "J6"))
    shows(page, "J9", "Carrier")
    shows(page, "A0", "")
    page.get_by_role("button", name="Battleship").drag_to(square(page, "J5"))
    expect(page.locator("#entry-status")).to_contain_text("would overlap the Carrier")
    assert_accessible(page)

    square(page, "A0").focus()
    page.keyboard.press("r")
    for _ in range(4):
        page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
    shows(page, "B3", "Destroyer")
    for key in "ArrowLeft", "Delete", "r", "ArrowRight", "Enter":
        page.keyboard.press(key)
    shows(page, "A5", "Destroyer")
    button(page, "Set sail").press("Enter")
    expect(page.get_by_role("radio", name="(you)")).to_be_visible()
    chart = page.request.get(f"api/v1/leagues/{league}").json()["zones"][0]["chart"]
    assert chart[:4] + chart[9:] == [
        "234.55....",
        "234.......",
        "234.......",
        "2.........",
        ".....11111",
    ]


def test_on_a_phone_taps_enter_a_fleet_and_only_the_button_fires(server, visitors):
    rival = server.client("Bo")
    league = rival.do("create_league", name="Lunch")["league"]
    rival.do("join", league=league, berths=BERTHS)
    page = visitors.new(
        server.url, viewport=PHONE, has_touch=True, is_mobile=True, reduced_motion="no-preference"
    )
    page.goto(f"l/{league}")
    button(page, "Enter a fleet").tap()
    await_entry(page)
    for name in "A0", "B0", "C0", "D0", "F5", "F5":
        square(page, name).tap()
    shows(page, "G5", "Destroyer")
    button(page, "Set sail").tap()
    pick_name(page, "Ann")
    expect(page.get_by_role("radio", name="(you)")).to_be_visible()

    for name in "E1", "E1", "E0", "E0":
        square(page, name).tap()
    button(page, "Fire at E0").tap()
    shows(page, "E0", "hit")
    shows(page, "E1", "")
    expect(page.locator("#shots-status")).to_have_text("4 shots left")
    assert page_weight(page) < HEAVIEST_PAGE


def test_what_was_missed_is_news_once_and_a_restart_loses_nothing(server, visitors):
    visitors.allow(SERVER_DOWN)
    page = visitors.new(server.url, "Ann")
    league = create_league(server, page, shots=100)
    command(page, server.url, "join", league=league, berths=BERTHS)
    command(page, server.url, "mark_read", league=league, season=1, shots=0)
    rivals = [server.client(f"<b>Rival {n}") for n in range(9)]
    for rival in rivals:
        rival.do("join", league=league, berths=BERTHS)
    ann = rivals[0].get(f"/leagues/{league}")["zones"][0]["player"]["id"]
    for name in "E0", "E1", "J9":
        rivals[0].do("fire", league=league, target=ann, square=name)
    for target in rivals[1:]:
        for name in FLEET[1:6]:
            rivals[0].do("fire", league=league, target=target.id, square=name)

    page.goto("sinkem")
    expect(page.get_by_role("region", name="Your leagues")).to_contain_text("100 shots left")
    assert_accessible(page)
    page.get_by_role("link", name="Fire: Lunch").click()
    news = page.get_by_role("region", name="Since your last visit")
    says(news, "43 shots fired. 3 came at you. You took 2 hits.")
    says(news, "<b>Rival 0 sank your Destroyer at E1!")
    eventually(lambda: not page.request.get(f"api/v1/leagues/{league}/news").json()["total"])
    assert page_weight(page) < HEAVIEST_PAGE

    page.reload()
    square(page, "A0").focus()
    expect(news).to_be_hidden()
    server.kill()
    for key in "End", "ArrowDown", "Enter":
        page.keyboard.press(key)
    server.start()
    rivals[1].do("fire", league=league, target=ann, square="A0")
    shows(page, "B9", "miss")
    says(page.locator("#shots"), "<b>Rival 1 hit you at A0.")
    expect(page.locator("#shots-status")).to_have_text("99 shots left")


def test_an_organiser_invites_runs_and_recovers_under_a_sub_path_on_plain_http(serve, visitors):
    visitors.allow(REFUSED)
    server = serve("--url", f"http://{LAN_NAME}/hall")
    hall = f"http://{LAN_NAME}:{server.port}/hall"
    organiser = visitors.new(hall, timezone_id="Europe/Oslo")
    organiser.goto("sinkem")
    button(organiser, "Found a league").click()
    pick_name(organiser, "Ann")
    organiser.get_by_label("League name").fill("Lunch")
    organiser.get_by_label("Quick game").check()
    organiser.get_by_label("Minutes in a day").fill("600")
    organiser.get_by_label("Only people with the invite link").check()
    button(organiser, "Open the league").click()
    expect(organiser.locator("#terms")).to_contain_text("5 shots every 600 min · by invitation")
    league = organiser.url
    organiser.get_by_role("link", name="Organiser").click()
    expect(organiser.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    old = organiser.get_by_role("textbox", name="Invite link").input_value()
    button(organiser, "Make a new link").click()
    button(organiser, "Make it").click()
    expect(organiser.get_by_role("textbox", name="Invite link")).not_to_have_value(old)

    guest = visitors.new(hall)
    guest.goto(league)
    expect(guest.get_by_role("heading", name="This league is by invitation")).to_be_visible()
    guest.goto(organiser.get_by_role("textbox", name="Invite link").input_value())
    pick_name(guest, "Bo")
    set_sail(guest)
    guest.get_by_role("textbox", name="Message").fill("Rude words")
    guest.keyboard.press("Enter")
    button(organiser, "Add a bot").click()
    button(organiser, "Level 2 bot").click()
    says(organiser.locator("#idle"), "Yet to fire today: Bo.")
    expect(guest.get_by_role("radio", name="(level 2 bot)")).to_be_visible()
    assert_accessible(organiser)
    button(organiser, "Remove the message from Bo").click()
    expect(guest.get_by_role("log")).not_to_contain_text("Rude words")

    organiser.get_by_label("Shots a day").fill("101")
    button(organiser, "Save the options").click()
    expect(organiser.get_by_role("alert").filter(has_text="1 to 100")).to_be_visible()
    organiser.get_by_label("Shots a day").fill("7")
    button(organiser, "Save the options").click()
    expect(guest.locator("#shots-status")).to_have_text("7 shots left")
    button(organiser, "Pause").click()
    expect(guest.locator("#shots-status")).to_contain_text("paused")
    button(organiser, "Resume").click()

    button(organiser, "Recover Bo").click()
    button(organiser, "Make the link").click()
    guest.context.clear_cookies()
    guest.goto(organiser.get_by_role("textbox", name="Recovery link").input_value())
    guest.locator("#code").press("Enter")
    guest.wait_for_url(league)
    expect(guest.get_by_role("radio", name="Bo (you)")).to_be_visible()
    button(organiser, "Done").click()

    organiser.get_by_role("button", name="Remove Robo").click()
    button(organiser, "Remove the fleet").click()
    expect(guest.get_by_role("radio")).to_have_count(1)
    button(organiser, "End the season").click()
    button(organiser, "End it").click()
    expect(guest.locator("#result")).to_contain_text("The organiser ended the season.")


def test_the_lesson_leads_to_practice(server, visitors):
    page = visitors.new(server.url)
    page.goto("learn/sinkem")
    expect(page.get_by_role("heading", name="Five ships hide here")).to_be_visible()
    assert_accessible(page)
    for name in "A0", "F3", "C4", "B4", "C5", "G1":
        square(page, name).dblclick()
    shows(page, "G1", "hit and sunk")
    shows(page, "A0", "")
    expect(page.locator("#key")).to_contain_text("8 points")
    expect(page.locator("#words")).to_contain_text("you hide a new fleet")
    button(page, "Practise against bots").click()
    pick_name(page, "Ann")

    set_sail(page)
    page.get_by_label("The bots' level").select_option("1")
    square(page, "E4").dblclick()
    expect(page.locator("#shots-status")).to_have_text("4 shots left")
    button(page, "End day 1").click()
    expect(page.locator("#practice-status")).to_contain_text("The bots fired 15 shots.")
    expect(page.locator("#terms")).to_contain_text("Day 2")
    expect(page.locator("#shots-status")).to_have_text("5 shots left")
    page.get_by_label("Show the odds").check()
    expect(page.locator(".likeliest").first).to_have_accessible_name(
        re.compile(r"\d+%"), timeout=120_000
    )
    assert_accessible(page)
    button(page, "Start afresh").click()
    page.get_by_role("dialog").get_by_role("button", name="Start afresh").click()
    set_sail(page)
    expect(page.locator("#terms")).to_contain_text("Day 1")
