"""A tournament as it is shown. Everybody who has its code sees the same."""

import csv
import io
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from atoll.games.atoms.history import bot_name
from atoll.games.tournaments.commands import too_late
from atoll.games.tournaments.events import Plan, WhyOver
from atoll.games.tournaments.standings import TIE_BREAKS, Placing, annulled, standings
from atoll.games.tournaments.tournament import Tournament, TournamentGame, TournamentState
from atoll.hall.actors import Person

ENDINGS: dict[WhyOver, str] = {
    "finished": "All rounds have been played.",
    "no_pairing": "It ended early: any further round would have made two players meet again.",
    "too_few": "It ended early: too few players were left.",
    "organiser": "The organiser ended it early. Games that were not over count for nobody.",
    "operator": "The hall's operator ended it. Games that were not over count for nobody.",
    "organiser_gone": "It ended early, as its organiser is no longer in the hall.",
    "never_started": "It was never started.",
}


class TournamentView(NamedTuple):
    id: str
    organiser: Person
    plan: Plan
    state: TournamentState
    paused: bool
    over: WhyOver | None
    planned_rounds: int
    round_began: float | None
    next_round: float | None
    rounds: list[list[TournamentGame]]
    standings: list[Placing]
    names: dict[int, str]
    """Of everybody who ever entered. The hall's bots have negative ids."""
    levels: dict[int, int]
    """Of those bots."""
    removed: list[int]
    too_late: str | None
    """Why nobody new can enter."""
    no_return: dict[int, str]
    """Those who are out and can't come back, and why."""
    annulled: set[int]
    """Those who left a round robin so early that their games count for nobody."""
    busy: tuple[int, ...]

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        return TIE_BREAKS[self.plan.format]

    @property
    def on_withdrawing(self) -> str:
        """What a player should know before they withdraw."""
        if not self.rounds:
            return "You can enter again."
        if self.plan.format == "swiss":
            return (
                "You resign a game that you are playing. You keep your points, and can come back"
                " for a later round."
            )
        return (
            "You resign a game that you are playing. If you have played under half your games,"
            " they count for nobody. Otherwise you forfeit the rest. You can come back until you"
            " have missed two rounds."
        )

    def match_of(self, player: int) -> TournamentGame | None:
        """In the latest round."""
        return next((m for m in (self.rounds or [[]])[-1] if player in m.players), None)

    def why_no_entry(self, player: int) -> str | None:
        """For somebody who is not playing in it: why it is too late for them."""
        entered = any(one.entrant == player for one in self.standings)
        return self.no_return.get(player) if entered else self.too_late

    def note_on(self, match: TournamentGame) -> str | None:
        """What a game's row must add, where it gives no point that its result would suggest."""
        if not match.table:
            return None if match.winner else "sits out, with no point"
        if match.neither_came:
            return "neither came, so both forfeit"
        if not self.annulled.isdisjoint(match.players):
            return "counts for nobody, as a player left early"
        return None

    def news_for(self, player: int) -> str | None:
        """For somebody who is playing in it: why this round gives them no point to play for."""
        match = self.match_of(player)
        if self.state != "playing":
            return None
        if player in self.busy:
            return "You were in another game with a short clock, so you miss this round."
        if not match:
            has_played = any(player in one.players for games in self.rounds for one in games)
            last = len(self.rounds) >= self.planned_rounds
            return "You have no game this round." if has_played or last else None
        if not match.table:
            return None if match.winner else "You sit this round out. Only games score."
        if not self.annulled.isdisjoint(match.players):
            return "Your opponent left early, so their games count for nobody."
        return "Your game has no winner." if match.how and not match.winner else None


def view(id: str, tournament: Tournament, names: Mapping[int, str]) -> TournamentView:
    levels = {one.id: one.level for one in tournament.entrants.values() if one.level}
    out = [one for one in tournament.entrants.values() if one.out]
    return TournamentView(
        id,
        Person(tournament.organiser, names[tournament.organiser]),
        tournament.plan,
        tournament.state,
        tournament.paused,
        tournament.over,
        tournament.planned_rounds,
        tournament.round_began,
        tournament.next_round,
        tournament.rounds,
        standings(tournament),
        {one: names[one] for one in tournament.entrants if one in names} | _bot_names(levels),
        levels,
        [one.id for one in tournament.entrants.values() if one.out == "removed"],
        too_late(tournament),
        {one.id: why for one in out if (why := too_late(tournament, one))},
        annulled(tournament),
        tournament.busy,
    )


def standings_csv(shown: TournamentView) -> str:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    rows = csv.writer(text)
    breaks = [f"Tie-break {n}: {words}" for n, words in enumerate(shown.tie_breaks, 1)]
    rows.writerow(["Place", "Name", "Points", "Games", *breaks])
    for one in shown.standings:
        name = _as_text(shown.names[one.entrant])
        rows.writerow([one.place, name, one.points, one.games, *one.tie_breaks])
    return "\ufeff" + text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run `=1+1`, and make a number or a date of `007` or `1-2`."""
    return name if name[0].isalpha() else f"'{name}"


def _bot_names(levels: dict[int, int]) -> dict[int, str]:
    names, seen = {}, Counter[int]()
    for bot, level in levels.items():
        seen[level] += 1
        names[bot] = bot_name(level) + (f" ({seen[level]})" if seen[level] > 1 else "")
    return names
