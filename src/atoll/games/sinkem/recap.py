"""What is told of finished seasons: who won, how the race went, and who earned an honour.

All of it comes from the shots, which are public. Players are named by id, so that none of it
changes with a name.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import ceil
from statistics import median
from typing import Literal, NamedTuple

from atoll.games.refusal import Refusal
from atoll.games.sinkem import views
from atoll.games.sinkem.events import Ended, Ending, Fired
from atoll.games.sinkem.season import Season, points
from atoll.games.sinkem.views import NoResult as NoResult
from atoll.language import gettext

MOST_STEPS = 30
"""Of a race, however long the season."""
FEWEST_DATES = 4
"""A race with fewer is measured in shots."""
FEWEST_SHOTS_FOR_AIM = 10
SHORTEST_STREAK = 3
SMALLEST_CLIMB = 2
MOST_SHARING = 3
"""An honour that more would share is none."""

HonourKind = Literal["best_aim", "most_sunk", "longest_streak", "first_sinking", "comeback"]


class Finisher(NamedTuple):
    player: int
    level: int
    """A bot's, or 0."""
    score: int
    place: int


@dataclass(frozen=True)
class SeasonResult:
    season: int
    first_day: date
    last_day: date
    """Of its shots, as they were dated then. With none, both are the day on which it opened."""
    shots: int
    ending: Ending
    no_result: NoResult | None
    ranking: tuple[Finisher, ...]

    @property
    def winners(self) -> list[Finisher]:
        return [] if self.no_result else [one for one in self.ranking if one.place == 1]


class RaceStep(NamedTuple):
    shots: int
    """How many had been fired."""
    day: date
    scores: dict[int, int]


class Race(NamedTuple):
    by: Literal["day", "shot"]
    steps: list[RaceStep]


class Feat(NamedTuple):
    """What one player did: so many hits out of so many shots, say."""

    player: int
    amount: int
    out_of: int


class Honour(NamedTuple):
    kind: HonourKind
    feats: list[Feat]
    """Several if they share it."""


@dataclass(frozen=True)
class Recap:
    result: SeasonResult
    race: Race
    honours: list[Honour]
    shots_for_aim: int
    """The fewest that a player must have fired to be considered for the best aim."""
    shots_left_out: int = 0
    """Those that were fired at a fleet whose points were taken back. They are in nobody's tally."""


class Career(NamedTuple):
    """One player's seasons in a league, added up."""

    player: int
    level: int
    wins: int
    seasons: int
    points: int
    place: int


def check_ended(season: Season) -> Ended:
    if not season.ended:
        why = gettext(
            "Season '{number}' is still being played, so it has no recap yet.", number=season.number
        )
        raise Refusal("season_running", why)
    return season.ended


def result(season: Season) -> SeasonResult:
    ended = check_ended(season)
    board = views.scoreboard(season)
    # A shot may be dated by a wrong clock that was put back later, but none came after the end.
    days = [
        calendar.date_at(min(pick(shot.at for shot in shots), ended.at))
        for calendar, shots in season.shots_by_calendar()
        for pick in (min, max)
    ] or [season.calendar.local(min(season.calendar.opened, ended.at)).date()]
    return SeasonResult(
        season.number,
        min(days),
        max(days),
        len(season.shots),
        ended.why,
        board.no_result,
        tuple(Finisher(one.player, one.level, one.score, one.place) for one in board.ranking),
    )


def recap(season: Season) -> Recap:
    """A season with no result has no race and no honours."""
    outcome = result(season)
    if outcome.no_result:
        return Recap(outcome, Race("shot", []), [], FEWEST_SHOTS_FOR_AIM)
    fired: dict[int, list[Fired]] = {one.player: [] for one in outcome.ranking}
    for shot in season.shots:
        if counts(season, shot):
            fired[shot.shooter].append(shot)
    # Half of what is usual here, so that one lucky day does not beat a whole season's shooting.
    usual = median([len(shots) for shots in fired.values() if shots] or [0])
    enough = max(FEWEST_SHOTS_FOR_AIM, ceil(usual / 2))
    earned: dict[HonourKind, list[Feat]] = {
        "best_aim": _best_aim(fired, enough),
        "most_sunk": _most_sunk(fired),
        "longest_streak": _longest_streak(fired),
        "first_sinking": _first_sinking(season),
        "comeback": _comeback(season, outcome.ranking),
    }
    most = min(MOST_SHARING, len(fired) - 1)
    honours = [Honour(kind, feats) for kind, feats in earned.items() if 0 < len(feats) <= most]
    left_out = sum(shot.target in season.voided for shot in season.shots)
    return Recap(outcome, _race(season), honours, enough, left_out)


def careers(results: Iterable[SeasonResult]) -> list[Career]:
    """By seasons won, then by points. A season with no result counts for nothing."""
    totals: dict[int, Career] = {}
    for season in results:
        for player, level, score, place in () if season.no_result else season.ranking:
            _, _, wins, seasons, scored, _ = totals.get(player, (0, 0, 0, 0, 0, 0))
            wins += place == 1
            totals[player] = Career(player, level, wins, seasons + 1, scored + score, 0)
    places = _places({one.player: (one.wins, one.points) for one in totals.values()})
    return [totals[player]._replace(place=place) for player, place in places.items()]


def counts(season: Season, shot: Fired) -> bool:
    """Not if its shooter was removed, or its target was and the points went too."""
    return shot.shooter in season.captains and shot.target not in season.voided


def _scores_after(season: Season, marks: Iterable[int]) -> Iterator[dict[int, int]]:
    scores, done = dict.fromkeys(season.captains, 0), 0
    for mark in marks:
        for shot in season.shots[done:mark]:
            if shot.hit and counts(season, shot):
                scores[shot.shooter] += points(shot)
        done = mark
        yield dict(scores)


def _race(season: Season) -> Race:
    runs = season.shots_by_calendar()
    days = [calendar.date_at(shot.at) for calendar, shots in runs for shot in shots]
    total = len(days)
    day_ends = [n for n in range(1, total + 1) if n == total or days[n] != days[n - 1]]
    by_day = len(day_ends) >= FEWEST_DATES
    every = day_ends if by_day else range(1, total + 1)
    steps = min(MOST_STEPS, len(every))
    marks = [every[step * len(every) // steps - 1] for step in range(1, steps + 1)]
    scores = zip(marks, _scores_after(season, marks), strict=True)
    return Race("day" if by_day else "shot", [RaceStep(n, days[n - 1], s) for n, s in scores])


def _best_aim(fired: Mapping[int, list[Fired]], enough: int) -> list[Feat]:
    feats = [
        Feat(player, sum(shot.hit for shot in shots), len(shots))
        for player, shots in fired.items()
        if len(shots) >= enough
    ]
    shares = [Fraction(feat.amount, feat.out_of) for feat in feats]
    best = max(shares, default=0)
    return [feat for feat, share in zip(feats, shares, strict=True) if share == best > 0]


def _most_sunk(fired: Mapping[int, list[Fired]]) -> list[Feat]:
    sunk = Counter(shot.shooter for shots in fired.values() for shot in shots if shot.sunk)
    return _greatest([Feat(player, ships, sunk.total()) for player, ships in sunk.items()], 1)


def _longest_streak(fired: Mapping[int, list[Fired]]) -> list[Feat]:
    feats = []
    for player, shots in fired.items():
        run = longest = 0
        for shot in shots:
            run = run + 1 if shot.hit else 0
            longest = max(longest, run)
        feats.append(Feat(player, longest, len(shots)))
    return _greatest(feats, SHORTEST_STREAK)


def _first_sinking(season: Season) -> list[Feat]:
    """If that shot no longer counts, nobody else's was the first."""
    for number, shot in enumerate(season.shots, 1):
        if shot.sunk:
            return [Feat(shot.shooter, number, len(season.shots))] if counts(season, shot) else []
    return []


def _comeback(season: Season, ranking: Sequence[Finisher]) -> list[Feat]:
    (halfway,) = map(_places, _scores_after(season, [len(season.shots) // 2]))
    feats = [Feat(p, halfway[p] - place, halfway[p]) for p, _, _, place in ranking]
    return _greatest(feats, SMALLEST_CLIMB)


def _greatest(feats: list[Feat], least: int) -> list[Feat]:
    best = max((feat.amount for feat in feats), default=0)
    return [feat for feat in feats if feat.amount == best >= least]


def _places(merits: Mapping[int, int] | Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """Best first. Equals share a place.

    >>> _places({7: 3, 8: 5, 9: 5})
    {8: 1, 9: 1, 7: 3}
    """
    first_with: dict[Hashable, int] = {}
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    return {player: first_with.setdefault(merits[player], n) for n, player in enumerate(ranked, 1)}
