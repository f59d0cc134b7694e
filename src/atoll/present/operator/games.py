"""Everybody's leagues and tournaments, and what the operator is offered about each."""

from dataclasses import dataclass, replace
from typing import Any

from msgspec import to_builtins

from atoll.games.names import name_key
from atoll.games.sinkem.views import Scoreboard, Standing
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.views import ListedLeague
from atoll.hall.notifications.webhooks import WebhookStatus
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, pgettext
from atoll.present.operator.players import ManagedRow
from atoll.present.parts import Action, Question, offered
from atoll.present.sinkem.channel import league_channel
from atoll.present.sinkem.listing import count_fleets
from atoll.present.sinkem.options import LeagueForm, league_form
from atoll.present.sinkem.words import count_points
from atoll.present.tournaments.words import count_players, stage


@dataclass(frozen=True, slots=True)
class OperatedRow:
    """A league or a tournament in the operator's list."""

    id: str
    name: str
    facts: str
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class OperatedLeague:
    id: int
    name: str
    season: int
    facts: str
    actions: tuple[Action, ...]
    fleets: list[ManagedRow]
    channel: str
    channel_actions: tuple[Action, ...]
    options: dict[str, Any]
    form: LeagueForm


def league_row(league: ListedLeague) -> OperatedRow:
    summary = league.summary
    facts = [gettext("Season {number}", number=summary.season), count_fleets(summary.fleets)]
    if summary.state == "paused":
        facts.append(pgettext("league", "paused"))
    if league.organiser:
        facts.append(gettext("run by {name}", name=league.organiser.name))
    return OperatedRow(str(league.id), summary.name, " · ".join(facts))


def operated_league(
    league: ListedLeague, board: Scoreboard, hook: WebhookStatus | None, now: float
) -> OperatedLeague:
    summary, channel = league.summary, league_channel(hook, now)
    channel_actions = (
        _as_command(league, one, "test_webhook" if one.name == "test" else "remove_webhook")
        # As for a channel that an organiser set, which can be disconnected.
        for one in league_channel(hook and hook._replace(by_operator=False), now).actions
        if hook
    )
    return OperatedLeague(
        league.id,
        summary.name,
        summary.season,
        league_row(league).facts,
        _league_actions(league),
        [_fleet(league, one) for one in board.players],
        f"{channel.where} {channel.last_post}".strip(),
        tuple(channel_actions),
        to_builtins(summary.options),
        league_form(),
    )


def tournament_row(shown: TournamentView) -> OperatedRow:
    name, command = shown.plan.name, {"do": "operate_tournament", "tournament": shown.id}
    facts = (
        stage(shown),
        count_players(len(shown.standings)),
        gettext("run by {name}", name=shown.organiser.name),
    )
    end = Question(
        gettext("End {name}?", name=name),
        gettext("The standings become final, and games that are not over are stopped."),
        gettext("End it"),
    )
    remove = Question(
        gettext("Remove {name}?", name=name),
        gettext("Its name and standings are deleted. Finished games and ratings stay."),
        gettext("Remove"),
    )
    actions = offered(
        Action("open", gettext("Open"), link=f"c/{shown.id}"),
        not shown.over and Action("end", end.yes, {**command, "act": "end"}, question=end),
        Action("remove", remove.yes, {**command, "act": "remove"}, question=remove, tone="danger"),
    )
    return OperatedRow(shown.id, name, " · ".join(filter(None, facts)), actions)


def _command(league: ListedLeague, act: str, **fields: object) -> dict[str, object]:
    where = {"league": league.id, "season": league.summary.season}
    return {"do": "operate_league", "act": act, **where, **fields}


def _as_command(league: ListedLeague, action: Action, act: str) -> Action:
    return replace(action, command=_command(league, act))


def _league_actions(league: ListedLeague) -> tuple[Action, ...]:
    summary = league.summary
    pause = Action("pause", gettext("Pause"), _command(league, "pause"))
    if summary.state == "paused":
        pause = Action("resume", gettext("Resume"), _command(league, "resume"), tone="main")
    levels = tuple(
        Action(
            str(level),
            gettext("Level {level} bot", level=level),
            _command(league, "add_bot", level=level),
        )
        for level in (1, 2, 3)
    )
    which_bot = Question(gettext("How strong a bot?"), "")
    end = Question(
        gettext("End season {season}?", season=summary.season),
        gettext("The highest score wins, all fleets are shown, and the next season opens empty."),
        gettext("End it"),
        gettext("Play on"),
    )
    fix = Question(
        gettext("Was the hall's clock set ahead?"),
        gettext("Correct the clock first. A season that the wrong date ended opens again."),
        gettext("Fix the date"),
    )
    remove = Question(
        gettext("Remove {name}?", name=summary.name),
        gettext("It leaves every list for good, and its name is free. Players keep their results."),
        gettext("Remove"),
    )
    return offered(
        pause,
        Action("bot", gettext("Add a bot"), choices=levels, question=which_bot),
        Action("fix_clock", fix.yes, _command(league, "fix_clock"), question=fix),
        Action(
            "end",
            gettext("End the season"),
            _command(league, "end_season"),
            question=end,
            tone="danger",
        ),
        name_key(summary.name) != MAIN
        and Action(
            "remove",
            gettext("Remove the league"),
            _command(league, "remove"),
            question=remove,
            tone="danger",
        ),
    )


def _fleet(league: ListedLeague, one: Standing) -> ManagedRow:
    command = _command(league, "remove_fleet", player=one.player)
    voiding = gettext("Remove, and take back the points scored on it")
    choices = (
        Action("keep_points", gettext("Remove the fleet"), command),
        Action("void_points", voiding, {**command, "void_points": True}),
    )
    remove = Action(
        "remove",
        gettext("Remove"),
        choices=choices,
        question=Question(
            gettext("Remove {name}?", name=one.name),
            gettext("They lose their fleet and their score. With too few left, the season ends."),
        ),
        full_label=gettext("Remove {name}", name=one.name),
        tone="danger",
    )
    return ManagedRow(one.player, one.name, count_points(one.score), (remove,))
