"""The one shape in which every command is answered."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.games.sinkem import views
from atoll.present.sinkem.words import describe_shot, isolated


class PersonJson(TypedDict):
    id: int
    name: str


class ShotJson(TypedDict):
    n: int
    """From 1 in each season."""
    season: int
    at: float
    shooter: PersonJson
    target: PersonJson
    square: str
    result: Literal["miss", "hit", "sunk"]
    ship: str | None
    points: int
    fleet: int
    """Which of the target's fleets, from 1. Each refit raises it."""
    fatal: bool
    """It sank that fleet's last ship."""
    text: str
    """In words, for the caller."""


class DoneJson(TypedDict, total=False):
    """The answer to a command. `Command` says which have which fields."""

    ok: Literal[True]
    n: int
    table: str
    league: int
    battle: Literal[True]
    """That league is a battle."""
    tournament: str
    shot: ShotJson
    shots_left: int
    secret: str
    news: str
    """What the bots did as a day of practice ended, in words."""


def shot(number: int, of: views.Shot, viewer: int | None) -> ShotJson:
    return {
        "n": number,
        "season": of.season,
        "at": of.at,
        "shooter": {"id": of.shooter_id, "name": of.shooter},
        "target": {"id": of.target_id, "name": of.target},
        "square": str(of.square),
        "result": of.result,
        "ship": of.ship,
        "points": of.points,
        "fleet": of.fleet,
        "fatal": of.fatal,
        "text": describe_shot(of, viewer, isolated),
    }
