"""When a league's days turn, and which of them are played. Moments are Unix seconds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from atoll.games.sinkem.options import Options

Span = tuple[float, float]


@dataclass(frozen=True)
class Calendar:
    options: Options
    opened: float
    """Days of N minutes are counted from here, so that the first is a whole one."""
    earliest: date = date.min
    """The date on which the options changed. A time zone further west doesn't go back before it."""
    open_until: float = -inf
    """The end of a day that had seen a shot when new options made it a day off."""

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.options.timezone))

    def date_at(self, moment: float) -> date:
        return max(self.local(moment).date(), self.earliest)

    @property
    def first_moment(self) -> float:
        return self._midnight(self.options.start) if self.options.start else -inf

    @property
    def last_moment(self) -> float:
        return self._midnight(self.options.end + timedelta(days=1)) if self.options.end else inf

    def day_end(self, moment: float) -> float:
        """When the day that holds this moment gives way to the next."""
        if self.options.practice or self.options.battle:
            return inf
        if self.options.day_minutes:
            length = self.options.day_minutes * 60
            return self.opened + ((moment - self.opened) // length + 1) * length
        return self._next_midnight(moment)

    def day_start(self, moment: float) -> float:
        if self.options.day_minutes:
            return self.day_end(moment) - self.options.day_minutes * 60
        return self._midnight(self.local(moment).date())

    def next_play(self, moment: float) -> float:
        """This moment if dates and weekdays allow a shot in it, or else the next that they do."""
        if moment < self.open_until:
            return moment
        moment = max(moment, self.first_moment)
        while self.date_at(moment).weekday() not in self.options.weekdays:
            moment = self._next_midnight(moment)
        return moment

    def plays_from(self, moment: float) -> bool:
        """Whether any play is left between this moment and the end date."""
        return self.next_play(moment) < self.last_moment

    def next_unpaused_play(self, moment: float, pauses: Sequence[Span]) -> float:
        """As `next_play`, but outside these pauses, which are in order."""
        moment = self.next_play(moment)
        for since, to in pauses:
            if since <= moment < to:
                moment = inf if to == inf else self.next_play(to)
        return moment

    def playing_day_ends(self, first_day: Span, pauses: Sequence[Span]) -> Iterator[float]:
        """When each playing day ends, from this day on.

        A day that a pause touches is not a playing day, and none follows a pause that goes on.
        """
        begins, ends = first_day
        while True:
            if (opens := self.next_play(begins)) >= ends:
                ends = self.day_end(opens)
            resumed = max((to for since, to in pauses if since < ends and to > opens), default=None)
            if resumed == inf:
                return
            if resumed is None:
                yield ends
            begins = self.day_start(resumed) if resumed and resumed > ends else ends
            ends = self.day_end(begins)

    def last_playing_date(self) -> date | None:
        """The last that the end date and the weekdays allow."""
        if not (end := self.options.end):
            return None
        dates = (end - timedelta(days=back) for back in range(7))
        weekdays = self.options.weekdays
        return next(
            d for d in dates if d.weekday() in weekdays or self._midnight(d) < self.open_until
        )

    def _midnight(self, day: date) -> float:
        return datetime(*day.timetuple()[:3], tzinfo=ZoneInfo(self.options.timezone)).timestamp()

    def _next_midnight(self, moment: float) -> float:
        return self._midnight(self.date_at(moment) + timedelta(days=1))
