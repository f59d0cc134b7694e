"""What can happen in a season. The database stores these, so they are a stored format.

Each is written as a JSON array: its tag, then its fields in this order. A new field goes last,
with a default. Players are named by id, and `at` is in Unix seconds.
"""

from typing import Literal

from msgspec import Struct

from atoll.games.sinkem.options import Options

Ending = Literal["last_afloat", "idle", "end_date", "host", "withdrawn", "given_up", "walked_out"]


# gc=False: a season holds tens of thousands of these, and none can be part of a cycle.
class _SeasonEvent(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    at: float


class SeasonOpened(_SeasonEvent, frozen=True, tag="opened"):
    number: int
    options: Options
    paused: bool = False
    invited: tuple[int, ...] = ()


class Joined(_SeasonEvent, frozen=True):
    player: int
    chart: str
    bot: bool = False
    level: int = 0
    """A bot's."""


class Refitted(_SeasonEvent, frozen=True):
    """A sunk player hides a new fleet."""

    player: int
    chart: str


class Fired(_SeasonEvent, frozen=True):
    shooter: int
    target: int
    square: int
    """In reading order, 0 to 99."""
    hit: bool
    sunk: int
    """The number of the ship that this shot sank, or 0."""
    fleet: int = 1
    """Which of the target's fleets, counting those replaced in refits."""


class Changed(_SeasonEvent, frozen=True):
    options: Options


class Paused(_SeasonEvent, frozen=True):
    pass


class Resumed(_SeasonEvent, frozen=True):
    pass


class Invited(_SeasonEvent, frozen=True):
    player: int


class Removed(_SeasonEvent, frozen=True):
    player: int
    void_points: bool


class Banned(_SeasonEvent, frozen=True):
    """The player was banned from the hall. Their fleet and score are set aside."""

    player: int


class Unbanned(_SeasonEvent, frozen=True):
    """The player's fleet and score come back as they were."""

    player: int


class Rewound(_SeasonEvent, frozen=True):
    """The operator says that the time is `at`, and that any later one came from a wrong clock."""


class Slept(_SeasonEvent, frozen=True):
    """The player of a practice league ends the day."""


class Sought(_SeasonEvent, frozen=True):
    """A battle is open to whoever next looks for one."""


class Awaited(_SeasonEvent, frozen=True):
    """The player is invited to a battle that starts once all who are awaited have fleets."""

    player: int


class Left(_SeasonEvent, frozen=True):
    """Before a battle, the player frees their place. During it, they are out."""

    player: int


class RoundBegan(_SeasonEvent, frozen=True, tag="round"):
    """The first one starts a battle."""

    epoch: str = ""
    """The database's, which tells whether a backup has been restored since."""


class RoundRestarted(_SeasonEvent, frozen=True, tag="restarted"):
    """After an outage, the round has its whole time again. Its shots stay fired."""


class Ended(_SeasonEvent, frozen=True):
    why: Ending


Event = (
    SeasonOpened
    | Joined
    | Refitted
    | Fired
    | Changed
    | Paused
    | Resumed
    | Invited
    | Removed
    | Banned
    | Unbanned
    | Rewound
    | Slept
    | Sought
    | Awaited
    | Left
    | RoundBegan
    | RoundRestarted
    | Ended
)
