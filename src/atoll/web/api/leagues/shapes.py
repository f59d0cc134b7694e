"""The API's replies and frames about Sink'em."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson, ShotJson
from atoll.present.sinkem.page import LeaguePage
from atoll.web.api.shapes import ProblemJson


class ShipJson(TypedDict):
    number: int
    name: str
    length: int
    label: str
    """Its name in the caller's language."""


class BerthJson(TypedDict):
    ship: int
    square: str
    heading: Literal["N", "E", "S", "W"]


class FleetJson(TypedDict):
    berths: list[BerthJson]
    chart: list[str]
    """Ten rows of ten: a ship's number, or `.`."""
    missing: list[int]


class FormerFleetJson(TypedDict):
    """A fleet that a refit replaced, which all may see. Its fields are as in a zone."""

    fleet: int
    chart: list[str]
    marks: list[str]
    wrecks: list[str]
    replaced_at: float
    replaced_after: int
    """How many shots had been fired in the season."""


class ZoneJson(TypedDict):
    """`marks`, `chart`, `wrecks` and `afloat` are about the present fleet."""

    player: PersonJson
    level: int
    """A bot's, or 0."""
    score: int
    place: int
    marks: list[str]
    """Ten rows of ten: `.` nothing known, `o` miss, `x` hit, `1` to `5` an unhit ship."""
    chart: list[str] | None
    """Where the ships lie, hit or not: for their owner, and for all once the season is over."""
    wrecks: list[str]
    """The squares of the shots that sank a ship."""
    afloat: list[int]
    shots_left: int
    """How many this player can fire just now: none on a day off, or in a pause."""
    room_left: int | None
    """How many more shots the zone may take today, where that is capped."""
    fired_today: bool
    fleet: int
    """The present one's number, from 1."""
    former: list[FormerFleetJson]
    """Oldest first."""


class OptionsJson(TypedDict):
    timezone: str
    shots: int
    day_minutes: int | None
    start: str | None
    end: str | None
    weekdays: list[int]
    """Monday is 0."""
    zone_cap: int | None
    invite_only: bool
    refit: bool
    """A sunk player may hide a new fleet from the next playing day."""
    season_days: int | None
    """A season's playing days, counted from its first shot."""


class LeagueCardJson(TypedDict):
    id: int
    name: str
    host: PersonJson | None
    """The organiser."""
    season: int
    fleets: int
    afloat: int
    state: Literal["playing", "paused", "not started", "day off"]
    options: OptionsJson
    has_fleet: bool
    """The caller's, as is `shots_left`."""
    shots_left: int
    has_target: bool
    """Whether the caller has a rival who can be fired at just now, given a shot."""
    played_before: bool
    """The caller had a fleet in an earlier season or is invited, and may enter one now."""
    next_day: float | None
    """As in a league."""
    season_day: int | None
    """As in a league."""
    may_refit: bool
    """The caller is sunk, and may hide a new fleet now."""


class PracticeJson(TypedDict):
    level: int
    day: int


class BattleJson(TypedDict):
    round: int
    """0 until it starts. `day_ends` is when this round's time is up."""
    seconds: int
    waiting_for: list[PersonJson]
    """The players who have yet to fire, or before the start, who are awaited and have no fleet."""
    seeking: bool
    """Whether its host is looking for a rival. One who was away sends `seek_battle` again."""
    out: list[int]
    """The players who gave up, or let three rounds in a row pass."""


class BattleLinkJson(TypedDict):
    link: str
    qr_code: str
    """A picture, as a `data:` URL."""
    local: bool
    """The link works only on the hall's own computer."""


class LeagueJson(TypedDict):
    """One season, as the caller may see it."""

    id: int
    name: str
    host: PersonJson | None
    """The organiser."""
    options: OptionsJson
    ships: list[ShipJson]
    season: int
    running_season: int
    ending: (
        Literal["last_afloat", "idle", "end_date", "host", "withdrawn", "given_up", "walked_out"]
        | None
    )
    state: Literal["playing", "paused", "not started", "day off"]
    first_day: str | None
    """The season's first playing date, while that is yet to come."""
    season_day: int | None
    """Which of its `season_days` this is, or with no play today, which comes next."""
    season_ends: float | None
    """When its end date or its length is up, if that is known."""
    last_day: str | None
    """The running season's last playing date, as far as it is known."""
    last_day_text: str | None
    """The same, in words to show."""
    paused: bool
    shots: int
    """How many have been fired, which is the `n` of the latest."""
    zones: list[ZoneJson]
    """In order of joining."""
    version: str
    """Send it as `known` to be given only the zones that have changed."""
    partial: bool
    """If so, the zones left out are as they were, but for `place`, which goes by the scores."""
    shots_left: int
    next_day: float | None
    """When fresh shots can be fired. Null in practice, and if the season ends before then."""
    day_ends: float | None
    """When unspent shots are lost: before `next_day`, if days off follow. Null in practice."""
    no_shooting: ProblemJson | None
    no_joining: ProblemJson | None
    """Null for a caller who has a zone means that they may refit, with `join`."""
    refit_at: float | None
    """From when a sunk caller may hide a new fleet, if that is known."""
    practice: PracticeJson | None
    battle: BattleJson | None
    invitation: str | None
    """For the organiser only: the code that `accept_invitation` takes."""
    guests: list[int]
    """For the organiser only: the players who have no password or key, and may need `recover`."""
    invited: list[PersonJson]
    """For the organiser only: those who are invited, and have no fleet."""
    removed: list[PersonJson]
    """For the organiser only: those removed in this season, whom `readmit` lets back."""
    recoverable: list[PersonJson]
    """For the organiser only: those for whom `recover` will work."""
    removal_ends_season: list[int]
    """For the organiser only: the players whose removal would end the season."""


class ShownLeagueJson(TypedDict):
    league: LeagueJson
    page: LeaguePage
    latest: list[ShotJson] | None
    """The latest shots, oldest first. Null if the league is `partial`: those known still hold."""


class DamageJson(TypedDict):
    shots: int
    hits: int
    """Those that sank a ship are among them."""
    sunk: list[str]
    """The ships' names."""
    by: list[PersonJson]
    """Everybody who fired one of the shots."""


class NewsJson(TypedDict):
    """Since the caller's last `mark_read`."""

    first_time: bool
    finished_season: int | None
    """The season of the last visit, if it has ended since."""
    total: int
    shots: list[ShotJson]
    """The latest 200 of the `total` in the running season."""
    at_me: DamageJson
    """What all of the `total` did to the caller's zone."""
    text: str
    """The same, in words."""


class DrillJson(TypedDict):
    """The lesson's one zone, after the shots that were sent."""

    ships: list[ShipJson]
    marks: list[str]
    afloat: list[int]
    shots: list[ShotJson]


class ShotFrameJson(TypedDict):
    type: Literal["shot"]
    league: int
    shot: ShotJson
