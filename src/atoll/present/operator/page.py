"""The front of the operator's page: reports, whether the hall is well, and the sections."""

from dataclasses import dataclass

from atoll.hall.actors import Operator, Staff
from atoll.hall.moderation.service import WaitingReport, Wellbeing
from atoll.language import current_language, gettext
from atoll.present.operator.players import ModeratedRow, report_row
from atoll.present.operator.sections import sections
from atoll.present.parts import Option

_LITTLE_ROOM = 100 * 10**6
"""Bytes. With less than this, or than twice the database, a disk is nearly full."""


@dataclass(frozen=True, slots=True)
class HealthLine:
    label: str
    value: str
    trouble: bool = False


@dataclass(frozen=True, slots=True)
class OperatorPage:
    title: str
    reports: list[ModeratedRow]
    verdict: str
    """Whether the hall is well. A moderator gets neither this nor `health`."""
    health: list[HealthLine]
    sections: list[Option]


def operator_page(
    who: Staff, reports: list[WaitingReport], health: list[HealthLine], company_login: bool = False
) -> OperatorPage:
    verdict = gettext("The hall is well") if health else ""
    if any(line.trouble for line in health):
        verdict = gettext("The hall needs attention")
    title = gettext("Run the hall") if isinstance(who, Operator) else gettext("Moderate the hall")
    return OperatorPage(
        title, [report_row(one) for one in reports], verdict, health, sections(who, company_login)
    )


def health_lines(seen: Wellbeing, version: str) -> list[HealthLine]:
    health, free = seen.health, seen.health.free_bytes
    storage = describe_size(health.stored_bytes)
    if free is not None:
        storage = gettext("{used}, {free} free", used=storage, free=describe_size(free))
    nearly_full = free is not None and free < max(_LITTLE_ROOM, 2 * health.stored_bytes)
    failing = max(health.failing_posts, seen.failing_channels)
    online = gettext("{players}, with {online} online", players=health.players, online=seen.online)
    return [
        HealthLine(gettext("Players"), online),
        HealthLine(gettext("Games under way"), str(health.games)),
        HealthLine(gettext("Storage"), storage, nearly_full),
        HealthLine(gettext("Failing posts"), str(failing), failing > 0),
        HealthLine(gettext("Version"), version),
    ]


def describe_size(size: int) -> str:
    """
    >>> describe_size(250_000), describe_size(41_200_000_000)
    ('0.2 MB', '41 GB')
    """
    from babel.units import format_unit

    unit, each = ("gigabyte", 10**9) if size >= 10**9 else ("megabyte", 10**6)
    locale = current_language().locale
    number = round(size / each, 1 if size < 10 * each else 0)
    return format_unit(number, f"digital-{unit}", "short", locale=locale)
