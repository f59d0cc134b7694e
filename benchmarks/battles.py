"""How many rounds a battle takes, and whether the order of firing or of joining wins it.

The real rules, with a cheap captain: it follows up hits along their line, and otherwise fires at
random on one colour of the chessboard. It goes for a wounded zone first, or else any.
"""

from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from atoll.games.sinkem import battle, commands, views
from atoll.games.sinkem.events import Joined
from atoll.games.sinkem.fleet import SHIPS, SIDE, SQUARES, Fleet
from atoll.games.sinkem.options import ROUND_SECONDS, Options
from atoll.games.sinkem.season import Season

BATTLES = 1000
SIZES = 2, 3, 5, 10
_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def _line(at: int, down: int, across: int) -> list[int]:
    row, column = divmod(at, SIDE)
    beyond = ((row + down * n, column + across * n) for n in range(1, 5))
    return [r * SIDE + c for r, c in beyond if 0 <= r < SIDE and 0 <= c < SIDE]


_LINES = [[_line(at, *step) for step in _STEPS] for at in range(len(SQUARES))]


class _Knowledge:
    """What everybody knows of one zone."""

    def __init__(self, rng: Random) -> None:
        self._rng, colour = rng, rng.randrange(2)
        self._shot: set[int] = set()
        self._hunt = sorted(
            rng.sample(range(100), 100), key=lambda at: sum(SQUARES[at]) % 2 == colour
        )
        self.wounds: set[int] = set()

    def aim(self) -> int:
        weights: Counter[int] = Counter()
        for hit in self.wounds:
            for way, line in enumerate(_LINES[hit]):
                if line and line[0] not in self._shot:
                    behind = _LINES[hit][way - 2]
                    weights[line[0]] += 10 if behind and behind[0] in self.wounds else 1
        if weights:
            return max(weights, key=lambda at: weights[at] + self._rng.random())
        self.wounds.clear()
        while (at := self._hunt.pop()) in self._shot:
            pass
        return at

    def learn(self, at: int, hit: bool, sunk: int) -> None:
        self._shot.add(at)
        if sunk:
            length = SHIPS[sunk].length - 1
            rests = (set(line[:length]) for line in _LINES[at] if len(line) >= length)
            self.wounds -= next((rest for rest in rests if rest <= self.wounds), set())
        elif hit:
            self.wounds.add(at)


def fight(size: int, rng: Random) -> tuple[int, dict[int, float], dict[int, float]]:
    """Its rounds, and each one's share of the win: by the order of joining, and of firing.

    The quickest and the slowest are drawn once. Each round, the quickest fires all five shots
    first and the slowest last, and the others' shots fall in between in any order.
    """
    season = Season(commands.first_season(Options(round_seconds=ROUND_SECONDS), 0))
    season.names.update({player: str(player) for player in range(size)})
    season.organiser = 0
    season.apply(Joined(0, player, Fleet.random(rng).chart) for player in range(size))
    season.apply(battle.start(season, 0, 0))
    known = {player: _Knowledge(rng) for player in range(size)}
    quickest, slowest = rng.sample(range(size), 2)
    while not season.ended:
        shots = [one.player for one in battle.yet_to_fire(season)] * season.options.shots
        rng.shuffle(shots)
        shots.sort(key=lambda player: (player == slowest) - (player == quickest))
        for shooter in shots:
            if zones := [zone for zone in known if zone != shooter]:
                target = rng.choice([zone for zone in zones if known[zone].wounds] or zones)
                season.apply(
                    commands.fire(season, 0, shooter, target, SQUARES[known[target].aim()])
                )
                shot = season.shots[-1]
                known[target].learn(shot.square, shot.hit, shot.sunk)
                if not season.captains[target].afloat:
                    del known[target]
        season.apply(battle.catch_up(season, 0))
    winners = [one.player for one in views.scoreboard(season).winners]
    shares = dict.fromkeys(winners, 1 / len(winners))
    return season.rounds.number, shares, {0: shares.get(quickest, 0), -1: shares.get(slowest, 0)}


def measure(_: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    for size in SIZES:
        rng = Random(size)
        rounds, by_joining, by_firing = zip(
            *(fight(size, rng) for _ in range(BATTLES)), strict=True
        )
        figures |= {
            f"{size}_rounds_mean": mean(rounds),
            f"{size}_rounds_p95": quantiles(rounds, n=20)[-1],
            f"{size}_shared_percent": 100 * mean(len(one) > 1 for one in by_joining),
            f"{size}_fires_first_wins_percent": 100 * mean(one[0] for one in by_firing),
            f"{size}_fires_last_wins_percent": 100 * mean(one[-1] for one in by_firing),
            f"{size}_joined_first_wins_percent": 100 * mean(one.get(0, 0) for one in by_joining),
            f"{size}_joined_last_wins_percent": 100
            * mean(one.get(size - 1, 0) for one in by_joining),
        }
    return figures
