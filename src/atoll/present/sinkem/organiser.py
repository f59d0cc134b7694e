"""What a league's organiser is told and offered."""

from dataclasses import dataclass
from math import isinf
from typing import Any

from msgspec import to_builtins

from atoll.games.refusal import Refusal
from atoll.hall.leagues.views import Overview
from atoll.hall.notifications.webhooks import WebhookStatus
from atoll.language import Language, gettext, pgettext
from atoll.present.languages import LanguageChoice, language_of_league
from atoll.present.parts import Action, Question, offered
from atoll.present.sinkem.channel import LeagueChannel, league_channel
from atoll.present.sinkem.listing import count_fleets
from atoll.present.sinkem.members import LeagueMember, members_with_fleets, members_without
from atoll.present.sinkem.options import (
    LeagueForm,
    describe_options,
    describe_who_may_join,
    league_form,
)
from atoll.present.sinkem.play import add_bot_action
from atoll.present.sinkem.words import describe_season
from atoll.present.some_of import some_of

_MOST_NAMED = 30


@dataclass(frozen=True, slots=True)
class LeagueOrganiserPage:
    id: int
    title: str
    season: int
    """A question about one season is taken back when the next begins."""
    state: str
    terms: str
    idle: str
    """Who is yet to fire today, or why nobody is."""
    who_may_join: str
    invite_link: str
    """A path from the hall's root."""
    actions: tuple[Action, ...]
    """`pause` or `resume`, `end`, `bot`, and in a league by invitation `new_invitation`."""
    fleets: list[LeagueMember]
    fleetless: list[LeagueMember]
    channel: LeagueChannel
    language: LanguageChoice
    options: dict[str, Any]
    """As in a league."""
    form: LeagueForm
    next_change: float | None
    """When time alone changes any of this."""


def organiser_page(
    seen: Overview, hook: WebhookStatus | None, language: Language, most_named: int = _MOST_NAMED
) -> LeagueOrganiserPage:
    own, day, options = seen.for_organiser, seen.day, seen.day.options
    if not own or options.practice or options.battle:
        raise Refusal("not_host", gettext("Only the league's organiser can do that."))
    season = seen.scoreboard.season
    state = [
        describe_season(
            season,
            None if seen.paused else day.season_day,
            options.season_days,
            seen.state == "playing",
        ),
        count_fleets(len(seen.zones)),
        day.last_day.text if day.last_day else "",
        pgettext("league", "paused") if seen.paused else "",
    ]
    return LeagueOrganiserPage(
        seen.league.id,
        gettext("Run {league}", league=seen.league.name),
        season,
        " · ".join(filter(None, state)),
        f"{describe_options(options)} · {options.timezone}",
        _describe_idle(seen, most_named),
        describe_who_may_join(options.invite_only),
        f"l/{seen.league.id}" + (f"#{own.invitation}" if options.invite_only else ""),
        offered(
            _pause(seen),
            _end(seen),
            add_bot_action(_command(seen, "add_bot")),
            options.invite_only and _renew(seen),
        ),
        members_with_fleets(seen, own),
        members_without(seen, own),
        league_channel(hook, seen.now),
        language_of_league(language),
        to_builtins(options),
        league_form(),
        None if isinf(day.ends) else day.ends,
    )


def _describe_idle(seen: Overview, most_named: int) -> str:
    if seen.paused:
        return gettext("The league is paused, so nobody can fire.")
    if seen.day.closed:
        return seen.day.closed.message
    afloat = [zone for zone in seen.zones if zone.afloat]
    people = [zone for zone in afloat if not zone.standing.level]
    if not people:
        return gettext("No player has a fleet afloat yet.")
    if len(afloat) == 1:
        return gettext("There is no rival to fire at yet.")
    if idle := [zone.standing.name for zone in people if not zone.fired_today]:
        return gettext("Yet to fire today: {names}.", names=some_of(idle, most_named))
    return gettext("Everyone has fired today.")


def _command(seen: Overview, do: str, **fields: object) -> dict[str, object]:
    return {"do": do, "league": seen.league.id, "season": seen.scoreboard.season, **fields}


def _pause(seen: Overview) -> Action:
    if seen.paused:
        done = gettext("The pause is over.")
        return Action("resume", gettext("Resume"), _command(seen, "resume"), done=done, tone="main")
    done = gettext("Nobody can fire until you resume.")
    return Action("pause", gettext("Pause"), _command(seen, "pause"), done=done)


def _end(seen: Overview) -> Action:
    season = seen.scoreboard.season
    question = Question(
        gettext("End season {season}?", season=season),
        gettext("The highest score wins, all fleets are shown, and the next season opens empty."),
        gettext("End it"),
        gettext("Play on"),
    )
    return Action(
        "end",
        gettext("End the season"),
        _command(seen, "end_season"),
        question=question,
        unavailable=str((seen.for_organiser and seen.for_organiser.no_ending) or ""),
        done=gettext("Season {season} is over.", season=season),
        tone="danger",
    )


def _renew(seen: Overview) -> Action:
    question = Question(
        gettext("Make a new invitation?"),
        gettext("The old link and code stop working. Players who have used them stay in."),
        gettext("Make it"),
    )
    return Action(
        "new_invitation",
        gettext("Make a new link"),
        _command(seen, "new_invitation"),
        question=question,
        done=gettext("The old link no longer works."),
    )
