"""An organiser's commands about their league."""

from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Number, Text
from atoll.commands.leagues import (
    InLeague,
    InSeason,
    NewOptions,
)
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall


class Run(InSeason):
    """For the organiser. `new_invitation` stops the old link from working, in any season."""

    do: Literal["pause", "resume", "end_season", "new_invitation"]


class Change(InSeason):
    do: Literal["change"]
    options: NewOptions


class AddBot(InSeason):
    do: Literal["add_bot"]
    level: Number = 2


class AdmitBot(InLeague):
    """Lets a bot account in, until `remove_fleet`. It enters a fleet of its own accord."""

    do: Literal["admit_bot"]
    name: Text


class RemoveFleet(InSeason):
    """Takes a player out: their fleet, or if they have none, their invitation.

    Without `may_end_season`, a removal that would end it is refused with `would_end_season`.
    """

    do: Literal["remove_fleet"]
    player: Number
    void_points: bool = False
    may_end_season: bool = True


class Readmit(InLeague):
    """Invites one of the league's `removed` again. If they had a fleet, they wait a season."""

    do: Literal["readmit"]
    player: Number


class Recover(InLeague):
    """Signs a guest of this league out, and answers with a `secret` that signs them back in.

    The wall says so. Sent again, it gives a new secret in place of the first, with a new notice
    unless the first was unused.
    """

    do: Literal["recover"]
    player: Number


OrganiserCommand = Run | Change | AddBot | AdmitBot | RemoveFleet | Readmit | Recover


async def carry_out(hall: Hall, actor: Actor, asked: OrganiserCommand) -> DoneJson:
    organising, league, id = hall.leagues.organising, asked.league, asked.id
    match asked:
        case Run(do="pause"):
            await organising.pause(actor, league, id, asked.season)
        case Run(do="resume"):
            await organising.resume(actor, league, id, asked.season)
        case Run(do="end_season"):
            await organising.end_season(actor, league, id, asked.season)
        case Run(do="new_invitation"):
            await organising.new_invitation(actor, league, id)
        case Change():
            await organising.change(actor, league, asked.options.given(), id, asked.season)
        case AddBot():
            await organising.add_bots(actor, league, asked.level, id=id, season=asked.season)
        case AdmitBot():
            await organising.admit_bot(actor, league, asked.name, id)
        case RemoveFleet():
            await organising.remove_player(
                actor,
                league,
                asked.player,
                asked.void_points,
                id,
                asked.season,
                asked.may_end_season,
            )
        case Readmit():
            await organising.readmit(actor, league, asked.player, id)
        case Recover():
            return {"secret": await organising.recover(actor, league, asked.player, id)}
    return {}
