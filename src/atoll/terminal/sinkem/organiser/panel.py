"""The menu from which an organiser runs a league."""

from functools import partial

from atoll.games.refusal import Refusal, quote
from atoll.games.words import count, listing
from atoll.hall.leagues.organising import MOST_BOTS
from atoll.hall.leagues.views import Overview
from atoll.terminal.sinkem import words
from atoll.terminal.sinkem.option_words import describe
from atoll.terminal.sinkem.organiser.channel import ChannelDesk
from atoll.terminal.sinkem.organiser.desk import Desk, Named
from atoll.terminal.sinkem.organiser.invitation import show_invitation
from atoll.terminal.sinkem.organiser.members import MembersDesk
from atoll.terminal.sinkem.organiser.options import options_form
from atoll.terminal.sinkem.organiser.wall import WallDesk
from atoll.terminal.sinkem.practice import choose_level
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.dialogs import Prompt, confirm
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import BOLD, DIM, SAND, TEXT

_MOST_NAMED = 6


async def run_league(session: Session, visit: LeagueVisit) -> None:
    await _Panel(session, visit, "Run the league").open()


class _Panel(Desk):
    """Each command names the season that was on the screen when its key was pressed."""

    async def read(self) -> Named:
        seen, session, visit = self.seen, self.session, self.visit
        season, options = seen.scoreboard.season, seen.day.options
        fleets = count(len(seen.zones), "fleet")
        state = f"Season {season}", words.season_day(seen.day), fleets, words.last_day(seen.day)
        self.sentences = [
            (" · ".join(filter(None, state)), SAND | BOLD),
            (describe(options), DIM),
            (_tell_idle(seen), TEXT),
        ]
        members, wall = MembersDesk(session, visit, "Members"), WallDesk(session, visit, "Messages")
        channel = ChannelDesk(session, visit, "The team's channel")
        pause = Item("5", "Pause", "nobody can fire meanwhile", partial(self._pause, season))
        resume = Item("5", "Resume", "shooting goes on", partial(self._resume, season), urgent=True)
        items = [
            Item("1", "Invite players", "the link to pass on", self._invite),
            Item("2", "Members", "remove, readmit, or recover a guest", members.open),
            Item("3", "Options", "shots, days, refits, who may join", self._change),
            Item("4", "Add bots", "they stay for later seasons", partial(self._add_bots, season)),
            resume if seen.paused else pause,
            Item("6", "End the season", "the highest score wins", partial(self._end, season)),
            Item("7", "Tidy the wall", "remove a message", wall.open),
            Item("8", "The team's channel", "post each day's news to a chat", channel.open),
        ]
        if options.invite_only:
            items += [Item("9", "New invitation", "the old one stops working", self._renew)]
        return [(item.key, item) for item in items]

    async def _invite(self) -> None:
        await show_invitation(self.session, self.hall, self.actor, self.league)

    async def _renew(self) -> None:
        text = "The old link and code stop working. Players who have used them stay in."
        if await confirm(self.session, "Make a new invitation?", text, "make it"):
            await self.organising.new_invitation(self.actor, self.league)
            await self._invite()

    async def _change(self) -> None:
        # With no season: options hold for the next too, and what was typed must not be lost.
        change = partial(self.organising.change, self.actor, self.league)
        if await self.session.show(options_form(self.session, self.seen.day.options, change)):
            self.done("Options saved.")

    async def _add_bots(self, season: int) -> None:
        async def add(typed: str) -> list[str]:
            if not typed.strip().isdecimal():
                raise Refusal("bad_option", f"{quote(typed)} is not a whole number.")
            return await self.organising.add_bots(
                self.actor, self.league, level, int(typed), season=season
            )

        text = "A bot gets a player's shots, and knows only what a player knows."
        if level := await choose_level(self.session, "Add bots", text, 2) or 0:
            text = f"How many? A league takes up to {MOST_BOTS}."
            if names := await self.session.show(Prompt(self.session, "Add bots", text, add, "1")):
                self.done(f"{_some_of(names)} joined.")

    async def _pause(self, season: int) -> None:
        await self.organising.pause(self.actor, self.league, season=season)
        self.done("Nobody can fire until you resume.")

    async def _resume(self, season: int) -> None:
        await self.organising.resume(self.actor, self.league, season=season)
        self.done("The pause is over.")

    async def _end(self, season: int) -> None:
        text = "The highest score wins, all fleets are shown, and the next season opens empty."
        if await confirm(self.session, f"End season {season}?", text, "end it"):
            result = await self.organising.end_season(self.actor, self.league, season=season)
            self.done(words.tell_result(result) if result else "")


def _tell_idle(seen: Overview) -> str:
    if seen.day.closed:
        return seen.day.closed.message
    afloat = [zone for zone in seen.zones if zone.afloat]
    people = [zone for zone in afloat if not zone.standing.level]
    if not people:
        return "No player has a fleet afloat yet."
    if len(afloat) == 1:
        return "There is no rival to fire at yet."
    idle = [zone.standing.name for zone in people if not zone.fired_today]
    return f"Yet to fire today: {_some_of(idle)}." if idle else "Everyone has fired today."


def _some_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return listing(names)
