"""A league of 1,000 players with 80,000 shots: opening it in a new process, and firing in it."""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from atoll.games.sinkem import commands
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.store import leagues, players
from atoll.store.database import Database
from atoll.store.players import LOCAL
from atoll.store.sqlite import SQLite

PLAYERS, DAYS = 1000, 16


def build(database: Database, fleets: int = PLAYERS) -> None:
    """Sixteen days in which everyone fires five legal shots, and nobody is sunk."""
    rng, now = Random(1), time.time() - (DAYS + 1) * 86400
    opened = commands.first_season(Options(), now)
    season = Season(opened)
    log: list[Event] = []

    def happen(events: list[Event]) -> None:
        season.apply(events)
        log.extend(events)

    with database.write() as connection:
        league = leagues.add(connection, "main", opened)
        aims = {}
        for number in range(fleets):
            player, fleet = players.add(connection, f"Player {number}", LOCAL), Fleet.random(rng)
            season.names[player.id] = player.name
            happen(commands.join(season, now, player.id, fleet))
            spared = SQUARES[fleet.chart.index("1")]
            aims[player.id] = rng.sample([s for s in SQUARES if s != spared], 99)
        ids = list(aims)
        for turn in range(DAYS * 5):
            for number, shooter in enumerate(ids):
                target = ids[(number + turn + 1) % fleets]
                moment = now + turn // 5 * 86400
                happen(commands.fire(season, moment, shooter, target, aims[target].pop()))
        leagues.append(connection, leagues.season_logs(connection, league.id)[0], 1, log)


def measure(folder: Path) -> dict[str, float]:
    from benchmarks.screens import atoll, seconds_to

    with closing(SQLite(folder / "atoll.db")) as database:
        build(database)
        start = "shots left", "sinkem", "--name", "Player 1"
        first_screen = median(seconds_to(*start) for _ in range(7))
        with atoll(*start[1:]) as screen:
            screen.wait_for(start[0])
            megabytes = screen.peak_megabytes()
        opening, shots = asyncio.run(_fire(Hall(database)))
    return {
        "process_start_to_home_screen_s": first_screen,
        "open_s": opening,
        "peak_mb": megabytes,
        "shot_median_ms": median(shots),
        "shot_p99_ms": quantiles(shots, n=100)[98],
    }


async def _fire(hall: Hall) -> tuple[float, list[float]]:
    """The seconds to open the league, and the milliseconds for each shot and its view."""
    leagues, shots, began = hall.leagues, [], time.perf_counter()
    league = (await leagues.queries.listing(OPERATOR))[0].id
    opening = time.perf_counter() - began
    for number in range(200):
        actor = await hall.accounts.local_player(f"Player {number}")
        target = (await leagues.queries.player_named(actor, league, f"Player {number + 500}")).id
        zone = (await leagues.queries.view(actor, league, target)).enemy
        assert zone
        began = time.perf_counter()
        await leagues.fire(actor, league, target, SQUARES[zone.marks.index(".")])
        await leagues.queries.view(actor, league, target)
        shots.append((time.perf_counter() - began) * 1000)
    return opening, shots
