"""A Swiss of 200 in five rounds, with a projector, 20 watchers, and a bystander's game beside it.

Everybody has a page open, and goes between the tournament's and their table's as a browser does.
`ATOLL_NODES=2` spreads them over two nodes on PostgreSQL, and `ATOLL_PLAYERS` and `ATOLL_ROUNDS`
shorten the run.
"""

import asyncio
import gc
import multiprocessing
import os
import time
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import uvloop

from atoll.server.tuning import raise_file_limit
from benchmarks.pages import Browser, PageTraffic, Tab, cookies
from benchmarks.traffic import Server, enrol, serve
from tests.support.postgres import Cluster

_ENTRANTS = int(os.environ.get("ATOLL_PLAYERS", 200))
_ROUNDS = int(os.environ.get("ATOLL_ROUNDS", 5))
_NODES = int(os.environ.get("ATOLL_NODES", 1))
_WATCHERS = 20
_LINGER_SECONDS = 6
"""A table's page stays this long after its game."""
_PAUSE_SECONDS = _LINGER_SECONDS + 1
"""So that everybody is back on the tournament's page when the next round begins."""
_SUMMONS_SECONDS = 0.15
_THINKING_SECONDS = 0.25, 0.75
_BYSTANDERS_PAUSE = 0.05
_LONGEST_RUN = 600


def measure(folder: Path) -> dict[str, float]:
    raise_file_limit()
    with ExitStack() as stack:
        if _NODES > 1:
            cluster = stack.enter_context(closing(Cluster(durable=True)))
            os.environ["ATOLL_DB"] = cluster.new_database()
        tokens = enrol(2 + 1 + _WATCHERS + _ENTRANTS)
        nodes = [stack.enter_context(serve()) for _ in range(_NODES)]
        everybody = cookies(tokens)
        # In a process of their own, or the other clients' work would count against the server.
        ours, theirs = multiprocessing.Pipe()
        bystanders = multiprocessing.get_context("fork").Process(
            target=lambda: uvloop.run(_stand_by(nodes[0], everybody[:2], theirs)), daemon=True
        )
        bystanders.start()
        stack.callback(bystanders.kill)
        gc.disable()
        figures = uvloop.run(_Swiss(nodes, everybody[2:], ours).run())
        ours.send("stop")
        if not ours.poll(60):
            raise RuntimeError("The bystanders' game failed.")
        delays = sorted(ours.recv())
    return {
        "bystander_moves": len(delays),
        "bystander_p50_ms": median(delays),
        "bystander_p99_ms": delays[int(len(delays) * 0.99)],
        "bystander_worst_ms": delays[-1],
        **figures,
    }


async def _stand_by(server: Server, pair: list[str], orders: Connection) -> None:
    traffic = PageTraffic(server, pause=_BYSTANDERS_PAUSE)
    async with asyncio.timeout(_LONGEST_RUN), asyncio.TaskGroup() as group:
        playing = group.create_task(traffic.pair(pair))
        await asyncio.to_thread(orders.recv)
        traffic.delays.clear()
        await asyncio.to_thread(orders.recv)
        playing.cancel()
    orders.send(traffic.delays)


class _Swiss:
    def __init__(self, nodes: list[Server], people: list[str], bystanders: Connection) -> None:
        self._nodes, self._bystanders, self._rng = nodes, bystanders, Random(1)
        self._browsers = [Browser(nodes[n % len(nodes)].port, one) for n, one in enumerate(people)]
        self._code, self._moves = "", 0
        # By round: when each entrant heard of their game, had its board, and saw it end.
        self._told, self._seated, self._ended = (defaultdict[int, list[float]](list) for _ in "123")

    async def run(self) -> dict[str, float]:
        organiser, *others = self._browsers
        plan = {"name": "Cup", "board": "3x3", "clock": 60, "pause": _PAUSE_SECONDS}
        made = await self._command(organiser, "create_tournament", rounds=_ROUNDS, **plan)
        self._code = code = made["tournament"]
        async with asyncio.timeout(_LONGEST_RUN), asyncio.TaskGroup() as group:
            looking = [await Tab.projector(organiser, code), await Tab.tournament(organiser, code)]
            looking += [await Tab.tournament(one, code) for one in others[:_WATCHERS]]
            for browser in others[_WATCHERS:]:
                tab = await Tab.tournament(browser, code)
                await tab.send(do="enter_tournament", tournament=code)
                group.create_task(self._take_part(tab))
            await asyncio.sleep(1)
            self._bystanders.send("start")
            began, cpu = time.perf_counter(), self._cpu_seconds()
            await self._command(organiser, "start_tournament", tournament=code)
            await looking[0].until(lambda: looking[0].page["state"] == "over")
        seconds, cpu = time.perf_counter() - began, self._cpu_seconds() - cpu
        assert all(len(self._ended[n]) == _ENTRANTS for n in range(_ROUNDS)), "a game was missed"
        due = [began, *(max(self._ended[n]) + _PAUSE_SECONDS for n in range(_ROUNDS - 1))]
        told, seated = (
            [max(times[n]) - at for n, at in enumerate(due)] for times in (self._told, self._seated)
        )
        return {
            "entrants": _ENTRANTS,
            "nodes": _NODES,
            "all_told_of_pairing_median_s": median(told),
            "all_told_of_pairing_worst_s": max(told),
            "all_at_their_boards_median_s": median(seated),
            "all_at_their_boards_worst_s": max(seated),
            "moves": self._moves,
            "seconds": seconds,
            "server_cpu_s": cpu,
            "megabytes": max(node.megabytes for node in self._nodes),
        }

    async def _take_part(self, tab: Tab) -> None:
        played = ""

        def summons() -> Any:
            return next((e["table"] for e in tab.inbox if e["begun"] and e["table"] != played), "")

        for round in range(_ROUNDS):
            table = await tab.until(summons)
            self._told[round].append(time.perf_counter())
            await asyncio.sleep(_SUMMONS_SECONDS)
            tab.leave()
            tab, played = await Tab.table(tab.browser, table), table
            self._seated[round].append(time.perf_counter())
            await self._play(tab)
            self._ended[round].append(time.perf_counter())
            with suppress(TimeoutError):
                await asyncio.wait_for(tab.until(summons), _LINGER_SECONDS)
            if not summons():
                tab.leave()
                tab = await Tab.tournament(tab.browser, self._code)

    async def _play(self, tab: Tab) -> None:
        table = await tab.sees(0)
        seat = [one["player"] for one in table["seats"]].index(tab.me) + 1
        while turn := table["position"]["turn"]:
            if turn == seat:
                await asyncio.sleep(self._rng.uniform(*_THINKING_SECONDS))
                free = [
                    f"{'ABC'[row]}{column}"
                    for row, owners in enumerate(table["position"]["owner"])
                    for column, owner in enumerate(owners)
                    if owner in (0, seat)
                ]
                await tab.send(do="place", table=table["id"], square=self._rng.choice(free))
                self._moves += 1
            table = await tab.sees(table["n"] + 1)

    async def _command(self, browser: Browser, do: str, **fields: object) -> Any:
        return await browser.api("commands", {"do": do, "id": do, **fields})

    def _cpu_seconds(self) -> float:
        return sum(node.cpu_seconds for node in self._nodes)
