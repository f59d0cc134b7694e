"""A tournament's state, built up from its events."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from atoll.games.atoms.online.terms import DAY
from atoll.games.tournaments import events
from atoll.games.tournaments.events import (
    FIRST_RULES,
    RULES,
    Created,
    How,
    Reserve,
    TournamentEvent,
    WhyOut,
    WhyOver,
)

TournamentState = Literal["waiting", "playing", "over"]

LONGEST_WAIT = 60 * DAY
"""For the organiser to start it."""


@dataclass(slots=True)
class TournamentGame:
    table: str | None
    """None for a bye."""
    players: tuple[int, ...]
    winner: int | None = None
    how: How | Literal["bye"] | None = None
    """None until it is decided."""
    by_removal: bool = False
    """Whether it was forfeited because the organiser removed a player."""

    @property
    def neither_came(self) -> bool:
        return self.how == "forfeit" and self.winner is None


@dataclass(slots=True)
class Entrant:
    id: int
    level: int
    out: WhyOut | None = None
    matches: list[TournamentGame] = field(default_factory=list)
    rounds_away: int = 0
    """How many began before they entered, or while they were out."""
    banned: bool = False
    """Whether that is why they are out."""
    out_after: int = 0
    """How many rounds had begun when they last went out."""

    @property
    def played(self) -> int:
        """How many of their games are decided, not counting those that they forfeited."""
        decided = [match for match in self.matches if match.table and match.how]
        return sum(match.how != "forfeit" or match.winner == self.id for match in decided)

    @property
    def points(self) -> int:
        return sum(match.winner == self.id for match in self.matches)

    @property
    def byes(self) -> int:
        return sum(match.table is None for match in self.matches)

    @property
    def opponents(self) -> list[int]:
        return [other for match in self.matches for other in match.players if other != self.id]

    @property
    def first_moves(self) -> list[bool]:
        return [match.players[0] == self.id for match in self.matches if match.table]

    @property
    def first_move_lead(self) -> int:
        return sum(1 if first else -1 for first in self.first_moves)


class Tournament:
    def __init__(self, happened: Iterable[TournamentEvent]) -> None:
        created, *rest = happened
        assert isinstance(created, Created)
        self.organiser, self.plan, self.created = created.organiser, created.plan, created.at
        self.entrants: dict[int, Entrant] = {}
        """In order of entry."""
        self.starters: list[int] = []
        """Those who were in it for the first round."""
        self.rounds: list[list[TournamentGame]] = []
        self.matches: dict[str, TournamentGame] = {}
        self.paused = False
        self.over: WhyOver | None = None
        self.ended: float | None = None
        self.round_began: float | None = None
        self.latest = created.at
        """When the latest round began, its latest game was decided, or a pause ended."""
        self.rescheduled: events.Rescheduled | None = None
        """The latest, if it was since then."""
        self.rules = RULES
        self.reserve: Reserve = ()
        self.busy: tuple[int, ...] = ()
        """Those who miss the latest round for being in another game."""
        self.length = 1
        self.apply(rest)

    @property
    def state(self) -> TournamentState:
        return "over" if self.over else "playing" if self.rounds else "waiting"

    @property
    def active(self) -> list[Entrant]:
        return [one for one in self.entrants.values() if not one.out]

    @property
    def undecided(self) -> list[TournamentGame]:
        return [match for match in (self.rounds or [[]])[-1] if not match.how]

    @property
    def planned_rounds(self) -> int:
        """A round robin's follow from the games that are left, so they change with its field."""
        field = max(2, len(self.starters or self.active))
        if self.plan.format == "swiss":
            return self.plan.rounds or (field - 1).bit_length()
        if not self.rounds or self.rules == FIRST_RULES:
            return max(field - 1 + field % 2, len(self.rounds))
        active = {one.id for one in self.active}
        unmet = [len(active - {one.id, *one.opponents}) for one in self.active]
        games, boards = sum(unmet) // 2, max(1, len(active) // 2)
        return len(self.rounds) + max([ceil(games / boards), *unmet])

    @property
    def bye_is_a_point(self) -> bool:
        return self.plan.format == "swiss" or self.rules == FIRST_RULES

    @property
    def next_round(self) -> float | None:
        """When it begins, if the tournament is between rounds."""
        return self.due if self.state == "playing" else None

    @property
    def due(self) -> float | None:
        """When the next round begins, or when it ends for never having been started."""
        if self.over or self.paused or self.undecided:
            return None
        return self.rescheduled.until if self.rescheduled else self.latest + self.wait

    @property
    def wait(self) -> int:
        """The seconds from `latest` until something is due."""
        return self.plan.pause if self.rounds else LONGEST_WAIT

    def apply(self, happened: Iterable[TournamentEvent]) -> None:
        for event in happened:
            self.length += 1
            match event:
                case events.Entered(entrant=entrant, level=level):
                    new = Entrant(entrant, level, rounds_away=len(self.rounds))
                    self.entrants.setdefault(entrant, new).out = None
                case events.WentOut():
                    self._take_out(event)
                case events.Paired():
                    self._begin_round(event)
                case events.Decided(at=at, table=table, winner=winner, how=how):
                    match = self.matches[table]
                    self.latest = self.latest if match.how else at
                    match.winner, match.how = winner, how
                    both = (self.entrants[one] for one in match.players)
                    removed = any(one.out == "removed" and not one.banned for one in both)
                    match.by_removal = how == "forfeit" and removed
                case events.PauseSet(at=at, paused=paused):
                    self.paused, self.latest, self.rescheduled = paused, at, None
                case events.Rescheduled():
                    self.rescheduled = event
                case events.Concluded(at=at, why=over):
                    self.over, self.ended, self.paused = over, at, False
                    self._cancel_bye_if_cut_short()

    def _take_out(self, went: events.WentOut) -> None:
        one = self.entrants[went.entrant]
        one.out_after = one.out_after if one.out else len(self.rounds)
        one.out, one.banned = went.why, went.banned

    def _cancel_bye_if_cut_short(self) -> None:
        if self.undecided and self.rules != FIRST_RULES:
            for match in self.rounds[-1]:
                if not match.table:
                    match.winner = None

    def _begin_round(self, paired: events.Paired) -> None:
        if not self.rounds:
            self.starters, self.rules = [one.id for one in self.active], paired.rules
        self.reserve, self.busy, self.rescheduled = paired.reserve, paired.busy, None
        for one in self.entrants.values():
            one.rounds_away += bool(one.out)
        matches = [TournamentGame(table, (first, second)) for table, first, second in paired.games]
        self.matches |= {str(match.table): match for match in matches}
        if paired.bye is not None:
            scorer = paired.bye if self.bye_is_a_point else None
            matches.append(TournamentGame(None, (paired.bye,), scorer, "bye"))
        for match in matches:
            for player in match.players:
                self.entrants[player].matches.append(match)
        self.rounds.append(matches)
        self.latest = self.round_began = paired.at
