"""The manual's pages lead to one another."""

import re
from pathlib import Path

README = Path(__file__).parents[1] / "README.md"
PAGES = [README.with_name("CHANGELOG.md"), README.with_name("CONTRIBUTING.md")]
PAGES += sorted((README.parent / "docs").glob("*.md"))


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [(page.parent / path if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_heading():
    dead = [
        f"{page.name}: {target.name}#{anchor}"
        for page in (README, *PAGES)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not dead


def test_the_readme_lists_every_page():
    assert set(PAGES) <= {target for target, _ in links(README)}
