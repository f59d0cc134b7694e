"""The hall in line mode: the inbox, seeks, challenges, and the way to tables and tournaments."""

import asyncio
import shlex
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

from atoll import commands
from atoll.games.refusal import Refusal, quote
from atoll.hall.actors import Actor, Person
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.notifications.inbox import AtTable, InBattle, InboxEntry, InLeague
from atoll.hall.ratings.service import Ladder
from atoll.language import gettext, listing
from atoll.present.inbox import entry_fields, entry_text, tell_of_page
from atoll.present.lobby import lobby_page
from atoll.present.opponents import opponents_page, tell_who_is_here
from atoll.present.parts import Action, find_action
from atoll.present.people import GAME_WORDS, game_choices, person_offers
from atoll.present.ratings.profile import profile_page, tell_profile
from atoll.present.sinkem.battle import create_action, seek_action
from atoll.present.tournaments.words import summary
from atoll.terminal.hall.links import invitation_in, table_in, tournament_in
from atoll.terminal.line_mode.atoms_table import at_table
from atoll.terminal.line_mode.battle import BattleLines
from atoll.terminal.line_mode.dialogue import Bare, Dialogue, Reply, WithArguments, dispatch, number
from atoll.terminal.line_mode.tournament import TournamentLines, found_command, wait_for
from atoll.terminal.sinkem.visit import LeagueVisit

_ANYWHERE = "back", "inbox", "open", "accept", "decline"
"""The hall's commands that also work at a table or in a tournament."""


@asynccontextmanager
async def in_hall(hall: Hall, actor: Actor) -> AsyncIterator[Dialogue]:
    async with AsyncExitStack() as seat:
        yield _HallLines(hall, actor, seat)


def _help() -> str:
    lines = (
        gettext("inbox: what waits for you. wait: wait for more, or for your game to begin."),
        gettext("tables: your games, and those to join or watch."),
        gettext("open 2: go to number 2 of any list, or give a table's id. back: come away."),
        gettext("who: who is online, and who wants a game."),
        gettext("profile NAME: a player's ratings and latest results. profile: your own."),
        gettext("seek: play whoever wants the same game. unseek: stop looking."),
        gettext("challenge NAME: challenge a player. accept, decline: answer one."),
        gettext("After seek or a challenge's name, you may put the kind of game:"),
        *(f"{one.name} ({one.label})" for one in game_choices({})),
        gettext("bot 3: play a bot of level 3."),
        gettext("battle: host one of Sink'em. battle CODE: join one. Or put battle as the kind."),
        gettext("block NAME, unblock NAME: keep a player away, or stop doing so."),
        gettext("report NAME: report a name to the moderators."),
        gettext("tournaments: list them. tournament CODE: go to one. found NAME: run one."),
        gettext("help, quit."),
    )
    return "\n".join(lines)


class _HallLines:
    """What is listed gets a number, which it keeps for the whole visit."""

    def __init__(self, hall: Hall, actor: Actor, seat: AsyncExitStack) -> None:
        self._hall, self._actor, self._seat = hall, actor, seat
        self._table: Dialogue | None = None
        self._table_fields: dict[str, Any] = {}
        self._tournament: TournamentLines | None = None
        self._paths: list[str] = []
        self._told: list[InboxEntry] = []

    async def greeting(self) -> str:
        welcome = gettext("Welcome, {name}! Type help for the commands.", name=self._actor.name)
        lines = *self._hall.settings.nameplate.lines, welcome, (await self._inbox()).text
        return "\n".join(lines)

    async def answer(self, word: str, rest: str) -> Reply:
        fields, text = await self._answer(word, rest)
        entries = await self._hall.inbox.of(self._actor)
        news = [self._tell(one) for one in entries if self._is_news(one)]
        self._told = entries
        place = "table" if self._table else "tournament" if self._tournament else "hall"
        place = "battle" if isinstance(self._table, BattleLines) else place
        inbox = [{**entry_fields(one), "number": self._number(one.path)} for one in entries]
        return Reply({**fields, "place": place, "inbox": inbox}, "\n".join([text, *news]))

    async def _answer(self, word: str, rest: str) -> Reply:
        over = self._table_fields.get("state") in ("over", "closed")
        if word == "wait" and over and self._tournament:
            await self._leave_table()
        place = self._table or self._tournament
        if not place or word in _ANYWHERE:
            return await dispatch(word, rest, *self._commands())
        reply = await place.answer(word, rest)
        if word == "help":
            more = gettext("back: come away. inbox: what waits for you elsewhere.")
            return Reply({"help": f"{reply.text}\n{more}"}, f"{reply.text}\n{more}")
        if isinstance(self._table, BattleLines) and reply.fields.get("left"):
            await self._leave_table()
        elif self._table:
            self._table_fields = reply.fields
        elif table := reply.fields.get("table"):
            return await self._go(f"t/{table}")
        return reply

    def _commands(self) -> tuple[Bare[Reply], WithArguments[Reply]]:
        optional: WithArguments[Reply] = {
            "seek": self._seek,
            "battle": self._battle,
            "profile": self._profile,
            "accept": partial(self._answer_offer, "sit"),
            "decline": partial(self._answer_offer, "stand"),
        }
        bare: Bare[Reply] = {
            **{word: partial(do, "") for word, do in optional.items()},
            "help": self._help,
            "inbox": self._inbox,
            "look": self._inbox,
            "wait": self._wait,
            "back": self._back,
            "tables": self._tables,
            "who": self._who,
            "unseek": self._unseek,
            "tournaments": self._tournaments,
        }
        return bare, {
            **optional,
            "open": self._open,
            "bot": self._play_bot,
            "challenge": self._challenge,
            "block": partial(self._about, "block"),
            "unblock": partial(self._about, "unblock"),
            "report": partial(self._about, "report"),
            "tournament": lambda typed: self._go(f"c/{tournament_in(typed)}"),
            "found": lambda typed: self._do(Action("found", "", found_command(typed))),
        }

    def _number(self, path: str) -> int:
        if path not in self._paths:
            self._paths.append(path)
        return self._paths.index(path) + 1

    def _path(self, typed: str) -> str:
        if "/c/" in typed:
            return f"c/{tournament_in(typed)}"
        if not typed.isdecimal():
            return f"t/{table_in(typed)}"
        if not 1 <= number(typed) <= len(self._paths):
            why = gettext("Nothing has been listed as number {number}.", number=typed)
            raise Refusal("bad_command", why)
        return self._paths[int(typed) - 1]

    def _is_news(self, entry: InboxEntry) -> bool:
        here = entry.table and entry.table == self._table_fields.get("table")
        if isinstance(self._table, BattleLines):
            here = entry.league == self._table.league
        return not here and entry not in self._told

    def _tell(self, entry: InboxEntry) -> str:
        which = self._number(entry.path)
        if entry.league and not isinstance(entry.about, InBattle):
            advice = _how_to_play(entry.about.name if isinstance(entry.about, InLeague) else MAIN)
        elif _is_offer(entry):
            advice = gettext("Type accept {number} or decline {number}.", number=which)
        else:
            advice = gettext("Type open {number}.", number=which)
        return f"{entry_text(entry)}. {advice}"

    async def _open(self, typed: str) -> Reply:
        """Coming to a table takes its seat, so an offer is only told."""
        path = self._path(typed)
        offers = [one for one in self._told if one.path == path and _is_offer(one)]
        return Reply({}, self._tell(offers[0])) if offers else await self._go(path)

    async def _go(self, path: str) -> Reply:
        kind, _, id = path.partition("/")
        if kind.startswith(("operator", "requests")):
            return Reply({}, tell_of_page(await self._hall.settings.link(), path))
        if kind == "l":
            outline = await self._hall.recaps.outline(self._actor, int(id))
            raise Refusal("bad_command", _how_to_play(outline.league.name))
        if kind == "b":
            battle = BattleLines(await LeagueVisit.begin(self._hall, self._actor, int(id)))
            reply = await battle.answer("status", "")
            await self._leave_table()
            self._table = battle
            return reply
        if kind == "c":
            tournament = TournamentLines(self._hall, self._actor, id)
            reply = await tournament.answer("look", "")
            await self._leave_table()
            self._tournament = tournament
            return reply
        # The table that the player is at stays theirs if this one refuses them.
        async with AsyncExitStack() as seat:
            table = await seat.enter_async_context(at_table(self._hall, self._actor, id, None))
            reply = Reply((await table.answer("look", "")).fields, await table.greeting())
            await self._leave_table()
            self._seat.push_async_exit(seat.pop_all())
        self._table, self._table_fields = table, reply.fields
        return reply

    async def _leave_table(self) -> None:
        self._table, self._table_fields = None, {}
        await self._seat.aclose()

    async def _back(self) -> Reply:
        if not self._table:
            self._tournament = None
        await self._leave_table()
        return await (self._tournament.answer("look", "") if self._tournament else self._inbox())

    async def _do(self, action: Action, said: str = "") -> Reply:
        if action.unavailable:
            raise Refusal("not_allowed", action.unavailable)
        done = await commands.send(self._hall, self._actor, action.command or {})
        if "table" in done:
            return await self._go(f"t/{done['table']}")
        if "battle" in done:
            return await self._go(f"b/{done['league']}")
        if "tournament" in done:
            return await self._go(f"c/{done['tournament']}")
        return Reply({}, said or action.done)

    async def _help(self) -> Reply:
        return Reply({"help": _help()}, _help())

    async def _inbox(self) -> Reply:
        self._told = await self._hall.inbox.of(self._actor)
        return Reply(
            {}, "\n".join(map(self._tell, self._told)) or gettext("Nothing waits for you.")
        )

    async def _wait(self) -> Reply:
        came = asyncio.Event()

        def show(entries: list[InboxEntry]) -> None:
            if any(one.begun or self._is_news(one) for one in entries):
                came.set()

        if not await wait_for(came, self._hall.inbox.follow(self._actor, show)):
            return Reply({}, gettext("Nothing new yet. Type wait to go on waiting."))
        begun = [one for one in await self._hall.inbox.of(self._actor) if one.begun]
        if begun and begun[0].tournament:
            self._tournament = TournamentLines(self._hall, self._actor, begun[0].tournament)
        return await (self._go(begun[0].path) if begun else self._inbox())

    async def _answer_offer(self, do: str, typed: str) -> Reply:
        """With no number, the only offer that the player has been told of."""
        offers = [one for one in self._told if _is_offer(one)]
        if typed:
            offers = [one for one in offers if one.path == self._path(typed)]
        if len(offers) > 1:
            raise Refusal("bad_command", gettext("Say which, by its number. Type inbox for those."))
        if not offers:
            raise Refusal("bad_command", gettext("No such challenge or rematch waits for you."))
        (offer,) = offers
        if offer.table:
            await commands.send(self._hall, self._actor, {"do": do, "table": offer.table})
        elif offer.league and do == "stand":  # A battle is accepted by hiding a fleet there.
            await self._hall.leagues.battles.leave(self._actor, offer.league)
        return await self._go(offer.path) if do == "sit" else Reply({}, gettext("Declined."))

    async def _battle(self, typed: str) -> Reply:
        if not typed:
            return await self._do(create_action())
        league = await self._hall.leagues.accept_invitation(self._actor, *invitation_in(typed))
        outline = await self._hall.recaps.outline(self._actor, league)
        return await self._go(f"{'b' if outline.battle else 'l'}/{league}")

    async def _tables(self) -> Reply:
        page = lobby_page(await self._hall.pairing.lobby(self._actor), self._actor, Ladder([]))
        rows = page.mine + page.older + page.waiting + page.playing
        return self._list(
            "tables",
            {f"t/{r.id}": ". ".join(filter(None, (r.title, r.state, r.terms))) for r in rows},
        )

    async def _tournaments(self) -> Reply:
        mine, others = await self._hall.tournaments.lists(self._actor)
        listed = {}
        for row in mine + others:
            told = summary(row, self._actor.id)
            listed[f"c/{row.id}"] = f"{row.plan.name}, {told.stage}. {told.facts}"
        return self._list("tournaments", listed)

    def _list(self, field: str, by_path: dict[str, str]) -> Reply:
        rows = [{"number": self._number(p), "id": p[2:], "text": t} for p, t in by_path.items()]
        lines = [f"{row['number']}: {row['text']}." for row in rows]
        last = gettext("Type open and a number.") if rows else gettext("There are none just now.")
        return Reply({field: rows}, "\n".join([*lines, last]))

    async def _who(self) -> Reply:
        here = await self._hall.pairing.here(self._actor)
        fields = {"count": here.online_count, "online": [one.name for one in here.online]}
        return Reply(fields, tell_who_is_here(here))

    async def _profile(self, name: str) -> Reply:
        hall, actor = self._hall, self._actor
        player = (await hall.pairing.find(actor, name)).id if name else actor.id
        offers = person_offers(await hall.pairing.relation(actor, player), actor)
        found = await hall.ratings.profile(actor, player, sys.float_info.max)
        page = profile_page(found, offers, actor.id)
        ratings = {one.game: one.rating for one in found.ratings}
        return Reply({"name": page.name, "ratings": ratings}, tell_profile(page))

    async def _seek(self, game: str) -> Reply:
        if game.lower() == "battle":
            return await self._do(seek_action())
        page = opponents_page(await self._hall.pairing.here(self._actor), self._actor)
        seek = _game([one.seek for one in page.games], game)
        said = gettext("Looking for an opponent. {game}. Type wait.", game=seek.label)
        return await self._do(seek, said)

    async def _unseek(self) -> Reply:
        said = gettext("You are not looking for an opponent.")
        return await self._do(Action("unseek", "", {"do": "unseek"}), said)

    async def _play_bot(self, level: str) -> Reply:
        command = {"do": "create_table", "seats": ["me", number(level, "level")], "public": False}
        return await self._do(Action("bot", "", command))

    async def _challenge(self, typed: str) -> Reply:
        """A name may end in a word such as "quick", so the whole line is tried as one first."""
        name, _, game = typed.rpartition(" ")
        try:
            other, game = await self._hall.pairing.find(self._actor, typed), ""
        except Refusal as refusal:
            is_kind = game.lower() in (*GAME_WORDS, "battle")
            if refusal.code != "unknown_player" or not name or not is_kind:
                raise
            other = await self._hall.pairing.find(self._actor, name)
        challenge = await self._offer("challenge", other)
        return await self._do(_game(list(challenge.choices), game))

    async def _about(self, deed: str, name: str) -> Reply:
        other = await self._hall.pairing.find(self._actor, name)
        return await self._do(await self._offer(deed, other))

    async def _offer(self, deed: str, other: Person) -> Action:
        offers = person_offers(
            await self._hall.pairing.relation(self._actor, other.id), self._actor
        )
        if action := find_action(offers.actions, deed):
            return action
        if other.id == self._actor.id:
            raise Refusal("bad_player", gettext("That is your own name."))
        why = gettext("You haven't blocked {name}.", name=other.name)
        raise Refusal("not_allowed", why if deed == "unblock" else offers.notice)


def _how_to_play(league: str) -> str:
    command = ["sinkem", "--text"] + ([] if league == MAIN else ["--league", league])
    return gettext("Play it with the command: {command}", command=shlex.join(command))


def _is_offer(entry: InboxEntry) -> bool:
    return isinstance(entry.about, AtTable | InBattle) and entry.about.what in (
        "challenge",
        "rematch",
    )


def _game(games: list[Action], word: str) -> Action:
    if game := find_action(games, word.lower() or GAME_WORDS[0]):
        return game
    kinds = listing(GAME_WORDS, "or")
    why = gettext("{typed} is not a kind of game. Try {kinds}.", typed=quote(word), kinds=kinds)
    raise Refusal("bad_command", why)
