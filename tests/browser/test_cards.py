"""A class on shared tablets: a pasted list, printed cards, signing out, and "That's me"."""

import asyncio

from playwright.sync_api import expect

from atoll.hall.actors import OPERATOR
from atoll.store import admission, hall_settings
from atoll.store.database import announce
from tests.browser.pages import PHONE, REFUSED, command, script
from tests.support.classes import class_of

FIRST = "Ann Bob Zoë Li Priya Oskar Maximiliana-Josephine Tom Ida Noor"
MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
LAST = "Lee", "Núñez", "Kowalczyk"
ROWS = [f"{n}\t{last}\t{first}" for n, last in enumerate(LAST) for first in FIRST.split()]
LIST = "\n".join(["Class 7B, spring", "No.\tSurname\tFirst name", *ROWS])


def test_a_class_is_pasted_printed_and_signed_in_on_a_shared_tablet(visitors, hall):
    visitors.allow(REFUSED)
    teacher = visitors.new(hall.url, "Ms Reed", viewport=PHONE)
    teacher.goto("classes")
    teacher.get_by_label("Its name").fill("Class 7B")
    teacher.get_by_role("button", name="Create").click()
    teacher.get_by_label("Paste the names").fill(LIST)
    teacher.get_by_role("button", name="Check the list").click()
    expect(teacher.locator(".pupil :checked")).to_have_count(30)
    with teacher.expect_response("**/pupils*") as made:
        teacher.get_by_role("button", name="Make the cards").click()
    ann, bob, *_ = made.value.json()["cards"]
    expect(teacher.locator(".pupil-card")).to_have_count(30)
    teacher.emulate_media(color_scheme="dark")
    for paper in "A4", "Letter":
        assert teacher.pdf(format=paper, margin=MARGINS).count(b"/Type /Page\n") == 3

    with hall.database.write() as connection:
        hall_settings.put(connection, "registration", "closed")
        announce(connection, admission.TOPIC)
    tablet = visitors.new(hall.url, viewport=PHONE)
    tablet.goto("")
    tablet.get_by_role("link", name="I have a card").click()
    tablet.get_by_label("The code on your card").fill(ann["code"].lower().replace("-", " "))
    tablet.get_by_role("button", name="Sign in").click()
    tablet.wait_for_url(f"{hall.url}/")
    expect(tablet.locator("#account-name")).to_have_text("Ann Lee")
    tablet.evaluate(f"{script('session')}.then((m) => m.rememberForPlayer('fleet-1', 'A0'))")
    tablet.goto(f"card#{bob['link'].partition('#')[2]}")
    tablet.wait_for_url(f"{hall.url}/")
    expect(tablet.locator("#account-name")).to_have_text("Bob Lee")
    assert "fleet" not in tablet.evaluate("JSON.stringify(localStorage)")

    tablet.goto("account")
    expect(tablet.get_by_role("button", name="Sign out")).to_be_visible()
    tablet.get_by_role("button", name="Sign out").click()
    expect(tablet.get_by_role("link", name="I have a card")).to_be_visible()
    assert tablet.context.cookies() == []
    left = {key.split("-")[1] for key in tablet.evaluate("Object.keys(localStorage)")}
    assert left <= {"epoch", "last", "account"}
    tablet.evaluate("history.back()")
    tablet.wait_for_url(f"{hall.url}/")
    expect(tablet.get_by_role("link", name="I have a card")).to_be_visible()
    expect(tablet.get_by_text("Bob Lee")).to_have_count(0)


def test_a_guest_who_types_their_own_name_asks_the_organiser(visitors, hall):
    visitors.allow(REFUSED)
    teacher = visitors.new(hall.url, "Ms Reed", viewport=PHONE)
    cup = command(teacher, hall.url, "create_tournament", name="Cup")["tournament"]
    hall.client("Cy").do("enter_tournament", tournament=cup)
    teacher.goto("")

    tablet = visitors.new(hall.url, viewport=PHONE)
    tablet.goto("account")
    tablet.get_by_role("button", name="Pick a name").click()
    tablet.get_by_label("Your name").fill("cy")
    tablet.get_by_role("button", name="Let's play").click()
    expect(tablet.get_by_role("button", name="That's me")).to_be_visible()
    tablet.get_by_role("button", name="That's me").click()
    number = tablet.locator("#request-number").inner_text()

    teacher.get_by_role("link", name="1 guest asks to be let back in").click()
    expect(teacher.locator("#asking")).to_contain_text(number)
    teacher.get_by_role("button", name="Let in").click()
    teacher.get_by_role("dialog").get_by_role("button", name="Let in").click()
    expect(tablet.locator("#account-name")).to_have_text("Cy")
    expect(tablet.get_by_role("dialog")).to_have_count(0)


def test_a_pupil_who_types_their_card_at_a_tournaments_gate_goes_on_there(visitors, hall, ann):
    _, (card,) = class_of(ann, "Cy")
    cup = ann.do("create_tournament", name="Cup")["tournament"]
    closing = hall.hall.admission.set_registration(OPERATOR, "invite")
    asyncio.run_coroutine_threadsafe(closing, hall.loop).result()
    tablet = visitors.new(hall.url, viewport=PHONE)
    tablet.goto(ann.get(f"/tournaments/{cup}/link")["link"])
    tablet.get_by_role("link", name="I have a card").click()
    tablet.wait_for_load_state("networkidle")
    tablet.get_by_label("The code on your card").fill(card["code"])
    tablet.get_by_role("button", name="Sign in").click()
    tablet.wait_for_url(f"{hall.url}/c/{cup.upper()}")
