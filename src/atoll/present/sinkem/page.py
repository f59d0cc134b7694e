"""All that surrounds the zones on a league's page, for one viewer."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from atoll.hall.actors import Viewer
from atoll.hall.leagues.views import Overview
from atoll.language import gettext
from atoll.present.parts import Action, offered
from atoll.present.sinkem import play, words
from atoll.present.sinkem.battle import BattlePage, battle_page
from atoll.present.sinkem.options import describe_options
from atoll.present.sinkem.play import PracticePart
from atoll.present.sinkem.today import LeagueToday, last_day, league_today


@dataclass(frozen=True, slots=True)
class LeagueBanner:
    """A season's end, or a call for a fleet. Its actions that have no link are known by name."""

    title: str
    detail: str
    actions: tuple[Action, ...]
    verdict: Literal["won", "lost", ""] = ""
    """For a viewer who played in a season that has a result."""


@dataclass(frozen=True, slots=True)
class LeaguePage:
    title: str
    terms: str
    links: tuple[Action, ...]
    actions: tuple[Action, ...]
    result: LeagueBanner | None
    enter: Action | None
    call: LeagueBanner | None
    """In place of `enter`, in a later season or for a refit, where one tap is enough."""
    today: LeagueToday | None
    practice: PracticePart | None
    settled: bool
    """The viewer has a fleet in a real league's running season."""
    alone: str
    practise: Action | None
    battle: BattlePage | None
    """In a battle, this takes the place of all the rest."""


def league_page(shown: Overview, viewer: Viewer) -> LeaguePage:
    day, board, path = shown.day, shown.scoreboard, f"l/{shown.league.id}"
    real, own = not day.options.practice, shown.for_organiser
    enter = play.enter_action(day, board, viewer)
    call = _call(shown, enter) if enter and real and (board.season > 1 or day.has_fleet) else None
    settled = day.has_fleet and real and not board.ending
    alone = settled and len(board.players) == 1
    earlier = board.season > 1 and not board.ending
    several = real and shown.running_season > 1
    inviting = real and (not day.options.invite_only or bool(own and own.invitation))
    return LeaguePage(
        title=shown.league.name if real else gettext("Practice"),
        terms=_terms(shown),
        links=offered(
            earlier
            and Action("last", gettext("Last season"), link=f"{path}/seasons/{board.season - 1}"),
            several and Action("seasons", gettext("All seasons"), link=f"{path}/seasons"),
            Action("learn", gettext("How to play"), link="learn/sinkem"),
            Action("rules", gettext("Rules"), link="rules#sinkem"),
        ),
        actions=offered(
            real and bool(own) and Action("organise", gettext("Organiser"), link=f"{path}/host"),
            inviting and Action("invite", gettext("Invite")),
        ),
        result=_result(shown, viewer),
        enter=enter,
        call=call,
        today=None if board.ending or call else league_today(day),
        practice=play.practice_part(shown.league.id, day, board),
        settled=settled,
        alone=play.only_player() if alone else "",
        practise=play.practise_action() if alone else None,
        battle=battle_page(shown.league.id, day, board, viewer, words.isolated),
    )


def _terms(shown: Overview) -> str:
    day, board, options = shown.day, shown.scoreboard, shown.day.options
    if level := options.practice:
        return gettext("Day {day} against three level {level} bots", day=day.number, level=level)
    paused = day.closed and day.closed.code == "paused"
    number = None if board.ending or paused else day.season_day
    facts = (
        words.describe_season(board.season, number, options.season_days, not day.closed),
        last_day(day),
        # The two before it tell of the season's length, and its end.
        describe_options(replace(options, season_days=None, end=board.ending and options.end)),
    )
    return " · ".join(filter(None, facts))


def _call(shown: Overview, enter: Action) -> LeagueBanner:
    actions = (
        Action("sail", gettext("Sail with a random fleet"), tone="main"),
        Action("enter", gettext("Place ships by hand")),
    )
    if shown.day.has_fleet:
        detail = gettext("Yours was sunk, but you keep your score.")
        return LeagueBanner(enter.label, detail, actions)
    title = gettext("Season {number} is open", number=shown.scoreboard.season)
    return LeagueBanner(title, gettext("Hide a fleet to play in it."), actions)


def _result(shown: Overview, viewer: Viewer) -> LeagueBanner | None:
    day, board = shown.day, shown.scoreboard
    if not board.ending:
        return None
    detail = words.explain_ending(board.ending, board.no_result)
    if board.ending != "withdrawn":
        detail += " " + gettext("All fleets are now shown.")
    verdict: Literal["won", "lost", ""] = ""
    if day.has_fleet and not board.no_result:
        verdict = "won" if any(one.player == viewer.id for one in board.winners) else "lost"
    again = day.has_fleet and not day.options.practice and shown.may_join_running
    onward = gettext("On to season {number}", number=shown.running_season)
    recap = f"l/{shown.league.id}/seasons/{board.season}"
    actions = offered(
        again and Action("sail_again", gettext("Sail again with a random fleet"), tone="main"),
        Action(
            "onward",
            gettext("Play again") if day.options.practice else onward,
            tone="plain" if again else "main",
        ),
        Action("recap", gettext("Recap and replay"), link=recap),
    )
    title = words.describe_winners(board, viewer.id, words.isolated)
    return LeagueBanner(title, detail, actions, verdict)
