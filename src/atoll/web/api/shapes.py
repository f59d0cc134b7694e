"""What all of the API's features take and send.

Times are Unix seconds on the server's clock, and seats count from 1. The API calls a class by its
name without `Json`, which only tells it from the hall's own type.
"""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.hall.actors import Person


class ProblemJson(TypedDict):
    """The body of every 4xx and 5xx reply. `message` is a sentence for people."""

    ok: Literal[False]
    error: str
    message: str


def person(of: Person) -> PersonJson:
    return {"id": of.id, "name": of.name}
