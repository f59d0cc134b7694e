"""What can happen at a table. The database stores these, so they are a stored format.

Each is written as a JSON array: its tag, then its fields in this order. A new field goes last,
with a default. Players are named by id, and times are Unix seconds.
"""

from msgspec import Struct

from atoll.games.atoms.history import Resignation, WhyLeft, WhyStopped


class Seat(Struct, frozen=True, array_like=True, gc=False):
    player: int | None
    """None for a bot."""
    level: int = 0
    reserved: bool = False
    """Kept for a player who has yet to accept a rematch or a challenge."""


Seats = tuple[Seat | None, ...]


class _TableEvent(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    at: float
    command: str
    """Who sent it, its id and its arguments, so that it counts once. Empty if it had no id."""


class Opened(_TableEvent, frozen=True):
    host: int
    seats: Seats
    board: str
    clock: int | None
    """Seconds for each move."""
    public: bool
    opening: tuple[str, ...] = ()
    """Moves, as in a record, that the game goes on from."""
    bank: int | None = None
    increment: int = 0
    first_move: int | None = None
    """Seconds for each seat's first move, where the hall seated people who may not be there."""
    tournament: str | None = None
    chat: bool = True
    challenge: bool = False


class Seated(_TableEvent, frozen=True):
    """These are the seats now. The game starts once all are taken."""

    seats: Seats


class Placed(_TableEvent, frozen=True):
    square: int
    """In reading order."""


class Left(_TableEvent, frozen=True):
    seat: int
    timed_out: bool = False
    why: WhyLeft = "resigned"
    """Unless it timed out."""
    neither_came: bool = False
    """Nor had the other seat of a tournament's game come to the table, so both forfeit."""

    @property
    def move(self) -> Resignation:
        return Resignation(self.seat, "timed_out" if self.timed_out else self.why)


class CameToTable(_TableEvent, frozen=True, tag="arrived"):
    """The second seat of a tournament's game came to the table before the first had moved."""

    seat: int


class Stopped(_TableEvent, frozen=True):
    """A decision in its tournament settled the game. A later one takes an earlier one's place."""

    by: int | None
    """The organiser. None for the hall's operator."""
    why: WhyStopped
    seat: int | None = None
    """Who was given the point, or was removed."""


class TookBack(_TableEvent, frozen=True, tag="took_back"):
    """The only player at the table took back their latest move, and the replies to it."""

    moves: int
    """How many are left."""


class Hinted(_TableEvent, frozen=True):
    """The player had their first hint."""


class Delayed(_TableEvent, frozen=True):
    """The hall was out of reach, so the seat to move, or a waiting table, has more time."""

    deadline: float


class Rematched(_TableEvent, frozen=True):
    table: str


class Closed(_TableEvent, frozen=True):
    """The game never started."""


Event = (
    Opened
    | Seated
    | Placed
    | Left
    | CameToTable
    | Stopped
    | TookBack
    | Hinted
    | Delayed
    | Rematched
    | Closed
)
