"""Milliseconds of CPU, in all threads, from a key's bytes to the screen's: means over many keys."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random
from typing import cast

from atoll.games.atoms.history import History
from atoll.games.sinkem.fleet import Fleet
from atoll.local.games import LocalGames
from atoll.store.sqlite import SQLite
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.atoms.local import LocalScreen
from atoll.terminal.ui.painter import Capabilities
from atoll.terminal.ui.session import Session
from tests.support.leagues import OpenLeague, arrive

Flow = Callable[[Session], Awaitable[object]]
_ROUND = ["\x1b[A", "\x1b[D", "\x1b[B", "\x1b[C"]


async def _cost(flow: Flow, size: tuple[int, int], lead_in: str, keys: list[str]) -> float:
    painted = asyncio.Event()
    session = Session(lambda _: painted.set(), size, Capabilities(256, True))
    running = asyncio.create_task(session.run(flow))
    session.feed(lead_in)
    await asyncio.sleep(0.5)
    began = time.process_time()
    for key in keys:
        painted.clear()
        session.feed(key)
        await painted.wait()
    spent = time.process_time() - began
    session.quit()
    await running
    return spent / len(keys) * 1000


def measure(folder: Path) -> dict[str, float]:
    rng, history = Random(1), History.new()
    for _ in range(60):
        history = history.play(rng.choice(history.game.legal_squares()))

    def atoms(start: History) -> Flow:
        game = LocalGames(folder).begin(start)
        return lambda session: session.show(LocalScreen(session, AtomsTools("off"), game))

    with closing(SQLite(folder / "atoll.db")) as database:
        league = OpenLeague(database)
        visits = [arrive(league, f"Player {n}") for n in range(101)]
        for visit in visits[:100]:
            visit.join(Fleet.random(rng))

        def sinkem(player: int) -> Flow:
            return cast(Flow, visits[player].play)

        cases = {
            "atoms_cursor": (atoms(history), "", _ROUND * 100),
            "atoms_move_and_its_file": (atoms(History.new()), "", [" ", "u"] * 100),
            "ship_entry_cursor": (sinkem(100), "\x1b[B\x1b[C", _ROUND * 100),
            "player_list": (sinkem(0), "1", ["\x1b[B", "\x1b[A"] * 200),
            "enemy_aim": (sinkem(0), "1b", _ROUND * 100),
            "whole_new_screen": (atoms(history), "", ["?", "q"] * 100),
        }
        return {
            f"{name}_{size[0]}x{size[1]}_ms": asyncio.run(_cost(flow, size, lead_in, keys))
            for size in ((79, 24), (130, 45))
            for name, (flow, lead_in, keys) in cases.items()
        }
