"""A battle in line mode: a league's commands, and those that gather, wait and leave."""

import asyncio
from random import SystemRandom

from atoll import commands
from atoll.games.refusal import Refusal
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.leagues.views import PlayerView
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.present.sinkem import words
from atoll.present.sinkem.battle import BattlePage, battle_page
from atoll.present.sinkem.today import describe_day
from atoll.terminal.line_mode.actions import tell_actions, typed_action
from atoll.terminal.line_mode.dialogue import Bare, Reply, WithArguments, plain
from atoll.terminal.line_mode.leagues import luck_reply
from atoll.terminal.line_mode.sinkem import SinkemLines
from atoll.terminal.line_mode.tournament import wait_for
from atoll.terminal.sinkem.battle import tell_invitation
from atoll.terminal.sinkem.visit import LeagueVisit

_MOST_TOLD = 200
_LONGEST_REST = 5


class BattleLines(SinkemLines):
    """Every answer ends with what has happened since the last."""

    def __init__(self, visit: LeagueVisit) -> None:
        super().__init__(visit, SystemRandom())
        self.league = visit.league.id
        self._seen, self._state = visit.first_view.seen, ""

    def help(self) -> list[str]:
        return [
            gettext(
                "sail: hide a random fleet. start, bot 2, invite: for the host. leave: give up."
            ),
            gettext("wait: until there are shots to fire. rematch: sail again, once it is over."),
            gettext("fire C4: shoot at your only rival."),
            *super().help(),
        ]

    async def greeting(self) -> str:
        return (await self.answer("status", "")).text

    def commands(self) -> tuple[Bare[Reply], WithArguments[Reply]]:
        bare, with_arguments = super().commands()
        return bare | {"wait": self._wait, "status": self._status}, with_arguments

    async def answer(self, word: str, rest: str) -> Reply:
        visit, view = self._visit, await self._visit.view()
        word = "sail" if word == "rematch" else word
        rivals = [one for one in view.scoreboard.players if one.player != visit.actor.id]
        if word == "fire" and len(rest.split()) == len(rivals) == 1:
            rest += f" {rivals[0].name}"
        if word == "invite":
            told = plain(await tell_invitation(visit))
            reply = Reply({"invitation": told.split()[-1]}, told)
        elif word in ("sail", "start", "bot", "leave"):
            reply = await self._do(typed_action(self._page_of(view).actions, word, rest), view)
            if word == "leave" and self._page_of(view).stage == "gathering":
                return Reply({"left": True}, gettext("You have left the battle."))
        else:
            reply = await super().answer(word, rest)
        news = await self._catch_up()
        return Reply(news.fields | reply.fields, "\n".join(filter(None, (reply.text, news.text))))

    def _page_of(self, view: PlayerView) -> BattlePage:
        page = battle_page(self.league, view.day, view.scoreboard, self._visit.actor)
        assert page, "only a battle is played here"
        return page

    def _tell_end(self, board: Scoreboard) -> str:
        """Nothing, since `_catch_up` tells it however it came."""
        return ""

    async def _do(self, action: Action | None, view: PlayerView) -> Reply:
        if not (action and action.command):
            why = gettext("You can't do that now.")
            raise Refusal("not_allowed", f"{why} {self._page_of(view).status}")
        await commands.send(self._visit.hall, self._visit.actor, action.command)
        return Reply({}, action.done)

    async def _status(self) -> Reply:
        self._state = ""
        return Reply({}, "")

    async def _wait(self) -> Reply:
        came, first = asyncio.Event(), await self._visit.view()

        async def look() -> float:
            view = await self._visit.view()
            page = self._page_of(view)
            gathered = page.stage == "gathering" and self._tell_state(view) != self._state
            new_round = view.day.ends != first.day.ends
            armed = view.day.has_fleet and view.day.shots_left
            if armed or gathered or new_round or view.seen.season != self._seen.season:
                came.set()
            return _LONGEST_REST

        if await wait_for(came, self._visit.follow(look)):
            return await self._status()
        return Reply({}, gettext("Nothing new yet. Type wait to go on waiting."))

    async def _catch_up(self) -> Reply:
        visit, before, me = self._visit, self._seen, self._visit.actor.id
        new = await self._leagues.queries.new_shots(visit.actor, self.league, before, _MOST_TOLD)
        self._seen, view = new.seen, await visit.view(None, new.seen.season)
        shots = [one.shot for one in new.shots if one.shot.shooter_id != me]
        lines = [words.describe_shot(s, me) for s in shots if s.points or s.target_id == me]
        battle, over = view.day.battle, new.seen.season > before.season
        fields = {
            "league": self.league,
            "round": battle.round if battle else 0,
            "shots_left": view.day.shots_left if view.day.has_fleet else 0,
            "waiting_for": list(battle.waiting_for.values()) if battle else [],
            "incoming": self._shots(shots).fields["shots"],
            "season_over": over,
        }
        if over:
            result = self._page_of(await visit.view(None, before.season))
            luck = await luck_reply(visit, before.season)
            lines += [f"{result.title}. {result.status}", luck.text]
            lines.append(gettext("Type rematch to play again."))
            self._state = self._tell_state(view)
        elif (state := self._tell_state(view)) != self._state:
            lines.append(state)
            self._state = state
        return Reply(fields, "\n".join(lines))

    def _tell_state(self, view: PlayerView) -> str:
        page = self._page_of(view)
        if page.stage == "gathering":
            names = ", ".join(one.title for one in view.scoreboard.players)
            fleets = gettext("Fleets hidden: {names}.", names=names) if names else ""
            told = f"{page.title}. {page.notice}", fleets, page.status, tell_actions(page.actions)
            return "\n".join(filter(None, told))
        if not (page.armed and view.day.shots_left):
            return f"{page.title}. {page.notice} {page.status}".replace("  ", " ")
        if view.day.shots_left == view.day.options.shots or not self._state:
            return f"{describe_day(view.day)} {page.notice}".strip()
        return page.notice
