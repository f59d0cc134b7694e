"""Play that the hall carries on by itself: bots, clocks, tournaments and seasons."""

import asyncio

from tests.browser.sinkem import BERTHS, FLEET
from tests.faults.clients import take_turns


async def play_bots(run, link):
    while True:
        table = (await link.do(do="create_table", board="3x3", seats=["me", 2]))["table"]
        await link.follow(table)
        await take_turns(run, link, 1)


async def run_out_of_time(run, link):
    while True:
        terms = {"board": "3x3", "clock": 5, "seats": ["me", 1]}
        table = (await link.do(do="create_table", **terms))["table"]
        await link.follow(table)
        while link.table["state"] != "over":
            link.moved.clear()
            await link.moved.wait()
        run.ledger.timed_out.append(table)


async def hold_tournaments(run, link):
    """Of four bots."""
    while True:
        plan = {"name": "Cup", "format": "round_robin", "board": "3x3", "clock": 60, "pause": 0}
        code = (await link.do(do="create_tournament", **plan))["tournament"]
        for _ in range(4):
            assert (await link.do(do="enter_bot", tournament=code, level=1))["ok"]
        assert (await link.do(do="start_tournament", tournament=code))["ok"]
        while (seen := await link.get(f"tournaments/{code}"))["state"] != "over":
            await asyncio.sleep(1)
        run.ledger.see_tournament(seen)


async def end_seasons(run, organiser, rival):
    """In each, the rival is sunk, and hides a new fleet if a new day comes first."""
    options = {"shots": 100, "refit": True, "season_days": 100, "day_minutes": 1}
    league = (await organiser.do(do="create_league", name="Seasons", options=options))["league"]
    fleet = [
        f"{row}{n}" for row, size in zip("ABCDE", (5, 4, 3, 3, 2), strict=True) for n in range(size)
    ]
    while True:
        for link in organiser, rival:
            assert (await link.do(do="join", league=league, berths=BERTHS))["ok"]
        for square in fleet:
            while not (
                await organiser.do(do="fire", league=league, target=rival.player, square=square)
            )["ok"]:
                await asyncio.sleep(1)
        season = (await organiser.get(f"leagues/{league}"))["season"]
        if season % 3 == 0:
            while not (await rival.do(do="join", league=league, berths=BERTHS))["ok"]:
                await asyncio.sleep(1)
        assert (await organiser.do(do="end_season", league=league))["ok"]
        run.ledger.seasons.append((league, season, len(fleet), 1 + (season % 3 == 0)))
        await asyncio.sleep(1)


async def fight_battles(run, host, rival):
    """Both fire at once, for four rounds. The host sinks the rival, who only ever misses."""

    async def fire(link, target, squares):
        for square in squares:
            shot = {"league": league, "season": 1, "target": target.player, "square": square}
            while not (await link.do(do="fire", **shot))["ok"]:
                await asyncio.sleep(0.1)
            await asyncio.sleep(run.pause)

    while True:
        asked = {"player": rival.player, "seconds": 600}
        league = (await host.do(do="challenge_battle", **asked))["league"]
        for link in host, rival:
            assert (await link.do(do="join", league=league, berths=BERTHS))["ok"]
        run.ledger.see_league(host.player, await host.get(f"leagues/{league}"))
        misses = [f"{row}{n}" for row in "IJ" for n in range(10)]
        await asyncio.gather(fire(host, rival, FLEET), fire(rival, host, misses))
        run.ledger.battles.append((league, host.player))
        await asyncio.sleep(2)
