"""What operators and moderators may do with anybody's account, named as typed or by its id."""

from typing import NamedTuple

from atoll.games.names import marked_as_bot
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import credentials, registration
from atoll.hall.accounts.passwords import hash_password
from atoll.hall.accounts.registration import named
from atoll.hall.actors import Operator, Staff, check_actor
from atoll.hall.moderation import rights
from atoll.hall.moderation.record import record
from atoll.hall.runtime.holdings import Exported
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.language import gettext
from atoll.store import messages, players, reminders, reports
from atoll.store.database import Connection
from atoll.store.players import LOCAL, WEB, Player

_EVERY_FIVE_MINUTES = 300


class NamedSecret(NamedTuple):
    """A recovery code or a password, and the name of the player that it is for."""

    name: str
    secret: str


class AccountAdmin:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("bans", self._end_what_the_banned_hold, _EVERY_FIVE_MINUTES))

    async def players(self, _: Operator) -> list[Player]:
        return await self._runtime.read(players.every)

    async def find(self, who: Staff, name: str) -> Player:
        await self._runtime.peek(check_actor, who)
        return await self._runtime.read(named, name, bots_too=True)

    async def add(self, who: Operator, name: str) -> NamedSecret:
        """Even while registration is closed."""

        def write(connection: Connection) -> NamedSecret:
            player = registration.add(connection, name, WEB, self._runtime.clock())
            self._record(connection, who, "added", player)
            return self._code(connection, who, player)

        return await self._runtime.write(write)

    async def recover(self, who: Operator, name: str | int) -> NamedSecret:
        def write(connection: Connection) -> NamedSecret:
            player = named(connection, name)
            rights.check_may_take_over(connection, who, player.id)
            self._record(connection, who, "recovered", player)
            return self._code(connection, who, player)

        return await self._runtime.write(write)

    async def hand_over(self, who: Operator, name: str | int) -> NamedSecret:
        """Turn a player of this computer's terminal into an account."""

        def write(connection: Connection) -> NamedSecret:
            player = named(connection, name)
            if player.origin != LOCAL:
                why = gettext(
                    "{name} is an account already. See 'recover'.", name=quote(player.name)
                )
                raise Refusal("bad_usage", why)
            rights.check_may_take_over(connection, who, player.id)
            self._record(connection, who, "handed_over", player)
            players.set_origin(connection, player.id, WEB)
            players.set_pin(connection, player.id, None)
            return self._code(connection, who, player)

        return await self._runtime.write(write)

    async def reset_password(self, who: Operator, name: str | int) -> NamedSecret:
        """Whoever had the old one may have let themselves in by other ways, so those end too.

        So do a PIN and reminders, and wrong guesses at the old password no longer count.
        """
        password = credentials.random_code(3).lower()
        hashed = await self._runtime.run(hash_password, password)

        def write(connection: Connection) -> NamedSecret:
            player = named(connection, name)
            rights.check_may_take_over(connection, who, player.id)
            self._record(connection, who, "reset_password", player)
            players.set_password(connection, player.id, hashed)
            players.set_pin(connection, player.id, None)
            credentials.sign_out_everywhere(connection, player.id)
            reminders.remove_devices_of(connection, player.id)
            return NamedSecret(player.name, password)

        return await self._runtime.write(write)

    async def rename(self, who: Staff, name: str | int, new_name: str) -> tuple[str, str]:
        """Return the old name and the new, as they are stored."""

        def write(connection: Connection) -> tuple[str, str]:
            player = named(connection, name, bots_too=True)
            rights.check_may_moderate(connection, who, player.id)
            wanted = marked_as_bot(new_name) if player.owner else new_name
            chosen = registration.free_name(connection, wanted, player.id)
            if chosen != player.name:
                self._record(connection, who, "renamed", player, player.name)
                players.rename(connection, player.id, chosen)
                reports.remove(connection, player.id, None)
            return player.name, chosen

        return await self._runtime.write(write)

    async def export(self, _: Operator, name: str) -> dict[str, Exported]:
        """What the player holds in each feature."""

        def read(connection: Connection) -> dict[str, Exported]:
            player = named(connection, name, bots_too=True)
            return self._runtime.holdings.export(connection, player.id)

        return await self._runtime.read(read)

    async def ban(self, who: Staff, name: str | int, purge: bool = False) -> str:
        """Their bots are banned with them."""

        def write(connection: Connection) -> list[Player]:
            player = named(connection, name, bots_too=True)
            rights.check_may_ban(connection, who, player.id)
            if purge or not player.banned or player.owner:
                self._record(connection, who, "purged" if purge else "banned", player)
            banned = [player, *players.bots_of(connection, player.id)]
            for one in banned:
                if one is player or not one.banned:
                    players.set_banned(connection, one.id, True, with_owner=one is not player)
                if purge:
                    messages.remove_all_by(connection, one.id)
            return banned

        banned = await self._runtime.write(write)
        await self._runtime.holdings.end([one.id for one in banned], "banned")
        return banned[0].name

    async def unban(self, who: Staff, name: str | int) -> str:
        """Their bots come back with them, unless banned by name."""

        def write(connection: Connection) -> tuple[str, list[int]]:
            player = named(connection, name, bots_too=True)
            if (owner := players.get(connection, player.owner or 0)) and owner.banned:
                why = gettext(
                    "{name} belongs to {other}, who is banned.",
                    name=quote(player.name),
                    other=quote(owner.name),
                )
                raise Refusal("bad_usage", why)
            rights.check_may_moderate(connection, who, player.id)
            if player.banned:
                self._record(connection, who, "unbanned", player)
            back = [player.id, *players.banned_with(connection, player.id)]
            for one in back:
                players.set_banned(connection, one, False)
            return player.name, back

        stored_name, back = await self._runtime.write(write)
        await self._runtime.holdings.resume(back)
        return stored_name

    async def _end_what_the_banned_hold(self) -> None:
        """A ban may have been cut short, or a restore may have brought back what it ended."""
        for player in await self._runtime.read(players.banned):
            if (found := await self._runtime.peek(players.get, player)) and found.banned:
                await self._runtime.holdings.end([player], "banned")

    def _record(
        self, connection: Connection, who: Staff, kind: str, player: Player, detail: str = ""
    ) -> None:
        record(connection, who, self._runtime.clock(), kind, player.id, detail)

    def _code(self, connection: Connection, who: Operator, player: Player) -> NamedSecret:
        now = self._runtime.clock()
        return NamedSecret(
            player.name, credentials.new_code(connection, player.id, now, recovery=True, maker=who)
        )
