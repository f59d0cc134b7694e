"""What the API sends. Times are Unix seconds on the server's clock, and seats count from 1."""

from typing import Literal

from typing_extensions import TypedDict

Game = Literal["atoms", "sinkem"]


class Problem(TypedDict):
    """The body of every 4xx and 5xx reply. `message` is a sentence for people."""

    ok: Literal[False]
    error: str
    message: str


class Person(TypedDict):
    id: int
    name: str


class Me(Person):
    guest: bool
    """Only this cookie or token leads to the account: it has no password and no SSH key."""
    password: bool


class Session(TypedDict):
    me: Me | None
    registration_open: bool
    ssh_port: int | None


class SignedIn(TypedDict):
    me: Me
    token: str | None
    """Only if it was asked for. Otherwise a cookie is set."""


class Token(TypedDict):
    id: str
    label: str
    created: float


class Secret(TypedDict):
    """A token or a one-time code. It is shown this once."""

    secret: str


class Rating(TypedDict):
    player: Person
    game: Game
    rating: int
    games: int
    wins: int


class Result(TypedDict):
    """A finished game in somebody's history: an Atoms table, or a season of a league."""

    game: Game
    at: float
    table: str | None
    """Null for a private game, except to its own players, as is `league`."""
    league: int | None
    season: int | None
    title: str
    """The opponents, or the league and season."""
    place: int
    players: int
    rating: int | None
    """After this game. Null if it was not rated."""


class Profile(TypedDict):
    player: Person
    ratings: list[Rating]
    history: list[Result]
    """Newest first, 50 at a time. `?before=` the last one's `at` gives the next."""


class Message(TypedDict):
    id: int
    at: float
    player: Person | None
    """Null for a notice from the hall."""
    text: str


class Position(TypedDict):
    """As in line mode and the bot protocol: rows of columns, and 0 for no owner."""

    owner: list[list[int]]
    mass: list[list[int]]
    turn: int | None
    winner: int | None
    out: list[int]


class Wave(TypedDict):
    """The squares that exploded, and the board after that."""

    exploded: list[str]
    owner: list[list[int]]
    mass: list[list[int]]


class Step(TypedDict):
    """A move. Its first wave starts from the board before it, with one atom added at `square`."""

    seat: int
    square: str | None
    """Null where the seat resigned or ran out of time."""
    waves: list[Wave]
    position: Position


class Replay(TypedDict):
    names: list[str]
    critical: list[list[int]]
    """Each square's critical mass."""
    start: Position
    steps: list[Step]


class Comment(TypedDict):
    number: int
    """The step, from 1."""
    seat: int
    played: str | None
    best: str | None
    before: list[float]
    """Each seat's chance of winning."""
    after: list[float]
    turning_point: bool


class Hint(TypedDict):
    square: str


class Seat(TypedDict):
    name: str
    player: int | None
    """Null for a bot. One player holds several seats where people share a device."""
    level: int
    """A bot's, or 0."""
    reserved: bool
    """Kept for this player, who has not accepted the rematch yet."""


class TableCard(TypedDict):
    id: str
    state: Literal["waiting", "playing", "over", "closed"]
    host: int
    public: bool
    board: str
    clock: int | None
    """Seconds for each move."""
    seats: list[Seat | None]


class Table(TableCard):
    n: int
    """The number of the latest event."""
    moves: int
    position: Position
    critical: list[list[int]] | None
    """Each square's critical mass. It never changes, so is null in an event's frame."""
    last: str | None
    """The square of the latest atom."""
    deadline: float | None
    timed_out: list[int]
    rematch: str | None
    """The table of the rematch, once somebody has offered one."""
    hints: bool
    """Whether hints are given: only where no other account is playing."""


class Lobby(TypedDict):
    waiting: list[TableCard]
    playing: list[TableCard]
    mine: list[TableCard]
    """The caller's unfinished tables. Watch them to learn whose turn it is."""


class Ship(TypedDict):
    number: int
    name: str
    length: int


class Berth(TypedDict):
    ship: int
    square: str
    heading: Literal["N", "E", "S", "W"]


class Fleet(TypedDict):
    berths: list[Berth]
    chart: list[str]
    """Ten rows of ten: a ship's number, or `.`."""
    missing: list[int]


class Shot(TypedDict):
    n: int
    """From 1 in each season."""
    season: int
    at: float
    shooter: Person
    target: Person
    square: str
    result: Literal["miss", "hit", "sunk"]
    ship: str | None
    points: int


class Zone(TypedDict):
    player: Person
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
    room_left: int | None
    """How many more shots the zone may take today, where that is capped."""
    fired_today: bool


class Options(TypedDict):
    timezone: str
    shots: int
    day_minutes: int | None
    start: str | None
    end: str | None
    weekdays: list[int]
    """Monday is 0."""
    zone_cap: int | None
    invite_only: bool


class LeagueCard(TypedDict):
    id: int
    name: str
    host: Person | None
    season: int
    fleets: int
    afloat: int
    state: Literal["playing", "paused", "not started", "day off"]
    options: Options
    has_fleet: bool
    """The caller's, as is `shots_left`."""
    shots_left: int


class Practice(TypedDict):
    level: int
    day: int


class League(TypedDict):
    """One season, as the caller may see it."""

    id: int
    name: str
    host: Person | None
    options: Options
    ships: list[Ship]
    season: int
    running_season: int
    ending: Literal["last_afloat", "idle", "end_date", "host", "withdrawn", "given_up"] | None
    paused: bool
    shots: int
    """How many have been fired, which is the `n` of the latest."""
    zones: list[Zone]
    """In order of joining."""
    shots_left: int
    next_day: float | None
    """When fresh shots can be fired. Null in practice."""
    no_shooting: Problem | None
    no_joining: Problem | None
    practice: Practice | None
    invitation: str | None
    """For the host only: the code that `accept_invitation` takes."""
    guests: list[int]
    """For the host only: the players who have no password or key, and may need `recover`."""


class News(TypedDict):
    """Since the caller's last `mark_read`."""

    first_time: bool
    finished_season: int | None
    """The season of the last visit, if it has ended since."""
    total: int
    shots: list[Shot]
    """The latest 200 of the `total` in the running season."""


class Drill(TypedDict):
    """The lesson's one zone, after the shots that were sent."""

    ships: list[Ship]
    marks: list[str]
    afloat: list[int]
    shots: list[Shot]


class Done(TypedDict, total=False):
    """The answer to a command. `Command` says which have which fields."""

    ok: Literal[True]
    n: int
    table: str
    league: int
    shot: Shot
    shots_left: int
    secret: str


class Reply(TypedDict, total=False):
    """Answers a socket's request: `type`, its `id`, and the fields of `Done` or of `Problem`."""

    type: Literal["reply"]
    id: str | None
    ok: bool
    error: str
    message: str


class Hello(TypedDict):
    """A socket's first frame."""

    type: Literal["hello"]
    now: float
    me: Person | None


class TableFrame(TypedDict):
    """A table as it stands, or with `did`, as event number `table.n` left it."""

    type: Literal["table"]
    table: Table
    did: Literal["seated", "placed", "left", "delayed", "rematched", "closed"] | None
    seat: int | None
    """Who placed an atom, at `table.last`, or left the game."""
    waves: list[Wave]


class PresenceFrame(TypedDict):
    """Who has the table open, players and watchers alike."""

    type: Literal["presence"]
    table: str
    here: list[Person]


class MessagesFrame(TypedDict):
    """The latest 50 of a table's chat or a league's wall, oldest first. It replaces the last."""

    type: Literal["messages"]
    table: str | None
    league: int | None
    messages: list[Message]


class ShotFrame(TypedDict):
    type: Literal["shot"]
    league: int
    shot: Shot


class ChangedFrame(TypedDict):
    """The league, or with none the lobby, is worth fetching again."""

    type: Literal["changed"]
    league: int | None


Frame = Hello | Reply | TableFrame | PresenceFrame | MessagesFrame | ShotFrame | ChangedFrame
