"""What can happen at a table. The database stores these, so they are a stored format.

Each is written as a JSON array: its tag, then its fields in this order. A new field goes last,
with a default. Players are named by id, and times are Unix seconds.
"""

from msgspec import Struct


class Seat(Struct, frozen=True, array_like=True, gc=False):
    player: int | None
    """None for a bot."""
    level: int = 0
    reserved: bool = False
    """Kept for a player who has yet to accept a rematch."""


Seats = tuple[Seat | None, ...]


class _Event(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    at: float
    command: str
    """Who sent it and under which id, so that it counts once. Empty where there was no id."""


class Opened(_Event, frozen=True):
    host: int
    seats: Seats
    board: str
    clock: int | None
    """Seconds for each move."""
    public: bool
    opening: tuple[str, ...] = ()
    """Moves, as in a record, that the game goes on from."""


class Seated(_Event, frozen=True):
    """These are the seats now. The game starts once all are taken."""

    seats: Seats


class Placed(_Event, frozen=True):
    square: int
    """In reading order."""


class Left(_Event, frozen=True):
    seat: int
    timed_out: bool = False


class Delayed(_Event, frozen=True):
    """The hall was out of reach, so the seat to move has more time."""

    deadline: float


class Rematched(_Event, frozen=True):
    table: str


class Closed(_Event, frozen=True):
    """The game never started."""


Event = Opened | Seated | Placed | Left | Delayed | Rematched | Closed
