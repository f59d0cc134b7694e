"""Sink'em in line mode."""

import re
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from random import Random, SystemRandom
from typing import Any

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.fleet import SHIPS, Berth, Fleet
from atoll.games.sinkem.views import Day, Scoreboard, Shot, Zone, rows
from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.chat.service import Wall
from atoll.hall.hall import Hall
from atoll.hall.leagues.views import PlayerView
from atoll.language import gettext
from atoll.present.sinkem import play, words
from atoll.present.sinkem.news import describe_news
from atoll.present.sinkem.today import describe_day
from atoll.present.sinkem.zones import describe_chart, describe_zone
from atoll.terminal.line_mode.dialogue import (
    Bare,
    Dialogue,
    Reply,
    WithArguments,
    dispatch,
    number,
    plain,
)
from atoll.terminal.line_mode.leagues import (
    bot_fields,
    leagues_reply,
    luck_reply,
    recap_reply,
    scores_reply,
    season_day_fields,
    seasons_reply,
)
from atoll.terminal.line_mode.reporting import report
from atoll.terminal.rules_pages import sinkem_rules
from atoll.terminal.sinkem.visit import LeagueVisit


@asynccontextmanager
async def in_league(
    hall: Hall, actor: Actor, name: str, invitation: str | None = None
) -> AsyncIterator[Dialogue]:
    league = (await hall.leagues.queries.find(actor, name)).id
    if invitation:
        await hall.leagues.accept_invitation(actor, league, invitation)
    visit = await LeagueVisit.begin(hall, actor, league)
    if notice := visit.notice:
        print(notice, file=sys.stderr)  # Only a player at this computer has one.
    try:
        yield SinkemLines(visit, SystemRandom())
    finally:
        await visit.leave()


class SinkemLines:
    def __init__(self, visit: LeagueVisit, rng: Random) -> None:
        self._visit, self._rng, self._leagues = visit, rng, visit.hall.leagues
        self._draft = Fleet()

    def help(self) -> list[str]:
        return [
            gettext("place 1 A0 E: put ship 1 on A0, heading east. remove A0: take a ship back."),
            gettext(
                "random: place all five. ready: confirm the fleet. A refit is entered the same way."
            ),
            gettext("fire C4 NAME: shoot at a player's zone."),
            gettext("look: your zone. look NAME: another's."),
            gettext("scores: the players and their points. scores 1, fleets 1: a finished season."),
            gettext("recap 1, luck 1: its honours, luck and aim. seasons: the all-time standings."),
            gettext(
                "news: shots since your last visit. log, log NAME: all shots, or those at one zone."
            ),
            gettext("wall: what has been said in this league. say TEXT: write there."),
            gettext("report NAME: report their last message here, or else their name."),
            gettext("leagues: those that you may play in."),
            gettext("rules, help, quit."),
        ]

    async def greeting(self) -> str:
        visit = self._visit
        view, news = await visit.view(), await visit.news()
        day, season = view.day, view.scoreboard.season
        lines = [
            *visit.hall.settings.nameplate.lines,
            gettext(
                "Sink'em, league {league}, season {number}. You are {name}.",
                league=visit.league.name,
                number=season,
                name=visit.actor.name,
            ),
        ]
        if news.finished:
            lines.append(words.describe_result(news.finished, visit.actor.id))
        if day.has_fleet:
            lines.append(describe_news(news, visit.actor.id))
        elif play.enter_action(day, view.scoreboard, visit.actor):
            lines.append(how_to_enter())
        lines += [*_if_alone(view), *tell_day(day)]
        return "\n".join([*lines, gettext("Type help for the commands.")])

    async def answer(self, word: str, rest: str) -> Reply:
        return await dispatch(word, rest, *self.commands())

    def commands(self) -> tuple[Bare[Reply], WithArguments[Reply]]:
        bare: Bare[Reply] = {
            "random": lambda: self._edit(lambda: Fleet.random(self._rng)),
            "ready": self._ready,
            "look": self._look,
            "log": self._log,
            "news": self._news,
            "scores": lambda: self._scores(None),
            "leagues": self._list_leagues,
            "seasons": lambda: seasons_reply(self._visit),
            "wall": self._wall,
            "help": lambda: self._page("help", "\n".join(self.help())),
            "rules": lambda: self._page("rules", plain(sinkem_rules())),
        }
        with_arguments: WithArguments[Reply] = {
            "place": self._place,
            "remove": lambda square: self._edit(lambda: self._draft.remove(Square.parse(square))),
            "look": self._look,
            "log": self._log,
            "fire": self._fire,
            "say": self._say,
            "report": self._report,
            "scores": lambda season: self._scores(number(season, "season")),
            "fleets": lambda season: self._fleets(number(season, "season")),
            "recap": lambda season: recap_reply(self._visit, number(season, "season")),
            "luck": lambda season: luck_reply(self._visit, number(season, "season")),
        }
        return bare, with_arguments

    async def _find(self, name: str) -> int:
        visit = self._visit
        return (await self._leagues.queries.player_named(visit.actor, visit.league.id, name)).id

    async def _page(self, field: str, text: str) -> Reply:
        await self._visit.view()  # Whoever has been shut out hears so, whatever they ask.
        return Reply({field: text}, text)

    async def _place(self, arguments: str) -> Reply:
        match = re.fullmatch(r"(\d{1,9})\s+(\S+)\s+(\S+)", arguments)
        if not match:
            raise Refusal(
                "bad_command",
                gettext(
                    "{typed} is not like 1 A0 E: ship, square, heading.", typed=quote(arguments)
                ),
            )
        ship, square, heading = int(match[1]), Square.parse(match[2]), match[3].upper()
        if heading == "X":
            return await self._edit(lambda: self._draft.remove(square))
        heading = heading[0] if heading in ("NORTH", "EAST", "SOUTH", "WEST") else heading
        return await self._edit(lambda: self._draft.place(Berth(ship, square, heading)))

    async def _edit(self, change: Callable[[], Fleet]) -> Reply:
        view = await self._visit.view()
        if view.day.no_joining:
            raise view.day.no_joining
        self._draft = change()
        return self._describe(view, editing=True)

    async def _ready(self) -> Reply:
        visit, season = self._visit, (await self._visit.view()).scoreboard.season
        await self._leagues.join(visit.actor, visit.league.id, self._draft, season=season)
        self._draft = Fleet()
        view = await self._visit.view()
        # A draft suits any season, so a script is told of a new one rather than refused.
        same = season == visit.first_view.scoreboard.season
        confirmed = (
            gettext("Fleet confirmed.")
            if same
            else gettext("Fleet confirmed for season {number}.", number=season)
        )
        lines = [" ".join([confirmed, *tell_day(view.day)]), *_if_alone(view)]
        return Reply(self._describe(view).fields, "\n".join(lines))

    async def _look(self, name: str = "") -> Reply:
        return self._describe(await self._visit.view(await self._find(name) if name else None))

    async def _log(self, name: str = "") -> Reply:
        shots = await self._visit.log()
        if not name:
            return self._shots(shots)
        zone = (await self._visit.view(await self._find(name))).enemy
        return self._shots(zone.shots if zone else ())

    def _describe(self, view: PlayerView, editing: bool = False) -> Reply:
        """A sunk player sees their wrecks until they begin a new fleet."""
        refitting = view.day.may_refit and (editing or self._draft != Fleet())
        day, zone = view.day, view.enemy or (None if refitting else view.own)
        fields: dict[str, Any] = {"shots_left": day.shots_left, "season": view.scoreboard.season}
        fields |= season_day_fields(day) | (
            {"may_refit": day.may_refit} if day.options.refit else {}
        )
        if zone:
            fields |= {"zone": rows(zone.marks), "name": zone.name, "afloat": _afloat(zone)}
            fields |= bot_fields(zone.level)
            if day.options.refit:
                fields |= {"fleet": zone.fleet, "former": _former(zone)}
            lines = [*describe_zone(zone), *tell_day(day)]
        elif day.no_joining:
            fields["zone"] = rows(Fleet().chart)
            lines = [day.no_joining.message]
        else:
            draft = self._draft
            fields["zone"] = rows(draft.chart)
            advice = (
                gettext("Place the rest, then type ready.")
                if draft.missing
                else gettext("Type ready to confirm.")
            )
            lines = [*describe_chart(draft.chart), advice]
        return Reply(fields, "\n".join(lines))

    async def _fire(self, arguments: str) -> Reply:
        square, *name = arguments.split(maxsplit=1)
        if not name:
            raise Refusal(
                "bad_command",
                gettext("Say at whom, after {square}: fire C4 NAME.", square=quote(square)),
            )
        aim, view = Square.parse(square), await self._visit.view()
        if view.day.no_shooting:
            raise view.day.no_shooting
        firing = await self._visit.fire(await self._find(name[0]), aim, view.scoreboard.season)
        shot = firing.shot
        text = f"{words.describe_own_shot(shot)} {words.shots_left(firing.shots_left)}."
        if firing.season_over:
            board = (await self._visit.view(None, shot.season)).scoreboard
            text = f"{text}\n{self._tell_end(board)}".strip()
        fields = {"result": shot.result, "ship": shot.ship, "points": shot.points}
        return Reply(
            {**fields, "shots_left": firing.shots_left, "season_over": firing.season_over}, text
        )

    def _tell_end(self, board: Scoreboard) -> str:
        return words.describe_result(board, self._visit.actor.id)

    async def _news(self) -> Reply:
        news = await self._visit.news()
        fields, text = self._shots([*(news.finished_shots or ()), *news.shots])
        if news.finished:
            text += "\n" + words.describe_result(news.finished, self._visit.actor.id)
        return Reply(fields, text)

    async def _scores(self, season: int | None) -> Reply:
        view = await self._visit.view(None, season)
        return scores_reply(view.scoreboard, view.day)

    async def _list_leagues(self) -> Reply:
        return leagues_reply(await self._leagues.queries.listing(self._visit.actor))

    async def _wall(self) -> Reply:
        visit = self._visit
        said = await visit.hall.chat.latest(visit.actor, Wall(visit.league.id))
        text = "\n".join(f"{one.name}: {one.text}" if one.name else one.text for one in said)
        fields = [{"name": one.name, "text": one.text, "at": one.at} for one in said]
        return Reply({"wall": fields}, text or gettext("Nothing has been said."))

    async def _say(self, text: str) -> Reply:
        visit = self._visit
        await visit.hall.chat.say(visit.actor, Wall(visit.league.id), text)
        return Reply({}, gettext("It is on the wall of {name}.", name=visit.league.name))

    async def _report(self, name: str) -> Reply:
        visit = self._visit
        return await report(visit.hall, visit.actor, Wall(visit.league.id), name)

    async def _fleets(self, season: int) -> Reply:
        zones = await self._leagues.queries.fleets(self._visit.actor, self._visit.league.id, season)
        text = "\n".join(line for zone in zones for line in describe_zone(zone)) or gettext(
            "There were no fleets."
        )
        fields = {"season": season, "zones": {z.name: rows(z.marks) for z in zones}}
        former = {zone.name: _former(zone) for zone in zones if zone.former}
        return Reply(fields | ({"former": former} if former else {}), text)

    def _shots(self, shots: Iterable[Shot]) -> Reply:
        shots, me = list(shots), self._visit.actor.id
        told = "\n".join(words.describe_shot(shot, me) for shot in shots)
        return Reply({"shots": [*map(_shot_fields, shots)]}, told or gettext("No shots."))


def how_to_enter() -> str:
    return gettext("First enter your fleet: place 1 A0 E, and so on, or random. Then ready.")


def tell_day(day: Day) -> list[str]:
    """With what to type next, where that isn't a shot."""
    if day.may_refit:
        return [
            describe_day(day),
            gettext("To hide a new fleet: random, or place 1 A0 E and so on. Then ready."),
        ]
    if day.number and not (day.no_shooting and day.has_fleet):
        return [f"{describe_day(day)} " + gettext("Type end for the next day.")]
    return [describe_day(day)]


def _if_alone(view: PlayerView) -> list[str]:
    advice = gettext("To play bots meanwhile, add --practice to your command.")
    return [f"{play.only_player()} {advice}"] if view.alone else []


def _former(zone: Zone) -> list[list[str]]:
    return [rows(old.chart) for old in zone.former]


def _afloat(zone: Zone) -> list[str]:
    return [SHIPS[number].name for number in zone.afloat]


def _shot_fields(shot: Shot) -> dict[str, Any]:
    return {
        "season": shot.season,
        "shooter": shot.shooter,
        "target": shot.target,
        "square": str(shot.square),
        "result": shot.result,
        "ship": shot.ship,
        "points": shot.points,
        **({"fleet": shot.fleet} if shot.fleet > 1 else {}),
    }
