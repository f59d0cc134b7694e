"""A league's options in words, and the forms that found a league and change them."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from atoll.games.sinkem.calendar import Calendar
from atoll.games.sinkem.options import PRESETS, Options
from atoll.language import date_words, gettext, ngettext
from atoll.present.parts import Option

KINDS = {
    **{name: PRESETS[name] for name in ("team", "original", "office")},
    "quick": Options(day_minutes=2),
}
"""What a founder starts from. The first is the default."""
SET_BY_KIND = "day_minutes", "zone_cap", "weekdays", "refit", "season_days"

_A_MONDAY = date(2024, 1, 1)


@dataclass(frozen=True, slots=True)
class OptionField:
    """One of a league's options that is typed."""

    name: str
    holds: Literal["number", "date", "weekdays", "timezone"]
    label: str
    note: str
    when_empty: str = ""
    """What leaving it empty means, where it may be."""


@dataclass(frozen=True, slots=True)
class LeagueForm:
    kinds: list[Option]
    kind_options: dict[str, dict[str, object]]
    """The options that each kind sets."""
    fields: list[OptionField]
    weekdays: list[Option]
    refits: list[Option]
    """`yes` and `no`."""
    invite_only: list[Option]
    """`no` and `yes`."""


def describe_options(options: Options) -> str:
    """
    >>> describe_options(Options(weekdays=(5, 6), refit=True, season_days=10))
    '5 shots a day · Sat, Sun · refits · 10-day seasons'
    """
    facts = [_describe_shots(options)]
    if len(options.weekdays) < 7:
        facts.append(_describe_weekdays(options.weekdays))
    if options.zone_cap:
        facts.append(gettext("zone cap {shots}", shots=options.zone_cap))
    if options.refit:
        facts.append(gettext("refits"))
    if options.season_days:
        facts.append(ngettext("{count}-day seasons", "{count}-day seasons", options.season_days))
    if options.start:
        calendar = Calendar(options, 0)
        first = calendar.local(calendar.next_play(0)).date()
        facts.append(gettext("from {date}", date=date_words(first, "yMMMd")))
    if options.end:
        facts.append(gettext("until {date}", date=date_words(options.end, "yMMMd")))
    if options.invite_only:
        facts.append(gettext("by invitation"))
    return " · ".join(facts)


def describe_who_may_join(invite_only: bool) -> str:
    if invite_only:
        return gettext("Only people who have the invitation can join or watch.")
    return gettext("The league is open: anyone in this hall can find it and join.")


def league_form() -> LeagueForm:
    refit = gettext(
        "A sunk player can hide a new fleet on the next playing day. This needs a last day,"
        " or a number of days in a season."
    )
    return LeagueForm(
        _kinds(),
        {kind: {name: getattr(of, name) for name in SET_BY_KIND} for kind, of in KINDS.items()},
        _fields(),
        [Option(str(day), _weekday(day)) for day in range(7)],
        [
            Option("yes", gettext("Yes"), refit),
            Option("no", gettext("No"), gettext("A sunk player watches until the next season.")),
        ],
        [
            Option("no", gettext("Anyone"), describe_who_may_join(False)),
            Option("yes", gettext("Only the invited"), describe_who_may_join(True)),
        ],
    )


def _kinds() -> list[Option]:
    team = gettext(
        "Unlike the original, nobody is out for long: a sunk player hides a new fleet the next"
        " day, and a season lasts ten weekdays."
    )
    original = gettext("Five shots every day until one fleet is left. Best for about ten.")
    office = gettext("The original on weekdays, and a zone takes at most 10 shots a day.")
    quick = gettext("The original, with a day that lasts 2 minutes.")
    return [
        Option("team", gettext("Team"), team),
        Option("original", gettext("Original"), original),
        Option("office", gettext("Office"), office),
        Option("quick", gettext("Quick game"), quick),
    ]


def _fields() -> list[OptionField]:
    return [
        OptionField(
            "shots", "number", gettext("Shots a day"), gettext("For each player, 1 to 100.")
        ),
        OptionField(
            "zone_cap",
            "number",
            gettext("Daily cap on a zone"),
            gettext("The most shots that one zone takes in a day. Empty is no cap."),
            gettext("No cap"),
        ),
        OptionField(
            "weekdays",
            "weekdays",
            gettext("Playing days"),
            gettext("Such as mon-fri, sat,sun or all."),
        ),
        OptionField(
            "season_days",
            "number",
            gettext("Days in a season"),
            gettext("Playing days, counted from the season's first shot. Empty is no limit."),
            gettext("No limit"),
        ),
        OptionField(
            "day_minutes",
            "number",
            gettext("Minutes in a day"),
            gettext("For a quick game. Empty is a real day."),
            gettext("A real day"),
        ),
        OptionField(
            "start",
            "date",
            gettext("First day"),
            gettext("A date like 2027-03-01. Fleets can be entered before it."),
        ),
        OptionField(
            "end",
            "date",
            gettext("Last day"),
            gettext("A date like 2027-03-31, after which the season ends."),
        ),
        OptionField(
            "timezone",
            "timezone",
            gettext("Time zone"),
            gettext(
                "Its midnight starts a new day. Use a name like Europe/Oslo or America/Chicago."
            ),
        ),
    ]


def _describe_shots(options: Options) -> str:
    if not options.day_minutes:
        return ngettext("{count} shot a day", "{count} shots a day", options.shots)
    return ngettext(
        "{count} shot every {minutes} min",
        "{count} shots every {minutes} min",
        options.shots,
        minutes=options.day_minutes,
    )


def _describe_weekdays(days: tuple[int, ...]) -> str:
    if days == (0, 1, 2, 3, 4):
        return f"{_weekday(0)}\N{EN DASH}{_weekday(4)}"
    return ", ".join(map(_weekday, days))


def _weekday(number: int) -> str:
    return date_words(_A_MONDAY + timedelta(number), "EEE")
