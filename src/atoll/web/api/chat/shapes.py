"""The API's requests and replies about chat and walls."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson


class MessageJson(TypedDict):
    id: int
    """0 for the notice that the operator has turned chat off."""
    at: float
    player: PersonJson | None
    """Null for a notice from the hall."""
    text: str


class MessagesFrameJson(TypedDict):
    """The latest 50 of a table's chat or a league's wall, oldest first. It replaces the last."""

    type: Literal["messages"]
    table: str | None
    league: int | None
    messages: list[MessageJson]
