"""What the hall itself says on a wall or in a table's chat.

A notice is stored as JSON, with its kind and the id of its player, and is put into words when it is
read. So it follows a rename. It is a stored format: a new field needs a default.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, json

from atoll.language import gettext
from atoll.store import messages, players
from atoll.store.database import Connection
from atoll.store.messages import Message

WhyDeclined = Literal["no_time", "plays_sinkem"]


class _Notice(Struct, frozen=True, tag_field="kind"):
    player: int
    """Whom it is about, or 0 if that is not known."""


class RemovedFromSeason(_Notice, frozen=True, tag="removed"):
    season: int
    void_points: bool

    def sentence(self, name: str) -> str:
        told = gettext(
            "The organiser removed {name} from season {season}.", name=name, season=self.season
        )
        voided = gettext("Points scored on that fleet no longer count.")
        return f"{told} {voided}" if self.void_points else told


class OutByBan(_Notice, frozen=True, tag="banned"):
    season: int

    def sentence(self, name: str) -> str:
        return gettext(
            "{name} can no longer play in this hall, and is out of season {season}.",
            name=name,
            season=self.season,
        )


class BackAfterBan(_Notice, frozen=True, tag="unbanned"):
    season: int

    def sentence(self, name: str) -> str:
        return gettext(
            "{name} is back in season {season}, with the same fleet and score.",
            name=name,
            season=self.season,
        )


class RecoveryLink(_Notice, frozen=True, tag="recovery_link"):
    def sentence(self, name: str) -> str:
        return gettext("The organiser made a recovery link for {name}.", name=name)


class Declined(_Notice, frozen=True, tag="declined"):
    offer: Literal["challenge", "rematch"]
    reason: WhyDeclined | None = None

    def sentence(self, name: str) -> str:
        if self.reason == "no_time":
            return gettext(
                "{name} declined, having no time for another game. Try again later.", name=name
            )
        if self.reason == "plays_sinkem":
            return gettext("{name} declined, and plays only Sink'em.", name=name)
        if self.offer == "challenge":
            return gettext("{name} declined the challenge.", name=name)
        return gettext("{name} declined the rematch.", name=name)


class PlayingElsewhere(_Notice, frozen=True, tag="playing_elsewhere"):
    def sentence(self, name: str) -> str:
        return gettext(
            "{name} has begun another game with a short clock, and won't be playing here.",
            name=name,
        )


class PastDailyLimit(_Notice, frozen=True, tag="past_daily_limit"):
    def sentence(self, name: str) -> str:
        return gettext("Unrated, because the same players are rated at most three times a day.")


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
        message: notice.sentence(names.get(notice.player, gettext("a player")))
        for message, notice in notices.items()
    }
    return [one._replace(text=texts.get(one.id, one.text)) for one in stored]
