"""The daily backups, as the operator's page tells of them."""

from dataclasses import dataclass

from atoll.hall.backups import BackupsView
from atoll.language import current_language, gettext, ngettext
from atoll.present.operator.page import HealthLine, describe_size
from atoll.present.parts import Action

_OVERDUE_SECONDS = 2 * 86400


@dataclass(frozen=True, slots=True)
class BackupsPage:
    plan: str
    last: str
    failure: str
    take: Action | None


def backups_page(shown: BackupsView, now: float) -> BackupsPage:
    state, last, failure = shown.state, "", ""
    plan = ngettext(
        "The hall takes a backup each day, checks it, and keeps the latest.",
        "The hall takes a backup each day, checks it, and keeps the latest {count}.",
        shown.kept,
    )
    if state.taken is not None:
        last = gettext(
            "Last backup: {when}, {size}, in {file}",
            when=_ago(now - state.taken),
            size=describe_size(state.size),
            file=state.file,
        )
    if state.is_failing(now):
        failure = gettext(
            "The last backup failed. The hall tries again each hour. {cause}", cause=state.failure
        )
    if not shown.kept:
        return BackupsPage(gettext("Daily backups are turned off."), last, failure, None)
    label = str(shown.no_taking or gettext("Back up now"))
    return BackupsPage(
        plan, last, failure, Action("take", label, unavailable=str(shown.no_taking or ""))
    )


def backup_health(shown: BackupsView, now: float) -> HealthLine:
    label, taken = gettext("Last backup"), shown.state.taken
    if shown.state.is_failing(now):
        return HealthLine(label, gettext("It failed"), trouble=True)
    if taken is None:
        return HealthLine(label, gettext("None yet"))
    return HealthLine(label, _ago(now - taken), bool(shown.kept) and now - taken > _OVERDUE_SECONDS)


def _ago(seconds: float) -> str:
    from babel.dates import format_timedelta

    locale = current_language().locale
    return format_timedelta(-max(60, int(seconds)), add_direction=True, threshold=1, locale=locale)
