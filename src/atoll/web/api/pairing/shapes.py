"""The API's requests and replies about finding an opponent."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.web.api.tables.shapes import TermsJson


class OpenSeekJson(TermsJson):
    player: PersonJson | None
    """Null if they hide, or have no page or screen open."""


class OfferedTermsJson(TermsJson):
    name: str
    minutes: int | None
    """About how long such a game takes. Null for one over days."""


class OnlineJson(TypedDict):
    """The lists leave the caller out."""

    online: list[PersonJson]
    """The first 100 by name."""
    count: int
    seeks: list[OpenSeekJson]
    seeking: TermsJson | None
    """The caller's own seek."""
    offered: list[OfferedTermsJson]
    """The choices that pages and screens offer. The first is the default."""


class PrivacyJson(TypedDict):
    hidden: bool
    blocked: list[PersonJson]


class OnlineFrameJson(TypedDict):
    """`/online` is worth fetching again."""

    type: Literal["online"]
