"""Which player a BBS's caller is.

Boards give a deleted user's number to a newcomer, and their alias too. So only both together lead
to a player. Any other caller gets a new one, and the sysop can say that the two are one person.
"""

import json
from typing import NamedTuple

from atoll.games.names import name_key
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import registration
from atoll.hall.accounts.credentials import check_not_shut_out
from atoll.hall.actors import Actor, Operator, unless_banned
from atoll.hall.moderation.record import record
from atoll.hall.moderation.rights import check_may_take_over
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import callers, credentials, hall_settings
from atoll.store.callers import Link
from atoll.store.database import Connection
from atoll.store.players import DOOR, Player

HOME_BBS = "main"


class Caller(NamedTuple):
    alias: str
    user: str
    lasting: bool = False
    """Whether `user` is never anyone else's, so that it is enough by itself."""
    board: str = ""
    """What the drop file calls the BBS."""
    bbs: str | None = None
    """What the sysop calls it, which counts for more."""


class Arrival(NamedTuple):
    actor: Actor
    notice: str = ""
    """For a newcomer who may have expected to be somebody else."""


class Relinked(NamedTuple):
    name: str
    moved: list[Link]
    cut: list[Link]


class DoorCallers:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def sign_in(self, caller: Caller) -> Arrival:
        return await self._runtime.write(_arrive, caller, self._runtime.clock())

    async def every(self, _: Operator) -> list[Link]:
        return await self._runtime.read(callers.every)

    async def relink(self, who: Operator, present: str, wanted: str) -> Relinked:
        """Lead the callers who play as `present` to `wanted`, in place of others from their BBS."""
        return await self._runtime.write(_relink, who, present, wanted, self._runtime.clock())


def _arrive(connection: Connection, caller: Caller, now: float) -> Arrival:
    bbs, alias = _bbs(connection, caller), caller.alias
    secret = json.dumps([bbs, caller.user, None if caller.lasting else name_key(alias)])
    # A lasting key is opaque, and so might be anything. It is kept only within the digest.
    number, notice = "" if caller.lasting else caller.user, ""
    if held := credentials.find(connection, secret, now, "door"):
        player, digest = held.player, held.digest
    else:
        # The BBS has let this caller in, so it is no matter whether registration is closed.
        name = registration.allowed_name(connection, alias)
        player = registration.add(connection, registration.numbered(connection, name), DOOR, now)
        notice = _notice(connection, bbs, number, name, player)
        label = f"{alias} at {bbs}"  # untranslated
        digest = credentials.add(connection, "door", secret, player.id, now, label)
    check_not_shut_out(connection, player.id)
    callers.note(connection, digest, bbs, number, alias, now)
    return Arrival(Actor(player.id, unless_banned(player).name, digest), notice)


def _relink(
    connection: Connection, who: Operator, present: str, wanted: str, now: float
) -> Relinked:
    old, new = registration.named(connection, present), registration.named(connection, wanted)
    if old.id == new.id:
        raise Refusal(
            "bad_usage",
            gettext(
                "{present} and {wanted} are the same player.",
                present=quote(present),
                wanted=quote(wanted),
            ),
        )
    links = callers.every(connection)
    if not (moved := [link for link in links if link.player.id == old.id]):
        why = gettext(
            "No caller plays as {present}. See 'atoll admin caller list'.", present=quote(present)
        )
        raise Refusal("unknown_caller", why)
    check_may_take_over(connection, who, new.id)
    record(connection, who, now, "relinked", new.id)
    boards = {link.bbs for link in moved}
    cut = [link for link in links if link.player.id == new.id and link.bbs in boards]
    credentials.remove(connection, new.id, *(link.digest for link in cut))
    for link in moved:
        callers.move(connection, link, new.id)
    return Relinked(new.name, moved, cut)


def _bbs(connection: Connection, caller: Caller) -> str:
    """Not every format names the board, so the first that is named is taken for the hall's own."""
    if caller.bbs:
        return name_key(caller.bbs)
    board = name_key(caller.board)
    if board and board != hall_settings.setdefault(connection, "home_bbs", board):
        return board
    return HOME_BBS


def _notice(connection: Connection, bbs: str, number: str, alias: str, player: Player) -> str:
    if player.name != alias:
        return gettext(
            "This hall already has a player named {alias}, so you are {name} here. If "
            "that player is you, ask your sysop to relink you.",
            alias=alias,
            name=player.name,
        )
    if number and any((c.bbs, c.number) == (bbs, number) for c in callers.every(connection)):
        return gettext(
            "You start as a new player. If you have played here under another alias, "
            "ask your sysop to relink you, and your fleet and games are yours again."
        )
    return ""
