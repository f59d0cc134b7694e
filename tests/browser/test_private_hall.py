"""A lesson in a hall that is by invitation."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, REFUSED, assert_accessible, call, command
from tests.support.programs import run


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def come_in(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Let's play").click()


def test_a_class_comes_in_by_one_scan_and_a_projector_needs_no_sign_in(visitors, hall):
    visitors.allow(REFUSED)
    teacher = visitors.new(hall.url, viewport=PHONE)
    call(teacher, hall.url, "players", {"name": "Quentin", "password": "open sesame"})
    run("admin", "player", "role", "Quentin", "operator")
    run("admin", "hall", "--name", "Harbour School")
    cup = command(teacher, hall.url, "create_tournament", name="Class cup")["tournament"]
    screen = visitors.new(hall.url, viewport={"width": 1280, "height": 720})
    screen.goto(f"c/{cup}")
    expect(screen.get_by_text("run by Quentin")).to_be_visible()

    teacher.goto("operator#registration")
    button(teacher, "Choose: By invitation").click()
    button(teacher.get_by_role("dialog"), "Choose").click()
    invitation = teacher.get_by_label("Invite link").input_value()
    expect(screen.get_by_text("This hall is private")).to_be_visible()
    assert "Quentin" not in screen.content()
    assert_accessible(screen)

    teacher.goto(f"c/{cup}")
    teacher.get_by_text("Show it without signing in").click()
    code = teacher.locator("#projector-code").inner_text()
    screen.get_by_label("Invitation or projector code").fill(code.lower())
    button(screen, "Continue").click()
    link = teacher.get_by_label("Link to join").input_value()
    expect(screen.locator("#invitation b")).to_have_text(link.partition("invite=")[2])

    pupil = visitors.new(hall.url, viewport=PHONE)
    come_in(pupil, link, "quentin")
    expect(pupil.get_by_role("alert")).to_contain_text("is taken")
    come_in(pupil, link, "Zenobia")
    expect(pupil.locator("#my-title")).to_have_text("You're in")
    assert "invite" not in pupil.url
    expect(screen.locator("#standings")).to_contain_text("Zenobia")
    command(teacher, hall.url, "enter_bot", tournament=cup, level=1)
    button(teacher, "Start round 1").click()
    expect(screen.locator("#boards")).to_contain_text("Zenobia")
    assert not screen.context.cookies()

    button(teacher, "Make new links").click()
    button(teacher.get_by_role("dialog"), "Make new links").click()
    expect(screen.get_by_text("no longer works")).to_be_visible()

    teacher.goto(f"c/{cup}/projector")
    button(teacher, "Sign out and keep showing this").click()
    expect(teacher).to_have_url(re.compile(r"\?projector="))
    expect(button(teacher, "Sign out and keep showing this")).to_have_count(0)
    expect(teacher.locator("#boards")).to_contain_text("Zenobia")
    teacher.goto("leaders")
    expect(teacher.get_by_text("This hall is private")).to_be_visible()
    come_in(teacher, invitation, "Yolanda")
    expect(button(teacher, "Play Atoms")).to_be_visible()
