"""Who may read and write a table's chat, or a league's wall."""

import unicodedata
from collections.abc import Awaitable, Callable
from typing import NamedTuple, NoReturn

from atoll.games.refusal import Refusal, quote
from atoll.hall.actors import Actor, Anyone, Operator, Staff, Viewer, check_actor
from atoll.hall.chat.notices import worded
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.moderation.record import record
from atoll.hall.moderation.rights import check_may_moderate
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables.live_table import no_such_table
from atoll.language import gettext
from atoll.store import blocks, leagues, messages, players, roles, switches, tables
from atoll.store.database import Connection
from atoll.store.messages import Message as Message

LONGEST_MESSAGE = 300
SHOWN = 50
CHAT_OFF = 0
"""The id of the notice that ends every chat while the operator has chat off."""

# These would turn the text after them around.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class TableChat(NamedTuple):
    """For anyone who has the table's link."""

    table: str


class Wall(NamedTuple):
    """For anyone whom the league lets in."""

    league: int


ChatPlace = TableChat | Wall


class Chat:
    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access

    async def say(self, actor: Actor, place: ChatPlace, text: str, id: str | None = None) -> None:
        await self._check(actor, place)
        text, topic = clean_message(text), _topic(place)
        receipt = Receipt.of(actor, "say", id, topic, text)
        await self._runtime.rate_limit(self._runtime.limits.chat, actor, receipt)

        def add(connection: Connection) -> None:
            if not switches.read(connection).chat:
                raise Refusal("chat_off", _chat_is_off())
            if isinstance(place, TableChat) and not tables.card(connection, place.table).chat:
                raise Refusal(
                    "chat_off", gettext("The organiser has turned chat off in this tournament.")
                )
            if not receipt.earlier_answer(connection):
                if any(roles.is_muted(connection, one) for one in (actor.id, actor.owner or 0)):
                    why = gettext("A moderator has muted you. You can still play.")
                    raise Refusal("muted", why)
                now = self._runtime.clock()
                messages.add(connection, topic, actor.id, now, text)
                receipt.keep(connection, topic, now)

        await self._runtime.write(add)

    async def latest(self, viewer: Viewer, place: ChatPlace) -> list[Message]:
        """Oldest first, without what was said by those whom the viewer has blocked."""

        def read(connection: Connection) -> list[Message]:
            if isinstance(place, TableChat):
                _check_table(connection, viewer, place.table)
            blocked = blocks.kept_away(connection, viewer.id) if viewer.id else set()
            said = worded(connection, messages.latest(connection, _topic(place), SHOWN))
            if not switches.read(connection).chat:
                now = self._runtime.clock()
                off = Message(CHAT_OFF, _topic(place), now, None, None, _chat_is_off(), None)
                return [*(one for one in said if one.player is None), off]
            return [one for one in said if one.player not in blocked]

        said = await self._runtime.peek(read)
        if isinstance(place, Wall):
            # After reading, so that nothing said since a removal can be among them.
            await self._check(viewer, place)
        return said

    async def follow(
        self, viewer: Viewer, place: ChatPlace, look: Callable[[], Awaitable[None]]
    ) -> NoReturn:
        """Call `look` now, and whenever `latest` may give something new, or be refused."""
        topics = [messages.topic(_topic(place)), blocks.topic(viewer.id or 0), players.NAMES]
        topics += [leagues.members_topic(place.league)] if isinstance(place, Wall) else []
        await self._runtime.signals.follow(topics, look)

    async def remove_from_wall(self, actor: Actor, league: int, message: int) -> None:
        def remove(connection: Connection) -> None:
            found = messages.get(connection, message)
            if found and found.place == leagues.topic(league):
                if found.player is None:
                    raise Refusal(
                        "not_allowed", gettext("A notice from the hall can't be removed.")
                    )
                messages.remove(connection, found)

        await self._runtime.rate_limit(self._runtime.limits.organising, actor, NO_RECEIPT)
        await self._runtime.run(self._access.check, actor, league, Right.ORGANISE)
        await self._runtime.write(remove)

    async def latest_anywhere(self, _: Operator, most: int) -> list[Message]:
        return await self._runtime.read(lambda c: worded(c, messages.latest(c, None, most)))

    async def remove(self, who: Staff, message: int) -> Message:
        def remove(connection: Connection) -> Message:
            if not (found := messages.get(connection, message)):
                why = gettext(
                    "There is no message {id}. See 'atoll admin message list'.", id=quote(message)
                )
                gone = gettext("That message has been removed.")
                raise Refusal("unknown_message", gone if who.by else why)
            check_may_moderate(connection, who, found.player or 0)
            kind = "removed_message" if found.player else "removed_notice"
            record(connection, who, self._runtime.clock(), kind, found.player)
            messages.remove(connection, found)
            return worded(connection, [found])[0]

        return await self._runtime.write(remove)

    async def _check(self, viewer: Viewer, place: ChatPlace) -> None:
        if isinstance(place, Wall):
            await self._runtime.look(self._access.check, viewer, place.league, Right.ENTER)
        else:
            await self._runtime.peek(_check_table, viewer, place.table)


def _chat_is_off() -> str:
    return gettext("The operator has turned chat off in this hall.")


def _check_table(connection: Connection, who: Anyone, table: str) -> None:
    check_actor(connection, who)
    if tables.log_of(connection, table) is None:
        raise no_such_table(table)


def _topic(place: ChatPlace) -> str:
    return leagues.topic(place.league) if isinstance(place, Wall) else tables.topic(place.table)


def one_line(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return "".join(
        c
        for c in " ".join(text.split())
        if unicodedata.category(c) not in ("Cc", "Cs")  # untranslated
        and unicodedata.bidirectional(c) not in _DIRECTIONS
    ).strip()


def clean_message(text: str) -> str:
    kept = one_line(text)
    if not 1 <= len(kept) <= LONGEST_MESSAGE:
        why = gettext(
            "A message has 1 to {most} characters, not {length}.",
            most=LONGEST_MESSAGE,
            length=len(kept),
        )
        raise Refusal("bad_message", why)
    return kept
