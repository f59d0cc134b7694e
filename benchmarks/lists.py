"""The time to read a list of 10 leagues and of 300, and a tournament of 10 and of 200.

Each tournament is in its fifth round. A small hall and a large one are read in turn, by HTTP,
with nothing changing meanwhile. A figure is the median of five runs, each the median of 41 reads.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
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

_RUNS, _READS, _ROUNDS = 5, 41, 5
_PATHS = {
    "tournament_page": "tournaments/{code}/page",
    "tournament_whole": "tournaments/{code}",
    "leagues_all": "leagues",
    "leagues_first_ten": "leagues?most=10",
    "leagues_page": "league-list?rows=20",
}


def measure(folder: Path) -> dict[str, float]:
    with ExitStack() as stack:
        halls = [
            stack.enter_context(_hall(folder / "small", leagues=10, entrants=10)),
            stack.enter_context(_hall(folder / "large", leagues=300, entrants=200)),
        ]
        return uvloop.run(_compare(halls))


@contextmanager
def _hall(home: Path, leagues: int, entrants: int) -> Iterator[tuple[list[Browser], str]]:
    """An entrant's browser for each run, so that none meets a rate limit, and the code."""
    os.environ["ATOLL_HOME"] = str(home)
    with closing(LocalData().database()) as database:
        accounts = new_accounts(database, [f"Guest {n}" for n in range(entrants + 1)])
        organiser, *field = (actor.id for actor, _ in accounts)
        code = _swiss(database, organiser, field)
        with serve() as server:
            _add_leagues(database, leagues)
            tokens = [token for _, token in accounts[1 : _RUNS + 1]]
            yield [Browser(server.port, cookie) for cookie in cookies(tokens)], code


async def _compare(halls: list[tuple[list[Browser], str]]) -> dict[str, float]:
    figures = {}
    for name, path in _PATHS.items():
        runs = []
        for run in range(_RUNS):
            asked = [(browsers[run], path.format(code=code)) for browsers, code in halls]
            pairs = [[await _milliseconds(*one) for one in asked] for _ in range(_READS)]
            runs.append([median(times) for times in zip(*pairs, strict=True)])
        ratios = [large / small for small, large in runs]
        figures[f"{name}_small_ms"], figures[f"{name}_large_ms"] = map(
            median, zip(*runs, strict=True)
        )
        for end, of in ("", median), ("_least", min), ("_most", max):
            figures[f"{name}_ratio{end}"] = of(ratios)
    for browsers, _ in halls:
        for browser in browsers:
            browser.close()
    return figures


async def _milliseconds(browser: Browser, path: str) -> float:
    began = time.perf_counter()
    await browser.fetch(f"api/v1/{path}")
    return (time.perf_counter() - began) * 1000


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
