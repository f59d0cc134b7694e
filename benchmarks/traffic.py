"""A server on loopback, and pairs of programs that play on it. `pages` has people's clients."""

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

import psutil
from msgspec import json
from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from atoll.bots import warm_up
from atoll.games.atoms.history import History
from atoll.local.data import LocalData
from tests.support.accounts import new_accounts

_ATOLL = "atoll", "serve", "--port", "0", "--ssh-port", "0"
_ids = count()


def random_game(rng: Random) -> History:
    history = History.new()
    while history.game.turn:
        history = history.play(rng.choice(history.game.legal_squares()))
    return history


@dataclass
class Server:
    port: int
    ssh_port: int
    process: psutil.Process

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    @property
    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 2**20)


@contextmanager
def serve(module: Sequence[str] = _ATOLL) -> Iterator[Server]:
    warm_up.wait()  # Or the server would be measured beside the compiler.
    command = [sys.executable, "-m", *module]
    with (
        (LocalData().home / "server.log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            assert process.stdout
            greeting = process.stdout.readline() + process.stdout.readline()
            web, ssh = map(int, re.findall(r"(?::|-p )(\d+)", greeting))
            yield Server(web, ssh, psutil.Process(process.pid))
        finally:
            process.kill()


def enrol(players: int) -> list[str]:
    """Tokens of new accounts. They are made directly, since one address may not sign up so many."""
    with closing(LocalData().database()) as database:
        made = new_accounts(database, [f"Guest {next(_ids)}" for _ in range(players)])
    return [token for _, token in made]


class Player(WSListener):
    """One socket."""

    transport: WSTransport

    def __init__(self) -> None:
        self._replies: dict[str, asyncio.Future[Any]] = {}
        self._wanted: tuple[int, asyncio.Future[Any]] | None = None
        self._table: Any = None

    @classmethod
    async def connect(cls, server: Server, token: str) -> "Player":
        player, url = cls(), f"ws://127.0.0.1:{server.port}/api/v1/socket"
        player.transport, _ = await ws_connect(
            lambda: player,
            url,
            extra_headers={"Authorization": f"Bearer {token}"},
            websocket_handshake_timeout=60,
        )
        return player

    def send(self, **request: Any) -> asyncio.Future[Any]:
        request["id"] = str(next(_ids))
        reply = self._replies[request["id"]] = asyncio.get_running_loop().create_future()
        self.transport.send(WSMsgType.TEXT, json.encode(request))
        return reply

    async def sees(self, n: int) -> Any:
        """The table, once event `n` has arrived."""
        if self._table and self._table["n"] >= n:
            return self._table
        self._wanted = n, asyncio.get_running_loop().create_future()
        return await self._wanted[1]

    def leave(self) -> None:
        self.transport.send_close(WSCloseCode.OK)
        self.transport.disconnect()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.hear(json.decode(frame.get_payload_as_memoryview()))

    def hear(self, told: Any) -> None:
        if told["type"] == "table":
            self._table = told["table"]
            if self._wanted and self._table["n"] >= self._wanted[0]:
                (_, seen), self._wanted = self._wanted, None
                if not seen.done():
                    seen.set_result(self._table)
        elif told["type"] == "reply" and not (reply := self._replies.pop(told["id"])).done():
            if told["ok"]:
                reply.set_result(told)
            else:
                reply.set_exception(RuntimeError(told["message"]))


@dataclass
class Traffic:
    server: Server
    pause: float = 0
    """The mean time between a table's moves."""
    rng: Random = field(default_factory=lambda: Random(1))
    delays: list[float] = field(default_factory=list)
    """For each move, milliseconds from sending it until the opponent had it."""
    ready: asyncio.Event | None = None
    """If there is one, nobody moves until it is set."""
    seated: int = 0
    games: int = 0

    async def pair(self, tokens: list[str], opening: Sequence[str] = ()) -> None:
        """Game after game, each at a new table and on new connections."""
        while True:
            players = [await Player.connect(self.server, token) for token in tokens]
            try:
                table = (await players[0].send(do="create_table", opening=opening))["table"]
                await asyncio.gather(*(one.send(do="watch", table=table) for one in players))
                await players[1].send(do="sit", table=table)
                self.seated += 1
                if self.ready:
                    await self.ready.wait()
                await self._play(players, await players[0].sees(2))
            finally:
                for one in players:
                    one.leave()
            self.games, tokens, opening = self.games + 1, tokens[::-1], ()

    async def _play(self, players: list[Player], table: Any) -> None:
        due = time.perf_counter() + self.pause * self.rng.random()
        while seat := table["position"]["turn"]:
            if self.pause:
                await asyncio.sleep(due - time.perf_counter())
                due += self.pause
            owners, at = table["position"]["owner"], self.rng.randrange(64)
            while owners[at // 8][at % 8] not in (0, seat):
                at = self.rng.randrange(64)
            sent, square = time.perf_counter(), f"{'ABCDEFGH'[at // 8]}{at % 8}"
            reply = players[seat - 1].send(do="place", table=table["id"], square=square)
            table = await players[2 - seat].sees(table["n"] + 1)
            self.delays.append((time.perf_counter() - sent) * 1000)
            await reply

    async def measure(self, seconds: float) -> dict[str, float]:
        self.delays.clear()
        began, cpu, games = time.perf_counter(), self.server.cpu_seconds, self.games
        await asyncio.sleep(seconds)
        delays, taken = sorted(self.delays), time.perf_counter() - began
        return {
            "moves_per_s": len(delays) / taken,
            "p50_ms": delays[len(delays) // 2],
            "p99_ms": delays[int(len(delays) * 0.99)],
            "worst_ms": delays[-1],
            "server_cpu_ms_per_move": (self.server.cpu_seconds - cpu) * 1000 / len(delays),
            "games": self.games - games,
            "megabytes": self.server.megabytes,
        }
