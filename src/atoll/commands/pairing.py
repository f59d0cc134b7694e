"""Commands about finding an opponent."""

from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text
from atoll.commands.tables import WithTerms
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall


class Seek(WithTerms):
    """Wait for somebody who seeks the same. The game appears in the lobby's `mine` and the inbox.

    It stands while the caller has a socket open, or else for 30 seconds.
    """

    do: Literal["seek"]


class Unseek(Identified):
    """Answers with `table` if it came too late."""

    do: Literal["unseek"]


class Challenge(WithTerms):
    """Answers with `table`. There the other accepts with `sit`, and declines with `stand`."""

    do: Literal["challenge"]
    player: Number | Text
    """An id, or a name."""


class Block(Identified):
    do: Literal["block", "unblock"]
    player: Number


class Hide(Identified):
    """From the list of who is online."""

    do: Literal["hide"]
    hidden: bool = True


PairingCommand = Seek | Unseek | Challenge | Block | Hide


async def carry_out(hall: Hall, actor: Actor, asked: PairingCommand) -> DoneJson:
    pairing = hall.pairing
    match asked:
        case Seek():
            await pairing.seek(actor, asked.terms, asked.id)
        case Unseek():
            if table := await pairing.unseek(actor):
                return {"table": table}
        case Challenge(player=player):
            other = (await pairing.find(actor, player)).id if isinstance(player, str) else player
            return {"table": await pairing.challenge(actor, other, asked.terms, asked.id)}
        case Block():
            await pairing.block(actor, asked.player, asked.do == "block")
        case Hide():
            await pairing.hide(actor, asked.hidden)
    return {}
