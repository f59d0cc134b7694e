"""What can happen in a tournament. The database stores these, so they are a stored format.

Each is written as a JSON array: its tag, then its fields in this order. A new field goes last,
with a default. An entrant is a player's id, or a negative number for one of the hall's bots.
"""

from typing import Literal

from msgspec import Struct

from atoll.games.atoms.online.terms import Terms

Format = Literal["swiss", "round_robin"]
WhyOut = Literal["withdrew", "absent", "removed"]
How = Literal["played", "forfeit", "corrected"]
WhyOver = Literal[
    "finished", "no_pairing", "too_few", "organiser", "operator", "organiser_gone", "never_started"
]
Reserve = tuple[tuple[tuple[int, int], ...], ...]
"""Rounds, each as its pairs of entrants. A bye is a pair with 0."""

FIRST_RULES, RULES = 1, 2
"""A tournament is scored for good by the rules that its first round began under.

Under the first, every bye is a point and adds nothing to a tie-break, even in a round that is cut
short. Leaving a round robin changes nobody's score, and whoever entered is placed.
"""


class Plan(Struct, frozen=True, array_like=True):
    name: str
    format: Format
    rounds: int | None
    """Of a Swiss. None is as many as it takes to leave one player unbeaten."""
    terms: Terms
    pause: int
    """Seconds between rounds."""
    chat: bool
    public: bool = False
    """Whether the hall lists it. Otherwise its code is the invitation."""


class _TournamentEvent(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    at: float


class Created(_TournamentEvent, frozen=True):
    organiser: int
    plan: Plan


class Entered(_TournamentEvent, frozen=True):
    """For the first time, or again."""

    entrant: int
    level: int = 0
    """A bot's."""


class WentOut(_TournamentEvent, frozen=True):
    entrant: int
    why: WhyOut
    banned: bool = False
    """Whether it was a ban from the hall that removed them, and not the organiser."""


class Paired(_TournamentEvent, frozen=True):
    """A round begins."""

    games: tuple[tuple[str, int, int], ...]
    """A table and its two entrants by seat, from the top board down."""
    bye: int | None
    rules: int = FIRST_RULES
    reserve: Reserve = ()
    """One way to pair the rest of a Swiss, where there might otherwise be none."""
    busy: tuple[int, ...] = ()
    """Those who were left out because they were in another game with a short clock."""


class Decided(_TournamentEvent, frozen=True):
    table: str
    winner: int | None
    """None gives neither a point."""
    how: How


class PauseSet(_TournamentEvent, frozen=True):
    """The organiser pauses it, or lets it go on."""

    paused: bool


class Rescheduled(_TournamentEvent, frozen=True):
    """The hall was out of reach, so what falls due next does so later."""

    until: float


class Concluded(_TournamentEvent, frozen=True):
    why: WhyOver


TournamentEvent = (
    Created | Entered | WentOut | Paired | Decided | PauseSet | Rescheduled | Concluded
)
