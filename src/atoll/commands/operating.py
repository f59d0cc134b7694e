"""An operator's commands about anybody's league or tournament, and about the hall itself."""

from functools import partial
from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text, Word
from atoll.commands.leagues import InSeason, NewOptions
from atoll.games.sinkem.options import Options
from atoll.hall.actors import Actor, Operator
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import computer_timezone


class OperateLeague(InSeason):
    """What `atoll admin league` and `webhook` do."""

    do: Literal["operate_league"]
    act: Literal[
        "pause",
        "resume",
        "end_season",
        "change",
        "add_bot",
        "remove_fleet",
        "invite",
        "set_organiser",
        "set_webhook",
        "test_webhook",
        "remove_webhook",
        "fix_clock",
        "remove",
    ]
    text: Text = ""
    """A player's name for `invite` and `set_organiser`, or the URL for `set_webhook`."""
    options: NewOptions = NewOptions()
    level: Number = 2
    player: Number = 0
    void_points: bool = False


class AddLeague(Identified):
    """A league with no organiser."""

    do: Literal["add_league"]
    name: Text


class OperateTournament(Identified):
    do: Literal["operate_tournament"]
    act: Literal["end", "remove"]
    tournament: Word


class NameHall(Identified):
    """Empty text takes one away."""

    do: Literal["name_hall"]
    name: Text | None = None
    welcome: Text | None = None


class SetNtfyServer(Identified):
    do: Literal["set_ntfy_server"]
    url: Text | None = None


class RelinkCaller(Identified):
    """The BBS caller who plays as `present` plays as `wanted` from now on."""

    do: Literal["relink_caller"]
    present: Text
    wanted: Text


OperatingCommand = (
    OperateLeague | AddLeague | OperateTournament | NameHall | SetNtfyServer | RelinkCaller
)


async def carry_out(hall: Hall, actor: Actor, asked: OperatingCommand) -> DoneJson:
    who = await hall.roles.operator(actor)
    await hall.roles.once(actor, asked.id, repr(asked), partial(_operate, hall, who, asked))
    return {}


async def _operate(hall: Hall, who: Operator, asked: OperatingCommand) -> None:
    match asked:
        case OperateLeague():
            await _operate_league(hall, who, asked)
        case AddLeague():
            await hall.leagues.create(who, asked.name, Options(timezone=computer_timezone()))
        case OperateTournament(act="end"):
            await hall.tournaments.admin.end(who, asked.tournament)
        case OperateTournament():
            await hall.tournaments.admin.remove(who, asked.tournament)
        case NameHall():
            await hall.settings.set_nameplate(who, asked.name, asked.welcome)
        case SetNtfyServer():
            await hall.reminders.set_ntfy_server(who, asked.url and asked.url.strip())
        case RelinkCaller():
            await hall.accounts.callers.relink(who, asked.present, asked.wanted)


async def _operate_league(hall: Hall, who: Operator, asked: OperateLeague) -> None:
    organising, league, id, season = hall.leagues.organising, asked.league, asked.id, asked.season
    match asked.act:
        case "pause":
            await organising.pause(who, league, id, season)
        case "resume":
            await organising.resume(who, league, id, season)
        case "end_season":
            await organising.end_season(who, league, id, season)
        case "change":
            await organising.change(who, league, asked.options.given(), id, season)
        case "add_bot":
            await organising.add_bots(who, league, asked.level, id=id, season=season)
        case "remove_fleet":
            await organising.remove_player(who, league, asked.player, asked.void_points, id, season)
        case "invite":
            # Found first, or a mistyped name would make a new player at the hall's own computer.
            player = await hall.accounts.admin.find(who, asked.text)
            await organising.invite(who, league, player.name)
        case "set_organiser":
            await organising.set_organiser(who, league, asked.text)
        case "set_webhook":
            await hall.webhooks.set(who, league, asked.text.strip())
        case "test_webhook":
            await hall.webhooks.test(who, league)
        case "remove_webhook":
            await hall.webhooks.remove(who, league)
        case "fix_clock":
            await organising.fix_clock(who, league)
        case "remove":
            await organising.retire(who, league)
