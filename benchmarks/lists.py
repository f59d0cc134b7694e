"""The time to read a list of 10 leagues and of 300, and a tournament of 10 and of 200.

Each tournament is in its fifth round. Times are medians by HTTP, with nothing changing meanwhile.
"""

import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import uvloop

from atoll.games.atoms.online.terms import Terms
from atoll.games.sinkem.commands import first_season
from atoll.games.sinkem.options import Options
from atoll.games.tournaments import commands
from atoll.games.tournaments.commands import Events, Room
from atoll.games.tournaments.events import Plan
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.tournaments.rounds import change, new_code
from atoll.local.data import LocalData
from atoll.store import leagues, tournaments
from atoll.store.database import Database
from benchmarks.pages import Browser, cookies
from benchmarks.traffic import serve
from tests.support.accounts import new_accounts

_READS, _ROUNDS = 41, 5


def measure(folder: Path) -> dict[str, float]:
    figures = {}
    with closing(LocalData().database()) as database:
        accounts = new_accounts(database, [f"Guest {n}" for n in range(201)])
        organiser, *entrants = (actor.id for actor, _ in accounts)
        codes = {size: _swiss(database, organiser, entrants[:size]) for size in (10, 200)}
        with serve() as server:
            read = partial(_milliseconds, server.port, cookies([accounts[1][1]])[0])
            for size, code in codes.items():
                figures[f"tournament_page_{size}_ms"] = read(f"tournaments/{code}/page")
                figures[f"tournament_whole_{size}_ms"] = read(f"tournaments/{code}")
            for size in 10, 300:
                _add_leagues(database, size)
                figures[f"leagues_all_{size}_ms"] = read("leagues")
                figures[f"leagues_first_ten_{size}_ms"] = read("leagues?most=10")
                figures[f"leagues_page_{size}_ms"] = read("league-list?rows=20")
    return figures


def _milliseconds(port: int, cookie: str, path: str) -> float:
    async def read() -> float:
        with closing(Browser(port, cookie)) as browser:
            times = []
            for _ in range(_READS):
                began = time.perf_counter()
                await browser.fetch(f"api/v1/{path}")
                times.append((time.perf_counter() - began) * 1000)
        return median(times)

    return uvloop.run(read())


def _add_leagues(database: Database, total: int) -> None:
    with database.write() as connection:
        for number in range(len(leagues.every(connection)), total):
            leagues.add(connection, f"League {number}", first_season(Options(), time.time()))


def _swiss(database: Database, organiser: int, entrants: list[int]) -> str:
    def enter_all(tournament: Tournament, now: float, _: Room) -> Events:
        return [event for one in entrants for event in commands.enter(tournament, now, one)]

    def decide_round(tournament: Tournament, now: float, _: Room) -> Events:
        results = ((game.table or "", game.players[0]) for game in tournament.undecided)
        return [event for one in results for event in commands.correct(tournament, now, *one)]

    plan, now = Plan("Cup", "swiss", _ROUNDS, Terms("5x5", 86400), 0, chat=True), time.time()
    with database.write() as connection:
        code = new_code(connection)
        tournaments.add(connection, code, commands.create(now, organiser, plan))
        for command in (enter_all, commands.start, *[decide_round] * (_ROUNDS - 1)):
            change(connection, code, now, command)
    return code
