"""The longest that each of the hall's largest jobs holds the write lock, and the event loop.

The league has 1,000 fleets, 80,000 shots and a webhook, and the Swiss has 200 entrants. Each figure
is the median of three runs, each in a new hall that is otherwise idle.
"""

import asyncio
import gc
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from statistics import median

import uvloop

from atoll.games.atoms.online.terms import Terms
from atoll.games.square import Square
from atoll.games.tournaments.events import Plan
from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.hall.runtime.limits import Rate
from atoll.server.tuning import favour_threads
from atoll.store.database import Connection
from atoll.store.sqlite import SQLite
from benchmarks import league
from tests.support.accounts import new_accounts

_RUNS, _ENTRANTS = 3, 200
_TICK_SECONDS = 0.001


class _Timed(SQLite):
    longest = 0.0

    @contextmanager
    def write(self, lock: int | None = 0) -> Iterator[Connection]:
        with super().write(lock) as connection:
            began = time.perf_counter()
            yield connection
        self.longest = max(self.longest, time.perf_counter() - began)


def measure(folder: Path) -> dict[str, float]:
    favour_threads()
    times: dict[str, list[float]] = defaultdict(list)
    for run in range(_RUNS):
        with closing(_Timed(folder / f"{run}.db")) as database:
            # Other ids each time, since the process remembers how it paired a field.
            new_accounts(database, [f"Bystander {number}" for number in range(run)])
            league.build(database)
            gc.collect()
            gc.disable()  # As a server has it.
            uvloop.run(_Jobs(database, times).run())
    return {name: 1000 * median(seconds) for name, seconds in times.items()}


class _Jobs:
    def __init__(self, database: _Timed, times: dict[str, list[float]]) -> None:
        self._database, self._times, self._hall = database, times, Hall(database)
        self._hall.limits.organising = Rate(str, 1000, 1)

    async def run(self) -> None:
        await self._swiss()
        await self._league()

    async def _swiss(self) -> None:
        names = [f"Guest {number}" for number in range(_ENTRANTS + 1)]
        organiser, *entrants = (actor for actor, _ in new_accounts(self._database, names))
        hall, by_id = self._hall, {one.id: one for one in entrants}
        code = await hall.tournaments.create(
            organiser, Plan("Cup", "swiss", 5, Terms("3x3", 600), 0, chat=True)
        )
        for one in entrants:
            await hall.tournaments.enter(one, code)
        async with self._timing("swiss_starts"):
            await hall.tournaments.start(organiser, code)
        for game in (await hall.tournaments.get(organiser, code)).rounds[0]:
            for player, square in zip(game.players * 2, ("A0", "A1", "A0"), strict=False):
                await hall.tables.place(by_id[player], game.table or "", Square.parse(square))
        async with self._timing("round_counted_and_next_paired"):
            await hall.scheduler.run_once()
        assert len((await hall.tournaments.get(organiser, code)).rounds) == 2
        async with self._timing("swiss_ended_in_mid_round"):
            await hall.tournaments.end(organiser, code)
            await hall.scheduler.run_once()

    async def _league(self) -> None:
        hall = self._hall
        async with self._timing("league_first_opened"):
            id = (await hall.leagues.queries.listing(OPERATOR))[0].id
        # Nothing is sent, since the outbox doesn't run.
        await hall.webhooks.set(OPERATOR, id, "http://127.0.0.1/hook", "ntfy")
        async with self._timing("ban"):
            await hall.accounts.admin.ban(OPERATOR, "Player 1")
        async with self._timing("season_ends"):
            await hall.leagues.organising.end_season(OPERATOR, id)
        async with self._timing("season_rated_and_posted"):
            await hall.leagues.seasons.tell_of_finished()
        async with self._timing("account_deleted"):
            await hall.personal_data.delete_for(OPERATOR, "Player 2")

    @asynccontextmanager
    async def _timing(self, job: str) -> AsyncIterator[None]:
        ticks = [time.perf_counter()]

        async def tick() -> None:
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                ticks.append(time.perf_counter())

        self._database.longest, ticking = 0, asyncio.create_task(tick())
        yield
        ticking.cancel()
        ticks.append(time.perf_counter())
        self._times[f"{job}_lock_ms"].append(self._database.longest)
        self._times[f"{job}_loop_ms"].append(max(map(float.__sub__, ticks[1:], ticks)))
