"""The accounts that players make for their programs. One token is the only way into each."""

from itertools import count
from typing import NamedTuple

from atoll.games.names import BOT_MARK, marked_as_bot
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.actors import Actor, check_person, player_of
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext, ngettext
from atoll.store import credentials as stored
from atoll.store import erasure, players, seeks
from atoll.store.database import Connection, announce
from atoll.store.players import BOT_ACCOUNT, DELETED_BOT, Player

MOST_BOT_ACCOUNTS = 5
"""Of one player."""


class OwnBot(NamedTuple):
    id: int
    name: str
    online: bool
    has_token: bool
    banned: bool
    token_made: float | None


class BotToken(NamedTuple):
    bot: OwnBot
    secret: str


class BotAccounts:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits

    async def of(self, actor: Actor) -> list[OwnBot]:
        def read(connection: Connection) -> list[OwnBot]:
            owned = players.bots_of(connection, player_of(connection, actor).id)
            return [own_bot(connection, bot) for bot in owned]

        return await self._runtime.read(read)

    async def create(self, actor: Actor, name: str) -> BotToken:
        """Even while registration is closed: a bot is no new person."""
        check_person(actor, gettext("A bot account can't own bots."))
        name = marked_as_bot(name)

        def write(connection: Connection) -> BotToken:
            check_room(connection, actor)
            allowed = marked_as_bot(registration.allowed_name(connection, name))
            _check_name_free(connection, allowed, actor)
            bot = players.add(connection, allowed, BOT_ACCOUNT, actor.id, self._runtime.clock())
            return self._issue(connection, actor, bot)

        self._limits.bot_accounts.take(actor.id)
        try:
            return await self._runtime.write(write)
        except Refusal:
            self._limits.bot_accounts.give_back(actor.id)
            raise

    async def new_token(self, actor: Actor, bot: int) -> BotToken:
        """It revokes the old one."""
        self._limits.secrets.take(actor.id)
        return await self._runtime.write(lambda c: self._issue(c, actor, _owned(c, actor, bot)))

    async def delete(self, actor: Actor, bot: int) -> None:
        """Its name is freed, and its results stay. A ban is what gives up its seats."""

        def write(connection: Connection) -> None:
            account = _owned(connection, actor, bot)
            let_in.check_trusted(connection, actor, self._runtime.clock())
            erasure.take_out_of_messages(connection, account)
            stored.revoke(connection, bot, "token")
            players.set_origin(connection, bot, DELETED_BOT)
            players.set_banned(connection, bot, True)
            names = (f"{BOT_MARK}deleted {number}" for number in count(bot))  # untranslated
            players.rename(
                connection, bot, next(n for n in names if not players.find(connection, n))
            )
            announce(connection, players.feed_topic(actor.id), players.RESULTS)

        await self._runtime.write(write)
        await self._runtime.holdings.end([bot], "banned")

    def _issue(self, connection: Connection, actor: Actor, bot: Player) -> BotToken:
        now, made_by = self._runtime.clock(), credentials.token_behind(connection, actor)
        let_in.check_trusted(connection, actor, now)
        mark = let_in.mark_of(connection, actor)
        stored.revoke(connection, bot.id, "token")
        label = "Bot"  # untranslated
        secret = credentials.issue(connection, bot, "token", now, label, made_by, mark).secret
        announce(connection, players.feed_topic(actor.id), players.RESULTS)
        return BotToken(own_bot(connection, bot), secret)


def check_room(connection: Connection, actor: Actor) -> None:
    """Refuse a player who may make no more bots."""
    owned = players.bots_of(connection, player_of(connection, actor).id)
    if banned := next((bot for bot in owned if bot.banned), None):
        why = gettext(
            "The operator has banned {name}, so you can't make more bots.", name=quote(banned.name)
        )
        raise Refusal("not_allowed", why)
    if len(owned) >= MOST_BOT_ACCOUNTS:
        raise Refusal(
            "too_many",
            ngettext(
                "You have {count} bot. Delete one first.",
                "You have {count} bots. Delete one first.",
                MOST_BOT_ACCOUNTS,
            ),
        )


def own_bot(connection: Connection, bot: Player) -> OwnBot:
    made = max((one.created for one in stored.of(connection, bot.id, "token")), default=None)
    online = made is not None and not bot.banned and seeks.is_online(connection, bot.id)
    return OwnBot(bot.id, bot.name, online, made is not None, bot.banned, made)


def _owned(connection: Connection, actor: Actor, bot: int) -> Player:
    owned = players.bots_of(connection, player_of(connection, actor).id)
    if not (found := next((one for one in owned if one.id == bot), None)):
        raise Refusal("unknown_player", gettext("You have no such bot."))
    if found.banned:
        raise Refusal(
            "not_allowed", gettext("The operator has banned {name}.", name=quote(found.name))
        )
    return found


def _check_name_free(connection: Connection, name: str, owner: Actor) -> None:
    """Nor may it pass for another player's bot."""
    holder = players.namesake(connection, name) or players.namesake(
        connection, name.removeprefix(BOT_MARK), besides=owner.id
    )
    if holder:
        raise Refusal(
            "name_taken",
            gettext("There is a {name} here already. Pick another.", name=quote(holder.name)),
        )
