"""What the style sheets owe to every page."""

from tests.browser.pages import command
from tests.browser.sinkem import BERTHS, create_league

COLOURS = """() => {
  const style = getComputedStyle(document.documentElement);
  const sheet = [...document.styleSheets].find((one) => one.href.endsWith("base.css"));
  const names = [...sheet.cssRules[0].style].filter((name) => name.startsWith("--"));
  return names.map((name) => style.getPropertyValue(name));
}"""
SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.outerHTML)"""


def test_a_chosen_theme_has_the_colours_of_the_systems(visitors, hall):
    page, colours = visitors.new(hall.url), {}
    page.goto(f"{hall.url}/leaders")
    for system in "light", "dark":
        page.emulate_media(color_scheme=system)
        for chosen in "", "light", "dark":
            page.evaluate("(theme) => document.documentElement.dataset.theme = theme", chosen)
            colours.setdefault(chosen or system, set()).add(tuple(page.evaluate(COLOURS)))
    assert len(colours["light"]) == len(colours["dark"]) == 1
    assert colours["light"] != colours["dark"]


def test_no_field_is_small_enough_to_make_a_phone_zoom(visitors, hall):
    page = visitors.new(hall.url, "Ann", viewport={"width": 360, "height": 640})
    league = create_league(hall, page)
    command(page, hall.url, "join", league=league, berths=BERTHS)
    for path, opener, field in [
        ("atoms", "Set up a table", "Board"),
        ("sinkem", "Found a league", "League name"),
        (f"l/{league}", None, "Message"),
        (f"l/{league}/host", None, "Shots a day"),
        ("account", None, "New password"),
    ]:
        page.goto(path)
        if opener:
            page.get_by_role("button", name=opener).click()
        page.get_by_label(field).first.wait_for()
        assert page.evaluate(SMALL_FIELDS) == [], path
