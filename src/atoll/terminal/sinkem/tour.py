"""A visit to a league, from one screen to the next."""

import asyncio
from random import Random

from atoll.hall.visit import Visit
from atoll.terminal.session import Session
from atoll.terminal.sinkem.enemy import Enemy
from atoll.terminal.sinkem.entry import ShipEntry
from atoll.terminal.sinkem.home import Home
from atoll.terminal.sinkem.lookout import Lookout
from atoll.terminal.sinkem.players import PlayerList
from atoll.terminal.sinkem.scores import show_scores


async def tour(session: Session, visit: Visit, rng: Random) -> None:
    lookout = Lookout(session, visit, await asyncio.to_thread(visit.outlook))
    news = None if visit.first_time else await asyncio.to_thread(visit.news)
    try:
        if news and news.finished:
            await show_scores(lookout, news.finished.season)
        place: str | None = "enter"
        while place != "leave":
            if lookout.over:
                await show_scores(lookout)
                await lookout.move_on()
                place, news = "enter", None
            if place == "enter" and not lookout.outlook.day.no_joining:
                place = await session.show(ShipEntry(lookout, rng))
                await lookout.refresh()
            elif place == "players":
                place = await _view_a_zone(lookout)
            else:
                place = await session.show(Home(lookout, news))
    finally:
        await asyncio.to_thread(visit.leave)


async def _view_a_zone(lookout: Lookout) -> str | None:
    lookout.enemy = await lookout.session.show(PlayerList(lookout))
    if lookout.enemy in (None, lookout.visit.player.id):
        return "home"
    await lookout.refresh()
    zone = lookout.outlook.enemy
    if zone is None or zone.player != lookout.enemy:
        return "players"
    return await lookout.session.show(Enemy(lookout, zone))
