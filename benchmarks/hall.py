"""Fifty games at full speed, on one Atoll process with SQLite and then on boardgame.io.

The baseline keeps its games in memory, and needs Node.js and npm.
"""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import uvloop

from benchmarks.traffic import Server, Traffic, enrol, serve

_TABLES = 50
_WARM_UP, _SECONDS = 2, 10


def measure(folder: Path) -> dict[str, float]:
    baseline = shutil.copytree(Path(__file__).with_name("boardgame-io"), folder / "baseline")
    npm = ["npm", "install", "--silent", "--no-audit", "--no-fund"]
    subprocess.run(npm, cwd=baseline, check=True, stdout=subprocess.DEVNULL)
    ours = at_full_speed()
    printed = subprocess.check_output(
        ["node", "bench.js", str(_TABLES), "default"],
        cwd=baseline,
        env=os.environ | {"NODE_ENV": "production"},
    )
    theirs = json.loads(printed.splitlines()[-1])
    return {
        "ratio": ours["moves_per_s"] / theirs["movesPerS"],
        **ours,
        "baseline_moves_per_s": theirs["movesPerS"],
        "baseline_p50_ms": theirs["p50"],
        "baseline_p99_ms": theirs["p99"],
        "baseline_server_cpu_ms_per_move": theirs["serverCpuMsPerMove"],
    }


def at_full_speed() -> dict[str, float]:
    async def play(server: Server) -> dict[str, float]:
        traffic = Traffic(server)
        async with asyncio.TaskGroup() as group:
            pairs = [group.create_task(traffic.pair(tokens[n::_TABLES])) for n in range(_TABLES)]
            await asyncio.sleep(_WARM_UP)
            figures = await traffic.measure(_SECONDS)
            for pair in pairs:
                pair.cancel()
        return figures

    tokens = enrol(2 * _TABLES)
    with serve() as server:
        return uvloop.run(play(server))
