"""The form for a league's options."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from atoll.games.sinkem.options import WEEKDAYS, Options
from atoll.terminal.sinkem.option_words import typed_changes
from atoll.terminal.ui.form import Form, Pick, TextRow
from atoll.terminal.ui.session import Session

INVITED = "Only the invited"
TIME_ZONE = "Its midnight starts a new day. Use a name like Europe/Oslo or America/Chicago."
_REFITS = {
    "Yes": "A sunk player can hide a new fleet on the next playing day. This needs a last day, "
    "or a number of days in a season.",
    "No": "A sunk player watches until the next season.",
}


def who_may_join(invite_only: bool) -> Pick:
    choices = {
        "Anyone": "Anyone in this hall can find the league and join.",
        INVITED: "Only people with the invitation can join or watch.",
    }
    return Pick.of_words("Open to", choices, INVITED if invite_only else "")


def options_form(
    session: Session, options: Options, change: Callable[[Mapping[str, Any]], Awaitable[object]]
) -> Form[bool]:
    """Only what was edited is sent, so that a change made elsewhere meanwhile isn't undone."""

    def line(label: str, value: object, note: str) -> TextRow:
        return TextRow(label, str(value or ""), note)

    days = ",".join(WEEKDAYS[day] for day in options.weekdays).lower()
    lines = {
        "shots": line("Shots a day", options.shots, "For each player, 1 to 100."),
        "zone_cap": line(
            "Daily cap on a zone",
            options.zone_cap,
            "The most shots that one zone takes in a day. Empty is no cap.",
        ),
        "weekdays": line("Playing days", days, "Such as mon-fri, sat,sun or all."),
        "season_days": line(
            "Days in a season",
            options.season_days,
            "Playing days, counted from the season's first shot. Empty is no limit.",
        ),
        "start": line(
            "First day", options.start, "A date like 2027-03-01. Fleets can be entered before it."
        ),
        "end": line(
            "Last day", options.end, "A date like 2027-03-31, after which the season ends."
        ),
        "day_minutes": line(
            "Minutes in a day", options.day_minutes, "For a quick game. Empty is a real day."
        ),
        "timezone": line("Time zone", options.timezone, TIME_ZONE),
    }
    refit = Pick.of_words("Refits", _REFITS, "Yes" if options.refit else "No")
    joining = who_may_join(options.invite_only)

    def typed() -> dict[str, object]:
        picked = {"refit": refit.value == "Yes", "invite_only": joining.value == INVITED}
        return {**{field: row.value or "none" for field, row in lines.items()}, **picked}

    before = typed()

    async def save() -> bool:
        if edited := {field: text for field, text in typed().items() if text != before[field]}:
            await change(typed_changes(None, edited))
        return bool(edited)

    rows: list[TextRow | Pick] = [*lines.values(), refit, joining]
    text = "A change takes effect at once, and holds for later seasons too."
    return Form(session, "Sink'em · Options", rows, "Save", save, text)
