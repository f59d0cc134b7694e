"""The command `report NAME`, where there is a chat or a wall."""

from atoll import commands
from atoll.hall.actors import Actor
from atoll.hall.chat.service import ChatPlace
from atoll.hall.hall import Hall
from atoll.present.people import report_action
from atoll.terminal.line_mode.dialogue import Reply


async def report(hall: Hall, actor: Actor, place: ChatPlace, name: str) -> Reply:
    other = await hall.pairing.find(actor, name)
    said = [one.id for one in await hall.chat.latest(actor, place) if one.player == other.id]
    action = report_action(other, said[-1] if said else None)
    await commands.send(hall, actor, action.command or {})
    return Reply({}, action.done)
