"""Seeking a game, challenging a player, and keeping one away."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, NoReturn

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import OFFERED, Terms
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.hall.accounts.registration import person_or_bot
from atoll.hall.actors import Actor, Person, Viewer, check_actor, is_bot_account
from atoll.hall.pairing.jobs import WITHOUT_SOCKET_SECONDS, can_be_matched
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.signals import Follower
from atoll.hall.tables import offers, starting
from atoll.hall.tables.queries import Lobby
from atoll.hall.tables.service import Tables, check_free_to_sit
from atoll.language import gettext
from atoll.store import blocks, nodes, players, seeks, shares, tables
from atoll.store.database import Connection
from atoll.store.seeks import SeekRow

MOST_LISTED = 100
MOST_BLOCKED = 500
_REST_SECONDS = 1
_LOBBY_REST_SECONDS = 0.5
_SHORT_CLOCK = Terms(clock=30)


class OpenSeek(NamedTuple):
    player: Person | None
    """None if they hide."""
    terms: Terms


class WhoIsHere(NamedTuple):
    """Everybody but the viewer."""

    online: list[Person]
    online_count: int
    """It may be more than are listed."""
    seeks: list[OpenSeek]
    seeking: Terms | None
    """What the viewer is waiting for."""
    avoided: set[int]
    """Those whom a block, by either side, keeps from playing the viewer."""
    busy: Refusal | None
    """Why the viewer can't start a game with a short clock."""


class LobbyView(NamedTuple):
    lobby: Lobby
    turns: dict[str, int | None]
    """The seat to move in each of the viewer's games."""
    avoided: set[int]
    busy: Refusal | None
    """These two are as in `WhoIsHere`."""


class Relation(NamedTuple):
    """What stands between the viewer and another player."""

    player: Person
    can_play: bool
    """False for the viewer, for one of the hall's bots, and for a player who is banned."""
    blocked: bool
    """By the viewer."""
    online: bool
    refusals: dict[Terms, Refusal | None]
    """What a challenge to each of the offered games would meet."""


class Privacy(NamedTuple):
    hidden: bool
    blocked: list[Person]


class Pairing:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._runtime, self._limits, self._tables = runtime, runtime.limits, tables

    async def here(self, viewer: Viewer) -> WhoIsHere:
        def own(connection: Connection) -> tuple[set[int], Refusal | None]:
            check_actor(connection, viewer)
            return _obstacles(connection, viewer)

        def person(id: int) -> Person | None:
            return Person(id, shown[id]) if id in shown else None

        avoided, busy = await self._runtime.read(own)
        found, shown = await self._runtime.shared.read(seeks.CHANGED, _seeks_and_online)
        now, people = self._runtime.clock(), (one for one in shown.items() if one[0] != viewer.id)
        alike = [s for s in found if s.bot == is_bot_account(viewer)]
        others = [s for s in alike if can_be_matched(s, now) and s.player not in avoided]
        return WhoIsHere(
            [Person(*one) for one in islice(people, MOST_LISTED)],
            len(shown) - (viewer.id in shown),
            [OpenSeek(person(one.player), one.terms) for one in others[:MOST_LISTED]],
            next((s.terms for s in found if s.player == viewer.id and not s.table), None),
            avoided,
            busy,
        )

    async def lobby(self, viewer: Viewer) -> LobbyView:
        lobby, turns = await self._tables.queries.lobby(viewer), {}
        for card, _ in lobby.mine:
            if card.state == "playing":
                async with self._tables.live.current(card.id) as live:
                    turns[card.id] = live.table.game.turn
        return LobbyView(lobby, turns, *await self._runtime.read(_obstacles, viewer))

    async def follow_lobby(self, look: Callable[[], Awaitable[None]], moved: Follower) -> NoReturn:
        """Call `look` now, and whenever `lobby` may give something new. Wake `moved` at a turn."""
        topics = tables.LOBBY, players.NAMES, blocks.CHANGED
        await self._runtime.signals.follow(topics, look, _LOBBY_REST_SECONDS, moved)

    async def seeking(self, actor: Actor) -> Terms | None:
        """What the player is waiting for. Their feed tells when it changes."""
        return await self._runtime.peek(seeks.sought_by, actor.id)

    async def follow(self, look: Callable[[], Awaitable[None]]) -> NoReturn:
        """Call `look` now, and whenever `here` may give something new."""
        topics = seeks.CHANGED, nodes.presence_topic(nodes.ANYWHERE), players.NAMES, blocks.CHANGED
        await self._runtime.signals.follow(topics, look, _REST_SECONDS)

    async def seek(self, actor: Actor, terms: Terms, id: str | None = None) -> None:
        """In place of any earlier seek. It lasts while the player has a page or a screen open."""
        terms = terms.checked()
        receipt = Receipt.of(actor, "seek", id, terms)
        await self._runtime.rate_limit(self._limits.seating, actor, receipt)
        await self._tables.presence.publish()

        def write(connection: Connection) -> None:
            now = self._runtime.clock()
            check_free_to_sit(connection, actor, "", now)
            if not receipt.earlier_answer(connection):
                ahead = 0 if seeks.is_online(connection, actor.id) else WITHOUT_SOCKET_SECONDS
                own = _own_seek(connection, actor)
                if own and own.table and _not_begun(connection, own.table):
                    return  # It crossed with the news of a game, and one is enough.
                starting.check(connection, actor.id, (), terms)
                since = own.since if own and not own.table and own.terms == terms else now
                seeks.put(connection, SeekRow(actor.id, terms, since, now + ahead))
                receipt.keep(connection, "sought", now)

        await self._runtime.write(write)

    async def unseek(self, actor: Actor) -> str | None:
        """Return the table, if a game was found a moment before."""

        def write(connection: Connection) -> str | None:
            check_actor(connection, actor)
            if not (own := _own_seek(connection, actor)):
                return None
            if own.table and _not_begun(connection, own.table):
                return own.table
            seeks.remove(connection, [actor.id])
            return None

        self._limits.seating.take(actor.id)
        return await self._runtime.write(write)

    async def find(self, viewer: Viewer, name: str) -> Person:
        await self._runtime.check(viewer)
        return _person(await self._runtime.peek(person_or_bot, name.strip()), name)

    async def relation(self, viewer: Viewer, player: int) -> Relation:
        def read(connection: Connection) -> Relation:
            check_actor(connection, viewer)
            if not (found := players.get(connection, player)):
                raise _unknown(player)
            return Relation(
                Person(found.id, found.name),
                player != viewer.id and not refusal_of(_person, found, player),
                bool(viewer.id and player in blocks.of(connection, viewer.id)),
                seeks.is_online(connection, player)
                and not (found.banned or seeks.is_hidden(connection, player)),
                {t: starting.why_not(connection, viewer.id, [player], t) for t in OFFERED.values()},
            )

        return await self._runtime.read(read)

    async def challenge(
        self, actor: Actor, player: int, terms: Terms, id: str | None = None
    ) -> str:
        """They accept by sitting down at its table, and decline by standing up."""
        now, terms = self._runtime.clock(), terms.checked()
        receipt = Receipt.of(actor, "challenge", id, player, terms)
        await self._runtime.rate_limit(self._limits.challenges, actor, receipt)
        opened = commands.open_challenge(Act(actor.id, now), player, terms, not secrets.randbits(1))

        def read(connection: Connection) -> tuple[str | None, list[Card]]:
            check_actor(connection, actor)
            _person(players.get(connection, player), player)
            if not (answered := receipt.earlier_answer(connection)):
                # Opening checks again, but by then an earlier challenge has been withdrawn.
                starting.check(connection, actor.id, [player], terms)
            return answered, _challenges(connection, actor.id, player)

        answered, standing = await self._runtime.read(read)
        if table := answered or next((card.id for card in standing if card.terms == terms), None):
            return table
        for card in standing:
            with suppress(Refusal):  # It was answered meanwhile.
                await self._tables.stand(actor, card.id)
        return await self._tables.open(actor, secrets.token_bytes(), opened, receipt)

    async def privacy(self, actor: Actor) -> Privacy:
        def read(connection: Connection) -> Privacy:
            check_actor(connection, actor)
            blocked = [Person(*one) for one in blocks.of(connection, actor.id).items()]
            return Privacy(seeks.is_hidden(connection, actor.id), blocked)

        return await self._runtime.read(read)

    async def hide(self, actor: Actor, hidden: bool) -> None:
        """From the list of who is online. A table still shows who has it open."""

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            seeks.set_hidden(connection, actor.id, hidden)

        await self._runtime.rate_limit(self._limits.seating, actor, NO_RECEIPT)
        await self._runtime.write(write)

    async def block(self, actor: Actor, player: int, blocked: bool = True) -> None:
        """No message of theirs reaches the actor, and only a tournament gives the two a game."""

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            if player == actor.id:
                raise Refusal("bad_player", gettext("You can't block yourself."))
            if blocked:
                _person(players.get(connection, player), player)
                if len(blocks.of(connection, actor.id)) >= MOST_BLOCKED:
                    why = gettext("You can block up to {most} players.", most=MOST_BLOCKED)
                    raise Refusal("too_many", why)
            blocks.put(connection, actor.id, player, blocked)
            offers.end_with_blocked(connection, actor.id, self._runtime.clock())

        await self._runtime.rate_limit(self._limits.challenges, actor, NO_RECEIPT)
        await self._runtime.write(write)


def _person(found: players.Player | None, asked: int | str) -> Person:
    if not found or found.banned or found.origin == players.BOT:
        raise _unknown(asked)
    return Person(found.id, found.name)


def _unknown(asked: int | str) -> Refusal:
    return Refusal("unknown_player", gettext("There is no player {name}.", name=quote(asked)))


def _seeks_and_online(connection: Connection) -> tuple[list[SeekRow], dict[int, str]]:
    """Where there are more than are listed, those whose turn it is for a place come first."""
    found, shown = seeks.every(connection), seeks.shown_online(connection)
    first_seeks = shares.share_out(connection, found, lambda seek: seek.player, MOST_LISTED)
    first = shares.share_out(connection, list(shown), int, MOST_LISTED)
    by_player = {seek.player: seek for seek in (*first_seeks, *found)}
    return list(by_player.values()), {player: shown[player] for player in first} | shown


def _obstacles(connection: Connection, viewer: Viewer) -> tuple[set[int], Refusal | None]:
    """Whom the viewer can't be paired with, and why they can't play against a short clock."""
    if not (player := viewer.id):
        return set(), None
    blocked = blocks.kept_away(connection, player) | blocks.keeping_away(connection, player)
    return {player, *blocked}, starting.why_not(connection, player, (), _SHORT_CLOCK)


def _own_seek(connection: Connection, actor: Actor) -> SeekRow | None:
    return next((one for one in seeks.every(connection) if one.player == actor.id), None)


def _not_begun(connection: Connection, table: str) -> bool:
    """Whether nothing has happened there since it was opened."""
    return not tables.read(connection, tables.log_of(connection, table) or 0, 1)


def _challenges(connection: Connection, by: int, to: int) -> list[Card]:
    return [
        card
        for card, _ in tables.unfinished(connection, to)
        if card.challenge and card.host == by and Seat(to, reserved=True) in card.seats
    ]
