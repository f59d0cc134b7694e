"""The parts that every presenter answers with: actions, their questions, and running times."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

TIME = "\0"
"""Given to a sentence in place of a running time. `Timer.of` then finds it."""


@dataclass(frozen=True, slots=True)
class Question:
    """Asked before an action is done."""

    title: str
    detail: str
    yes: str = ""
    """The answer that goes ahead. It is empty where the action has `choices`."""
    no: str = ""
    """The answer that changes nothing, where plain "Cancel" would mislead."""


@dataclass(frozen=True, slots=True)
class Action:
    """Something that the viewer is offered.

    It sends a `command`, goes to a `link`, or asks which of its `choices`. With none of those it
    needs something of the way in, such as a form, which knows it by its `name`.
    """

    name: str
    """A stable word, never translated. Line mode takes it as a command."""
    label: str
    command: dict[str, Any] | None = None
    """For `POST /commands`, once it has an `id`. An answer that names a new place leads there."""
    link: str = ""
    """A page's path from the hall's root."""
    choices: "tuple[Action, ...]" = ()
    question: Question | None = None
    unavailable: str = ""
    """Why it can't be done just now."""
    done: str = ""
    """What to say afterwards, where nothing else would show that it worked."""
    full_label: str = ""
    """The label with its subject, for one of many that are alike: "Remove Ann"."""
    key: str = ""
    """The letter that a terminal's screen gives it."""
    tone: Literal["main", "plain", "quiet", "danger"] = "plain"


@dataclass(frozen=True, slots=True)
class Timer:
    """A sentence with a time in it, which the way in keeps running."""

    before: str
    after: str
    at: float
    """The time shown is from now until this, or once it has passed and `counts_up`, since."""
    counts_up: bool = False

    @classmethod
    def of(cls, sentence: str, at: float, counts_up: bool = False) -> "Timer":
        """
        >>> Timer.of(f"Round 2 in {TIME}.", at=60)
        Timer(before='Round 2 in ', after='.', at=60, counts_up=False)
        """
        before, _, after = sentence.partition(TIME)
        return cls(before, after, at, counts_up)


@dataclass(frozen=True, slots=True)
class Option:
    """One of a form's choices."""

    value: str
    """What logic goes by. It is never translated."""
    label: str
    note: str = ""


def offered(*actions: Action | Literal[False] | None) -> tuple[Action, ...]:
    """Those that are there: `offered(may_start and start, end)`."""
    return tuple(action for action in actions if action)


def find_action(actions: Iterable[Action | None], name: str) -> Action | None:
    return next((action for action in actions if action and action.name == name), None)
