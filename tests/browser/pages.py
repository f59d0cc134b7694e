"""Drives the pages in Chromium, and checks what should hold on all of them."""

import os
import re
import shutil
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 20_000
HEAVIEST_PAGE = 150_000
LAN_NAME = "hall.test"
"""Leads to this computer, yet Chromium trusts it no more than any plain HTTP address."""

# What Chromium logs by itself, which a test that provokes it passes to `Visitors.allow`.
REFUSED = r"Failed to load resource: .* status of 4\d\d"
SIGN_IN_ENDED = r"Failed to load resource: .* status of 401"
"""For whatever a page happened to be asking at that moment."""
SERVER_DOWN = r"WebSocket connection to .* failed|net::ERR_"

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""
_NOTE_BACK = """addEventListener("pagehide", () => { window.cameBack = false });
    addEventListener("pageshow", (event) => { window.cameBack = event.persisted })"""


def chromium_path() -> str | None:
    return os.environ.get("ATOLL_CHROMIUM") or shutil.which("chromium")


def lacking(reason: str) -> NoReturn:
    """Skip the test, except in CI, where a skip would go unseen."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


class Visitors:
    """People at separate browsers. Anything that a page does wrong is noted in `faults`."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._contexts: list[BrowserContext] = []
        self._allowed: list[str] = []
        self._noted: list[str] = []

    def new(self, hall: str, name: str | None = None, **options: Any) -> Page:
        """A blank page, whose `goto("atoms")` is relative to `hall`. With a name, signed up.

        The options are Playwright's. Motion is reduced unless they say otherwise.
        """
        hall = hall.rstrip("/") + "/"
        defaults: dict[str, Any] = {
            "viewport": DESKTOP,
            "reduced_motion": "reduce",
            "locale": "en-US",
        }
        context = self._browser.new_context(base_url=hall, **(defaults | options))
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.add_init_script(_NOTE_BACK)
        context.on("console", lambda line: self._note(line.type == "error", line.text))
        context.on("weberror", lambda error: self._note(True, f"Uncaught: {error.error}"))
        context.on(
            "request",
            lambda request: self._note(
                not request.url.startswith((hall, "data:")), f"Outside request: {request.url}"
            ),
        )
        page = context.new_page()
        if name:
            call(page, hall, "players", {"name": name})
        return page

    def allow(self, pattern: str) -> None:
        self._allowed.append(pattern)

    @property
    def faults(self) -> list[str]:
        return [text for text in self._noted if not any(re.search(p, text) for p in self._allowed)]

    def close(self) -> None:
        for context in self._contexts:
            context.close()

    def _note(self, wrong: bool, text: str) -> None:
        if wrong:
            self._noted.append(text)


def script(name: str) -> str:
    """JavaScript that imports the page's own copy of a module, such as `session`."""
    return f"import(new URL('{name}.js', document.querySelector('script[src$=\"/theme.js\"]').src))"


def call(page: Page, hall: str, path: str, body: dict[str, Any]) -> Any:
    """Post to the API with this page's cookie, to set a scene quickly."""
    address = urlsplit(hall)
    origin = {"Origin": f"{address.scheme}://{address.netloc}"}
    response = page.request.post(f"{hall.rstrip('/')}/api/v1/{path}", data=body, headers=origin)
    assert response.ok, response.text()
    return response.json()


def command(page: Page, hall: str, do: str, **fields: Any) -> Any:
    return call(page, hall, "commands", {"do": do, "id": os.urandom(8).hex(), **fields})


def go_back(page: Page) -> None:
    """Press Back, and check that the page came from the back/forward cache, as it would for people.

    Playwright's own `go_back` waits for a load, which such a page never has.
    """
    page.evaluate("history.back()")
    page.wait_for_function("() => window.cameBack")


def pick_name(page: Page, name: str) -> None:
    """Answer the dialog that a newcomer gets."""
    dialog = page.get_by_role("dialog", name="Pick a name")
    dialog.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()


def assert_accessible(page: Page) -> None:
    """No axe violations in light or in dark, and no sideways scroll on a phone."""
    if not AXE.exists():
        lacking("axe-core is missing: run `npm install`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    size = page.viewport_size
    assert size
    for scheme, viewport in ("dark", PHONE), ("light", DESKTOP):
        page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
        page.set_viewport_size({"width": viewport["width"], "height": viewport["height"]})
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        violations = [
            f"{rule['id']}: {node['html']} {node['failureSummary']}"
            for rule in found["violations"]
            for node in rule["nodes"]
        ]
        assert not violations, f"{page.url} in {scheme}:\n" + "\n".join(violations)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= viewport["width"], f"{page.url} scrolls sideways"
    page.set_viewport_size(size)


def page_weight(page: Page) -> int:
    """Uncompressed bytes of the page and of everything that it has fetched.

    A path in the API counts once, at its largest: how often a page refreshes depends on timing.
    """
    weight: int = page.evaluate(
        """async () => {
            let sum = 0;
            const replies = new Map();
            for (const { name, decodedBodySize } of performance.getEntries()) {
                const [path] = name.split("?");
                if (path.includes("/api/"))
                    replies.set(path, Math.max(replies.get(path) ?? 0, decodedBodySize));
                // A file that came from the cache is listed with no size.
                else if (decodedBodySize === 0) sum += (await (await fetch(name)).blob()).size;
                else sum += decodedBodySize ?? 0;
            }
            return [...replies.values()].reduce((all, one) => all + one, sum);
        }"""
    )
    return weight
