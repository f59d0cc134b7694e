"""Reporting a name or a message, and the reports that wait for a moderator."""

from typing import NamedTuple

from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Role, Staff, check_actor, check_person
from atoll.hall.moderation.record import record
from atoll.hall.moderation.rights import check_may_moderate
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import messages, players, reports, roles
from atoll.store.database import Connection
from atoll.store.reports import Report

MOST_WAITING = 20
"""Of one player's reports."""


class Reported(NamedTuple):
    """A name or a message, with all the reports of it."""

    player: int
    message: int | None
    reporters: list[int]
    at: float
    """Of the first."""


class Reports:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def report(self, actor: Actor, player: int, message: int | None = None) -> None:
        """Report a player's message, or with none their name. A second time changes nothing."""

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            found = players.get(connection, player)
            if not found or found.origin == players.BOT or player == actor.id:
                raise Refusal("bad_player", gettext("You can report only another player."))
            said = None if message is None else messages.get(connection, message)
            if message is not None and not (said and said.player == player):
                raise Refusal("unknown_message", gettext("That message has been removed."))
            report = Report(self._runtime.clock(), actor.id, player, message)
            if reports.was_made(connection, report):
                return
            if sum(one.reporter == actor.id for one in reports.waiting(connection)) >= MOST_WAITING:
                why = gettext("Many of your reports are still waiting for a moderator.")
                raise Refusal("too_many", why)
            reports.add(connection, report)

        check_person(actor, gettext("A bot account can't report anybody."))
        self._runtime.limits.reports.take(actor.id)
        await self._runtime.write(write)

    async def dismiss(self, who: Staff, player: int, message: int | None) -> None:
        def write(connection: Connection) -> None:
            check_may_moderate(connection, who, player)
            if reports.dismiss(connection, player, message):
                record(connection, who, self._runtime.clock(), "dismissed", player)

        await self._runtime.write(write)


def waiting_for(connection: Connection, role: Role) -> list[Reported]:
    """The most reported first. Reports of a moderator or an operator go to the operators alone."""
    if role == "player":
        return []
    beyond = roles.every(connection) if role == "moderator" else {}
    found: dict[tuple[int, int | None], Reported] = {}
    for one in reports.waiting(connection):
        if one.player not in beyond:
            first = Reported(one.player, one.message, [], one.at)
            found.setdefault((one.player, one.message), first).reporters.append(one.reporter)
    return sorted(found.values(), key=lambda one: -len(one.reporters))
