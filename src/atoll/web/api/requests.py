"""What the API takes."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Number = Annotated[int, Field(ge=0, lt=2**31)]
Word = Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")]
Text = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class SignUp(Body):
    name: Text
    password: Text | None = None
    token: bool = False
    """Answer with a token, for a program, in place of a cookie."""


class SignIn(Body):
    name: Text
    password: Text
    token: bool = False


class Redeem(Body):
    code: Text
    """From a recovery link, or a one-time code that was shown over SSH."""


class NewPassword(Body):
    password: Text
    current: Text | None = None
    """Needed where the account has one."""


class NewToken(Body):
    label: Text


class Record(Body):
    record: Annotated[str, Field(max_length=8000)]


class NewBerth(Body):
    ship: Number
    square: Text
    heading: Literal["N", "E", "S", "W"]


class Berths(Body):
    berths: Annotated[list[NewBerth], Field(max_length=5)]


class Squares(Body):
    squares: Annotated[list[Text], Field(max_length=100)]


class NewOptions(Body):
    """Those left out stay as they are, or in a new league as in the original game."""

    timezone: Text = "UTC"
    shots: Number = 5
    day_minutes: Number | None = None
    start: date | None = None
    end: date | None = None
    weekdays: Annotated[tuple[Number, ...], Field(max_length=7)] = (0, 1, 2, 3, 4, 5, 6)
    zone_cap: Number | None = None
    invite_only: bool = False


class Request(Body):
    id: Word
    """Any word of the caller's that is new each time. A command sent again with it counts once."""


class CreateTable(Request):
    """Answers with `table`. The game starts when every seat is taken."""

    do: Literal["create_table"]
    seats: Annotated[list[Literal["me", "open"] | Number], Field(max_length=6)] = ["me", "open"]
    """A number is a bot of that level. Several `me` share one device."""
    board: Text = "8x8"
    clock: Number | None = None
    """Seconds for each move, from 5 to 14 days' worth."""
    public: bool = True
    opening: Annotated[list[Text], Field(max_length=300)] = []
    """Moves, as in a record, to play on from. Such a game is not rated."""


class AtTable(Request):
    """Each answers with `n`, the number of its event."""

    table: Word


class Sit(AtTable):
    do: Literal["sit"]
    seat: Number | None = None


class Stand(AtTable):
    """Before the start. If the host stands, the table closes."""

    do: Literal["stand"]


class SetSeat(AtTable):
    """The host gives a seat to a bot, or with no level frees it."""

    do: Literal["set_seat"]
    seat: Number
    level: Number | None = None


class Start(AtTable):
    """The host starts without the empty seats."""

    do: Literal["start"]


class Place(AtTable):
    do: Literal["place"]
    square: Text
    moves: Number | None = None
    """The table's `moves` as last seen. If it has moved on, the error is `stale`."""


class Resign(AtTable):
    do: Literal["resign"]


class Rematch(AtTable):
    """Offers one or accepts it, and answers with its `table`."""

    do: Literal["rematch"]


class Say(Request):
    """In a table's chat, or on a league's wall."""

    do: Literal["say"]
    table: Word | None = None
    league: Number | None = None
    text: Text


class CreateLeague(Request):
    """Answers with `league`."""

    do: Literal["create_league"]
    name: Text
    options: NewOptions = NewOptions()


class OpenPractice(Request):
    """Answers with `league`: the caller's own, against bots. A `level` replaces theirs."""

    do: Literal["practice"]
    level: Number | None = None
    afresh: bool = False


class InLeague(Request):
    league: Number


class AcceptInvitation(InLeague):
    do: Literal["accept_invitation"]
    code: Word


class Join(InLeague, Berths):
    do: Literal["join"]


class Fire(InLeague):
    """Answers with `shot` and `shots_left`."""

    do: Literal["fire"]
    target: Number
    square: Text


class MarkRead(InLeague):
    """The news will start after this shot."""

    do: Literal["mark_read"]
    season: Annotated[int, Field(ge=1, lt=2**31)]
    shots: Number


class EndDay(InLeague):
    """In practice: the bots fire, and the next day begins."""

    do: Literal["end_day"]


class Run(InLeague):
    """For the host. `new_invitation` stops the old link from working."""

    do: Literal["pause", "resume", "end_season", "new_invitation"]


class Change(InLeague):
    do: Literal["change"]
    options: NewOptions


class AddBot(InLeague):
    do: Literal["add_bot"]
    level: Number = 2


class RemoveFleet(InLeague):
    do: Literal["remove_fleet"]
    player: Number
    void_points: bool = False


class RemoveMessage(InLeague):
    do: Literal["remove_message"]
    message: Number


class Recover(InLeague):
    """Signs a guest of this league out, and answers with a `secret` that signs them back in.

    The wall says so. Sent again, it gives a new secret in place of the first.
    """

    do: Literal["recover"]
    player: Number


class Watch(Request):
    """Follow a table, a league, or with neither the lobby. Only on a socket."""

    do: Literal["watch", "unwatch"]
    table: Word | None = None
    league: Number | None = None
    season: Number | None = None
    since: Number | None = None
    """The `n` of the last event seen, or of the last shot seen in `season`."""
    present: bool = True
    """False follows a table's events alone, without its chat and without showing as here."""


class Ping(Request):
    """Only on a socket. While the database is down, the error is `unavailable`."""

    do: Literal["ping"]


TableCommand = CreateTable | Sit | Stand | SetSeat | Start | Place | Resign | Rematch
PlayerCommand = CreateLeague | OpenPractice | AcceptInvitation | Join | Fire | MarkRead | EndDay
HostCommand = Run | Change | AddBot | RemoveFleet | RemoveMessage | Recover
AnyCommand = TableCommand | Say | PlayerCommand | HostCommand
Command = Annotated[AnyCommand, Field(discriminator="do")]
SocketRequest = Annotated[AnyCommand | Watch | Ping, Field(discriminator="do")]
