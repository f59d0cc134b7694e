"""What is sent about a review."""

from typing_extensions import TypedDict

from atoll.bots.atoms.review import Verdict
from atoll.present.atoms.words import Headline
from atoll.web.api.tables.shapes import StepJson


class CommentJson(TypedDict):
    number: int
    """The step, from 1."""
    seat: int
    played: str | None
    best: str | None
    before: list[float]
    """Each seat's chance of winning."""
    after: list[float]
    turning_point: bool
    reason: str | None
    """Why `best` was better, as a fact that the rules can check. Every turning point has one."""


class TrialJson(TypedDict):
    verdict: Verdict
    text: str
    best: str
    chances: list[float]
    """Each seat's, after the move."""
    steps: list[StepJson]
    """The move, and what would follow. For `wins`, that is a forced win to its end."""
    headline: Headline
    commentary: str
    notes: list[str]
    """Each seat's chance, in words."""
