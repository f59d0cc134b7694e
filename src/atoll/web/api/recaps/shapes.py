"""The API's replies about finished seasons. Dates are the league's, as `2027-03-01`."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.games.sinkem.recap import HonourKind, NoResult
from atoll.present.sinkem.recap import RecapPage
from atoll.present.sinkem.seasons import SeasonsPage


class FinisherJson(TypedDict):
    player: PersonJson
    level: int
    """A bot's, or 0."""
    score: int
    place: int


class SeasonResultJson(TypedDict):
    season: int
    first_day: str
    last_day: str
    """Of its shots. With none, both are the day on which it opened."""
    players: int
    shots: int
    no_result: NoResult | None
    winners: list[FinisherJson]
    """Several in a tie, and none if there is no result."""


class RaceStepJson(TypedDict):
    shots: int
    """How many had been fired."""
    day: str
    scores: list[int]
    """In the order of the recap's `ranking`."""


class RaceJson(TypedDict):
    by: Literal["day", "shot"]
    """Whether a step is the end of a date, or so many shots."""
    steps: list[RaceStepJson]
    """At most 30. The last has the final scores."""


class FeatJson(TypedDict):
    player: PersonJson
    amount: int
    out_of: int


class HonourJson(TypedDict):
    kind: HonourKind
    feats: list[FeatJson]
    """One for each player who shares it. The manual's page on recaps says what each counts."""


class RecapJson(TypedDict):
    result: SeasonResultJson
    ranking: list[FinisherJson]
    race: RaceJson
    honours: list[HonourJson]
    shots_for_aim: int
    """The fewest that a player must have fired to be considered for `best_aim`."""
    page: RecapPage


class ShootingJson(TypedDict):
    player: PersonJson
    shots: int
    hits: int
    expected: float
    """The sum of the shots' chances of a hit, by what everyone knew at the time."""
    luck: float
    """Hits beyond those."""
    aim: float
    """`expected`, as a share of what the likeliest square of each zone would have given."""
    figures: list[str]
    """Hits, aim and luck, in words."""


class CareerJson(TypedDict):
    player: PersonJson
    level: int
    place: int
    wins: int
    seasons: int
    points: int


class SeasonTableJson(TypedDict):
    id: int
    name: str
    practice: bool
    running_season: int
    fleets: int
    """In the running season."""
    seasons: list[SeasonResultJson]
    """The finished ones, newest first."""
    standings: list[CareerJson]
    """By wins and then points, in the seasons that have a result."""
    page: SeasonsPage
