"""A person's data: exporting it, deleting it, and the expiry of guests who never played."""

import asyncio
from collections.abc import Collection

from atoll.games.refusal import Refusal, refusal_of
from atoll.hall.accounts import let_in, registration
from atoll.hall.actors import Actor, Operator, check_actor, check_person, player_of
from atoll.hall.moderation.record import record
from atoll.hall.moderation.roles import check_not_last_operator
from atoll.hall.runtime.holdings import Exported
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.hall.runtime.signals import TEMPORARY
from atoll.language import gettext
from atoll.store import activity, erasure
from atoll.store.database import Connection

GUEST_SECONDS = 30 * 86400
"""How long a guest who has never played is kept after they were last seen."""

_EVERY_MINUTE, _EVERY_HOUR = 60, 3600
_EXPIRED_AT_ONCE = 50


class PersonalData:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._seen = runtime.seen

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("last seen", self._store_who_was_seen, _EVERY_MINUTE))
        scheduler.register(Job("guests", self._expire_guests, _EVERY_HOUR))
        scheduler.register(Job("deletions", self._finish_deletions, _EVERY_MINUTE))

    async def export(self, actor: Actor) -> dict[str, Exported]:
        def read(connection: Connection) -> dict[str, Exported]:
            player, let_back = player_of(connection, actor), let_in.mark_of(connection, actor)
            return self._runtime.holdings.export(connection, player.id, with_ships=not let_back)

        self._runtime.limits.exports.take(actor.id)
        return await self._runtime.read(read)

    async def export_for(self, who: Operator, name: str | int) -> dict[str, Exported]:
        """It leaves out the ships of running seasons, in which the operator may be playing."""

        def note(connection: Connection) -> int:
            player = registration.named(connection, name, bots_too=True)
            record(connection, who, self._runtime.clock(), "exported", player.id)
            return player.id

        await self._runtime.peek(check_actor, who)
        player = await self._runtime.write(note)
        return await self._runtime.read(self._runtime.holdings.export, player)

    async def delete(self, actor: Actor, player: int | None = None) -> None:
        """With their bots. `player` is whom a page showed, which another tab may have changed."""

        def write(connection: Connection) -> list[int]:
            check_may_delete(connection, actor, self._runtime.clock())
            if player not in (None, actor.id):
                why = gettext("This browser is now signed in as {name}.", name=actor.name)
                raise Refusal("signed_in", why)
            return erasure.erase(connection, actor.id)

        await self._finish_now(await self._runtime.write(write))

    async def delete_for(self, who: Operator, name: str | int) -> str:
        """Return the name as it was stored."""

        def write(connection: Connection) -> tuple[str, list[int]]:
            check_actor(connection, who)
            player = registration.named(connection, name, bots_too=True)
            check_not_last_operator(connection, who, player.id)
            record(connection, who, self._runtime.clock(), "deleted", player.id)
            return player.name, erasure.erase(connection, player.id)

        stored_name, erased = await self._runtime.write(write)
        await self._finish_now(erased)
        return stored_name

    async def _finish_now(self, erased: Collection[int]) -> None:
        """The account is gone already, so a hall that is busy leaves the rest to the job.

        The deletion also ends the connection that asked for it, which must not stop this.
        """

        async def finish() -> None:
            try:
                await self._finish(erased)
            except Refusal as refusal:
                if refusal.code not in TEMPORARY:
                    raise

        await asyncio.shield(self._runtime.spawn(finish()))

    async def _finish_deletions(self) -> None:
        """One may have been cut short, or a restore may have brought back the games of one."""
        await self._finish(await self._runtime.read(erasure.leaving))

    async def _finish(self, erased: Collection[int]) -> None:
        runtime = self._runtime
        for player in erased:
            await runtime.holdings.end([player], "banned")
            await runtime.write(erasure.finish, player)
        due = await runtime.peek(erasure.scrub_due)
        if due and not refusal_of(runtime.limits.scrubs.take, None):
            quiet = not await runtime.peek(activity.anybody_online)
            if await runtime.run(runtime.database.scrub, quiet):
                await runtime.write(erasure.note_scrubbed, due)

    async def _store_who_was_seen(self) -> None:
        seen, now = set(self._seen), self._runtime.clock()
        if unnoted := await self._runtime.read(activity.unnoted, seen, now):
            await self._runtime.write(activity.note_seen, unnoted, now)
        self._seen -= seen

    async def _expire_guests(self) -> None:
        def expired(connection: Connection) -> list[int]:
            idle = activity.never_played(connection, self._runtime.clock() - GUEST_SECONDS)
            return sorted(registration.guests(connection, idle) - self._seen)[:_EXPIRED_AT_ONCE]

        def write(connection: Connection) -> list[int]:
            return [
                one for guest in expired(connection) for one in erasure.erase(connection, guest)
            ]

        await self._store_who_was_seen()
        while await self._runtime.read(expired):
            await self._runtime.write(write)


def check_may_delete(connection: Connection, actor: Actor, now: float) -> None:
    player_of(connection, actor)
    check_person(actor, gettext("A bot account is deleted by its owner."))
    if let_in.card_maker(connection, actor.id):  # Anybody may have picked it up.
        why = gettext("A card can't delete its account. Ask the hall's operator.")
        raise Refusal("not_allowed", why)
    if let_in.on_trial(let_in.mark_of(connection, actor), now):
        why = gettext(
            "An organiser's link let you in, so for a week you can't delete this account. The"
            " hall's operator can."
        )
        raise Refusal("not_allowed", why)
    check_not_last_operator(connection, actor, actor.id)
