"""A league's finished seasons and its all-time standings, for one viewer."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isinf

from atoll.games.sinkem.recap import Career, SeasonResult
from atoll.hall.leagues.recaps import LeagueOutline, SeasonTable
from atoll.language import date_words, gettext, ngettext
from atoll.present.parts import Action
from atoll.present.sinkem.words import Named, count_points, describe_win


@dataclass(frozen=True, slots=True)
class FinishedSeasonRow:
    number: int
    title: str
    dates: str
    result: str
    players: int


@dataclass(frozen=True, slots=True)
class AllTimeRow:
    id: int
    label: str
    own: bool
    place: int
    won: str
    points: int
    summary: str
    """The last two, for where there are no columns."""


@dataclass(frozen=True, slots=True)
class SeasonsPage:
    title: str
    running: str
    play: Action
    none_yet: str
    seasons: list[FinishedSeasonRow]
    standings: list[AllTimeRow]
    next_change: float | None
    """When time alone may next end the running season."""


def seasons_page(table: SeasonTable, viewer: int | None, named: Named = str) -> SeasonsPage:
    outline = table.outline
    names = {player: named(name) for player, name in table.names.items()}
    none_yet = gettext("No season has finished yet. The first winner will stand here.")
    return SeasonsPage(
        gettext("{league}: all seasons", league=named(league_title(outline))),
        describe_running(outline),
        play_action(outline),
        "" if table.seasons else none_yet,
        [_season(one, names) for one in table.seasons],
        [_career(one, names, viewer) for one in table.careers],
        None if isinf(outline.next_change) else outline.next_change,
    )


def league_title(outline: LeagueOutline) -> str:
    if outline.battle:
        return gettext("A battle")
    return gettext("Practice") if outline.practice else outline.league.name


def play_action(outline: LeagueOutline) -> Action:
    if outline.battle:
        return Action(
            "play", gettext("Back to the battle"), link=f"b/{outline.league.id}", tone="main"
        )
    label = gettext("Play season {number}", number=outline.running_season)
    return Action("play", label, link=f"l/{outline.league.id}", tone="main")


def describe_running(outline: LeagueOutline) -> str:
    number = outline.running_season
    if not outline.fleets:
        return gettext("Season {number} is open, with no fleets so far.", number=number)
    return ngettext(
        "Season {number} is open, with {count} fleet so far.",
        "Season {number} is open, with {count} fleets so far.",
        outline.fleets,
        number=number,
    )


def describe_dates(result: SeasonResult) -> str:
    first, last = date_words(result.first_day, "yMMMd"), date_words(result.last_day, "yMMMd")
    return first if first == last else gettext("{first} to {last}", first=first, last=last)


def describe_season_win(result: SeasonResult, names: Mapping[int, str]) -> str:
    winners = [player_label(names[one.player], one.level) for one in result.winners]
    return describe_win(winners, result.winners[0].score if winners else 0)


def player_label(name: str, level: int, own: bool = False) -> str:
    if own:
        return gettext("{name} (you)", name=name)
    return gettext("{name} (bot)", name=name) if level else name


def _season(result: SeasonResult, names: Mapping[int, str]) -> FinishedSeasonRow:
    return FinishedSeasonRow(
        result.season,
        gettext("Season {number}", number=result.season),
        describe_dates(result),
        describe_season_win(result, names),
        len(result.ranking),
    )


def _career(one: Career, names: Mapping[int, str], viewer: int | None) -> AllTimeRow:
    won = ngettext(
        "{wins} of {count} season won", "{wins} of {count} seasons won", one.seasons, wins=one.wins
    )
    return AllTimeRow(
        one.player,
        player_label(names[one.player], one.level, one.player == viewer),
        one.player == viewer,
        one.place,
        gettext("{part} of {whole}", part=one.wins, whole=one.seasons),
        one.points,
        f"{won}, {count_points(one.points)}",
    )
