"""Company login through a real provider, and the operator's sections for it and for backups."""

import re
from contextlib import closing
from functools import partial

from playwright.sync_api import expect

from atoll.hall.actors import OPERATOR
from atoll.hall.backups import BackupPlan
from atoll.local.data import LocalData
from atoll.server.backups import take_backup
from tests.browser.pages import PHONE, REFUSED, assert_accessible
from tests.support.providers import MockProvider
from tests.web.test_company_login import operate, use


def test_a_player_links_their_account_and_a_colleague_comes_in(hall, visitors, monkeypatch):
    def visitor(name=None):
        page = visitors.new(hall.url, name, viewport=PHONE)
        # The provider's page asks the internet for its style sheet.
        page.route(re.compile("^https:"), lambda route: route.fulfill(body=""))
        return page

    def approve(page, subject):
        page.get_by_placeholder("sub").fill(subject)
        page.get_by_role("button", name="Authorize").click()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    visitors.allow(f"Outside request|{REFUSED}")
    with closing(MockProvider()) as provider:
        use(hall, provider.issuer)
        ann, cy = visitor("Ann"), visitor("Cy")
        ann.goto("account")
        ann.get_by_role("button", name="Link company login").click()
        approve(ann, "ann")
        expect(ann.get_by_role("button", name="Unlink")).to_be_visible()

        bob = visitor()
        provider.describe("bob", name="Bob Marlin")
        bob.goto("account")
        bob.get_by_role("button", name="Pick a name").click()
        assert_accessible(bob)
        bob.get_by_role("dialog").get_by_role("button", name="company login").click()
        bob.get_by_role("button", name="Deny").click()
        expect(bob.locator("#why")).to_contain_text("didn't let you in")
        bob.get_by_role("link", name="Try again").click()
        approve(bob, "bob")
        expect(bob.locator("#account-name")).to_have_text("Bob Marlin")

        operate(hall, hall.hall.admission.set_registration(OPERATOR, "invite"))
        operate(hall, hall.hall.roles.give(OPERATOR, "Ann", "operator"))
        hall.hall.backups.use(BackupPlan(7, partial(take_backup, LocalData(), hall.hall.id, 7)))
        ann.goto("operator")
        ann.get_by_role("link", name="Backups").click()
        ann.get_by_role("button", name="Back up now").click()
        expect(ann.locator("#last-backup")).to_contain_text("daily-")
        assert_accessible(ann)
        ann.goto("operator#company")
        ann.get_by_role("button", name="Make it the only way in").click()
        ann.get_by_role("button", name="7 days").click()
        expect(ann.locator("#company")).to_contain_text("within 7 days")

        cy.goto("leaders")
        expect(cy.get_by_role("button", name="I'm Cy")).to_be_visible()
        cy.get_by_role("button", name="I'm Cy").click()
        approve(cy, "cy")
        expect(cy.locator("#account-name")).to_have_text("Cy")
        expect(cy).to_have_url(f"{hall.url}/leaders")
