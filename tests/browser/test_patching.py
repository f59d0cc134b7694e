"""What the patcher keeps, and what the runner of actions lets through."""

import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
    const scripts = document.querySelector("script[src$='/theme.js']").src;
    const from = (name) => import(new URL(`${name}.js`, scripts));
    for (const name of ["api", "dom", "patch", "act", "actions"])
        Object.assign(window, await from(name));
    window.root = document.body.appendChild(el("div", { id: "root" }));
    window.done = [];
}"""


@pytest.fixture
def page(visitors, hall):
    page = visitors.new(hall.url, "Ann")
    page.goto("leaders")
    page.evaluate(SET_UP)
    return page


def drawing(page, children):
    """A function that draws these children, for a state `s`."""
    return lambda state: page.evaluate(f"(s) => patch(root, {children})", state)


def test_a_redraw_keeps_focus_typed_text_scrolling_and_kept_elements(page):
    page.evaluate("() => { window.own = el('p', { id: 'own' }, 'mine') }")
    draw = drawing(
        page,
        """s.notice && el("p", { class: "notice" }, s.notice),
        s.rows.map((id) => el("div", { "data-key": id }, el("input", { "aria-label": id }))),
        el("div", { id: "list", style: "height: 20px; overflow: auto" },
            el("p", { style: "height: 200px" }, s.notice)),
        el("details", { open: false }, el("summary", {}, "More")),
        el("section", {}, keep(own))""",
    )
    draw({"rows": ["a", "b", "c"]})
    page.get_by_text("More").click()
    page.evaluate("document.getElementById('list').scrollTop = 50; own.append(' still')")
    page.get_by_label("c", exact=True).fill("half a thought")
    draw({"notice": "<b>News</b>", "rows": ["c", "d", "a"]})
    expect(page.get_by_label("c", exact=True)).to_be_focused()
    expect(page.locator("#root input").first).to_have_value("half a thought")
    expect(page.locator("#root .notice")).to_have_text("<b>News</b>")
    expect(page.locator("#root section > #own")).to_have_text("mine still")
    expect(page.locator("#root details")).to_have_attribute("open", "")
    assert page.evaluate("document.getElementById('list').scrollTop") == 50


def test_a_control_follows_the_hall_unless_it_holds_a_change(page):
    draw = drawing(
        page,
        """el("input", { name: "text", value: s }),
        el("select", { name: "list", value: s }, [..."123"].map((n) => el("option", {}, n))),
        [..."123"].map((n) => el("input",
            { type: "radio", id: `r${n}`, name: "radio", value: n, checked: n === s }))""",
    )

    def choose(value):
        page.locator("[name=text]").fill(value)
        page.locator("[name=list]").select_option(value)
        page.locator(f"#r{value}").check()

    def values():
        return page.evaluate(
            "[...root.querySelectorAll('[name=text], select, input:checked')].map((x) => x.value)"
        )

    draw("1")
    choose("2")
    draw("3")
    assert values() == ["2", "2", "2"]
    choose("3")
    draw("1")
    assert values() == ["1", "1", "1"]


def test_a_forms_refusal_outlasts_redraws_until_the_next_try(page):
    draw = drawing(
        page,
        """el("form", { onsubmit: act(() => { if (s) throw new Refusal("taken", s) }) },
            el("button", {}, "Save"), el("p", { class: "error" }))""",
    )
    draw("That is taken.")
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.locator("#root .error")).to_have_text("That is taken.")
    draw(None)
    expect(page.locator("#root .error")).to_have_text("That is taken.")
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.locator("#root .error")).to_be_empty()


def test_a_second_tap_reaches_nothing_but_a_later_one_does(page):
    page.clock.install()
    page.evaluate(
        """() => {
            const draw = (rows) => patch(root, rows.map((name) => el("div", { "data-key": name },
                actionButton({ name: "remove", label: "Remove" }, { run: () => {
                    done.push(name);
                    draw(rows.filter((one) => one !== name));
                } }))));
            draw(["a", "b", "c"]);
        }"""
    )
    first = page.get_by_role("button", name="Remove").first
    first.scroll_into_view_if_needed()
    box = first.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for wait in 0, 100, 300, 200:
        page.clock.run_for(wait)
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    assert page.evaluate("done") == ["a", "b"]


def test_a_question_follows_the_facts_and_goes_with_its_action(page):
    draw = drawing(
        page,
        """s && actionButton(
            { name: "leave", label: "Leave", question: { title: "Leave?", detail: s, yes: "Go" } },
            { run: (action) => { done.push(action.question.detail) } })""",
    )
    dialog = page.get_by_role("dialog", name="Leave?")
    draw("Others stay.")
    page.get_by_role("button", name="Leave").click()
    expect(dialog).to_contain_text("Others stay.")
    draw("Nobody stays.")
    dialog.get_by_role("button", name="Go").click()
    page.wait_for_function("done.length")
    page.get_by_role("button", name="Leave").click()
    expect(dialog).to_be_visible()
    draw(None)
    expect(dialog).to_be_hidden()
    assert page.evaluate("done") == ["Nobody stays."]
