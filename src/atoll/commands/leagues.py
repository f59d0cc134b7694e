"""A player's commands about Sink'em."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from atoll.commands.answer import DoneJson, shot
from atoll.commands.fields import Body, Identified, Number, Text, Word
from atoll.games.sinkem.fleet import Berth, Fleet
from atoll.games.sinkem.options import Options, bad_date
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.leagues.views import Bookmark
from atoll.present.sinkem.news import describe_bots_turn
from atoll.present.sinkem.words import isolated


class NewBerth(Body):
    ship: Number
    square: Text
    heading: Literal["N", "E", "S", "W"]


class Berths(Body):
    berths: Annotated[list[NewBerth], Field(max_length=5)]

    def fleet(self) -> Fleet:
        fleet = Fleet()
        for berth in self.berths:
            fleet = fleet.place(Berth(berth.ship, Square.parse(berth.square), berth.heading))
        return fleet


class Squares(Body):
    squares: Annotated[list[Text], Field(max_length=100)]


# What is no date gets through as text, so that `NewOptions.given` can refuse it in our words.
_Date = Annotated[
    date | Text,
    Field(union_mode="left_to_right"),
    WithJsonSchema({"type": "string", "format": "date"}),
]


class NewOptions(Body):
    """Those left out stay as they are, or in a new league as in the original game."""

    timezone: Text = "UTC"
    shots: Number = 5
    day_minutes: Number | None = None
    start: _Date | None = None
    end: _Date | None = None
    weekdays: Annotated[tuple[Number, ...], Field(max_length=7)] = (0, 1, 2, 3, 4, 5, 6)
    zone_cap: Number | None = None
    invite_only: bool = False
    refit: bool = False
    season_days: Number | None = None

    def given(self) -> dict[str, Any]:
        for day in self.start, self.end:
            if isinstance(day, str):
                raise bad_date(day)
        return self.model_dump(exclude_unset=True)


class CreateLeague(Identified):
    """Answers with `league`."""

    do: Literal["create_league"]
    name: Text
    options: NewOptions = NewOptions()


class OpenPractice(Identified):
    """Answers with `league`: the caller's own, against bots. A `level` replaces theirs."""

    do: Literal["practice"]
    level: Number | None = None
    afresh: bool = False


class InLeague(Identified):
    league: Number


class InSeason(InLeague):
    season: Annotated[
        Number | None, Field(description="If another season is running, the refusal is `stale`.")
    ] = None


class AcceptInvitation(InLeague):
    do: Literal["accept_invitation"]
    code: Word


class Join(InSeason, Berths):
    """Enters a first fleet, or in a refit a new one. `random` takes the place of `berths`."""

    do: Literal["join"]
    berths: Annotated[list[NewBerth], Field(max_length=5)] = Field(default_factory=list)
    random: bool = False


class Fire(InSeason):
    """Answers with `shot` and `shots_left`."""

    do: Literal["fire"]
    target: Number
    square: Text


class MarkRead(InLeague):
    """The news will start after this shot."""

    do: Literal["mark_read"]
    season: Annotated[int, Field(ge=1, lt=2**31)]
    shots: Number


class EndDay(InSeason):
    """In practice: the bots fire, and the next day begins."""

    do: Literal["end_day"]


PlayerCommand = CreateLeague | OpenPractice | AcceptInvitation | Join | Fire | MarkRead | EndDay


async def carry_out(hall: Hall, actor: Actor, asked: PlayerCommand) -> DoneJson:
    leagues, id = hall.leagues, asked.id
    match asked:
        case Fire(league=league, target=target):
            firing = await leagues.fire(
                actor, league, target, Square.parse(asked.square), id, asked.season
            )
            return {
                "shot": shot(firing.number, firing.shot, actor.id),
                "shots_left": firing.shots_left,
            }
        case Join():
            fleet = None if asked.random and not asked.berths else asked.fleet()
            await leagues.join(actor, asked.league, fleet, id, asked.season)
        case MarkRead():
            await leagues.mark_read(actor, asked.league, Bookmark(asked.season, asked.shots))
        case AcceptInvitation():
            await leagues.accept_invitation(actor, asked.league, asked.code)
        case CreateLeague():
            options = Options(**asked.options.given())
            return {"league": (await leagues.create(actor, asked.name, options, id)).id}
        case OpenPractice():
            return {"league": await leagues.practice.open(actor, asked.level, asked.afresh, id)}
        case EndDay():
            if news := await leagues.practice.end_day(actor, asked.league, id, asked.season):
                return {"news": describe_bots_turn(news, actor.id, isolated)}
    return {}
