"""200 SSH players, each pressing two keys a second, against a real `atoll serve`.

Half play Atoms at 50 tables, and half aim and fire in one league. The time is from a key to the
output that answers it, so it includes this process's own delay in reading.
"""

import asyncio
import os
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

import asyncssh
import psutil

from atoll.games.atoms.game import Game
from atoll.games.square import Square
from atoll.terminal.ui.keys import moved
from benchmarks.traffic import serve

CONNECTIONS = 200
SECONDS = 30
_KEYS_A_SECOND = 2
_KEYS_A_MOVE, _KEYS_A_SHOT = 4, 60
_ARROWS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
_CURSOR = "╔"


class _Screen(asyncssh.SSHClientSession[str]):
    def __init__(self) -> None:
        self.seen, self._arrived = "", asyncio.Event()

    def connection_made(self, channel: asyncssh.SSHClientChannel[str]) -> None:
        self._channel = channel

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self.seen += data
        self._arrived.set()

    async def press(self, keys: str, answer: str) -> float:
        self.seen, began = "", time.perf_counter()
        self._channel.write(keys)
        await self.see(answer)
        return time.perf_counter() - began

    async def see(self, answer: str) -> None:
        async with asyncio.timeout(60):
            while not (self.seen and answer in self.seen):
                self._arrived.clear()
                await self._arrived.wait()


@dataclass
class _Table:
    game: Game = field(default_factory=Game.new)


def _beats(rng: Random) -> Iterator[float]:
    """The pauses that keep keys on schedule, from a random first moment."""
    first = time.perf_counter() + rng.random() / _KEYS_A_SECOND
    for key in range(SECONDS * _KEYS_A_SECOND):
        yield first + key / _KEYS_A_SECOND - time.perf_counter()


def _step(cursor: Square, side: int, rng: Random) -> tuple[Square, str]:
    steps = [(moved(cursor, arrow, side, side), keys) for arrow, keys in _ARROWS.items()]
    return rng.choice([step for step in steps if step[0] != cursor])


async def _play_atoms(screen: _Screen, table: _Table, seat: int, rng: Random) -> list[float]:
    cursor, aimed_at, times = Square(0, 0), None, []
    for number, pause in enumerate(_beats(rng)):
        await asyncio.sleep(pause)
        game = table.game
        # The arrow before it has skipped any cascade, which would otherwise take the Enter.
        due = not number % _KEYS_A_MOVE and game is aimed_at and game.turn == seat
        if due and cursor in game.legal_squares() and (after := game.place(cursor)[0]).turn:
            times.append(await screen.press("\r", ""))
            table.game = after
        else:
            cursor, keys = _step(cursor, 8, rng)
            times.append(await screen.press(keys, _CURSOR))
            aimed_at = game
    return times


async def _play_sinkem(screen: _Screen, rng: Random) -> list[float]:
    sights, times, firing = Square(4, 4), [], rng.randrange(_KEYS_A_SHOT)
    for number, pause in enumerate(_beats(rng)):
        await asyncio.sleep(pause)
        if number % _KEYS_A_SHOT == firing:
            times.append(await screen.press("\r", f"at {sights}"))
        else:
            sights, keys = _step(sights, 10, rng)
            times.append(await screen.press(keys, _CURSOR))
    return times


async def open_screen(stack: AsyncExitStack, port: int, name: str) -> _Screen:
    key = asyncssh.generate_private_key("ssh-ed25519")
    connecting = asyncssh.connect(
        "127.0.0.1", port, username=name, client_keys=[key],
        known_hosts=None, config=None, agent_path=None, gss_host=None,
        encryption_algs="aes128-ctr",  # OpenSSH 9.2 picks this, and it costs more than GCM.
    )  # fmt: skip
    connection = await stack.enter_async_context(connecting)
    _, screen = await connection.create_session(
        _Screen, term_type="xterm-256color", term_size=(80, 24)
    )
    assert isinstance(screen, _Screen)
    await screen.see("Welcome")
    return screen


async def _run(port: int, server: psutil.Process) -> dict[str, float]:
    async with AsyncExitStack() as stack:
        connect = partial(open_screen, stack, port)
        await connect("First")
        before = server.memory_info().rss
        screens = [await connect(f"Player {n:03}") for n in range(CONNECTIONS)]
        half, plays = CONNECTIONS // 2, []
        for host, guest in zip(screens[:half:2], screens[1:half:2], strict=True):
            await host.press("12\r", "Its id is")
            name = re.findall(r"/t/(\w+)", host.seen)[0]
            await guest.press(f"13{name}\r", "to move")
            table = _Table()
            plays += [
                _play_atoms(s, table, n, Random(name * n)) for n, s in ((1, host), (2, guest))
            ]
        for screen in screens[half:]:
            await screen.press("21r\ry", "View an enemy")
        for number, screen in enumerate(screens[half:]):
            await screen.press(f"1/{half + (number + 1) % half}\r{_ARROWS['up']}", _CURSOR)
            plays.append(_play_sinkem(screen, Random(number)))
        spent, began = sum(server.cpu_times()[:2]), time.perf_counter()
        times = [seconds * 1000 for own in await asyncio.gather(*plays) for seconds in own]
        elapsed = time.perf_counter() - began
        return {
            "connections": CONNECTIONS,
            "keys_a_second": len(times) / elapsed,
            "key_to_screen_p50_ms": statistics.median(times),
            "key_to_screen_p99_ms": statistics.quantiles(times, n=100)[98],
            "key_to_screen_worst_ms": max(times),
            "megabytes_a_connection": (server.memory_info().rss - before) / 2**20 / CONNECTIONS,
            "server_megabytes": server.memory_info().rss / 2**20,
            "server_threads": server.num_threads(),
            "server_cores_used": (sum(server.cpu_times()[:2]) - spent) / elapsed,
            "load_average": psutil.getloadavg()[0],
            "cores": os.cpu_count() or 0,
        }


def measure(folder: Path) -> dict[str, float]:
    with serve() as server:
        return asyncio.run(_run(server.ssh_port, server.process))
