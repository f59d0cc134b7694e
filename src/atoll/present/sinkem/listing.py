"""The list of leagues, for one viewer."""

from dataclasses import dataclass
from math import isinf

from atoll.hall.actors import Actor, Viewer
from atoll.hall.leagues.views import LeagueSummary, ListedLeague
from atoll.language import gettext, ngettext, pgettext
from atoll.present.parts import Action
from atoll.present.sinkem.options import LeagueForm, describe_options, league_form
from atoll.present.sinkem.words import describe_season, isolated, shots_left


@dataclass(frozen=True, slots=True)
class LeagueListRow:
    id: int
    name: str
    waiting: str
    """What waits there for the viewer."""
    closed: str
    """Why nobody can fire."""
    facts: str
    terms: str
    action: Action


@dataclass(frozen=True, slots=True)
class LeagueListPage:
    mine: list[LeagueListRow]
    others: list[LeagueListRow]
    more: bool
    """Whether there are others besides."""
    shots_to_take: str
    next_day: float | None
    """When the first of them turns its day."""
    form: LeagueForm


def league_list(
    listed: list[ListedLeague], viewer: Viewer, rows: int | None = None
) -> LeagueListPage:
    mine, others = list[ListedLeague](), list[ListedLeague]()
    for one in listed:
        (mine if _is_theirs(one, viewer) else others).append(one)
    mine.sort(key=_shots, reverse=True)
    others.sort(key=lambda one: -one.summary.afloat)
    shots = sum(map(_shots, mine))
    return LeagueListPage(
        [_row(one, viewer) for one in mine],
        [_row(one, viewer) for one in others[:rows]],
        rows is not None and len(others) > rows,
        ngettext("{count} shot to take", "{count} shots to take", shots) if shots else "",
        min((one.next_day for one in listed if not isinf(one.next_day)), default=None),
        league_form(),
    )


def brief_facts(entry: ListedLeague) -> list[str]:
    """A league in a few words, of which the last matter most."""
    summary = entry.summary
    facts = [count_fleets(summary.fleets)]
    if summary.season_day:
        days = summary.options.season_days
        facts.append(gettext("day {day} of {days}", day=summary.season_day, days=days))
    if entry.may_refit or not _closed(summary):
        facts.append(_waiting(entry) or _nothing_to_do(entry))
    else:
        facts.append(_closed(summary))
    return list(filter(None, facts))


def count_fleets(fleets: int) -> str:
    return ngettext("{count} fleet", "{count} fleets", fleets)


def _is_theirs(entry: ListedLeague, viewer: Viewer) -> bool:
    """A league that is by invitation is listed only for those who are invited."""
    runs_it = entry.organiser is not None and entry.organiser.id == viewer.id
    return entry.has_fleet or entry.played_before or entry.summary.options.invite_only or runs_it


def _shots(entry: ListedLeague) -> int:
    return entry.shots_left if entry.has_target else 0


def _row(entry: ListedLeague, viewer: Viewer) -> LeagueListRow:
    summary, options = entry.summary, entry.summary.options
    afloat = ngettext(
        "{afloat} of {count} fleet afloat",
        "{afloat} of {count} fleets afloat",
        summary.fleets,
        afloat=summary.afloat,
    )
    facts = [
        describe_season(
            summary.season,
            None if summary.state == "paused" else summary.season_day,
            options.season_days,
            summary.state == "playing",
        ),
        afloat if summary.fleets else gettext("no fleets yet"),
    ]
    if entry.organiser:
        facts.append(gettext("run by {name}", name=isolated(entry.organiser.name)))
    return LeagueListRow(
        entry.id,
        summary.name,
        _waiting(entry),
        _closed(summary),
        " · ".join(facts),
        describe_options(options),
        _open(entry, viewer),
    )


def _open(entry: ListedLeague, viewer: Viewer) -> Action:
    if _shots(entry):
        name, label = "fire", gettext("Fire")
    elif entry.may_refit:
        name, label = "refit", gettext("Refit")
    elif entry.may_join and (isinstance(viewer, Actor) or not viewer.banned):
        name, label = "join", gettext("Join")
    else:
        name, label = "look", gettext("Look")
    return Action(
        name,
        label,
        link=f"l/{entry.id}",
        full_label=f"{label}: {entry.summary.name}",
        tone="main" if name in ("fire", "refit") else "plain",
    )


def _waiting(entry: ListedLeague) -> str:
    if entry.may_refit:
        return gettext("hide a new fleet")
    if shots := _shots(entry):
        return shots_left(shots)
    return gettext("enter a fleet") if entry.played_before else ""


def _nothing_to_do(entry: ListedLeague) -> str:
    if entry.has_target:
        return shots_left(0)
    return gettext("nobody to fire at") if entry.has_fleet else ""


def _closed(summary: LeagueSummary) -> str:
    return {
        "paused": pgettext("league", "paused"),
        "not started": pgettext("league", "not started"),  # untranslated
        "day off": pgettext("league", "day off"),  # untranslated
    }.get(summary.state, "")
