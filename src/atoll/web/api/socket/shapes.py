"""The requests and frames that only a socket has."""

from collections.abc import Hashable
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.commands.dispatch import AnyCommand
from atoll.commands.fields import Identified, Number, Word
from atoll.web.api.accounts.shapes import MeJson
from atoll.web.api.chat.shapes import MessagesFrameJson
from atoll.web.api.leagues.shapes import ShotFrameJson
from atoll.web.api.notifications.shapes import InboxFrameJson
from atoll.web.api.pairing.shapes import OnlineFrameJson
from atoll.web.api.tables.shapes import PresenceFrameJson, TableFrameJson, TermsJson
from atoll.web.api.tournaments.shapes import TournamentFrameJson


class Watch(Identified):
    """Only on a socket: follow the one thing that is named, or else the lobby."""

    do: Literal["watch", "unwatch"]
    table: Word | None = None
    league: Number | None = None
    feed: bool = False
    inbox: bool = False
    tournament: Word | None = None
    online: bool = False
    hall: bool = False
    results: bool = False
    season: Number | None = None
    since: Number | None = None
    """The `n` of the last event seen, or of the last shot seen in `season`."""
    present: bool = True
    """False follows a table's events alone, without its chat and without showing as here."""
    page: bool = False
    """Adds to a table's or a tournament's frames what people are told and offered."""
    round: Number | None = None
    rows: Number | None = None
    """These two are as for a tournament's `/page`."""

    @property
    def subject(self) -> Hashable:
        named = self.table, self.league, self.tournament
        return *named, self.feed, self.inbox, self.online, self.hall, self.results


class Ping(Identified):
    """Only on a socket. While the database is down, the error is `unavailable`."""

    do: Literal["ping"]


class ReplyJson(TypedDict, total=False):
    """Answers a socket's request: `type`, its `id`, and the fields of `Done` or of `Problem`."""

    type: Literal["reply"]
    id: str | None
    ok: bool
    error: str
    message: str


class HelloJson(TypedDict):
    """A socket's first frame."""

    type: Literal["hello"]
    now: float
    me: PersonJson | None
    epoch: str
    """Changes when the hall is restored from a backup. Forget all that came before."""


class ChangedFrameJson(TypedDict):
    """The league, or with none the lobby, is worth fetching again."""

    type: Literal["changed"]
    league: int | None


class HallFrameJson(TypedDict):
    """A player was renamed, banned or unbanned, so all that names one is worth fetching again."""

    type: Literal["hall"]
    renamed: NotRequired[Literal[True]]
    """Only names have changed."""


class ResultsFrameJson(TypedDict):
    """Leaderboards and profiles are worth fetching again."""

    type: Literal["results"]


class FeedFrameJson(TypedDict):
    """Something of the caller's own has changed: their account, seek, seats or leagues."""

    type: Literal["feed"]
    me: MeJson
    seeking: TermsJson | None
    """The game that the caller seeks."""


SocketRequest = Annotated[AnyCommand | Watch | Ping, Field(discriminator="do")]
AnyFrame = (
    HelloJson
    | ReplyJson
    | TableFrameJson
    | PresenceFrameJson
    | MessagesFrameJson
    | ShotFrameJson
    | ChangedFrameJson
    | FeedFrameJson
    | InboxFrameJson
    | TournamentFrameJson
    | OnlineFrameJson
    | HallFrameJson
    | ResultsFrameJson
)
