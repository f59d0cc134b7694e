"""A visit to a league, from one screen to the next."""

from random import Random

from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.terminal.sinkem.enemy import Enemy
from atoll.terminal.sinkem.entry import ShipEntry
from atoll.terminal.sinkem.follower import LeagueFollower, ShowWall
from atoll.terminal.sinkem.home import LeagueHome
from atoll.terminal.sinkem.players import PlayerList
from atoll.terminal.sinkem.practice import PracticeControls, choose_level
from atoll.terminal.sinkem.scores import show_scores
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.dialogs import Backdrop
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Session


async def play_league(
    session: Session, visit: LeagueVisit, rng: Random, wall: ShowWall | None = None
) -> None:
    await _show_screens(LeagueFollower(session, visit, wall), rng)


async def play_practice(
    session: Session,
    hall: Hall,
    actor: Actor,
    rng: Random,
    level: int | None = None,
    wall: ShowWall | None = None,
) -> None:
    async def begin() -> LeagueVisit:
        return await LeagueVisit.begin(hall, actor, await hall.leagues.practice.open(actor, level))

    backdrop = Backdrop(session, gettext("Sink'em · Practice"))
    visit = await session.waiting(backdrop, begin())
    if level is None and not visit.first_view.own:
        text = gettext("You against three bots, and the day ends when you say. Choose your rivals.")
        asking = choose_level(
            session, gettext("Practice"), text, visit.first_view.day.options.practice or 1
        )
        if not (level := await session.waiting(backdrop, asking)):
            return
        visit = await begin()
    follower = LeagueFollower(session, visit, wall)
    follower.practice = PracticeControls(session, visit, follower.refresh)
    try:
        await _show_screens(follower, rng)
    finally:
        follower.practice.close()


async def _show_screens(follower: LeagueFollower, rng: Random) -> None:
    session, visit = follower.session, follower.visit
    news = None if visit.first_time else await visit.news()
    try:
        if notice := visit.notice:
            await read_page(
                session, gettext("Sink'em · Time zone"), notice.replace(": ", ":\n\n", 1)
            )
        if news and news.finished:
            await show_scores(follower, news.finished.season)
        place: str | None = "enter"
        while place != "leave":
            if follower.over or place == "afresh":
                if place != "afresh":
                    await show_scores(follower)
                await follower.move_on()
                place, news = "enter", None
            if place == "enter" and follower.enter_action:
                place = await session.show(ShipEntry(follower, rng))
                await follower.refresh()
            elif place == "practice":
                await play_practice(session, visit.hall, visit.actor, rng, wall=follower.wall)
                await follower.refresh()
                place = "home"
            elif place == "players":
                place = await _view_a_zone(follower)
            else:
                place = await session.show(LeagueHome(follower, news))
    finally:
        await visit.leave()


async def _view_a_zone(follower: LeagueFollower) -> str | None:
    follower.choosing = True
    await follower.refresh()
    follower.enemy = await follower.session.show(PlayerList(follower))
    follower.choosing = False
    if follower.enemy in (None, follower.visit.actor.id):
        return "home"
    await follower.refresh()
    zone = follower.view.enemy
    if zone is None or zone.player != follower.enemy:
        return "players"
    return await follower.session.show(Enemy(follower, zone))
