"""How long a call may go on. Moments are seconds on a clock that is never set."""

from math import ceil, inf
from typing import NamedTuple

from atoll.language import gettext

_LAST_SECONDS = 120
_IDLE_WARNING_SECONDS = 60


class TimeCheck(NamedTuple):
    status: str = ""
    urgent: bool = False
    ending: str = ""
    """Why the call is over, if it is."""


class TimeLimit:
    def __init__(self, now: float, seconds: float | None, idle_seconds: float | None) -> None:
        self._ends = inf if seconds is None else now + seconds
        self._idle_seconds = idle_seconds or inf
        self._last_key = now

    def note_key(self, now: float) -> None:
        self._last_key = now

    def at(self, now: float) -> TimeCheck:
        left, patience = self._ends - now, self._last_key + self._idle_seconds - now
        if left <= 0:
            return TimeCheck(ending=gettext("Your time is up. Every move is saved."))
        if patience <= 0:
            return TimeCheck(ending=gettext("No key was pressed for a while. Every move is saved."))
        if patience < min(left, _IDLE_WARNING_SECONDS, self._idle_seconds / 2):
            return TimeCheck(
                gettext("Idle: press a key ({seconds} s)", seconds=ceil(patience)), urgent=True
            )
        if left <= _LAST_SECONDS:
            return TimeCheck(gettext("Only {seconds} s left", seconds=ceil(left)), urgent=True)
        return TimeCheck(
            "" if left == inf else gettext("{minutes} min left", minutes=ceil(left / 60))
        )
