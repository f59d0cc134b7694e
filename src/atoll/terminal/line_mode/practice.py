"""Practice in line mode: a league's commands, and four more."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random, SystemRandom

from atoll.bots.sinkem import captain
from atoll.games.sinkem.fleet import SIDE, SQUARES
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext, listing
from atoll.present.sinkem import play, words
from atoll.present.sinkem.news import describe_bots_turn
from atoll.terminal.line_mode.dialogue import Bare, Dialogue, Notify, Reply, WithArguments, number
from atoll.terminal.line_mode.sinkem import SinkemLines, how_to_enter, tell_day
from atoll.terminal.sinkem.visit import LeagueVisit

_SQUARES_TOLD = 5


@asynccontextmanager
async def in_practice(
    hall: Hall, actor: Actor, level: int | None, notify: Notify
) -> AsyncIterator[Dialogue]:
    visit = await LeagueVisit.begin(hall, actor, await hall.leagues.practice.open(actor, level))
    try:
        yield PracticeLines(visit, SystemRandom(), notify)
    finally:
        await visit.leave()


class PracticeLines(SinkemLines):
    def __init__(self, visit: LeagueVisit, rng: Random, notify: Notify) -> None:
        super().__init__(visit, rng)
        self._practice, self._notify = visit.hall.leagues.practice, notify

    def help(self) -> list[str]:
        return [
            gettext("end: end the day; the bots fire, and you get fresh shots."),
            gettext("odds NAME: the likeliest squares in a zone."),
            gettext(
                "level 3: change the bots' level, 1 to 3. restart: give up this game and start "
                "afresh."
            ),
            *super().help(),
        ]

    async def greeting(self) -> str:
        return f"{await super().greeting()}\n{(await self._level()).text}"

    def commands(self) -> tuple[Bare[Reply], WithArguments[Reply]]:
        bare, with_arguments = super().commands()
        bare |= {"end": self._end, "restart": self._restart, "level": self._level}
        return bare, with_arguments | {"odds": self._odds, "level": self._set_level}

    def _warn(self, level: int) -> None:
        if not captain.prepared(level):
            self._notify(play.warming_up())

    async def _level(self) -> Reply:
        bots = [one for one in (await self._visit.view()).scoreboard.players if one.level]
        names, level = listing([bot.name for bot in bots]), bots[0].level
        return Reply(
            {"level": level},
            gettext("Your rivals are {names}: level {level} bots.", names=names, level=level),
        )

    async def _set_level(self, typed: str) -> Reply:
        await self._practice.open(self._visit.actor, number(typed, "level"))
        return await self._level()

    async def _restart(self) -> Reply:
        await self._practice.open(self._visit.actor, afresh=True)
        season = (await self._visit.view()).scoreboard.season
        return Reply(
            {"season": season}, f"{words.describe_season(season, None, None)}. {how_to_enter()}"
        )

    async def _end(self) -> Reply:
        visit = self._visit
        self._warn((await self._level()).fields["level"])
        news = await self._practice.end_day(visit.actor, visit.league.id)
        assert news, "only a command with an id can be sent again"
        day = (await visit.view()).day
        fields = {"day": day.number, "shots_left": day.shots_left}
        lines = [words.describe_shot(shot, visit.actor.id) for shot in news.shots if shot.points]
        if news.finished:
            lines = [words.describe_result(news.finished, visit.actor.id), how_to_enter()]
        else:
            lines += [describe_bots_turn(news, visit.actor.id), *tell_day(day)]
        return Reply(
            {**self._shots(news.shots).fields, **fields, "season_over": bool(news.finished)},
            "\n".join(lines),
        )

    async def _odds(self, typed: str) -> Reply:
        actor, league = self._visit.actor, self._visit.league.id
        target, name, _ = await self._leagues.queries.player_named(actor, league, typed)
        self._warn(captain.TOP)
        odds = await self._practice.odds(actor, league, target)
        best = sorted((at for at, chance in enumerate(odds) if chance), key=lambda at: -odds[at])
        told = ", ".join(f"{SQUARES[at]} {odds[at]:.0%}" for at in best[:_SQUARES_TOLD])
        rounded = [round(chance, 4) for chance in odds]
        grid = [rounded[at : at + SIDE] for at in range(0, len(odds), SIDE)]
        return Reply(
            {"name": name, "odds": grid, "best": str(SQUARES[best[0]])},
            gettext("The likeliest hits in {name}'s zone: {squares}.", name=name, squares=told),
        )
