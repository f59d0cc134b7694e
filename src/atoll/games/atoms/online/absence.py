"""How long a table with no clock waits for a move. docs/rules.md gives the same figures."""

from typing import NamedTuple

from atoll.games.atoms.online.table import Card, Table
from atoll.games.atoms.online.terms import DAY

CLOCK_DRIFT = 2
"""Seconds by which two computers of one hall may disagree."""
_SHORTEST_WAIT = 3 * DAY
"""Longer than a weekend."""
_LONGEST_WAIT = 14 * DAY
_BRISK_MOVES, _BRISK_SECONDS, _BRISK_WAIT = 20, 300, 900


class Downtime(NamedTuple):
    """The hall's recent outages, oldest first, each as its start and end."""

    outages: tuple[tuple[float, float], ...] = ()

    def after(self, start: float, seconds: float) -> float:
        """When the hall will have been up for so many seconds since `start`."""
        end = start + seconds
        if not self.outages or self.outages[-1][1] <= start:
            return end
        for down, up in self.outages:
            if up > start and down < end:
                end += up - max(down, start)
        return end

    def postponed(self, set_at: float, deadline: float) -> float:
        """A deadline, with the outages since it was set given back."""
        later = self.after(set_at, deadline - set_at)
        return later if later > deadline + 1 else deadline


def claimable_at(table: Table, downtime: Downtime) -> float | None:
    """From when the other people still in may claim against the seat to move.

    Having the table open counts for nothing, or a loser would only need to leave a tab open.
    """
    card, mover = table.card, table.mover
    if table.deadline is not None or not mover or mover.level:
        return None
    for number, seat in enumerate(card.seats, 1):
        if seat and seat.player not in (None, mover.player) and number not in table.game.out:
            return downtime.after(table.latest, _wait(table))
    return None


def abandoned_at(card: Card, latest: float, downtime: Downtime) -> float:
    """When the hall takes the seat to move out, though nobody has claimed."""
    return downtime.after(latest, DAY * (7 if card.solo else 30))


def _wait(table: Table) -> float:
    # Friends may start briskly and go on tomorrow. Those who met in the lobby expect to finish.
    played = table.moves - len(table.opened.opening)
    if table.card.public and played >= _BRISK_MOVES and table.slowest <= _BRISK_SECONDS:
        return _BRISK_WAIT
    return min(max(_SHORTEST_WAIT, 2 * table.slowest), _LONGEST_WAIT)
