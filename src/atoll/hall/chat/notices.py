"""What the hall itself says on a wall or in a table's chat.

A notice is stored as JSON, with its kind and the id of its player, and is put into words when it is
read. So it follows a rename. It is a stored format: a new field needs a default.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, json

from atoll.store import messages, players
from atoll.store.database import Connection
from atoll.store.messages import Message

_UNKNOWN_PLAYER = "a player"
PAST_DAILY_LIMIT = "Unrated, because the same players are rated at most three times a day."

WhyDeclined = Literal["no_time", "plays_sinkem"]


class _Notice(Struct, frozen=True, tag_field="kind"):
    player: int
    """Whom it is about, or 0 if that is not known."""


class RemovedFromSeason(_Notice, frozen=True, tag="removed"):
    season: int
    void_points: bool

    def sentence(self, name: str) -> str:
        if self.void_points:
            return (
                f"The organiser removed {name} from season {self.season}. "
                "Points scored on that fleet no longer count."
            )
        return f"The organiser removed {name} from season {self.season}."


class OutByBan(_Notice, frozen=True, tag="banned"):
    season: int

    def sentence(self, name: str) -> str:
        return f"{name} can no longer play in this hall, and is out of season {self.season}."


class BackAfterBan(_Notice, frozen=True, tag="unbanned"):
    season: int

    def sentence(self, name: str) -> str:
        return f"{name} is back in season {self.season}, with the same fleet and score."


class RecoveryLink(_Notice, frozen=True, tag="recovery_link"):
    def sentence(self, name: str) -> str:
        return f"The organiser made a recovery link for {name}."


class Declined(_Notice, frozen=True, tag="declined"):
    offer: Literal["challenge", "rematch"]
    reason: WhyDeclined | None = None

    def sentence(self, name: str) -> str:
        if self.reason == "no_time":
            return f"{name} declined, having no time for another game. Try again later."
        if self.reason == "plays_sinkem":
            return f"{name} declined, and plays only Sink'em."
        if self.offer == "challenge":
            return f"{name} declined the challenge."
        return f"{name} declined the rematch."


class PlayingElsewhere(_Notice, frozen=True, tag="playing_elsewhere"):
    def sentence(self, name: str) -> str:
        return f"{name} has begun another game with a short clock, and won't be playing here."


class PastDailyLimit(_Notice, frozen=True, tag="past_daily_limit"):
    def sentence(self, name: str) -> str:
        return PAST_DAILY_LIMIT


Notice = (
    RemovedFromSeason
    | OutByBan
    | BackAfterBan
    | RecoveryLink
    | Declined
    | PlayingElsewhere
    | PastDailyLimit
)

_DECODER: json.Decoder[Notice] = json.Decoder(Notice)


def post(connection: Connection, place: str, now: float, notice: Notice) -> None:
    messages.add_notice(connection, place, now, json.encode(notice).decode())


def worded(connection: Connection, stored: Sequence[Message]) -> list[Message]:
    """The same messages, with a `text` for each notice."""
    notices = {one.id: _DECODER.decode(one.notice) for one in stored if one.notice}
    names = players.names(connection, (notice.player for notice in notices.values()))
    texts = {
        message: notice.sentence(names.get(notice.player, _UNKNOWN_PLAYER))
        for message, notice in notices.items()
    }
    return [one._replace(text=texts.get(one.id, one.text)) for one in stored]
