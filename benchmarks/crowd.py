"""5,000 players on a table's page, or `ATOLL_PLAYERS`, each table moving once every two seconds.

The tables begin at every stage of a game, so that cascades, endings and new games are all there.
`ATOLL_SECONDS` lengthens the run.
"""

import asyncio
import gc
import os
from pathlib import Path
from random import Random

import uvloop

from atoll.server.tuning import raise_file_limit
from benchmarks.pages import PageTraffic, cookies
from benchmarks.traffic import Server, enrol, random_game, serve

_TABLES = int(os.environ.get("ATOLL_PLAYERS", 5000)) // 2
_SECONDS = int(os.environ.get("ATOLL_SECONDS", 40))


def measure(folder: Path) -> dict[str, float]:
    async def play(server: Server) -> dict[str, float]:
        players = cookies(tokens)
        traffic, pairs = PageTraffic(server, pause=2, ready=(ready := asyncio.Event())), []
        async with asyncio.timeout(600), asyncio.TaskGroup() as group:
            for n in range(_TABLES):
                playing = traffic.pair(players[n::_TABLES], openings[n % len(openings)])
                pairs.append(group.create_task(playing))
                while traffic.seated < n - 10:
                    await asyncio.sleep(0.01)
            ready.set()
            gc.disable()  # A pause in this process would be counted against the server.
            await asyncio.sleep(4)
            figures = await traffic.measure(_SECONDS)
            for pair in pairs:
                pair.cancel()
        return {"players": 2 * _TABLES, **figures}

    raise_file_limit()
    rng = Random(1)
    tokens, openings = enrol(2 * _TABLES), [_opening(rng) for _ in range(200)]
    with serve() as server:
        return uvloop.run(play(server))


def _opening(rng: Random) -> list[str]:
    steps = random_game(rng).steps
    return [str(step.move) for step in steps[: rng.randrange(len(steps))]]
