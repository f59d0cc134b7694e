"""What the leagues' services answer with. None of it holds a ship that its viewer may not see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Day, Scoreboard, Shot, Shots, Zone, ZoneSummary
from atoll.hall.actors import Person
from atoll.hall.runtime.presented import Presented
from atoll.store.leagues import Bookmark as Bookmark

State = Literal["playing", "paused", "not started", "day off"]  # untranslated


class LeagueName(NamedTuple):
    id: int
    name: str


class NamedPlayer(NamedTuple):
    id: int
    name: str
    bot: bool


@dataclass(frozen=True)
class LeagueSummary:
    name: str
    season: int
    fleets: int
    afloat: int
    bots: int
    state: State
    options: Options
    season_day: int | None


@dataclass(frozen=True, slots=True)
class ListedLeague:
    """A league in one viewer's list."""

    id: int
    organiser: Person | None
    summary: LeagueSummary
    has_fleet: bool
    shots_left: int
    has_target: bool
    played_before: bool
    """They had a fleet in an earlier season or are invited, and may enter one now."""
    next_day: float
    """When fresh shots can be fired, which is infinite if no such day is left."""
    may_refit: bool
    may_join: bool
    """They have no fleet, and the rules would take one."""
    presented: Presented = field(default_factory=Presented, compare=False)
    """For keeping what is made of it."""


class ZoneStates(NamedTuple):
    """What helps to choose a target. Anyone could work it out from the shots."""

    wounded: frozenset[int] = frozenset()
    """The players with a ship that is hit and still afloat."""
    capped: frozenset[int] = frozenset()
    """Those afloat whose zones take no more shots today."""


@dataclass(frozen=True)
class PlayerView:
    """What a player's screen shows at one moment."""

    league: LeagueName
    day: Day
    scoreboard: Scoreboard
    own: Zone | None
    enemy: Zone | None
    latest: Shots
    seen: Bookmark
    returning: bool
    """They may enter a fleet, and have had one in this league before."""
    organises: bool
    states: ZoneStates

    @property
    def alone(self) -> bool:
        return self.own is not None and len(self.scoreboard.players) == 1


class OrganiserView(NamedTuple):
    invitation: str | None
    guests: list[int]
    """The players who may need a recovery link."""
    invited: list[Person]
    """Those who have no fleet."""
    removed: list[Person]
    """Those who were removed in this season, and have not been invited since."""
    removal_ends_season: list[int]
    no_ending: Refusal | None


@dataclass(frozen=True)
class Overview:
    """A season with all its zones at once."""

    league: LeagueName
    organiser: Person | None
    running_season: int
    now: float
    day: Day
    scoreboard: Scoreboard
    state: State
    paused: bool
    shots: int
    zones: list[ZoneSummary]
    version: str
    """Given with a later look, it leaves out the zones that are as they are here."""
    partial: bool
    for_organiser: OrganiserView | None
    latest: list["NumberedShot"] | None
    """Left out where it is `partial`, since nothing has changed how earlier shots are told."""
    may_join_running: bool
    """Whether the viewer may enter a fleet in the running season, whichever this one is."""
    recoveries: Mapping[Person, Refusal | None] = field(default_factory=dict)
    """For the organiser: each member, and why they can't be given a recovery link."""


class NumberedShot(NamedTuple):
    number: int
    """From 1 in each season."""
    shot: Shot


class NewShots(NamedTuple):
    """For somebody who follows a league."""

    shots: list[NumberedShot]
    seen: Bookmark
    day_ends: float
    """Seconds until it does."""


@dataclass(frozen=True)
class News:
    """What has happened since a bookmark."""

    finished: Scoreboard | None
    """That bookmark's season, if it has ended since."""
    finished_shots: Shots | None
    shots: Shots
    seen: Bookmark


class Damage(NamedTuple):
    """What some shots did to one zone."""

    shots: int
    hits: int
    sunk: list[str]
    by: list[Person]
    """In the order of their first shots."""

    @classmethod
    def of(cls, shots: Sequence[Shot]) -> "Damage":
        shooters = dict.fromkeys(Person(shot.shooter_id, shot.shooter) for shot in shots)
        hits = sum(shot.result != "miss" for shot in shots)
        return cls(len(shots), hits, [shot.ship for shot in shots if shot.ship], list(shooters))


class Unread(NamedTuple):
    """The latest of the shots that a player has not marked as read."""

    first_time: bool
    finished_season: int | None
    total: int
    shots: list[NumberedShot]
    at_me: Damage
    """Of all the unread shots."""


@dataclass(frozen=True)
class Firing:
    shot: Shot
    number: int
    """From 1 in each season."""
    shots_left: int
    fleet_sunk: bool
    season_over: bool
