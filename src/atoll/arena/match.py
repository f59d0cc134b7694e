"""Many games at once, and what they add up to."""

import math
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from statistics import fmean, stdev
from typing import Any

from atoll.arena.games import PlayedGame
from atoll.bots.process import BotProcess

Referee = Callable[[int, Sequence[BotProcess]], PlayedGame]

Z_95 = 1.96


class Match:
    """`tables` has a set of contestants for each game that may run at the same time."""

    def __init__(self, referee: Referee, tables: Sequence[Sequence[BotProcess]]) -> None:
        self._referee, self._tables = referee, tables
        self.outcomes: list[PlayedGame] = []

    def play(self, games: int) -> Generator[PlayedGame, None, None]:
        free: SimpleQueue[Sequence[BotProcess]] = SimpleQueue()
        for table in self._tables:
            free.put(table)

        def play_one(number: int) -> PlayedGame:
            table = free.get()
            try:
                outcome = self._referee(number, table)
                return outcome._replace(errors=tuple(one.take_errors() for one in table))
            finally:
                free.put(table)

        pool = ThreadPoolExecutor(len(self._tables))
        try:
            for outcome in pool.map(play_one, range(games)):
                self.outcomes.append(outcome._replace(errors=()))
                yield outcome
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for table in self._tables:
                for contestant in table:
                    contestant.close()
            pool.shutdown()

    def standings(self, as_wins: bool) -> list[dict[str, Any]]:
        """For each contestant, a share of wins or a mean score, with its 95% interval."""
        found = []
        for n, contestant in enumerate(self._tables[0]):
            scores = [outcome.scores[n] for outcome in self.outcomes]
            times = [1000 * t for table in self._tables for t in table[n].times] or [0.0]
            found.append(
                {
                    "name": contestant.program.name,
                    **(share_of_wins(sum(scores), len(scores)) if as_wins else _mean(scores)),
                    "mean_ms": fmean(times),
                    "longest_ms": max(times),
                    "forfeits": Counter(o.forfeits[n] for o in self.outcomes if n in o.forfeits),
                }
            )
        return found


def share_of_wins(wins: int, games: int) -> dict[str, Any]:
    """Wilson's interval, which stays sound near 0 and 100%."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    interval = [max(0, centre - reach), min(1, centre + reach)]
    return {"wins": wins, "share": wins / games, "interval": interval}


def _mean(scores: list[int]) -> dict[str, Any]:
    mean = fmean(scores)
    error = stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else 0.0
    interval = [mean - Z_95 * error, mean + Z_95 * error]
    return {"mean_shots": mean, "standard_error": error, "interval": interval}
