"""A tournament in line mode, for its players and its organiser."""

import asyncio
from collections.abc import Coroutine
from dataclasses import asdict
from typing import Any

from atoll import commands
from atoll.games.refusal import Refusal, quote
from atoll.games.tournaments.commands import MOST_ENTRANTS
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext, ordinal
from atoll.present.parts import Action, find_action
from atoll.present.people import game_choices
from atoll.present.tournaments import words
from atoll.present.tournaments.lists import GameRow
from atoll.present.tournaments.page import TournamentPage, tournament_page
from atoll.tasks import until_one_ends
from atoll.terminal.line_mode.actions import tell_actions, typed_action
from atoll.terminal.line_mode.dialogue import Bare, Reply, WithArguments, dispatch, number, plain
from atoll.terminal.ui.timer import running

LONGEST_WAIT = 60
"""Seconds. Nothing else can be typed meanwhile."""


async def wait_for(event: asyncio.Event, following: Coroutine[Any, Any, object]) -> bool:
    """Run `following` until it sets the event. False if it took too long."""
    await until_one_ends(event.wait(), following, asyncio.sleep(LONGEST_WAIT))
    return event.is_set()


def found_command(typed: str) -> dict[str, object]:
    """From a name, and after a comma any of a kind of game, `round_robin` and `public`."""
    games = {one.name: one.command or {} for one in game_choices({"do": "create_tournament"})}
    options = {**games, "round_robin": {"format": "round_robin"}, "public": {"public": True}}
    name, comma, last = typed.rpartition(",")
    chosen = last.lower().split()
    if not (comma and options.keys() >= set(chosen)):
        name, chosen = typed, []
    command = {**games["quick"], "name": name}
    for word in chosen:
        command |= options[word]
    return command


class TournamentLines:
    """A reply that holds a `table` asks the hall to go there."""

    def __init__(self, hall: Hall, actor: Actor, code: str) -> None:
        self._hall, self._actor, self._code = hall, actor, code
        self._told: object = None
        """The `_gist` of what the player last heard."""

    async def answer(self, word: str, rest: str) -> Reply:
        action = typed_action((await self._page()).actions, word, rest)
        if action and (action.name == word) != bool(rest):
            return await self._do(action)
        bare: Bare[Reply] = {
            "look": self._look,
            "wait": self._wait,
            "standings": self._standings,
            "games": self._games,
            "rules": self._rules,
            "help": self._help,
        }
        with_arguments: WithArguments[Reply] = {
            "games": self._games,
            "watch": lambda board: self._at_board("watch", board),
            "result": lambda typed: self._at_board("result", typed),
            "remove": lambda name: self._about("remove", name),
            "readmit": lambda name: self._about("readmit", name),
        }
        return await dispatch(word, rest, bare, with_arguments)

    async def _page(self, round: int | None = None) -> TournamentPage:
        shown = await self._hall.tournaments.get(self._actor, self._code)
        self._code = shown.id
        return tournament_page(shown, self._actor, round, MOST_ENTRANTS)

    async def _do(self, action: Action) -> Reply:
        if action.link:
            return Reply({"table": action.link.removeprefix("t/")}, "")
        await commands.send(self._hall, self._actor, action.command or {})
        return await self._look()

    async def _look(self) -> Reply:
        page = await self._page()
        if page.state == "over":
            await self._hall.tournaments.see_result(self._actor, page.id)
        own, self._told = page.own, _gist(page)
        lines = [
            f"{page.name}. {page.stage}. {page.plan}, {page.run_by}.",
            page.takes_entries and gettext("Its code is {code}.", code=page.id.upper()),
            running(page.countdown, self._hall.clock()) if page.countdown else page.progress,
            page.ending,
            *(f"{step.label}: {', '.join(step.names)}, {step.points}." for step in page.podium),
            *((own.title, own.detail, own.score) if own else ()),
            page.organiser and page.organiser.advice,
            *(one.unavailable for one in page.actions),
            *(f"{one.name}: {one.label}" for one in page.actions if one.link),
            tell_actions([one for one in page.actions if not one.choices]),
        ]
        return _reply(page, *(line for line in lines if isinstance(line, str)))

    async def _wait(self) -> Reply:
        """Until the player has a game to go to, or the tournament has moved on."""
        came, game = asyncio.Event(), None

        async def look() -> None:
            nonlocal game
            page = await self._page()
            if action := find_action(page.actions, "game"):
                # The tournament hears of a game's end a moment after its players do.
                at = await self._hall.tables.queries.get(self._actor, action.link[2:])
                game = None if at.table.card.finished else action
            if game or page.state == "over" or (not action and _gist(page) != self._told):
                came.set()

        await wait_for(came, self._hall.tournaments.follow(self._code, look))
        return await (self._do(game) if game else self._look())

    async def _standings(self) -> Reply:
        page, lines = await self._page(), []
        for row in *page.standings.rows, *page.standings.removed:
            place = f"{ordinal(row.place)}: " if row.place else ""
            facts = row.name, words.count_points(row.points) if row.place else "", row.out
            lines.append(f"{place}{', '.join(filter(None, facts))}.")
        return _reply(page, page.standings.title, *lines)

    async def _games(self, round: str = "") -> Reply:
        page = await self._page(number(round) if round else None)
        if not page.round:
            return _reply(page, page.stage)
        return _reply(page, page.round.title, *map(_tell_game, page.round.games))

    async def _at_board(self, deed: str, typed: str) -> Reply:
        page, (board, _, rest) = await self._page(), typed.partition(" ")
        wanted, games = number(board), page.round.games if page.round else []
        if not (game := next((one for one in games if one.board == wanted and one.table), None)):
            why = gettext("This round has no game on board {number}.", number=wanted)
            raise Refusal("bad_command", why)
        if not (action := typed_action(game.actions, deed, rest.strip())):
            raise _organiser_only()
        return await self._do(action)

    async def _about(self, deed: str, name: str) -> Reply:
        page = await self._page()
        if not page.organiser:
            raise _organiser_only()
        rows = page.standings.rows if deed == "remove" else page.standings.removed
        named = [
            row.action for row in rows if row.action and row.name.casefold() == name.casefold()
        ]
        if not (action := typed_action(named, deed, "")):
            raise Refusal("unknown_player", gettext("There is no player {name}.", name=quote(name)))
        return await self._do(action)

    async def _rules(self) -> Reply:
        return Reply({"rules": plain(words.rules())}, plain(words.rules()))

    async def _help(self) -> Reply:
        page = await self._page()
        lines = [
            gettext("look: how things stand. wait: wait for your game, and go to it."),
            gettext("standings: the scores. games, games 2: this round's games, or round 2's."),
            gettext("watch 3: watch board 3."),
            tell_actions(page.actions),
        ]
        if page.organiser:
            lines += (
                gettext("remove NAME, readmit NAME: take a player out, or let them back in."),
                gettext("result 3 first: give board 3's point to first, second or neither."),
            )
        return _reply(page, *lines, gettext("rules, help, quit."))


def _reply(page: TournamentPage, *lines: str) -> Reply:
    return Reply({"tournament": asdict(page)}, "\n".join(filter(None, lines)))


def _gist(page: TournamentPage) -> object:
    """What a player who waits wants to hear of: a new round, a result, or more entrants."""
    own = [game.winner for game in page.round.games if game.own] if page.round else []
    entrants = page.standings.total if page.organiser else None
    return page.state, page.round and page.round.latest, own, entrants


def _tell_game(game: GameRow) -> str:
    if not game.table:
        return f"{game.names[0]}: {game.note}."
    first, second = game.names
    title = gettext(
        "Board {number}: {first} against {second}", number=game.board, first=first, second=second
    )
    result = gettext("{name} won", name=game.names[game.winner - 1]) if game.winner else ""
    facts = title, gettext("playing now") if game.live else result, game.note
    return f"{', '.join(filter(None, facts))}."


def _organiser_only() -> Refusal:
    return Refusal("not_host", gettext("Only the tournament's organiser can do that."))
