"""A visit to a league, from one screen to the next."""

from functools import partial
from random import Random

from atoll.hall.visit import Visit
from atoll.store.database import Database
from atoll.store.players import Player
from atoll.terminal.dialogs import Backdrop
from atoll.terminal.session import Session
from atoll.terminal.sinkem.coach import Coach, choose_level
from atoll.terminal.sinkem.crew import Crew
from atoll.terminal.sinkem.enemy import Enemy
from atoll.terminal.sinkem.entry import ShipEntry
from atoll.terminal.sinkem.home import Home
from atoll.terminal.sinkem.lookout import Lookout
from atoll.terminal.sinkem.players import PlayerList
from atoll.terminal.sinkem.scores import show_scores

_OWN_CREW = Crew()


async def tour(session: Session, visit: Visit, rng: Random, crew: Crew = _OWN_CREW) -> None:
    lookout = Lookout(session, visit, await crew.run(visit.outlook), crew)
    with crew.stoking(visit.league):
        await _go_round(lookout, rng)


async def practise(
    session: Session,
    database: Database,
    player: Player,
    rng: Random,
    level: int | None = None,
    crew: Crew = _OWN_CREW,
) -> None:
    backdrop = Backdrop(session, "Sink'em · Practice")
    practice = await session.waiting(backdrop, crew.practice(database, player, level))
    outlook = await crew.run(practice.outlook)
    if level is None and not outlook.own:
        text = "You against three bots, and the day ends when you say. Choose your rivals."
        asking = choose_level(session, "Practice", text, outlook.day.options.practice or 1)
        if not (level := await session.waiting(backdrop, asking)):
            return
        await crew.run(partial(practice.set_level, level))
    lookout = Lookout(session, practice, outlook, crew)
    lookout.coach = Coach(session, crew, practice, rng, lookout.refresh)
    try:
        await _go_round(lookout, rng)
    finally:
        lookout.coach.close()


async def _go_round(lookout: Lookout, rng: Random) -> None:
    session, visit, crew = lookout.session, lookout.visit, lookout.crew
    news = None if visit.first_time else await crew.run(visit.news)
    try:
        if news and news.finished:
            await show_scores(lookout, news.finished.season)
        place: str | None = "enter"
        while place != "leave":
            if lookout.over or place == "afresh":
                if place != "afresh":
                    await show_scores(lookout)
                await lookout.move_on()
                place, news = "enter", None
            if place == "enter" and not lookout.outlook.day.no_joining:
                place = await session.show(ShipEntry(lookout, rng))
                await lookout.refresh()
            elif place == "practice":
                await practise(session, visit.league.database, visit.player, rng, crew=crew)
                await lookout.refresh()
                place = "home"
            elif place == "players":
                place = await _view_a_zone(lookout)
            else:
                place = await session.show(Home(lookout, news))
    finally:
        await crew.run(visit.leave)


async def _view_a_zone(lookout: Lookout) -> str | None:
    await lookout.refresh()
    lookout.enemy = await lookout.session.show(PlayerList(lookout))
    if lookout.enemy in (None, lookout.visit.player.id):
        return "home"
    await lookout.refresh()
    zone = lookout.outlook.enemy
    if zone is None or zone.player != lookout.enemy:
        return "players"
    return await lookout.session.show(Enemy(lookout, zone))
