"""Counting playing days, for a season's length and for how long it has been idle."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from math import inf

from atoll.games.sinkem.calendar import Calendar, Span
from atoll.games.sinkem.options import MOST_SEASON_DAYS


@dataclass(frozen=True, eq=False)
class DayCount:
    """Each change of the calendar opens a new count, so the days before it stay as they were."""

    calendar: Calendar
    pauses: tuple[Span, ...]
    since: float
    """When it was opened."""
    day_began: float
    """When the day that holds `since` began, or in a first count, `since` itself."""
    before: int = 0
    """Playing days that were over by `since`."""
    earlier: "DayCount | None" = None
    _ends: list[float] = field(default_factory=list, init=False)
    """Of the playing days from `since` on, as far as anybody has asked."""

    @classmethod
    def first(cls, calendar: Calendar, pauses: Sequence[Span], since: float) -> "DayCount":
        return cls(calendar, tuple(pauses), since, since)

    def over_by(self, moment: float) -> int:
        while (not self._ends or self._ends[-1] <= moment) and self._found_one_more():
            pass
        return self.before + bisect_right(self._ends, moment)

    def end_of(self, day: int) -> float:
        """Infinite while a pause holds it up."""
        index = max(0, day - self.before - 1)
        while index >= len(self._ends) and self._found_one_more():
            pass
        return self._ends[index] if index < len(self._ends) else inf

    def under(self, calendar: Calendar, moment: float) -> "DayCount":
        """The count that goes on from this moment by another calendar. Today goes on with it."""
        same_day = moment < self.calendar.day_end(self.since)
        began = self.day_began if same_day else self.calendar.day_start(moment)
        return DayCount(calendar, self.pauses, moment, began, self.over_by(moment), self)

    def rewound(self, calendar: Calendar, now: float) -> "DayCount | None":
        """The count as if the changes dated after now were made now. None if all of it is later."""
        count: DayCount | None = self
        while count and count.since > now:
            count = count.earlier
        return count if count is None or count is self else count.under(calendar, now)

    def with_pauses(self, pauses: Sequence[Span]) -> "DayCount":
        return replace(self, pauses=tuple(pauses))

    def _found_one_more(self) -> bool:
        end = next(self._later_ends, None)
        if end is not None:
            self._ends.append(end)
        return end is not None

    @cached_property
    def _later_ends(self) -> Iterator[float]:
        """No season is longer than this counts, however short its days."""
        if self.calendar.options.practice or self.calendar.options.battle:
            return iter(())
        first_day = self.day_began, self.calendar.day_end(self.since)
        return islice(self.calendar.playing_day_ends(first_day, self.pauses), MOST_SEASON_DAYS)
