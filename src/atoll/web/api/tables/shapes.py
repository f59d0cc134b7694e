"""The API's requests and replies about Atoms."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.commands.fields import Body
from atoll.games.atoms.history import WhyLeft
from atoll.games.atoms.online.outcome import Ending
from atoll.games.atoms.online.table import RematchState
from atoll.present.tables.page import TablePage


class Record(Body):
    record: Annotated[str, Field(max_length=8000)]


class PositionJson(TypedDict):
    """As in line mode and the bot protocol: rows of columns, and 0 for no owner."""

    owner: list[list[int]]
    mass: list[list[int]]
    turn: int | None
    winner: int | None
    out: list[int]


class WaveJson(TypedDict):
    """The squares that exploded, and the board after that."""

    exploded: list[str]
    owner: list[list[int]]
    mass: list[list[int]]


class StepJson(TypedDict):
    """A move. Its first wave starts from the board before it, with one atom added at `square`."""

    seat: int
    square: str | None
    """Null where the seat left the game, which is not a move."""
    left: WhyLeft | None
    """Why it left."""
    waves: list[WaveJson]
    position: PositionJson


class ReplayJson(TypedDict):
    names: list[str]
    critical: list[list[int]]
    """Each square's critical mass."""
    start: PositionJson
    steps: list[StepJson]
    opening: int
    """How many of the steps were given as the table's `opening`, and not played by these seats."""
    called_off: bool


class HintJson(TypedDict):
    square: str
    quick: bool
    """The engine is still being compiled, so this looked only two moves ahead."""


class ObstacleJson(TypedDict):
    text: str
    """A block or a ban, in a sentence. Empty if there is none."""


class SeatJson(TypedDict):
    name: str
    player: int | None
    """Null for a bot. One player holds several seats where people share a device."""
    level: int
    """A bot's, or 0."""
    reserved: bool
    """Kept for this player, who has not accepted the rematch or the challenge yet."""


class TermsJson(TypedDict):
    board: str
    clock: int | None
    """Seconds for each move."""
    bank: int | None
    """Seconds for all of one seat's moves."""
    increment: int


class TableCardJson(TermsJson):
    id: str
    state: Literal["waiting", "playing", "over", "closed"]
    host: int
    public: bool
    seats: list[SeatJson | None]
    tournament: str | None
    chat: bool
    challenge: bool


class LeftJson(TypedDict):
    seat: int
    why: WhyLeft


class OutcomeJson(TypedDict):
    how: Ending
    has_result: bool
    """False if it was `forfeited`, `stopped` or `called_off`. It is then on nobody's profile."""
    winner: int | None
    """A seat. Null if the game has no result."""
    point: int | None
    """The seat that it gave a tournament's point to."""
    text: str
    """In a sentence or two. Of a stopped game, it says who stopped it and why."""


class TableJson(TableCardJson):
    n: int
    """The number of the latest event."""
    moves: int
    """How many steps its replay has, so a seat's leaving counts too."""
    position: PositionJson
    critical: list[list[int]] | None
    """Each square's critical mass. It never changes, so is null in an event's frame."""
    last: str | None
    """The square of the latest atom."""
    deadline: float | None
    """For the seat to move."""
    banks: list[float] | None
    """Each seat's seconds, as this turn began. The seat to move has until `deadline`."""
    first_move: bool
    """Whether `deadline` is the time to turn up for a first move, which is not from the bank."""
    closes: float | None
    """When a table that is waiting will be closed."""
    timed_out: list[int]
    left: list[LeftJson]
    """The seats that left the game, in order."""
    called_off: bool
    """It ended with no result, whatever `position.winner` says. `outcome` says why."""
    outcome: OutcomeJson | None
    """Null until the game is over."""
    claimable_at: float | None
    """From when the other players may `claim_win`. Null with a clock, or with nobody to claim."""
    rematch: str | None
    """The table of the rematch, once somebody has offered one."""
    rematch_state: RematchState | None
    """`declined` once a player's seat there has been given up. After `closed`, offer another."""
    can_take_back: bool
    level_beaten: int | None
    """The level that this game added to its player's ladder, or confirmed there."""
    hints: bool
    """Whether hints are given: only where no other account is playing."""


class LobbyJson(TypedDict):
    waiting: list[TableCardJson]
    playing: list[TableCardJson]
    """Those with a move in the last hour."""
    mine: list[TableCardJson]
    """The caller's unfinished tables. Watch them to learn whose turn it is. Of games with no
    other account and no move for an hour, only the three played last are listed."""


Did = Literal[
    "seated",
    "placed",
    "left",
    "arrived",
    "stopped",
    "took_back",
    "hinted",
    "delayed",
    "rematched",
    "closed",
]


class TableFrameJson(TypedDict):
    """A table as it stands, or with `did`, as event number `table.n` left it.

    One without `did` also comes when a player is renamed, or `rematch_state` changes.
    """

    type: Literal["table"]
    table: TableJson
    did: Did | None
    seat: int | None
    """Who placed an atom, at `table.last`, or left the game."""
    waves: list[WaveJson]
    page: NotRequired[TablePage]
    """What people are told and offered, if the watch asked for it."""


class PresenceFrameJson(TypedDict):
    """Who has the table open, players and watchers alike."""

    type: Literal["presence"]
    table: str
    here: list[PersonJson]
