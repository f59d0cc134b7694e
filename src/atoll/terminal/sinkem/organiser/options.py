"""The form for a league's options."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from atoll.games.sinkem.options import WEEKDAYS, Options
from atoll.language import gettext
from atoll.present.sinkem.options import league_form
from atoll.terminal.sinkem.option_words import typed_changes
from atoll.terminal.ui.form import Form, Pick, TextRow
from atoll.terminal.ui.session import Session


def options_form(
    session: Session, options: Options, change: Callable[[Mapping[str, Any]], Awaitable[object]]
) -> Form[bool]:
    """Only what was edited is sent, so that a change made elsewhere meanwhile isn't undone."""
    form = league_form()
    lines = {
        one.name: TextRow(one.label, _typed(options, one.name), one.note) for one in form.fields
    }
    picks = {
        "refit": Pick(gettext("Refits"), form.refits, "yes" if options.refit else "no"),
        "invite_only": Pick(gettext("Open to"), form.invite_only, "yes" * options.invite_only),
    }

    def entered() -> dict[str, object]:
        picked = {name: row.value == "yes" for name, row in picks.items()}
        return {**{name: row.value or "none" for name, row in lines.items()}, **picked}

    before = entered()

    async def save() -> bool:
        if edited := {name: text for name, text in entered().items() if text != before[name]}:
            await change(typed_changes(None, edited))
        return bool(edited)

    rows: list[TextRow | Pick] = [*lines.values(), *picks.values()]
    text = gettext("A change takes effect at once, and holds for later seasons too.")
    return Form(session, gettext("Sink'em · Options"), rows, gettext("Save"), save, text)


def _typed(options: Options, name: str) -> str:
    if name == "weekdays":
        return ",".join(WEEKDAYS[day] for day in options.weekdays).lower()
    return str(getattr(options, name) or "")
