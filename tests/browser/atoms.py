"""Atoms as a person at a browser plays it."""

import re
from typing import Any

from playwright.sync_api import Locator, Page, expect

from tests.browser.pages import command


def square(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=re.compile(f"^{name},"))


def headline(page: Page) -> Locator:
    return page.get_by_role("heading", level=1)


def player(page: Page, name: str) -> Locator:
    return page.locator("#players li", has_text=name)


def move(page: Page, name: str) -> None:
    """Wait for this player's turn, and see the move through."""
    expect(headline(page)).to_have_text("Your turn")
    square(page, name).click()
    expect(headline(page)).not_to_have_text("Your turn")


def open_table(page: Page, hall: str, seats: list[str | int], **terms: Any) -> str:
    """Go to a new table, on a tiny board unless told otherwise, and return its id."""
    table: str = command(page, hall, "create_table", seats=seats, **{"board": "3x3", **terms})[
        "table"
    ]
    page.goto(f"t/{table}")
    return table
