"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from atoll.games.refusal import Refusal


class Pace(StrEnum):
    slow = "slow"
    normal = "normal"
    fast = "fast"
    off = "off"


Db = Annotated[
    str | None,
    Option("--db", metavar="URL", help="Another database, as sqlite:///PATH. Also ATOLL_DB."),
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="The name that you play under.")]
Text = Annotated[bool, Option("--text", help="Line mode, in sentences: for screen readers.")]
Json = Annotated[bool, Option("--json", help="Line mode, in JSON: for programs.")]
PaceOption = Annotated[Pace | None, Option("--pace", help="How fast cascades play.")]


def at_most_one(**given: object) -> None:
    """Refuse options that contradict each other. Keywords are the flags' names."""
    flags = [f"'--{name.replace('_', '-')}'" for name, value in given.items() if value]
    if len(flags) > 1:
        raise Refusal("bad_usage", f"{flags[0]} and {flags[1]} can't be used together.")
